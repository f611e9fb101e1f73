# Try: put the blue block in the bowl / put the tray on the stool / where is the red block?
objects:
  - {name: tray, model: tray, rests_on: workbench, at: [0.0, -0.15]}
  - {name: bowl, model: bowl, rests_on: workbench, at: [0.0, 0.15]}
  - {name: red block, model: box, size: [0.035], rests_on: tray}
  - {name: blue block, model: box, size: [0.035], rests_on: workbench}
  - {name: candle, model: cylinder, colour: yellow, size: [0.025, 0.09], rests_on: workbench}
