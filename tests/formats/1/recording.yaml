sconce: 1
title: "Every key"
notes: [The first note., The second note.]
ko: {title: 모든 키, notes: 하나뿐인 메모.}
view: follow
framing: {target: [0, 1, 0], offset: [4, 9, 8], fov: 40}
versus: {move.snap: off}
pit: -1.2
hero:
  at: [0.5, 0, 4]
  yaw: 90
  model:
    mesh:
      corners: |
        AAAAvwAAAAAAAAC/AAAAvwAAAAAAAAA/AAAAPwAAAAAAAAA/AAAAvwAAAAAAAAC/AAAAPwAAAAAAAAA/AAAAPwAA
        AAAAAAC/AAAAvwAAAAAAAAC/AAAAvwAAAAAAAAA/AAAAAAAAgD8AAAAA
guards:
- name: grik
  at: [5, 0, 3]
  yaw: -90
  patrol: [[5, 0, -2], [-2, 0, -2]]
  tree: sentry
  set: {guard.range: 8}
  model:
    mesh:
      corners: |
        AAAAPwAAAAAAAAC/AAAAPwAAgD8AAAC/AAAAvwAAgD8AAAC/AAAAPwAAAAAAAAC/AAAAvwAAgD8AAAC/AAAAvwAA
        AAAAAAC/AAAAPwAAAAAAAAC/AAAAPwAAgD8AAAC/AAAAAAAAAD8AAAA/
trees:
  sentry:
    selector:
    - cooldown: 2
      sequence:
      - {if: can_attack}
      - {do: attack}
    - sequence:
      - {if: spotted}
      - not: {if: self.distance > 9}
      - {do: chase}
    - sequence:
      - {if: remembers}
      - {wait: 0.5}
      - {do: suspect}
    - {do: patrol}
torches: [[-1.2, 1.75, -5.88]]
lanterns: [[2, 0, 5]]
teleports:
- {from: [-7, 0, 5], to: [11.5, 0, 1.5]}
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
grid:
  at: [10, 0, 0]
  cell: 1
  height: 2.5
  map: |
    ###t####
    #.hmfdc#
    #@g._x.#
    ########
solids:
- {box: [[-8, -1, -6], [8, 0, 6]], zone: cave, name: the floor}
- {ramp: [[0, 0, -6], [2, 1.5, -3]], up: -z}
- {stairs: [[3, 0, -6], [5.5, 1.25, -4]], up: +x, steps: 5}
- {box: [[6, 0, 0], [7, 0.1, 1]], deadly: true, colour: "#c03020"}
- {at: [0, 0, -2], box: [[6, 0, 0], [7, 0.1, 1]], deadly: true, colour: "#c03020"}
- triangles:
  - [[-7, 0, -5], [-6, 0, -5], [-7, 1, -6]]
- at: [0, 0, 9]
  mesh:
    corners: |
      AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAQAAAAAAAAADAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAADAAAAAAAAA
      AAAAAADAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAACAPwAAAEAAAIC/
    colours: |
      QG2jAEBtowD/////
    surfaces: |
      AQGA
set: {move.step_height: 0.25, anim.blend: off}
ticks: 300
input:
- {tick: 1, move: [-1, 0]}
- {tick: 20, jump: true, yaw: 45, pitch: -10}
- {tick: 21, jump: false, attack: true, light: true}
- {tick: 22, attack: false, light: false, yaw: auto}
- {tick: 60, set: {stat.speed: 6}}
- {tick: 70, place: [-4, 0, 2]}
- {tick: 80, pitch: 0, move: [0.3535534, 0.35355332]}
- {tick: 136, move: [0.20101309, 0.2010107]}
- {tick: 137, move: [0, 0]}
- {tick: 152, jump: true, move: [0.9999682, 0.007973357]}
- {tick: 153, jump: false}
- {tick: 168, move: [0.9999273, -0.012059354]}
- {tick: 177, move: [0.99936616, -0.035600428]}
- {tick: 181, move: [0.9978267, -0.06589191]}
- {tick: 183, move: [0.9939501, -0.10983264]}
- {tick: 184, move: [0, 0]}
- {tick: 192, jump: true}
- {tick: 193, jump: false}
simulation: 1
hashes:
- {tick: 0, hash: "f7a3ae874a3287b8"}
- {tick: 30, hash: "d8225defd04ff7bc"}
- {tick: 60, hash: "daf1bf13b4cb0cf9"}
- {tick: 90, hash: "f12a44d7111ebb4c"}
- {tick: 120, hash: "4239734d7470b7f1"}
- {tick: 150, hash: "954c939b529e681c"}
- {tick: 180, hash: "1e1bd79ad3715a7b"}
- {tick: 210, hash: "6a9a459491bd068c"}
- {tick: 240, hash: "13206efb83ecff78"}
- {tick: 270, hash: "5bacf7ef65c33370"}
- {tick: 300, hash: "47f46511f0842391"}
expect:
- {always: hero.hp > 0}
- {never: hero.mode == fly, ticks: [0, 60]}
- {eventually: hero.x < 0 and event == jump, ticks: [1, end]}
