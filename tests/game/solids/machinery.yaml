sconce: 1
title: A walled yard full of solids that move, turn, crush, come and go
flags: {beat: 0, score: 0}
solids:
  - box: [[-8, -0.1, -8], [8, 0, 8]]
  - box: [[-8.2, 0, -8], [-8, 9, 8]]
  - box: [[8, 0, -8], [8.2, 9, 8]]
  - box: [[-8, 0, -8.2], [8, 9, -8]]
  - box: [[-8, 0, 8], [8, 9, 8.2]]
  - box: [[3, 2.5, 3], [8, 2.7, 8]]
  - {ramp: [[-8, 0, 5], [-4, 1.5, 8]], up: -x}
  - {box: [[-8, 0, 0], [-7.9, 4, 2]], ladder: on}
  - {name: lift, box: [[4, 0, 4], [7, 0.2, 7]], move: {path: [[0, 2, 0]], speed: 2, wait: 1}}
  - {name: table, box: [[-7, 0, -7], [-2, 0.25, -2]], spin: 70}
  - {name: paddle, box: [[1, 0, -4.6], [7.5, 1.5, -4.4]], spin: -100, blocked: crush}
  - {name: press, box: [[-2, 2.5, 4], [1, 3.5, 7]], move: {path: [[0, -2.5, 0]], speed: 3}, blocked: crush}
  - {name: ram, box: [[-5, 0, 0], [-4.9, 2, 3]], move: {path: [[-3, 0, 0]], speed: 9, wait: 0.5}}
  - name: door
    box: [[5, 0, 0], [7.9, 2, 0.1]]
    pivot: [7.9, 0, 0]
    move: {turn: 80, speed: 120, while: flag.beat == 1, hold: 0.5}
  - {name: block, box: [[-1.5, 0, -7], [0.5, 1, -5]], while: flag.beat == 0}
  - name: steps
    stairs: [[1, 0, 0], [3, 0.8, 2]]
    up: +x
    move: {path: [[-3, 0, 2], [-4, 0.3, -3]], turn: 200, speed: 1.5, loop: on}
  - name: wedge
    ramp: [[-4, 0, 2], [-2, 1.2, 4]]
    up: +z
    move: {path: [[8, 0, 1]], speed: 2.5}
    spin: 25
  - name: sail
    triangles: [[[0, 0.1, -3], [0, 0.1, -1], [2, 0.1, -1]], [[0, 0.1, -3], [0, 0.1, -1], [1, 2, -2]]]
    move: {path: [[4, 1, 0]], turn: 90}
triggers:
  - {if: flag.beat == 0, delay: 2, flags: {beat: 1}}
  - {if: flag.beat == 1, delay: 3, flags: {beat: 0}}
  - {name: pad, at: [2, 0, 6], launch: [-3, 9, -3]}
  - {box: [[-8, 0, -8], [0, 1, 0]], every: 0.7, add: {score: 1}, hurt: -1}
  - {at: [0, 0, 0], radius: 9, use: on, once: on, add: {score: 100}}
  - {at: [0, 0, 0], radius: 9, attack: on, if: hero.ground == none, add: {score: 1000}, noise: 4}
hero: {at: [-1, 0, 1]}
guards:
  - {name: grik, at: [6.5, 0, 2], patrol: [[6.5, 0, 2], [-6, 0, -1]], set: {guard.damage: 1}}
  - {name: pip, at: [-4, 0.25, -4], set: {guard.range: 2}}
ticks: 1500
route:
  - {to: [-4, 0, -3], wait: 2, timeout: 3}
  - {to: [5, 0, -3], timeout: 3}
  - {jump: now, to: [5.5, 0, 5.5], timeout: 4}
  - {to: [2, 0, 6], timeout: 2}
  - {to: [-1, 0, 5.5], wait: 2, timeout: 4}
