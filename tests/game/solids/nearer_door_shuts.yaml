sconce: 1
title: The nearer of two doors shuts 1 m ahead of a guard, which turns and takes the other
flags: {shut: 0}
solids:
  - box: [[-10, -1, -8], [10, 0, 8]]
  - box: [[-0.2, 0, -8], [0.2, 2.5, -0.75]]
  - box: [[-0.2, 0, 0.75], [0.2, 2.5, 5]]
  - box: [[-0.2, 0, 6.5], [0.2, 2.5, 8]]
  - box: [[30, -1, 0], [32, 0, 2]]
  - {name: near, box: [[-0.05, 0, -0.75], [0.05, 2, 0.75]], while: flag.shut == 1}
triggers: [{name: slam, if: g.x > -1.4, once: on, flags: {shut: 1}}]
hero: {at: [31, 0, 1]}
guards: [{name: g, at: [-4, 0, 0], yaw: 90, patrol: [[-4, 0, 0], [4, 0, 0]]}]
ticks: 1000
expect:
  - {always: near.present == 1, ticks: [135, end]}
  - {always: g.z > 0.5, ticks: 190}
  - always: g.state == patrol
  - eventually: g.x > 3.7 and g.z < 0.3
