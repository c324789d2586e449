sconce: 1
title: The castle
set: {battery.max: 0, guard.range: 7, guard.dark_range: 0.3, guard.chase_speed: 4, guard.hit_time: 0.3, guard.damage: 35, guard.shout_radius: 9, torch.reach: 3.2}
origin: [0, 0, 0]
pit: -5.3
hero:
  at: [-8, 0, 5.6]
  yaw: -90
guards:
  - name: bram
    at: [-3.2, 0, -2.8]
    yaw: 90
    tree: {selector: [{sequence: [{if: can_attack}, {do: attack}]}, {cooldown: 6, sequence: [{if: spotted}, {do: shout}]}, {sequence: [{if: spotted}, {do: chase}]}, {sequence: [{if: remembers}, {do: suspect}]}, {sequence: [{if: off_route}, {do: return}]}, {do: patrol}]}
  - name: snor
    at: [-8, 0, -4]
    yaw: -100
    patrol: [{at: [-8, 0, -4], wait: 5, yaw: -100}, {at: [-6, 0, -3.4], wait: 3.5, yaw: 80}]
    tree: {selector: [{sequence: [{if: can_attack}, {do: attack}]}, {cooldown: 6, sequence: [{if: spotted}, {do: shout}]}, {sequence: [{if: spotted}, {do: chase}]}, {sequence: [{if: remembers}, {do: suspect}]}, {sequence: [{if: off_route}, {do: return}]}, {do: patrol}]}
  - name: grik
    at: [2, 0, 3]
    yaw: -90
    patrol: [{at: [-2, 0, 3], wait: 2, yaw: -90}, [-2, 0, -0.6], {at: [3, 0, -0.6], wait: 2, yaw: 180}, [3, 0, 3]]
    tree: {selector: [{sequence: [{if: can_attack}, {do: attack}]}, {cooldown: 6, sequence: [{if: spotted}, {do: shout}]}, {sequence: [{if: spotted}, {do: chase}]}, {sequence: [{if: remembers}, {do: suspect}]}, {sequence: [{if: off_route}, {do: return}]}, {do: patrol}]}
  - name: vex
    at: [10.8, 0, -0.6]
    yaw: 170
    tree: {selector: [{sequence: [{if: can_attack}, {do: attack}]}, {cooldown: 6, sequence: [{if: spotted}, {do: shout}]}, {sequence: [{if: spotted}, {do: chase}]}, {sequence: [{if: remembers}, {do: suspect}]}, {sequence: [{if: off_route}, {do: return}]}, {do: patrol}]}
  - name: moss
    at: [-3, 3.4, -6.9]
    yaw: 90
    patrol: [{at: [6, 3.4, -6.9], wait: 1.5, yaw: 90}, {at: [-4.4, 3.4, -6.9], wait: 1.5, yaw: -90}]
    tree: {selector: [{sequence: [{if: can_attack}, {do: attack}]}, {cooldown: 6, sequence: [{if: spotted}, {do: shout}]}, {sequence: [{if: spotted}, {do: chase}]}, {sequence: [{if: remembers}, {do: suspect}]}, {sequence: [{if: off_route}, {do: return}]}, {do: patrol}]}
torches: [[-11, 1.7, -5.88], [-2.4, 1.7, -5.88], [3.6, 1.7, -5.88], [0.5, 1.3, 1.2], [9.3, 1.5, 4.3], [10, 1.7, -5.88], [7, 5, -9.08], [-2.5, 5, -9.08], [-11.6, 5, -9.08]]
flags: {key: 0, gate: 0}
triggers:
  - {name: key, at: [-11.8, 0.6, -4.8], radius: 0.5, once: on, flags: {key: 1}}
  - {name: lock, at: [4.6, 0.6, -2.6], radius: 0.7, if: flag.key == 1, once: on, flags: {gate: 1}}
  - {name: porch, at: [6.5, 0, 0], radius: 0.8, once: on, checkpoint: on}
  - {name: deck, box: [[11.3, 0, -5.5], [12.5, 5, -4.3]]}
  - {name: banner, at: [-11.6, 3.4, -7.6], radius: 0.7, goal: on}
