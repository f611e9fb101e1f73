# The SAL thesis' problem, and the default scene. Try: put the oil jug on the stool
objects:
  - {name: oil jug, model: jug, rests_on: workbench}
  - {name: tire, model: tire, rests_on: stool}
