sconce: 1
title: A mesh carries a rider through a turn, and keeps its surfaces
solids:
  - name: porch
    mesh: ../../formats/1/porch.obj
    scale: 4
    surfaces: {boards: {zone: house}}
    pivot: [0, 0, 0]
    move: {path: [[10, 2, 0]], turn: 90, speed: 5, wait: 9}
hero: {at: [3, 0, 1]}
ticks: 180
expect:
  - always: hero.ground == porch and hero.zone == house
  - {always: hero.x > 10.99 and hero.x < 11.01 and hero.z > -3.01 and hero.z < -2.99, ticks: 180}
