sconce: 1
title: A sentry with a tree of its own
notes: It swings, cools off for two seconds, swings again, and runs once the hero is down to 60.
solids: [{box: [[-20, -1, -20], [20, 0, 20]]}]
hero: {at: [0, 0, 1], yaw: 180}
set: {guard.knockback: 0}
guards:
  - {name: grik, at: [0, 0, 0], tree: wary}
trees:
  wary:
    selector:
      - sequence: [{if: hero.hp <= 60 and self.distance < 8}, {do: flee}]
      - {cooldown: 2, sequence: [{if: can_attack}, {do: attack}]}
      - sequence: [{not: {if: off_route}}, {do: watch}]
      - wait: 1
ticks: 600
expect:
  - {always: grik.state == attack, ticks: [1, 51]}
  - {always: grik.state == suspect and hero.hp == 80, ticks: [52, 171]}
  - {always: grik.state == attack, ticks: [172, 199]}
  - {always: hero.hp == 60, ticks: [199, 600]}
  - {always: grik.state == flee, ticks: [200, 300]}
  - {eventually: grik.z < -6.9, ticks: [200, 400]}
