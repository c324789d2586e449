sconce: 1
title: A chase up the stairs, and home again
notes: The hero runs past the guard's back and up the stairs, is caught there, and leaves by the pad.
solids:
  - box: [[-6, -1, -6], [12, 0, 6]]
  - {stairs: [[0, 0, -1], [3, 1.8, 1]], up: +x, steps: 10}
  - box: [[3, 0, -3], [9, 1.8, 3]]
  - box: [[40, -1, 40], [44, 0, 44]]
hero: {at: [-1, 0, 0], yaw: 90}
guards:
  - {name: grik, at: [-5, 0, 0], yaw: 90}
teleports: [{from: [7, 1.8, 2.5], to: [42, 0, 42]}]
ticks: 1200
input:
  - {tick: 20, move: [1, 0]}
  - {tick: 110, move: [0, 0]}
  - {tick: 290, move: [0, 1]}
  - {tick: 340, move: [0, 0]}
expect:
  - {always: grik.state == chase, ticks: [19, 60]}
  - eventually: event == hit and grik.y > 1.79
  - eventually: grik.state == return and grik.y > 0.5 and grik.y < 1
  - {always: grik.state == patrol and grik.x < -4.7 and grik.y < 0.01, ticks: [1150, 1200]}
