objects:
- {name: oil jug, model: jug, rests_on: workbench}
- {name: tire, model: tire, rests_on: stool}
- {name: red block, model: box, colour: red, rests_on: workbench}
- {name: blue block, model: box, colour: blue, rests_on: stool}
- {name: grease, model: cylinder, colour: green, rests_on: stool, known: false}
- {name: bin, model: bin, rests_on: workbench}
furniture:
- {name: workbench, model: workbench}
- {name: stool, model: stool}
