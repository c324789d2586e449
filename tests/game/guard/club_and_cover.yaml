sconce: 1
title: The club does not pass through a wall that covers a short hero
solids:
  - box: [[-6, -1, -6], [6, 0, 6]]
  - box: [[-0.4, 0, -6], [-0.33, 1.1, 6]]
hero: {at: [0, 0, 0]}
set: {capsule.height: 0.7, guard.occlusion: off}
guards: [{name: g, at: [-1, 0, 0], yaw: 90}]
ticks: 200
expect:
  - eventually: g.state == attack
  - never: event == hit
