# Every system at once. Seen from above, with north (-z) at the top:
#
#   forest, the pad   | chasm |  desert, vex         2 m up
#   ------------------+-------+---------- stairs
#   house |  meadow, grik     |  cave, snor, lava
#            start            door   pit   lantern
sconce: 1
title: The goblin keep
notes:
  - "Fetch the lantern from the cave, climb to the desert, fly the chasm (hold jump), and take the
    pad in the forest home, where the house heals you."
  - "Look for: three guards with three trees. Grik keeps to the meadow: slip past behind it. Snor
    is half blind and slow to wake, but the cave carries your footsteps: walk. Vex outruns you on
    sand, but flees from a lit lantern."
  - "Try: noise.sneak on to run past Snor, guard.half_angle 70 for a harder meadow, and
    battery.drain 100 to make the chasm a close thing."
ko:
  title: 고블린 요새
  notes:
    - "동굴에서 랜턴을 챙겨 사막으로 올라간 뒤, 점프를 길게 눌러 협곡을 날아서 건너세요. 숲의 발판을
      밟으면 집으로 돌아와 체력을 회복합니다."
    - "확인 방법: 경비병 셋의 트리가 모두 다릅니다. grik은 풀밭만 순찰하니 등 뒤로 지나가세요.
      snor는 눈이 어둡고 잠이 많지만 동굴에서는 발소리가 울리니 걸어야 합니다. vex는 모래 위에서
      주인공보다 빠르지만 랜턴을 켜면 달아납니다."
    - "조절할 값: noise.sneak을 켜면 snor 옆을 달려서 지나갈 수 있습니다. guard.half_angle이 70이면
      풀밭이 어려워지고, battery.drain이 100이면 협곡을 아슬아슬하게 건넙니다."
set: {fly.speed: 5, battery.drain: 50}   # short hops, for a small place
versus: {noise.sneak: on}

pit: -1.5
hero: {at: [-5.6, 0, 4.9], yaw: 90}
lanterns: [[13.4, 0, 5.4]]
teleports: [{from: [-11.5, 2, -8.5], to: [-11.4, 0, -0.6]}]

guards:
  - name: grik
    at: [-0.4, 0, 2.6]
    yaw: -90
    patrol: [[-3.6, 0, 2.6], [-3.6, 0, -1.6], [2, 0, -1.6], [2, 0, 2.6]]
    tree: warden
  - name: snor
    at: [10.6, 0, 0.6]
    yaw: -120
    tree: sleeper
    set: {guard.range: 3, guard.chase_speed: 2.2, guard.damage: 35}
  - name: vex
    at: [8.4, 2, -8]
    yaw: 65
    tree: shade
    set: {guard.chase_speed: 3.8, guard.damage: 10}
trees:
  # never follows the hero into the cave
  warden:
    selector:
      - sequence: [{if: can_attack}, {do: attack}]
      - sequence: [{if: spotted}, {if: hero.x < 4}, {do: chase}]
      - sequence: [{if: remembers}, {if: hero.x < 4}, {do: suspect}]
      - sequence: [{if: off_route}, {do: return}]
      - do: patrol
  # takes a moment to wake
  sleeper:
    selector:
      - sequence: [{if: can_attack}, {do: attack}]
      - sequence: [{if: spotted}, {do: chase}]
      - sequence: [{if: remembers}, {wait: 0.8}, {do: suspect}]
      - sequence: [{if: off_route}, {do: return}]
      - do: patrol
  # keeps to its post, looks round now and then, and fears the light
  shade:
    selector:
      - sequence: [{if: hero.light == 1}, {if: remembers}, {do: flee}]
      - sequence: [{if: can_attack}, {do: attack}]
      - sequence: [{if: spotted}, {not: {if: hero.light == 1}}, {do: chase}]
      - sequence: [{if: remembers}, {do: watch}]
      - sequence: [{if: off_route}, {do: return}]
      - {cooldown: 3, do: look}
      - do: patrol

torches:
  - [-11.4, 1.7, -2.88]
  - [-13.88, 1.7, 5]
  - [-8.38, 1.4, 0.6]
  - [-4.6, 1.7, -2.88]
  - [3.2, 1.2, 6.3]
  - [4.72, 1.7, 1.4]
  - [9.6, 1.7, -2.88]
  - [14.3, 1.2, 3]
  - [7.5, 3.7, -11.88]
  - [12.5, 3.7, -11.88]
  - [-5, 3.7, -11.88]
  - [-13.88, 3.7, -8.5]
