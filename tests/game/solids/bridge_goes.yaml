sconce: 1
title: A guard crosses a bridge while it is there, and otherwise takes the long way
flags: {down: 1}
solids:
  - box: [[-6, -1, -2], [-1, 0, 8]]
  - box: [[1, -1, -2], [6, 0, 8]]
  - box: [[-1, -1, 6], [1, 0, 8]]
  - box: [[30, -1, 0], [32, 0, 2]]
  - {box: [[-1, -0.5, -1], [1, 0, 1]], while: flag.down == 1}
triggers: [{if: g.x > 3.7, flags: {down: 0}}]
hero: {at: [31, 0, 1]}
guards: [{name: g, at: [-4, 0, 0], patrol: [[-4, 0, 0], [4, 0, 0]]}]
ticks: 1500
expect:
  - always: g.y > -0.01
  - never: flag.down == 1 and g.z > 0.1
  - eventually: flag.down == 0 and g.x < -3.7 and g.z < 0.3
