# A sink on the workbench, and a drawer that slides in under it.
furniture:
  - workbench
  - {name: shelf, at: [0.45, -0.27], size: [0.2, 0.2, 0.63]}
objects:
  - {name: sink, model: bin, colour: blue, rests_on: workbench, at: [0.0, 0.17]}
  - {name: drawer, model: bin, colour: brown, rests_on: shelf, at: [0.0, 0.0], slides: [0.0, 0.26]}
  - {name: cup, model: cup, rests_on: workbench, at: [-0.05, -0.12]}
  - {name: red block, model: box, rests_on: workbench, at: [0.05, -0.02]}
facts: [(shut drawer)]
