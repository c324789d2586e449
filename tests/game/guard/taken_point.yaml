sconce: 1
title: A patrol goes on when someone stands on one of its points
solids: [{box: [[-12, -1, -12], [12, 0, 12]]}]
hero: {at: [11, 0, 11]}
guards:
  - {name: a, at: [-4, 0, 0], yaw: 90, patrol: [[0, 0, 0], [-4, 0, 0]]}
  - {name: b, at: [0, 0, 0]}
ticks: 600
expect:
  - {eventually: a.x > -0.9, ticks: [1, 200]}
  - {eventually: a.x < -3.7, ticks: [200, 400]}
  - always: b.x > -0.05 and b.x < 0.05
