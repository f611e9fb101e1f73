objects:
- {name: oil jug, model: jug, rests_on: workbench}
- {name: tire, model: tire, rests_on: stool}
- {name: red block, model: box, rests_on: workbench}
- {name: blue block, model: box, rests_on: red block}
- {name: cup, model: cup, colour: green, rests_on: shelf, known: false}
furniture:
- {name: workbench, model: workbench}
- {name: stool, model: stool}
- {name: shelf, model: table}
