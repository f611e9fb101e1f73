# Try: a kit is two bolts and a washer / put a kit in each tray
objects:
  - {name: left tray, model: bin, rests_on: workbench, at: [0.0, 0.17]}
  - {name: right tray, model: bin, rests_on: workbench, at: [0.0, -0.15]}
  - {name: scale, model: box, colour: white, size: [0.07, 0.07, 0.025], rests_on: workbench}
  - {name: bolt, model: cylinder, colour: blue, size: [0.03, 0.05], rests_on: stool, count: 4}
  - {name: washer, model: cylinder, colour: yellow, size: [0.045, 0.025], rests_on: stool, count: 2}
