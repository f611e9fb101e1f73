# A tower. Try: put the red block on the stool
objects:
  - {name: red block, model: box, colour: red, rests_on: workbench}
  - {name: green block, model: box, colour: green, rests_on: red block}
  - {name: blue block, model: box, colour: blue, rests_on: green block}
