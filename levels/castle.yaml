# A stealth level. Seen from above, with north (-z) at the top:
#
#   goal . . . . . battlement, moss . . . . . . .      3.4 m up
#   ----------------+-----------------+----------lift
#   key    snor    door bram         gate
#   -vent-----------+      grik       |  keep, vex
#   garden, start   hedge  courtyard  |
sconce: 1
title: The castle
notes:
  - "Steal the key from the guardroom, unlock the gate to the keep, ride the lift, and reach the far
    end of the battlement. Three hits end it, and whoever spots you shouts for the rest."
  - "Look for: a guard's fan reaches far into torchlight, and hardly at all into shadow. Crouch to
    fit the vent, to hide behind a low wall and to move in silence. Throw a stone to draw a guard
    off. There are three ways into the guardroom."
  - "Try: guard.dark_range 1 takes the shadows away, torch.reach 5 leaves few of them, and
    guard.shout_radius 25 wakes the whole castle."
ko:
  title: 성
  notes:
    - "경비실에서 열쇠를 훔쳐 본성의 문을 열고, 승강기를 타고 올라가 성벽 끝까지 가세요. 세 번 맞으면
      쓰러지고, 주인공을 발견한 경비병은 소리쳐 동료를 부릅니다."
    - "확인 방법: 경비병의 시야는 횃불이 비추는 곳에서는 멀리 닿지만 그늘에서는 아주 짧습니다. 웅크리면
      환기구를 지나고, 낮은 담 뒤에 숨고, 소리 없이 움직일 수 있습니다. 돌을 던져 경비병을 유인하세요.
      경비실로 들어가는 길은 세 가지입니다."
    - "조절할 값: guard.dark_range가 1이면 그늘이 소용없고, torch.reach가 5면 그늘이 거의 남지
      않습니다. guard.shout_radius가 25면 성 전체가 깨어납니다."
set:
  battery.max: 0   # no flight
  guard.range: 7
  guard.dark_range: 0.3
  guard.chase_speed: 4
  guard.hit_time: 0.3
  guard.damage: 35
  guard.shout_radius: 9
  torch.reach: 3.2
versus: {guard.dark_range: 1}

hero: {at: [-8, 0, 5.6], yaw: -90}
flags: {key: 0, gate: 0}
triggers:
  - {name: key, at: [-11.8, 0.6, -4.8], once: on, flags: {key: 1}}
  - {name: lock, at: [4.6, 0.6, -2.6], radius: 0.7, if: flag.key == 1, once: on, flags: {gate: 1}}
  - {name: porch, at: [6.5, 0, 0], radius: 0.8, once: on, checkpoint: on}
  - {name: deck, box: [[11.3, 0, -5.5], [12.5, 5, -4.3]]}
  - {name: banner, at: [-11.6, 3.4, -7.6], radius: 0.7, goal: on}

guards:
  # keeps the guardroom door
  - {name: bram, at: [-3.2, 0, -2.8], yaw: 90, tree: watchman}
  # looks at the key, and at the door, by turns
  - name: snor
    at: [-8, 0, -4]
    yaw: -100
    patrol: [{at: [-8, 0, -4], wait: 5, yaw: -100}, {at: [-6, 0, -3.4], wait: 3.5, yaw: 80}]
    tree: watchman
  # walks the courtyard
  - name: grik
    at: [2, 0, 3]
    yaw: -90
    patrol:
      - {at: [-2, 0, 3], wait: 2, yaw: -90}
      - [-2, 0, -0.6]
      - {at: [3, 0, -0.6], wait: 2, yaw: 180}
      - [3, 0, 3]
    tree: watchman
  # never takes its eyes off the lift, unless it hears something
  - {name: vex, at: [10.8, 0, -0.6], yaw: 170, tree: watchman}
  # paces the battlement
  - name: moss
    at: [-3, 3.4, -6.9]
    yaw: 90
    patrol:
      - {at: [6, 3.4, -6.9], wait: 1.5, yaw: 90}
      - {at: [-4.4, 3.4, -6.9], wait: 1.5, yaw: -90}
    tree: watchman
trees:
  watchman:
    selector:
      - sequence: [{if: can_attack}, {do: attack}]
      - {cooldown: 6, sequence: [{if: spotted}, {do: shout}]}
      - sequence: [{if: spotted}, {do: chase}]
      - sequence: [{if: remembers}, {do: suspect}]
      - sequence: [{if: off_route}, {do: return}]
      - do: patrol

torches:
  - [-11, 1.7, -5.88]    # over the key
  - [-2.4, 1.7, -5.88]
  - [3.6, 1.7, -5.88]
  - [0.5, 1.3, 1.2]      # the braziers
  - [9.3, 1.5, 4.3]
  - [10, 1.7, -5.88]     # by the lift
  - [7, 5, -9.08]
  - [-2.5, 5, -9.08]
  - [-11.6, 5, -9.08]
