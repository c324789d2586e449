sconce: 1
title: A patrol that bends through a door goes round while that is shut, and through once it opens
flags: {open: 0}
solids:
  - box: [[-10, -1, -8], [10, 0, 8]]
  - box: [[-0.2, 0, -8], [0.2, 2.5, -0.75]]
  - box: [[-0.2, 0, 0.75], [0.2, 2.5, 5]]
  - box: [[-0.2, 0, 6.5], [0.2, 2.5, 8]]
  - box: [[30, -1, 0], [32, 0, 2]]
  - {box: [[-0.05, 0, -0.75], [0.05, 2, 0.75]], move: {path: [[0, 0, -1.5]], while: flag.open == 1}}
triggers: [{if: g.x > 3.7, flags: {open: 1}}]
hero: {at: [31, 0, 1]}
guards: [{name: g, at: [-4, 0, -4], patrol: [[-4, 0, -4], [4, 0, -4]]}]
ticks: 1800
expect:
  - always: g.state == patrol
  - never: flag.open == 1 and g.z > 1
  - eventually: flag.open == 1 and g.x < -3.7 and g.z < -3.7
