sconce: 1
title: A guard follows a long way round to a noise, past the usual 4.5 s
solids:
  - box: [[-12, -1, -12], [12, 0, 12]]
  - box: [[0.9, 0, -7], [1.1, 3, 7]]
hero: {at: [2, 6, 0]}
guards: [{name: g, at: [0, 0, 0], yaw: -90}]
input: [{tick: 60, place: [11, 0, -11]}]
ticks: 900
expect:
  - eventually: g.state == suspect and g.x > 1.6 and g.z > -0.4 and g.z < 0.4
