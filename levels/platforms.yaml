# The move set, among solids that move.
sconce: 1
title: Every move, and every platform
notes:
  - "Look for: a tap hops the log, and a held jump clears the gap. The ferry and the turntable
    carry the hero, who comes down on the same spot after a jump. Past the press are a ladder and a
    tunnel, where the demo tries to stand too soon."
  - "The lever raises the gate and calls up the bridge. The long gap takes a jump, an air jump and a
    dash. The key opens the door at the top of the lift, and beyond the goal a pad throws the hero
    back to the start."
  - "Keys: space is a short jump and n a full one, in the air too. y dashes, h crouches, and enter
    pulls the lever. Walk into the ladder to climb it."
  - "Try: jump.height 1 and jump.time 0.5 float. jump.cut 1 makes every jump full.
    move.fall_gravity 1 and jump.apex_gravity 1 give a plain parabola. With dash.speed 0 or
    jump.air_jumps 0 the long gap is too long. In the 3D view, camera.height_lag 0 bobs with
    every jump, and camera.shoulder 0.6 looks past the hero."
ko:
  title: 모든 동작, 모든 발판
  notes:
    - "확인 방법: 살짝 누르면 통나무를 넘고, 끝까지 누르면 틈을 건넙니다. 나룻배와 회전판은 주인공을
      싣고 가며, 그 위에서 뛰어도 제자리에 내려섭니다. 압착기를 지나면 사다리와 굴이 나오고,
      데모는 굴 안에서 너무 일찍 일어서려 합니다."
    - "레버를 당기면 성문이 올라가고 다리가 나타납니다. 긴 틈은 점프, 공중 점프, 대시로 건넙니다.
      열쇠는 승강기 위의 문을 열고, 목표 너머의 발사대는 주인공을 출발점으로 돌려보냅니다."
    - "키: 스페이스는 짧은 점프, n은 높은 점프이고 공중에서도 됩니다. y는 대시, h는 웅크리기, 엔터는
      레버입니다. 사다리는 그쪽으로 걸어가면 오릅니다."
    - "조절할 값: jump.height 1과 jump.time 0.5면 둥실 뜹니다. jump.cut이 1이면 모든 점프가 높습니다.
      move.fall_gravity와 jump.apex_gravity가 1이면 단순한 포물선입니다. dash.speed나
      jump.air_jumps가 0이면 긴 틈을 못 건넙니다. 3D 시점에서 camera.height_lag가 0이면 뛸 때마다
      화면이 흔들리고, camera.shoulder가 0.6이면 어깨 너머로 봅니다."
set:
  battery.max: 0
  stat.speed: 5
  jump.height: 1.5
  jump.time: 0.35
  jump.cut: 0.5
  jump.apex_gravity: 0.6
  jump.air_jumps: 1
  move.fall_gravity: 1.6
  move.air_rate: 8
  move.brake: 1.5
  move.reverse: 1.5
  dash.speed: 12
  camera.height_lag: 0.25
  pit.time: 0.6
versus: {jump.cut: 1, jump.apex_gravity: 1, move.fall_gravity: 1}

