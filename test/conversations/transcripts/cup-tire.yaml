objects:
- {name: bin, model: bin, rests_on: workbench}
- {name: red block, model: box, rests_on: workbench}
- {name: blue block, model: box, rests_on: red block}
- {name: cup, model: box, rests_on: workbench}
- {name: tire, model: box, rests_on: stool}
furniture:
- {name: workbench, model: workbench}
- {name: stool, model: stool}
