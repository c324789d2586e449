# Every key of format 1. Later releases must open this file as it is, so never edit it.
sconce: 1
title: Every key
notes: [The first note., The second note.]
ko: {title: 모든 키, notes: 하나뿐인 메모.}
view: follow
framing: {target: [0, 1, 0], offset: [4, 9, 8], fov: 40}
versus: {move.snap: off}
set: {move.step_height: 0.25, anim.blend: off}
solids:
  - {box: [[-8, -1, -6], [8, 0, 6]], zone: cave, name: the floor}
  - {ramp: [[0, 0, -6], [2, 1.5, -3]], up: -z}
  - {stairs: [[3, 0, -6], [5.5, 1.25, -4]], up: +x, steps: 5}
  - &lava {box: [[6, 0, 0], [7, 0.1, 1]], deadly: true, colour: "#c03020"}
  - {<<: *lava, at: [0, 0, -2]}
  - triangles: [[[-7, 0, -5], [-6, 0, -5], [-7, 1, -6]]]
  - mesh: porch.obj
    at: [0, 0, 9]
    yaw: 90
    scale: 2
    up: y
    surfaces: {boards: {zone: house, colour: "#a36d40"}, spike*: {deadly: on}}
grid:
  at: [10, 0, 0]
  cell: 1
  height: 2.5
  map: |
    ###t####
    #.hmfdc#
    #@g._x.#
    ########
pit: -1.2
hero: {at: [0.5, 0, 4], yaw: 90, model: porch.obj}
guards:
  - name: grik
    at: [5, 0, 3]
    yaw: -90
    patrol: [[5, 0, -2], [-2, 0, -2]]
    tree: sentry
    set: {guard.range: 8}
    model: {mesh: porch.obj, up: z, yaw: 180}
trees:
  sentry:
    selector:
      - {cooldown: 2, sequence: [{if: can_attack}, {do: attack}]}
      - sequence: [{if: spotted}, {not: {if: self.distance > 9}}, {do: chase}]
      - sequence: [{if: remembers}, {wait: 0.5}, {do: suspect}]
      - do: patrol
torches: [[-1.2, 1.75, -5.88]]
lanterns: [[2, 0, 5]]
teleports: [{from: [-7, 0, 5], to: [11.5, 0, 1.5]}]
ticks: 300
input:
  - {tick: 1, move: [-1, 0]}
  - {tick: 20, jump: true, yaw: 45, pitch: -10}
  - {tick: 21, jump: false, attack: true, light: true}
  - {tick: 22, attack: false, light: false, yaw: auto}
  - {tick: 60, set: {stat.speed: 6}}
  - {tick: 70, place: [-4, 0, 2]}
  - {tick: 80, autopilot: on}
route:
  - {to: [-3, 0, 4], pace: 0.5, wait: 0.25}
  - {jump: now, to: [-1, 0, 4]}
  - {jump: early, by: 4}
  - {jump: late, by: 5, timeout: 1}
  - {fly: 0.5, yaw: -90, pitch: 10}
  - {light: on}
  - {aim: 90}
  - {attack: grik}
  - {hide: grik, behind: [1, 0, -4]}
  - {until: grik.state == patrol}
  - {wait: 1}
expect:
  - always: hero.hp > 0
  - {never: hero.mode == fly, ticks: [0, 60]}
  - {eventually: hero.x < 0 and event == jump, ticks: [1, end]}