pit: -3
hero: {at: [-13, 0, 4], yaw: 90}
flags: {lever: 0, key: 0}
solids:
  # the meadow, with a log and a tree, and an island beyond a gap
  - {box: [[-16, -2, 0.5], [-8, 0, 7.5]], zone: meadow}
  - {box: [[-11.2, 0, 2.4], [-10.8, 0.4, 5.6]], colour: &wood "#a36d40", name: the log}
  - {box: [[-9.4, 0, 1], [-9, 1.6, 1.4]], colour: *wood}
  - {box: [[-10, 1.6, 0.4], [-8.4, 2.8, 2]], colour: "#4f9a48"}
  - {box: [[-5.8, -2, 2], [-1.6, 0, 6]], zone: meadow}
  # a ferry to a turntable
  - name: ferry
    box: [[2.7, -0.25, 3], [4.9, 0, 5]]
    colour: *wood
    move: {path: [[-4.2, 0, 0]], speed: 1.6, wait: 0.8}
  - {name: turntable, box: [[5.6, -0.3, 2.4], [8.8, 0, 5.6]], colour: "#d9a441", spin: -45}
  - box: [[6.8, -2, 3.6], [7.6, -0.3, 4.4]]
  # a causeway under a press
  - box: [[6.1, -2, -4], [8.3, 0, 1.6]]
  - box: [[5.6, -2, -2.7], [6.1, 3.2, -1.5]]
  - box: [[8.3, -2, -2.7], [8.8, 3.2, -1.5]]
  - name: press
    box: [[6.15, 2, -2.8], [8.25, 3, -1.4]]
    colour: "#b5483f"
    move: {path: [[0, -2, 0]], speed: 4, wait: 0.7}
    blocked: crush
  # a yard, and a tower with a ladder, a tunnel and a gate
  - {box: [[5, -2, -9], [10, 0, -4]], zone: meadow}
  - {box: [[-2, -2, -9], [5, 3.5, -4.5]], name: the tower}
  - {box: [[5, 0, -7.25], [5.1, 3.5, -6.25]], ladder: on, colour: *wood, name: the ladder}
  - box: [[1.6, 3.5, -9], [3.2, 5, -7.5]]
  - box: [[1.6, 3.5, -6], [3.2, 5, -4.5]]
  - {box: [[1.6, 4.4, -7.5], [3.2, 5, -6]], name: the tunnel}
  - box: [[-2, 3.5, -9], [-1.4, 5.6, -7.6]]
  - box: [[-2, 3.5, -5.9], [-1.4, 5.6, -4.5]]
  - name: gate
    box: [[-1.8, 3.5, -7.6], [-1.6, 5.4, -5.9]]
    colour: "#5f7fa8"
    move: {path: [[0, 1.6, 0]], speed: 2.5, while: flag.lever == 1}
  # a bridge that comes and goes, to the key
  - {name: bridge, box: [[-4.6, 3.3, -7.5], [-2, 3.5, -6]], colour: *wood, while: flag.lever == 1}
  - {box: [[-7.4, -2, -8.25], [-4.6, 3.5, -5.25]], zone: meadow}
  # across the long gap, a lift to the summit and its door
  - {box: [[-19, -2, -9], [-14.8, 3.5, -4.5]], zone: meadow}
  - name: lift
    box: [[-19, 3.25, -11], [-17, 3.5, -9]]
    colour: *wood
    move: {path: [[0, 3.5, 0]], speed: 2.2, while: hero.ground == lift, hold: 1}
  - {box: [[-26, -2, -12.5], [-19, 7, -7.7]], name: the summit}
  - box: [[-21.4, 7, -12.5], [-21, 9, -10.8]]
  - box: [[-21.4, 7, -9.4], [-21, 9, -7.7]]
  - name: door
    box: [[-21.28, 7, -10.8], [-21.12, 8.9, -9.4]]
    colour: *wood
    pivot: [-21.2, 7, -10.8]
    move: {turn: -90, speed: 120, while: flag.key == 1 and hero.y > 6.5}
triggers:
  - {name: the island, at: [-3.7, 0.5, 3.1], radius: 1.3, checkpoint: on}
  - {name: the causeway, at: [6.6, 0.5, 0.6], radius: 1.3, checkpoint: on}
  - {name: the roof, at: [0.9, 4, -5.7], radius: 1.1, checkpoint: on}
  - {name: lever, at: [-0.2, 3.5, -8.3], radius: 0.7, use: on, flags: {lever: 1}}
  - {name: key, at: [-5.8, 4, -6.75], once: on, flags: {key: 1}}
  - {name: exit, at: [-22.8, 7, -10.1], radius: 0.7, if: flag.key == 1, goal: on}
  - {name: pad, at: [-24.6, 7, -8.6], radius: 0.4, launch: [8.2, 14, 8.8], flags: {lever: 0}}

