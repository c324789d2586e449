# Stats, status and the controller: zones, flight on a battery, a pad, a sword and a lantern.
sconce: 1
title: Zones and flight
notes:
  - "Look for: each zone has its own footsteps. Leaves and sand lower the speed stat, SP, on the
    very next tick; sand hurts and the house heals. Hold jump for half a second to fly along the
    aim. The demo's three flights end on release, on a wall, and on an empty battery."
  - "It also picks up the lantern, stuns the goblin, takes the pad and steps on the lava. In the
    comparison the battery never drains, and the last flight overshoots."
  - "Try: battery.drain 10 to 100, battery.charge 5 to 100, fly.hold 0.1 to 1 and fly.speed 5 to 30.
    Move stat.speed while running."
ko:
  title: 지형과 비행
  notes:
    - "확인 방법: 지형마다 발소리가 다릅니다. 숲과 사막에 들어서면 바로 다음 틱에 속도 스탯(SP)이
      떨어지고, 사막에서는 체력이 줄며 집에서는 회복됩니다. 점프를 0.5초 누르고 있으면 조준 방향으로
      납니다. 데모의 세 비행은 각각 키를 떼서, 벽에 부딪혀서, 배터리가 바닥나서 끝납니다."
    - "랜턴을 줍고, 고블린을 기절시키고, 순간이동 발판을 탄 뒤 용암도 밟아 봅니다. 비교 화면은
      배터리가 닳지 않아 마지막 비행에서 섬을 지나쳐 버립니다."
    - "조절할 값: battery.drain 10~100, battery.charge 5~100, fly.hold 0.1~1, fly.speed 5~30. 달리는
      도중에 stat.speed도 바꿔 보세요."
set: {move.instant: on}
versus: {battery.drain: 0}
framing: {offset: [4.6, 11.5, 14], fov: 32}

pit: -3
hero: {at: [-10, 0, 0], yaw: 90}
guards:
  - {name: dozy, at: [29, 0, 1.5], yaw: 60, tree: dummy}
trees:
  dummy: {do: stand}
lanterns: [[26.5, 0, -1]]
teleports: [{from: [25, 0, -6], to: [50.5, 0, 0]}]
solids:
  # the home island, a strip of each zone
  - {box: [[-12, -2, -4], [-8, 0, 4]], zone: house}
  - {box: [[-8, -2, -4], [-4, 0, 4]], zone: meadow}
  - {box: [[-4, -2, -4], [0, 0, 4]], zone: forest}
  - {box: [[0, -2, -4], [4, 0, 4]], zone: desert}
  - {box: [[4, -2, -4], [8, 0, 4]], zone: cave}
  - box: [[-12.4, -2, -4.4], [-12, 2.2, 4]]
  - box: [[-12, -2, -4.4], [-8, 2.2, -4]]
  - {box: [[-11.7, 0, -3.7], [-10.8, 0.8, -2.8]], colour: "#a36d40"}
  - {box: [[-12, -2, 4], [-8, -0.1, 6]], deadly: true, name: the lava}
  - {box: [[-2.4, 0, -3], [-2, 1.6, -2.6]], colour: "#8a5c38", name: a tree}
  - {box: [[-3.1, 1.6, -3.7], [-1.3, 2.9, -1.9]], colour: "#4a8c44", name: a tree}
  # rocks in the gulf, to show the speed
  - {box: [[10.5, -4, -5], [12.5, -1, -3]], zone: meadow}
  - {box: [[14, -4, 2.5], [15.5, -1.6, 4]], zone: meadow}
  - {box: [[17, -4, -6], [19.5, -0.4, -3.5]], zone: meadow}
  # the tower's island, and a rock that is one full battery from the house
  - box: [[22, -2, -11], [33, 0, 4]]
  - {box: [[27, 0, -11], [32, 7, -8]], name: the tower}
  - {box: [[48, -2, -2.5], [53, 0, 2.5]], zone: meadow}

ticks: 1210
route:
  # through the five zones
  - wait: 0.3
  - to: [6.5, 0, 0]
  # fly the gulf, and let go over the island
  - {fly: 3, to: [24, 0, 0]}
  - to: [26.5, 0, -1]
  - light: on
  - attack: dozy
  # fly into the tower
  - to: [29.5, 0, 0]
  - {fly: 2, yaw: 180, pitch: 15}
  - light: off
  # take the pad, and fly home until the battery is dry
  - to: [25, 0, -6]
  - {aim: -90, wait: 0.4}
  - {fly: 5, pitch: 2, wait: 1}
  # the lava ends the lap
  - aim: auto
  - {to: [-10, 0, 5], until: event == respawn, timeout: 5}

expect:
  - eventually: hero.zone == house and event == footstep
  - eventually: hero.zone == meadow and event == footstep
  - eventually: hero.zone == forest and hero.speed > 3.77 and hero.speed < 3.79
  - eventually: hero.zone == desert and hero.speed > 3.35 and hero.speed < 3.37
  - eventually: hero.zone == cave and hero.hp < 99
  # the three flights
  - eventually: hero.mode == fly and hero.x > 14 and hero.x < 16 and hero.vx > 14
  - eventually: hero.contact == wall and hero.mode == air and hero.y > 1.5
  - eventually: hero.mode == air and hero.battery == 0
  - eventually: hero.zone == house and hero.battery < 50 and hero.hp == 100
  - eventually: hero.light == 1
  - eventually: event == stun
  - eventually: event == teleport
  - eventually: event == death and hero.z > 3.5
