sconce: 1
title: Guards ride a lift and a turntable, are pushed by a wall, and are crushed
solids:
  - box: [[-20, -1, -20], [20, 0, 20]]
  - {name: lift, box: [[-11, 0, -1], [-9, 1, 1]], move: {path: [[0, 4, 0], [0, 4, 4]], speed: 2, wait: 9}}
  - {box: [[-3, 0, 7], [3, 0.2, 13]], spin: 18}
  - {name: wall, box: [[8, 0, -3], [9, 2, 3]], move: {path: [[3, 0, 0]], wait: 9}}
  - {name: press, box: [[-2, 2, -12], [2, 3, -8]], move: {path: [[0, -2, 0]], wait: 9}, blocked: crush}
hero: {at: [19, 0, 19]}
guards:
  - {name: lifted, at: [-10, 1, 0]}
  - {name: turned, at: [0, 0.2, 12]}
  - {name: pushed, at: [10, 0, 0]}
  - {name: crushed, at: [0, 0, -10]}
ticks: 300
expect:
  - always: lifted.state == patrol and turned.state == patrol
  - {always: lifted.y > 4.99 and lifted.z > 3.99 and lifted.z < 4.01, ticks: 300}
  - {always: turned.x > 1.99 and turned.x < 2.01 and turned.yaw > 89.9 and turned.yaw < 90.1, ticks: 300}
  - {always: pushed.x > 12.34 and wall.x == 3, ticks: 180}
  - eventually: event == crush and crushed.present == 0
  - {always: press.y == -2, ticks: 120}