solids:
  # the lower floors, around the pit
  - {box: [[-14, -3, -3], [-8.5, 0, 2.5]], zone: house}
  - {box: [[-14, -3, 2.5], [-8.5, 0, 7]], zone: meadow}
  - {box: [[-8.5, -3, -3], [4, 0, 7]], zone: meadow}
  - {box: [[4, -3, -3], [7, 0, 7]], zone: cave}
  - {box: [[7, -3, -3], [9, 0, 2.5]], zone: cave}
  - {box: [[9, -3, -3], [15, 0, 7]], zone: cave}
  # the terraces, too high to jump onto, and the chasm between them, too wide to jump
  - {box: [[5, -3, -12], [15, 2, -3]], zone: desert}
  - {box: [[-14, -3, -12], [-2, 2, -3]], zone: forest}
  - {box: [[-2, -3, -12], [5, -1, -3.4]], deadly: true, name: the lava}
  - {box: [[-2, -3, -3.4], [5, 0.6, -3]], name: the parapet}
  - {stairs: [[12.8, 0, -3], [15, 2, 0.6]], up: -z, steps: 8}
  # high walls at the back, kerbs in front
  - box: [[-14.6, -3, -12.6], [15.4, 4.4, -12]]
  - box: [[-14.6, -3, -12], [-14, 4.4, -3]]
  - box: [[-14.6, -3, -3], [-14, 2.4, 7.4]]
  - box: [[-14, -3, 7], [15.4, 0.35, 7.4]]
  - box: [[15, -3, -3], [15.4, 0.35, 7]]
  - box: [[15, -3, -12], [15.4, 2.35, -3]]
  # the house
  - {box: [[-8.9, 0, -3], [-8.5, 1.6, 2.5]], name: the house}
  - {box: [[-14, 0, 2.1], [-12, 1.6, 2.5]], name: the house}
  - {box: [[-10.4, 0, 2.1], [-8.9, 1.6, 2.5]], name: the house}
  - {box: [[-13.7, 0, -2.7], [-12.8, 0.8, -1.8]], colour: "#a36d40"}
  # cover in the meadow
  - {box: [[-2.2, 0, 0], [0.6, 1.4, 0.9]], colour: &leaves "#3c7a34", name: the hedge}
  - {box: [[-4.7, 0, 3.7], [-3.9, 1.5, 5.2]], name: the gatepost}
  - {box: [[-7.9, 0, -2.6], [-7, 0.8, -1.7]], colour: "#a36d40"}
  # the cave
  - {box: [[4, 0, -3], [4.6, 2.2, 3.6]], zone: cave, name: the cave wall}
  - {box: [[4, 0, 5.6], [4.6, 1.4, 7]], zone: cave, name: the cave wall}
  - {box: [[5.2, 0, -2.6], [7.6, 0.04, -0.8]], deadly: true, name: the lava}
  # ruins on the terraces
  - {box: [[9.6, 2, -10.6], [10.4, 4, -9.8]], name: a column}
  - {box: [[6.4, 2, -4.6], [7.2, 2.9, -3.8]], name: a column}
  - {box: [[-12.9, 2, -10.7], [-12.3, 3.8, -10.1]], name: a standing stone}
  - {box: [[-10.3, 2, -10.7], [-9.7, 3.5, -10.1]], name: a standing stone}
  # trees
  - {box: [[-3.7, 2, -11], [-3.2, 3.9, -10.5]], colour: &bark "#5c4030", name: a tree}
  - {box: [[-4.5, 3.9, -11.8], [-2.4, 4.8, -9.7]], colour: *leaves, name: a tree}
  - {box: [[-7.9, 2, -10.5], [-7.4, 4.1, -10]], colour: *bark, name: a tree}
  - {box: [[-8.8, 4.1, -11.4], [-6.5, 5.1, -9.1]], colour: *leaves, name: a tree}
  - {box: [[-12.9, 2, -5.3], [-12.4, 3.9, -4.8]], colour: *bark, name: a tree}
  - {box: [[-13.7, 3.9, -6.1], [-11.6, 4.8, -4]], colour: *leaves, name: a tree}

ticks: 1620
route:
  # wait behind the gatepost until Grik has turned its back, then slip by; if seen, just go
  - to: [-5.3, 0, 4.7]
    pace: 0.5
    until: grik.x < -1.5 and grik.z < 1.8 or grik.sees == 1
    timeout: 20
  - {to: [-4.8, 0, 6], pace: 0.55}
  - to: [-2.6, 0, 5.8]
  - to: [4.6, 0, 4.6]
  # run and jump the pit, which wakes Snor; take the lantern, and stun Snor
  - {jump: late, by: 3, to: [10.6, 0, 4.8]}
  - to: [13.4, 0, 5.4]
  - {until: snor.distance < 2.2, timeout: 4}
  - {attack: snor, timeout: 3}
  # up the stairs; when Vex charges, light the lantern
  - to: [14, 0, 1.4]
  - {light: off, to: [13.9, 2, -3.6]}
  - {to: [12.6, 2, -5.6], until: vex.state == chase and vex.distance < 2.4, timeout: 2.5}
  - {light: on, wait: 0.6}
  # over the chasm
  - {light: off, to: [6.8, 2, -6.2]}
  - {fly: 2, to: [-4, 2, -7.6]}
  # the pad leads home
  - to: [-11.5, 2, -8.5]
  - {to: [-11.2, 0, 0.6], pace: 0.5, until: hero.hp == 100 or grik.sees == 1, timeout: 8}
  - {to: [-11.2, 0, 3.6], pace: 0.55}
  - {to: [-5.6, 0, 4.9], pace: 0.55}

expect:
  # past Grik, unseen
  - eventually: grik.distance < 4 and grik.angle < 36 and grik.sees == 0
  - {always: grik.state == patrol, ticks: [0, 420]}
  # over the pit, heard by Snor, who is stunned
  - eventually: event == coyote and hero.zone == cave
  - eventually: snor.state == suspect and snor.distance > 4.5 and hero.z > 5
  - {eventually: event == pickup, ticks: [0, 600]}
  - eventually: event == stun
  # Vex charges in the dark, and keeps away from the light
  - eventually: vex.state == chase and hero.light == 0
  - eventually: hero.light == 1 and vex.distance > 4.5 and hero.zone == desert
  - never: vex.state == attack
  # over the chasm and home
  - eventually: hero.mode == fly and hero.x > 1 and hero.x < 2
  - eventually: hero.zone == forest
  - eventually: event == teleport
  - eventually: hero.zone == house and hero.hp == 100
  - never: event == respawn
audit:
  - {possible: event == pickup, without: event == spotted}
  - possible: event == teleport
  # the crates by the house are a way up to the forest, for those who look
  - {possible: hero.zone == forest, without: event == fly}
  - impossible: trapped
