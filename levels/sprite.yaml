# The animation's state machine and its cross-fades, on a cartoon runner.
sconce: 1
title: Idle, walk, run, jump
notes:
  - "Look for: the runner goes idle, walk, run, jump, run, walk, idle. At each change the weight
    climbs from 0 to 1 and the pose flows into the next, with the feet keeping their rhythm. The
    ground speed blends too. The comparison turns both blends off, and snaps."
  - "Try: anim.blend_time 0.05 for crisp and 0.8 for floaty. With move.instant on alone, the pose
    lags behind the speed and the runner seems to skate."
ko:
  title: 대기, 걷기, 달리기, 점프
  notes:
    - "확인 방법: 대기, 걷기, 달리기, 점프, 달리기, 걷기, 대기 순으로 움직입니다. 상태가 바뀔 때마다
      가중치가 0에서 1로 오르며 발의 박자를 유지한 채 자세가 이어집니다. 이동 속도도 함께 섞입니다.
      비교 화면은 두 블렌딩을 모두 꺼서 동작이 뚝뚝 끊깁니다."
    - "조절할 값: anim.blend_time이 0.05면 날렵하고 0.8이면 흐느적거립니다. move.instant만 켜면
      자세가 속도를 따라가지 못해 미끄러지는 듯 보입니다."
view: sprite
set: {move.ground_rate: 4}
versus: {anim.blend: off, move.instant: on}

hero: {at: [0, 0, 0], yaw: 90}
solids:
  - {box: [[-20, -1, -3], [40, 0, 3]], zone: meadow}
teleports: [{from: [22, 0, 0], to: [0, 0, 0]}]

ticks: 600
route:
  - wait: 1.2
  - {to: [3, 0, 0], pace: 0.4}
  - to: [9, 0, 0]
  - {jump: now, to: [17, 0, 0]}
  - {to: [20.5, 0, 0], pace: 0.4, wait: 2}
  # the pad starts it over
  - {to: [22, 0, 0], pace: 0.4}

expect:
  # each change in turn, caught half-way through its blend
  - eventually: anim.from == idle and anim.state == walk and anim.weight > 0.4 and anim.weight < 0.6
  - eventually: anim.from == walk and anim.state == run and anim.weight > 0.4 and anim.weight < 0.6
  - eventually: anim.from == run and anim.state == jump and anim.weight > 0.4 and anim.weight < 0.6
  - eventually: anim.from == jump and anim.state == run and anim.weight > 0.4 and anim.weight < 0.6
  - eventually: anim.from == run and anim.state == walk and anim.weight > 0.4 and anim.weight < 0.6
  - eventually: anim.from == walk and anim.state == idle and anim.weight > 0.4 and anim.weight < 0.6
  # the ground speed passes between a walk and a run
  - eventually: hero.speed > 2.8 and hero.speed < 3.2