solids:
  # floors
  - {box: [[-13, -1, 0.4], [-4, 0, 7]], zone: meadow}
  - {box: [[-13, -1, -6], [-4, 0, 0.4]], zone: house}
  - {box: [[-4, -1, -6], [13, 0, 7]], name: the paving}
  # the battlement, and its parapet
  - {box: [[-13, -1, -9.2], [13, 3.4, -6]], name: the battlement}
  - {box: [[-13, 3.4, -6.3], [10.6, 3.8, -6]], name: the parapet}
  - {box: [[1.9, 3.4, -9.2], [2.8, 4.3, -8.3]], colour: &wood "#a36d40", name: a crate}
  - {box: [[-7.4, 3.4, -9.2], [-6.5, 4.3, -8.3]], colour: *wood, name: a crate}
  # high walls at the back; in front, kerbs that cannot be crossed
  - box: [[-13.6, -1, -9.8], [13.4, 5.8, -9.2]]
  - box: [[-13.6, -1, -9.2], [-13, 5.8, -6]]
  - box: [[-13.6, -1, -6], [-13, 2.4, 7.4]]
  - box: [[-13, -1, 7], [13.4, 0.35, 7.4]]
  - box: [[13, -1, -6], [13.4, 0.35, 7]]
  - box: [[13, -1, -9.2], [13.4, 3.8, -6]]
  - {box: [[-13.6, 0, 7], [13.4, 8, 7.4]], visible: off, name: the edge}
  - {box: [[13, 0, -9.2], [13.4, 8, 7]], visible: off, name: the edge}
  - {box: [[-13.6, 2.4, -6], [-13, 8, 7]], visible: off, name: the edge}
  # the guardroom: in by the door, the vent, or the crate and the top of the wall
  - {box: [[-4.4, 0, -6], [-4, 1.7, -3.6]], name: the guardroom}
  - {box: [[-4.4, 0, -2], [-4, 1.7, 0.4]], name: the guardroom}
  - {box: [[-10.9, 0, 0], [-4.4, 1.7, 0.4]], name: the guardroom}
  - {box: [[-13, 0, 0], [-12.1, 1.7, 0.4]], name: the guardroom}
  - {box: [[-12.1, 0.9, 0], [-10.9, 1.7, 0.4]], name: the vent}
  - {box: [[-6.6, 0, 0.4], [-5.7, 0.9, 1.3]], colour: *wood, name: a crate}
  - {box: [[-10.4, 0, -2.9], [-8.4, 1, -2.3]], colour: *wood, name: the table}
  # the garden
  - {box: [[-4.8, 0, 0.4], [-4, 1.4, 4.6]], colour: &leaves "#3c7a34", name: the hedge}
  - {box: [[-12.2, 0, 5.2], [-11.7, 2, 5.7]], colour: "#5c4030", name: a tree}
  - {box: [[-13, 2, 4.4], [-10.9, 2.9, 6.5]], colour: *leaves, name: a tree}
  # the courtyard
  - {box: [[-0.1, 0, 0.6], [1.1, 1, 1.8]], name: the brazier}
  - {box: [[-2.4, 0, 4.3], [2, 1, 4.7]], name: the low wall}
  # the keep
  - {box: [[5, 0, -6], [5.6, 2.5, -3.4]], name: the keep}
  - {box: [[5, 0, -1.8], [5.6, 2.5, 7]], name: the keep}
  - name: gate
    box: [[5.2, 0, -3.4], [5.4, 2.5, -1.8]]
    colour: *wood
    pivot: [5.3, 0, -3.4]
    move: {turn: 100, speed: 150, while: flag.gate == 1}
  - {box: [[8.2, 0, -1.6], [8.6, 1, 1.4]], name: the low wall}
  - {box: [[8.9, 0, 3.9], [9.7, 1.2, 4.7]], name: the brazier}
  - name: lift
    box: [[10.8, -3.3, -6], [13, 0.1, -3.8]]
    colour: *wood
    move: {path: [[0, 3.3, 0]], speed: 1.8, while: deck.inside == 1, hold: 2}

ticks: 3060
route:
  # through the vent, and behind the table until Snor turns away from the key
  - {go: [-11.5, 0, 1], wait: 0.1}
  - {to: [-11.5, 0, -0.8], crouch: on}
  - {to: [-10.2, 0, -1.6], crouch: on, until: snor.x > -7.2}
  - {go: [-11.6, 0, -4.6], crouch: on}
  - {go: [-11.5, 0, 1], crouch: on}
  # round the hedge, and along the low wall while Grik is on its far side
  - go: [-5.2, 0, 5.6]
  - {go: [4.4, 0, 5.4], crouch: on}
  - {until: grik.x < 0 and grik.z > 2, crouch: on}
  - {go: [4.5, 0, -2.6], pace: 0.55, wait: 0.5}
  # in the keep, a stone takes Vex's eyes off the lift
  - {go: [6.5, 0, 0], crouch: on}
  - {throw: on, yaw: 42, wait: 1.2}
  - {go: [12, 0.1, -5], pace: 0.58, until: lift.y > 3.25}
  # on the battlement, stand in the shadow and let Moss walk by
  - {to: [11.8, 3.4, -8.6], crouch: on, until: moss.x < 4 and moss.yaw < -80}
  - {go: [3.3, 3.4, -8.8], crouch: on, until: moss.x > 4.5 and moss.yaw > 80}
  - {go: [-11.8, 3.4, -7.6], pace: 0.58, wait: 3600}

expect:
  # no guard ever sees the demo, or hears its steps
  - never: bram.sees == 1 or snor.sees == 1 or grik.sees == 1 or vex.sees == 1 or moss.sees == 1
  - never: event == heard and event != noise
  # through the vent to the key, which opens the gate
  - eventually: hero.crouched == 1 and hero.x < -11 and hero.z > 0.1 and hero.z < 0.3
  - never: gate.yaw > 0 and flag.key == 0
  - eventually: event == checkpoint
  # in full view of Grik, but for the shadow
  - eventually: hero.in_shadow == 1 and grik.distance < 5 and grik.angle < 30
  # the stone draws Vex off, and the lift leads to the goal
  - eventually: vex.state == suspect and hero.ground == lift
  - eventually: event == goal
audit:
  - possible: event == goal
  - {possible: flag.key == 1, without: event == spotted}
  # there is no way into the keep but by the key
  - {impossible: hero.x > 6.2, without: flag.key == 1}
