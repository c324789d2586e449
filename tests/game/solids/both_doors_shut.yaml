sconce: 1
title: With both doors drawn shut a guard gives up, until one swings open
flags: {open: 0}
solids:
  - box: [[-10, -1, -8], [10, 0, 8]]
  - box: [[-0.2, 0, -8], [0.2, 2.5, -0.75]]
  - box: [[-0.2, 0, 0.75], [0.2, 2.5, 5]]
  - box: [[-0.2, 0, 6.5], [0.2, 2.5, 8]]
  - box: [[30, -1, 0], [32, 0, 2]]
  - {box: [[-0.05, 0, -0.75], [0.05, 2, 0.75]], move: {path: [[0, 2, 0]], while: flag.open == 2}}
  - {box: [[0, 0, 5], [0.1, 2, 6.5]], pivot: [0, 0, 5], move: {turn: 90, speed: 120, while: flag.open == 1}}
hero: {at: [31, 0, 1]}
guards: [{name: g, at: [-4, 0, 0], yaw: 90, patrol: [[-4, 0, 0], [4, 0, 0]]}]
input: [{tick: 600, flags: {open: 1}}]
ticks: 1900
expect:
  - {always: g.x < 0, ticks: [0, 600]}
  - {eventually: g.x < -3.7, ticks: [200, 600]}
  - always: g.state == patrol
  - eventually: g.x > 3.7 and g.z < 0.3