ticks: 1600
route:
  # a tap over the log, and a held jump over the gap
  - {to: [-13, 0, 4], wait: 0.3}
  - to: [-11.6, 0, 4]
  - {jump: now, hold: 0.08, to: [-8.2, 0, 4]}
  - {jump: now, hold: 0.5, to: [-3.5, 0, 4]}
  # onto the ferry, and a jump on the spot while it is under way
  - {to: [-2.2, 0, 4], until: ferry.x > -4.19 and hero.x > -2.5}
  - until: ferry.x < -4.19
  - {to: [-0.4, 0, 4], until: ferry.x > -4.15 and hero.x > -1}
  - wait: 0.2
  - {jump: now, hold: 0.5}
  - until: ferry.x == 0
  # round on the turntable, and under the press as it lifts
  - to: [4.6, 0, 4]
  - {jump: now, hold: 0.05, to: [6.1, 0, 4], wait: 1.8}
  - {jump: now, hold: 0.5, to: [7.2, 0, 0.4]}
  - {to: [7.2, 0, -0.6], until: press.y < -1.9 and hero.z < -0.5}
  - until: press.y > -0.6
  - to: [7.2, 0, -5.5]
  # up the ladder, and through the tunnel
  - to: [6.2, 0, -6.75]
  - to: [4, 3.5, -6.75]
  - {to: [2.4, 3.5, -6.75], crouch: on}
  - to: [0.8, 3.5, -6.75]
  # the lever, the gate, the bridge and the key
  - {use: on, to: [-0.2, 3.5, -7.7], wait: 0.3}
  - to: [-0.7, 3.5, -6.75]
  - to: [-7.65, 3.5, -6.75]
  # the long gap
  - {jump: now, hold: 0.5, to: [-16.2, 3.5, -6.75]}
  - {jump: air, hold: 0.5, to: [-16.2, 3.5, -6.75]}
  - {dash: on, to: [-16.2, 3.5, -6.75]}
  # the lift, the door and the goal; the pad leads back to the start
  - to: [-18, 3.5, -8.4]
  - {to: [-18, 3.5, -10.1], until: lift.y > 3.49 and hero.y > 6, timeout: 6}
  - {to: [-22.8, 7, -10.1], wait: 0.8}
  - {to: [-24.6, 7, -8.6], pace: 0.6, until: hero.vy > 10, timeout: 3}
  - {until: event == land, timeout: 2}

expect:
  # a tap is short, and a held jump is as high as was asked for
  - never: hero.x > -12 and hero.x < -9.5 and hero.z > 3.5 and hero.y > 0.9 and hero.vy > 0
  - eventually: hero.x < -5.8 and hero.y > 1.495 and hero.y < 1.505 and hero.vy < 0.2 and hero.vy > -0.2
  # the ferry is still under a jump that was made on it, and the turntable turns its rider
  - eventually: event == land and hero.ground == ferry and ferry.x > -3 and ferry.x < -1
  - eventually: hero.ground == turntable and hero.speed < 0.01 and hero.z < 3.2
  - eventually: hero.mode == climb and hero.vy > 1.99
  - never: hero.mode == climb and hero.y > 3.55
  # it stays down in the tunnel, though crouch has been let go
  - eventually: hero.crouched == 1 and hero.x < 1.8
  - eventually: hero.ground == bridge and gate.y > 1.5
  - eventually: event == air_jump
  - eventually: hero.mode == dash and hero.vy == 0 and hero.x < -12
  - eventually: hero.ground == lift and hero.y > 6.99
  - eventually: event == goal and door.yaw == -90
  - eventually: event == land and hero.z > 0.5 and hero.x < -8 and hero.vx > 5
  - never: event == fell or event == death
audit:
  - possible: event == goal
  - possible: lever.fired > 0