solids:
  - {zone: meadow, box: [[-13, -1, 0.4], [-4, 0, 7]]}
  - {zone: house, box: [[-13, -1, -6], [-4, 0, 0.4]]}
  - {name: the paving, box: [[-4, -1, -6], [13, 0, 7]]}
  - {name: the battlement, box: [[-13, -1, -9.2], [13, 3.4, -6]]}
  - {name: the parapet, box: [[-13, 3.4, -6.3], [10.6, 3.8, -6]]}
  - {name: a crate, colour: "#a36d40", box: [[1.9, 3.4, -9.2], [2.8, 4.3, -8.3]]}
  - {name: a crate, colour: "#a36d40", box: [[-7.4, 3.4, -9.2], [-6.5, 4.3, -8.3]]}
  - {box: [[-13.6, -1, -9.8], [13.4, 5.8, -9.2]]}
  - {box: [[-13.6, -1, -9.2], [-13, 5.8, -6]]}
  - {box: [[-13.6, -1, -6], [-13, 2.4, 7.4]]}
  - {box: [[-13, -1, 7], [13.4, 0.35, 7.4]]}
  - {box: [[13, -1, -6], [13.4, 0.35, 7]]}
  - {box: [[13, -1, -9.2], [13.4, 3.8, -6]]}
  - {visible: off, name: the edge, box: [[-13.6, 0, 7], [13.4, 8, 7.4]]}
  - {visible: off, name: the edge, box: [[13, 0, -9.2], [13.4, 8, 7]]}
  - {visible: off, name: the edge, box: [[-13.6, 2.4, -6], [-13, 8, 7]]}
  - {name: the guardroom, box: [[-4.4, 0, -6], [-4, 1.7, -3.6]]}
  - {name: the guardroom, box: [[-4.4, 0, -2], [-4, 1.7, 0.4]]}
  - {name: the guardroom, box: [[-10.9, 0, 0], [-4.4, 1.7, 0.4]]}
  - {name: the guardroom, box: [[-13, 0, 0], [-12.1, 1.7, 0.4]]}
  - {name: the vent, box: [[-12.1, 0.9, 0], [-10.9, 1.7, 0.4]]}
  - {name: a crate, colour: "#a36d40", box: [[-6.6, 0, 0.4], [-5.7, 0.9, 1.3]]}
  - {name: the table, colour: "#a36d40", box: [[-10.4, 0, -2.9], [-8.4, 1, -2.3]]}
  - {name: the hedge, colour: "#3c7a34", box: [[-4.8, 0, 0.4], [-4, 1.4, 4.6]]}
  - {name: a tree, colour: "#5c4030", box: [[-12.2, 0, 5.2], [-11.7, 2, 5.7]]}
  - {name: a tree, colour: "#3c7a34", box: [[-13, 2, 4.4], [-10.9, 2.9, 6.5]]}
  - {name: the brazier, box: [[-0.1, 0, 0.6], [1.1, 1, 1.8]]}
  - {name: the low wall, box: [[-2.4, 0, 4.3], [2, 1, 4.7]]}
  - {name: the keep, box: [[5, 0, -6], [5.6, 2.5, -3.4]]}
  - {name: the keep, box: [[5, 0, -1.8], [5.6, 2.5, 7]]}
  - {name: gate, colour: "#a36d40", movable: on, pivot: [5.3, 0, -3.4], move: {speed: 150, turn: 100, while: flag.gate == 1}, box: [[5.2, 0, -3.4], [5.4, 2.5, -1.8]]}
  - {name: the low wall, box: [[8.2, 0, -1.6], [8.6, 1, 1.4]]}
  - {name: the brazier, box: [[8.9, 0, 3.9], [9.7, 1.2, 4.7]]}
  - {name: lift, colour: "#a36d40", movable: on, pivot: [11.9, -1.6, -4.9], move: {speed: 1.8, path: [[0, 3.3, 0]], hold: 2, while: deck.inside == 1}, box: [[10.8, -3.3, -6], [13, 0.1, -3.8]]}
notes:
  - "Steal the key from the guardroom, unlock the gate to the keep, ride the lift, and reach the far end of the battlement. Three hits end it, and whoever spots you shouts for the rest."
  - "Look for: a guard's fan reaches far into torchlight, and hardly at all into shadow. Crouch to fit the vent, to hide behind a low wall and to move in silence. Throw a stone to draw a guard off. There are three ways into the guardroom."
  - "Try: guard.dark_range 1 takes the shadows away, torch.reach 5 leaves few of them, and guard.shout_radius 25 wakes the whole castle."
