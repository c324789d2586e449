sconce: 1
title: test
origin: [0, 0, 0]
pit: -3
hero:
  at: [0, 0, 0]
  yaw: 0
guards:
  - name: grik
    at: [-20, 0, 0]
    yaw: 0
flags: {alarm: 0}
solids:
  - {box: [[-100, -1, -100], [100, 0, 100]]}
  - {name: lift, movable: on, pivot: [4, 0.1, 0], move: {speed: 1, path: [[0, 2, 0]]}, box: [[3, 0, -1], [5, 0.2, 1]]}
simulation: 2
input:
  - {tick: 0, move: [0, 0]}
  - tick: 0
    state:
      heroes: 1
      spawned_guards: 0
      added_solids: 0
      bytes: |
        c2NvbmNlIHN0YXRlCmVhcmxpZXJfdGlja3MAAQAAAB4AAABoZXJvZXMAAQAAAHZpdGFscwABAAAAaGVhbHRoAAEA
        AAAAAAAAAABZQGJhdHRlcnkAAQAAAAAAAAAAAFlAAHNsb3QAAQAAAHByZXNlbnQAAQAAAAEAbW92ZXIAAQAAAGZv
        b3QAAwAAAAAAAAAAuFE6Ua3aP3ZlbG9jaXR5AAMAAAAAAAAAAAAAADBmhUByYWRpdXMAAQAAAArXoz5oZWlnaHQA
        AQAAAAAAoD9ib2R5X3kAAQAAAAC4UTpjb250YWN0cwAEAAAAcG9pbnQAAwAAAAAAAAAAAAAAUa3aP25vcm1hbAAD
        AAAAAAAAAAAAgD8AAAAAdHJpYW5nbGUAAQAAAAEAAAAAAAAAY29udGFjdF9jb3VudAABAAAAAQAAAHRvdWNoaW5n
        AAEAAAABAAAAZ3JvdW5kX3BvaW50AAMAAAAAAAAAAAAAAFGt2j9ncm91bmRfbm9ybWFsAAMAAAAAAAAAAACAPwAA
        AABncm91bmRfdHJpYW5nbGUAAQAAAAEAAABncm91bmRlZAABAAAAAQBtb2RlX3RpY2tzAAEAAAAeAAAAdmVsb2Np
        dHkAAwAAAAAAAAAAAAAAMGaFQHN0cmlkZV90aWNrcwABAAAACgAAAABndWFyZHMAAQAAAHNsb3QAAQAAAHByZXNl
        bnQAAQAAAAEAcG9zdAADAAAAAACgwQAAAAAAAAAAaG9tZQADAAAAAACgwQC4UToAAAAAbW92ZXIAAQAAAGZvb3QA
        AwAAAAAAoMEAuFE6AAAAAHJhZGl1cwABAAAAMzOzPmhlaWdodAABAAAAAACgP2JvZHlfeQABAAAAALhROmNvbnRh
        Y3RzAAQAAABwb2ludAADAAAAAACgwQAAAAAAAAAAbm9ybWFsAAMAAAAAAAAAAACAPwAAAAB0cmlhbmdsZQABAAAA
        AQAAAAAAAABjb250YWN0X2NvdW50AAEAAAABAAAAdG91Y2hpbmcAAQAAAAEAAABncm91bmRfcG9pbnQAAwAAAAAA
        oMEAAAAAAAAAAGdyb3VuZF9ub3JtYWwAAwAAAAAAAAAAAIA/AAAAAGdyb3VuZF90cmlhbmdsZQABAAAAAQAAAGdy
        b3VuZGVkAAEAAAABAHBlcmNlcHRpb24AAQAAAGRpc3RhbmNlAAEAAAAqlaBBYW5nbGUAAQAAADc8qkIAY2xvY2sA
        AQAAAB4AAABwYXRyb2xfbmV4dAABAAAAAQAAAAB0cmVlcwABAAAAbm9kZXMADgAAAHN0YXR1cwABAAAAAwAAAABj
        b3VudAABAAAAAgAAAHN0YXR1cwABAAAAAQAAAABzdGF0dXMAAQAAAAEAAAAAAGNvdW50AAEAAAAFAAAAc3RhdHVz
        AAEAAAABAAAAAHN0YXR1cwABAAAAAQAAAAAAY291bnQAAQAAAAgAAABzdGF0dXMAAQAAAAEAAAAAc3RhdHVzAAEA
        AAABAAAAAABjb3VudAABAAAACwAAAHN0YXR1cwABAAAAAQAAAABzdGF0dXMAAQAAAAEAAAAAAHN0YXR1cwABAAAA
        AwAAAAAAYm9kaWVzAAEAAABib3VuZHMABgAAADvfP0Db+f4+iUGAv2IQoEBGtjM/iUGAP3Bvc2l0aW9uAAMAAAAA
        AIBAmpkZPwAAAABjb3NpbmUAAQAAAAAAgD9zb2xpZAABAAAAAQAAAG9uAAEAAAABAAAAAGJvZHlfc3RhdGVzAAEA
        AAB0cmFjawABAAAAdHJhdmVsbGVkAAEAAAD////////fP2lzX3dhbnRlZAABAAAAAQAAAABob21lAAMAAAAAAIBA
        zczMPQAAAABzbG90AAEAAABwcmVzZW50AAEAAAABAABzb2xpZHNfb2ZmAAEAAAACAAAAc29saWRzX3JlbW92ZWQA
        AQAAAAAAAAB0cmlnZ2VycwACAAAAAABmbGFncwABAAAAAAAAAGNhbWVyYXMAAQAAAGxheW91dAABAAAAZGlzdGFu
        Y2UAAQAAADMzk0BoZWlnaHQAAQAAAM3MHEBwaXZvdAABAAAAzcysP21pbgABAAAAzcwMP2xvb2tfYWhlYWQAAQAA
        AM3MDEBsb29rX2hlaWdodAABAAAAZmZmP2NoZXN0AAEAAACamVk/AHBpdm90AAMAAAAAAAAABOesP1Gt2j93YW50
        ZWQAAwAAAAAAAADo2RxAvg85wHN0b3AAAwAAAAAAAADo2RxAvg85wHBvc2l0aW9uAAMAAAAAAAAA6NkcQL4POcB0
        YXJnZXQAAwAAAAAAAADUmmY/diN6QHVwAAMAAAAAAAAAEZl5PxaTYz50cmFpbGluZ195AAEAAAAAuFE6YXJtAAEA
        AACmWZdAZnJlZQABAAAAplmXQGhlcm9fb3BhY2l0eQABAAAAAACAPwBoZXJvX2FuaW1zAAEAAABwb3NlAAsAAADF
        fmW/xX5lP/tIMj/NzEw+65JxP+uScb8JNIi/w5jEv65HYT6m9y3AzgB4P2ZhZGluZwABAAAAZ2FpdHMAAwAAAFex
        Xz+lOgE+AAAAAHJhdGUAAQAAALoLDT8Ac3RhdGUAAQAAAAIAAABmcm9tAAEAAAABAAAAd2VpZ2h0AAEAAAAAAIA/
        cGhhc2UAAQAAALhBMj9yYXRlAAEAAADNzAxAY2xvY2sAAQAAAAAAAD90aWNrcwABAAAAGAAAAABndWFyZF9hbmlt
        cwABAAAAcG9zZQALAAAAj8J1PY/Cdb3NzEw9zcxMPfFVIz7xVSO+AACAvgAAgL4AAAAAfLWXP6VDgT93ZWlnaHQA
        AQAAAAAAgD9waGFzZQABAAAAYGZmPnJhdGUAAQAAAGZm5j5jbG9jawABAAAAAAAgP3RpY2tzAAEAAAAeAAAAAADg
        +snFTVv8jw==
  - {tick: 1, hero: hero2, add_hero: {at: [-3, 0, 0], yaw: 0}}
  - define_guard: |
      c2NvbmNlIGd1YXJkCm5vZGVzAAEAAABraW5kAAEAAAADAAAAdGV4dAAGAAAAd2FuZGVyAGxlYXZlcwABAAAAbmFt
      ZQAGAAAAd2FuZGVyAACACS1SZwnkNQ==
  - {tick: 1, guard: guard2, spawn_guard: {kind: 1, at: [10, 0, 10], yaw: 0}}
  - define_shape: |
      c2NvbmNlIHNoYXBlCmNvcm5lcnMAbAAAAAAAAL8AAAC/AAAAvwAAAL8AAAC/AAAAPwAAAL8AAAA/AAAAPwAAAL8A
      AAC/AAAAvwAAAL8AAAA/AAAAPwAAAL8AAAA/AAAAvwAAAD8AAAC/AAAAvwAAAD8AAAA/AAAAvwAAAD8AAAA/AAAA
      PwAAAD8AAAC/AAAAvwAAAD8AAAA/AAAAPwAAAD8AAAC/AAAAPwAAAL8AAAC/AAAAvwAAAD8AAAC/AAAAvwAAAD8A
      AAC/AAAAPwAAAL8AAAC/AAAAvwAAAD8AAAC/AAAAPwAAAL8AAAC/AAAAPwAAAL8AAAA/AAAAvwAAAL8AAAA/AAAA
      PwAAAD8AAAA/AAAAPwAAAL8AAAA/AAAAvwAAAD8AAAA/AAAAPwAAAD8AAAA/AAAAvwAAAL8AAAC/AAAAvwAAAL8A
      AAA/AAAAvwAAAD8AAAA/AAAAvwAAAL8AAAC/AAAAvwAAAD8AAAA/AAAAvwAAAD8AAAC/AAAAvwAAAL8AAAC/AAAA
      PwAAAD8AAAC/AAAAPwAAAD8AAAA/AAAAPwAAAL8AAAC/AAAAPwAAAD8AAAA/AAAAPwAAAL8AAAA/AAAAP3N1cmZh
      Y2VzAAwAAAAAAAAAAAAAAAAAAAAAXdC2mX6Q1IA=
  - {tick: 1, add_solid: {solid: 2, shape: 0, at: [0, 0.5, -6]}}
  - {tick: 1, move: [0, 1]}
  - {tick: 1, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 2, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.002511978149414, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 3, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.007156372070312, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 4, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.013612747192383, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 5, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.021607398986816, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 6, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.030908584594727, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 7, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.041319847106934, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 8, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.052674293518066, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 9, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.064828872680664, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 10, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.07766342163086, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 11, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.091075897216797, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 12, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.104978561401367, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 13, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.119297981262207, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 14, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.133971214294434, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 15, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.148944854736328, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 16, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.164173126220703, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 17, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.179617881774902, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 18, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.195246696472168, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 19, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.211031913757324, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 20, guard: guard2, leaf: {node: 0, status: 2, mode: 2, go_to: [11.226950645446777, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 21, hurt: 50}
  - {tick: 21, move: [1, 0]}
  - {tick: 21, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.242981910705566, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 22, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.259108543395996, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 23, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.275317192077637, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 24, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.291594505310059, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 25, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.307930946350098, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 26, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.32431697845459, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 27, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.340744972229004, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 28, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.357209205627441, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {rewind: 28}
  - {tick: 21, hero: hero2, hurt: 30}
  - {tick: 21, flags: {alarm: 2}}
  - {tick: 21, hero: hero2, push: {velocity: [-3, 0, 0], ticks: 20}}
  - {tick: 21, move_solid: {solid: 2, offset: [0, 0.1, 0], yaw: 5}}
  - {tick: 21, guard: grik, stun: {ticks: 30, velocity: [0, 0, 0]}}
  - {tick: 21, impulse: [0, 3, 0]}
  - {tick: 21, set: {stat.speed: 5}}
  - {tick: 21, move: [0, 0]}
  - {tick: 21, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.242981910705566, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 22, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.259108543395996, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 23, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.275317192077637, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 24, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.291594505310059, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 25, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.307930946350098, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 26, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.32431697845459, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 27, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.340744972229004, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 28, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.357209205627441, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 29, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.373703956604004, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 30, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.39022445678711, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 30, hash: "44133444db2114ca"}
  - {tick: 31, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.406766891479492, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 32, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.423328399658203, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 33, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.439905166625977, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 34, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.456496238708496, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 35, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.473098754882812, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 36, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.489710807800293, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 37, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.506330490112305, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 38, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.522957801818848, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 39, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.539590835571289, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 40, guard: guard2, leaf: {node: 0, status: 2, mode: 2, go_to: [11.556228637695312, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 41, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.572871208190918, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 42, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.589517593383789, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 43, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.60616683959961, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 44, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.622818946838379, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 45, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.639472961425781, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 46, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.656128883361816, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 47, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.672786712646484, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 48, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.689445495605469, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 49, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.70610523223877, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 50, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.722765922546387, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 51, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.73942756652832, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 52, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.75609016418457, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 53, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.772753715515137, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 54, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.789417266845703, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 55, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.806081771850586, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 56, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.822746276855469, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 57, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.839410781860352, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 58, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.85607624053955, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 59, guard: guard2, leaf: {node: 0, status: 3, mode: 2, go_to: [11.87274169921875, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 60, guard: guard2, leaf: {node: 0, status: 2, mode: 2, go_to: [11.88940715789795, 0.000800013542175293, 10], speed: 1, value: 0, limit: 0}}
  - {tick: 60, hash: "3e140c67c8d1c343"}
  - {tick: 61, guard: guard2, remove: on}
  - {tick: 61, remove_solid: 2}
  - {tick: 90, hash: "5fc5cfda3dabd025"}
ticks: 90
