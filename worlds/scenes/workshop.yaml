# A bin, and a thing that the robot has no name for. Try: the green thing is the grease can
objects:
  - {name: bin, model: bin, rests_on: workbench, at: [0.0, 0.17]}
  - {name: oil jug, model: jug, rests_on: workbench}
  - {name: red block, model: box, colour: red, rests_on: workbench}
  - {name: blue block, model: box, colour: blue, rests_on: red block}
  - {name: cup, model: cup, colour: white, rests_on: workbench}
  - {name: tire, model: tire, rests_on: stool}
  - {name: grease can, model: can, colour: green, rests_on: stool, known: false}