ko: {title: "성", notes: ["경비실에서 열쇠를 훔쳐 본성의 문을 열고, 승강기를 타고 올라가 성벽 끝까지 가세요. 세 번 맞으면 쓰러지고, 주인공을 발견한 경비병은 소리쳐 동료를 부릅니다.", "확인 방법: 경비병의 시야는 횃불이 비추는 곳에서는 멀리 닿지만 그늘에서는 아주 짧습니다. 웅크리면 환기구를 지나고, 낮은 담 뒤에 숨고, 소리 없이 움직일 수 있습니다. 돌을 던져 경비병을 유인하세요. 경비실로 들어가는 길은 세 가지입니다.", "조절할 값: guard.dark_range가 1이면 그늘이 소용없고, torch.reach가 5면 그늘이 거의 남지 않습니다. guard.shout_radius가 25면 성 전체가 깨어납니다."]}
versus: {guard.dark_range: 1}
route:
  - {go: [-11.5, 0, 1], wait: 0.1}
  - {to: [-11.5, 0, -0.8], crouch: on}
  - {to: [-10.2, 0, -1.6], crouch: on, until: snor.x > -7.2}
  - {go: [-11.6, 0, -4.6], crouch: on}
  - {go: [-11.5, 0, 1], crouch: on}
  - {go: [-5.2, 0, 5.6]}
  - {go: [4.4, 0, 5.4], crouch: on}
  - {until: grik.x < 0 and grik.z > 2, crouch: on}
  - {go: [4.5, 0, -2.6], pace: 0.55, wait: 0.5}
  - {go: [6.5, 0, 0], crouch: on}
  - {throw: on, yaw: 42, wait: 1.2}
  - {go: [12, 0.1, -5], pace: 0.58, until: lift.y > 3.25}
  - {to: [11.8, 3.4, -8.6], crouch: on, until: moss.x < 4 and moss.yaw < -80}
  - {go: [3.3, 3.4, -8.8], crouch: on, until: moss.x > 4.5 and moss.yaw > 80}
  - {go: [-11.8, 3.4, -7.6], pace: 0.58, wait: 3600}
audit:
  - {possible: event == goal}
  - {possible: flag.key == 1, without: event == spotted}
  - {impossible: hero.x > 6.2, without: flag.key == 1}
framing: {offset: [5.6, 10.8, 9.6], fov: 30}
ticks: 3060
input:
  - {tick: 1, move: [0, 0]}
  - {tick: 2, move: [-0.6055218, -0.7958287]}
  - {tick: 84, move: [-0.34723282, -0.45634508]}
  - {tick: 85, move: [0, 0]}
  - {tick: 91, move: [-0.043876104, -0.99903697], crouch: on}
  - {tick: 95, move: [-0.02298477, -0.9997358]}
  - {tick: 103, move: [-0.0023440355, -0.99999726]}
  - {tick: 127, move: [0.018674958, -0.99982566]}
  - {tick: 141, move: [0.8379179, -0.54579616]}
  - {tick: 184, move: [0.63328063, -0.41247436]}
  - {tick: 185, move: [0.3166471, -0.20623718]}
  - {tick: 186, move: [0, 0]}
  - {tick: 347, move: [-0.81772554, -0.5756084]}
  - {tick: 391, move: [-0.12904608, -0.9916386]}
  - {tick: 394, move: [-0.10334294, -0.99464583]}
  - {tick: 398, move: [-0.08171294, -0.99665594]}
  - {tick: 406, move: [-0.06051024, -0.9981675]}
  - {tick: 432, move: [-0.040335346, -0.9991862]}
  - {tick: 451, move: [0, 0]}
  - {tick: 452, move: [0.017806128, 0.9998415]}
  - {tick: 610, move: [0, 0], crouch: off}
  - {tick: 611, move: [0.79501384, 0.6065913]}
  - {tick: 637, move: [0.80711997, 0.59038746]}
  - {tick: 722, move: [0.8195777, 0.5729682]}
  - {tick: 725, move: [0, 0], crouch: on}
  - {tick: 726, move: [0.9999513, -0.009867958]}
  - {tick: 742, move: [0.99955034, -0.029985793]}
  - {tick: 977, move: [0.99871784, -0.050623883]}
  - {tick: 996, move: [0, 0]}
  - {tick: 1110, crouch: off}
  - {tick: 1111, move: [0.009480907, -0.5499183]}
  - {tick: 1318, move: [0.009087154, -0.5384139]}
  - {tick: 1319, move: [0, 0]}
  - {tick: 1349, crouch: on}
  - {tick: 1350, move: [0.95782644, 0.28734753]}
  - {tick: 1408, move: [0.1171326, 0.9931163]}
  - {tick: 1410, move: [0.09268059, 0.995696]}
  - {tick: 1413, move: [0.06671238, 0.9977723]}
  - {tick: 1417, move: [0.04484868, 0.99899375]}
  - {tick: 1425, move: [0.023116304, 0.9997328]}
  - {tick: 1448, move: [0.0026150849, 0.99999654]}
  - {tick: 1465, move: [0, 0], crouch: off, throw: on, yaw: 42}
  - {tick: 1466, throw: off}
  - {tick: 1538, yaw: auto}
  - {tick: 1539, move: [0.33823016, -0.47116905]}
  - {tick: 1643, move: [0.5167255, -0.26342887]}
  - {tick: 1726, move: [0.44476646, -0.226702]}
  - {tick: 1727, move: [0, 0]}
  - {tick: 1814, crouch: on}
  - {tick: 1815, move: [-0.5546708, -0.83206993]}
  - {tick: 1865, move: [-0.8289567, -0.5593128]}
  - {tick: 1968, move: [-0.9999815, -0.0060730404]}
  - {tick: 2096, move: [-0.65583926, -0.7549006]}
  - {tick: 2106, move: [-0.44867313, -0.5164419]}
  - {tick: 2107, move: [-0.22433484, -0.25822777]}
  - {tick: 2108, move: [0, 0]}
  - {tick: 2585, crouch: off}
  - {tick: 2586, move: [-0.1345623, 0.5641746]}
  - {tick: 2617, move: [-0.57999855, -0.0013050492]}
  - {tick: 2981, move: [-0.53646904, -0.0004223415]}
  - {tick: 2982, move: [0, 0]}
