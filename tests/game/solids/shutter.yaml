sconce: 1
title: A shutter stops sight, sound, blows and the camera only while it is down
flags: {open: 0}
set: {noise.muffle: 0}
solids:
  - box: [[-9, -1, -9], [9, 0, 9]]
  - {box: [[-9, 5, -0.05], [9, 9, 0.05]], move: {path: [[0, -5, 0]], speed: 300, while: flag.open == 0}}
hero: {at: [0, 0, 0.5], yaw: 180}
guards: [{name: g, at: [0, 0, -0.5], tree: {do: stand}}]
input:
  - {tick: 1, yaw: 0}
  - {tick: 10, attack: on}
  - {tick: 50, attack: off, noise: {at: [0, 0, 1], radius: 5}}
  - {tick: 100, flags: {open: 1}}
  - {tick: 110, noise: {at: [0, 0, 1], radius: 5}}
  - {tick: 120, attack: on}
ticks: 240
expect:
  - {always: g.sees == 0 and camera.z > 0.2, ticks: [1, 99]}
  - {never: event == heard or event == stun, ticks: [1, 99]}
  - {always: g.sees == 1, ticks: [100, 119]}
  - eventually: event == heard
  - eventually: event == stun
  - {always: camera.z < -3, ticks: 240}