simulation: 2
hashes:
  - {tick: 0, hash: "57aaa0bca1fb9732"}
  - {tick: 30, hash: "a0e9b8de8822e80c"}
  - {tick: 60, hash: "114d6ef3435b34e3"}
  - {tick: 90, hash: "11f8f235fbd5913a"}
  - {tick: 120, hash: "7c449b96d2604902"}
  - {tick: 150, hash: "53cedc417b857415"}
  - {tick: 180, hash: "d7f63ba9e44dd85f"}
  - {tick: 210, hash: "df5f03c598600431"}
  - {tick: 240, hash: "943883659237ffa9"}
  - {tick: 270, hash: "e71033cd88d02084"}
  - {tick: 300, hash: "de9742cd2f9a3d9a"}
  - {tick: 330, hash: "132dd5028e2211af"}
  - {tick: 360, hash: "b4c7142696790b2e"}
  - {tick: 390, hash: "bfd5c739e55925ff"}
  - {tick: 420, hash: "7640aa337ae74b13"}
  - {tick: 450, hash: "c9663394f327efe8"}
  - {tick: 480, hash: "c02929b86c208ec3"}
  - {tick: 510, hash: "7b88ea4283382af1"}
  - {tick: 540, hash: "7165f2c32d18de3a"}
  - {tick: 570, hash: "261642e09591cc87"}
  - {tick: 600, hash: "7d6cd035e3c7fb02"}
  - {tick: 630, hash: "265014f230f5c611"}
  - {tick: 660, hash: "fd38d5122e134721"}
  - {tick: 690, hash: "05347f95abd71909"}
  - {tick: 720, hash: "6eee773b30f26306"}
  - {tick: 750, hash: "5a76fa6346f0ae80"}
  - {tick: 780, hash: "d1b40489cb4a592e"}
  - {tick: 810, hash: "f2b5859bf610bc64"}
  - {tick: 840, hash: "10faf4cb0399fe65"}
  - {tick: 870, hash: "4d5da1d9d746348f"}
  - {tick: 900, hash: "9c35e7948d38dd0b"}
  - {tick: 930, hash: "c65d342db405c083"}
  - {tick: 960, hash: "763c7508f6b06492"}
  - {tick: 990, hash: "d04d2784fb524f57"}
  - {tick: 1020, hash: "88cc2a58118722df"}
  - {tick: 1050, hash: "75d8fd2ffe35f5fe"}
  - {tick: 1080, hash: "386fc851242f1cdd"}
  - {tick: 1110, hash: "d488c1851eef08b3"}
  - {tick: 1140, hash: "2176ef0aea76186e"}
  - {tick: 1170, hash: "25197a8f60144ac2"}
  - {tick: 1200, hash: "0e0f09fd83faf9d1"}
  - {tick: 1230, hash: "c85542117faf416f"}
  - {tick: 1260, hash: "b849f185181b0676"}
  - {tick: 1290, hash: "e65a659b0654651a"}
  - {tick: 1320, hash: "1f38cb898cc057c8"}
  - {tick: 1350, hash: "63b2723e22599d7a"}
  - {tick: 1380, hash: "71d543471d01c160"}
  - {tick: 1410, hash: "11d09613bb5b7c76"}
  - {tick: 1440, hash: "26f58f7cb725341e"}
  - {tick: 1470, hash: "81517779ad4041ff"}
  - {tick: 1500, hash: "9d332190c17e81d6"}
  - {tick: 1530, hash: "7924f91ab8a5bfa2"}
  - {tick: 1560, hash: "4514707d67ac1c53"}
  - {tick: 1590, hash: "7b5538e7b93e389a"}
  - {tick: 1620, hash: "ffbbd2074ec4f8c5"}
  - {tick: 1650, hash: "e2b7ad600151e26a"}
  - {tick: 1680, hash: "cf48b4f384357085"}
  - {tick: 1710, hash: "5430494ab380e512"}
  - {tick: 1740, hash: "6ae28f091532cd31"}
  - {tick: 1770, hash: "7dce40031ef97757"}
  - {tick: 1800, hash: "acb417cf0dd9dadc"}
  - {tick: 1830, hash: "779c7f1daad7f587"}
  - {tick: 1860, hash: "c8382e3154ef39b3"}
  - {tick: 1890, hash: "972ace6a1f551080"}
  - {tick: 1920, hash: "496f5b31f01e6eed"}
  - {tick: 1950, hash: "50a30b0f2bd7f0ed"}
  - {tick: 1980, hash: "f29b34f0e0754c36"}
  - {tick: 2010, hash: "6ed3a59bc30bcf3e"}
  - {tick: 2040, hash: "b0340f3336de49ca"}
  - {tick: 2070, hash: "e64da198311454a5"}
  - {tick: 2100, hash: "825ef5a28c55506a"}
  - {tick: 2130, hash: "caf7b15b212927aa"}
  - {tick: 2160, hash: "ad9246ce9bc6ccc6"}
  - {tick: 2190, hash: "1dc00fdf9f6672d5"}
  - {tick: 2220, hash: "1ef03d6bfa26bfa6"}
  - {tick: 2250, hash: "0f2daab5de2a5d72"}
  - {tick: 2280, hash: "d48250525c7963e3"}
  - {tick: 2310, hash: "8bae6683a802d517"}
  - {tick: 2340, hash: "d30d093edfe73dbe"}
  - {tick: 2370, hash: "249b2227321406b6"}
  - {tick: 2400, hash: "abfb539f1156ba67"}
  - {tick: 2430, hash: "0cffaf10cfc8b97a"}
  - {tick: 2460, hash: "16dc89caaeefa9e5"}
  - {tick: 2490, hash: "c5c0c636445d5c0f"}
  - {tick: 2520, hash: "728f42d9229ac486"}
  - {tick: 2550, hash: "af8be559824f1260"}
  - {tick: 2580, hash: "ce29355af821029d"}
  - {tick: 2610, hash: "068d51a85fc7a914"}
  - {tick: 2640, hash: "9deb084b9e3de775"}
  - {tick: 2670, hash: "77709406258a141f"}
  - {tick: 2700, hash: "28b4c759a5ad7b6b"}
  - {tick: 2730, hash: "07ea528e2b2bbbb9"}
  - {tick: 2760, hash: "bba86363f114d708"}
  - {tick: 2790, hash: "b831c944b01ab2ca"}
  - {tick: 2820, hash: "04f92c956d2caa4f"}
  - {tick: 2850, hash: "925c4ae82786c358"}
  - {tick: 2880, hash: "f2926f894d4e4fae"}
  - {tick: 2910, hash: "bef0acb1a2c286e6"}
  - {tick: 2940, hash: "a49a88d29895923a"}
  - {tick: 2970, hash: "3f23359fa31b0033"}
  - {tick: 3000, hash: "8f6119b2a425a2ae"}
  - {tick: 3030, hash: "2984ee5c6173ba2e"}
  - {tick: 3060, hash: "e19af5eaef3d7043"}
expect:
  - {never: bram.sees == 1 or snor.sees == 1 or grik.sees == 1 or vex.sees == 1 or moss.sees == 1}
  - {never: event == heard and event != noise}
  - {eventually: hero.crouched == 1 and hero.x < -11 and hero.z > 0.1 and hero.z < 0.3}
  - {never: gate.yaw > 0 and flag.key == 0}
  - {eventually: event == checkpoint}
  - {eventually: hero.in_shadow == 1 and grik.distance < 5 and grik.angle < 30}
  - {eventually: vex.state == suspect and hero.ground == lift}
  - {eventually: event == goal}
