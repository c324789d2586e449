# A Sconce level. Play it with `sconce play FILE`; saving it while it plays reloads it.
# Units are metres, seconds and degrees, and y is up. `man 5 sconce` has every key.
sconce: 1
title: My first level
notes:
  - The demo lets the guard see it, jumps the pit to get away, and then turns to fight.
  - Type :here to see where the hero stands, and :place X,Y,Z to move it.

# Tuning. `sconce params` lists every name. One key plays `versus` side by side with `set`.
set: {jump.speed: 6.8}
versus: {guard.range: 3}

# A tile is a metre square. Columns run along +x and rows along +z, from `at`.
#   # wall    t wall with a torch    . floor    _ hole    x deadly    @ the hero    g a guard
#   Floors with a zone: h house, m meadow, f forest, d desert, c cave
grid:
  at: [0, 0, 0]
  map: |
    ###t######t####t##
    #hhhh#...........#
    #h@hh#.........g.#
    thhhh#...........#
    #hhhh#....##.....#
    ##..##....##.....#
    #................#
    t................#
    #.....__.mmmm..xx#
    #.....__.mmmm..xx#

# Anything else: box, ramp, stairs, triangles or mesh. The first three take two opposite corners.
solids:
  - {box: [[6, 0, 1], [8, 0.75, 2.5]], name: the platform}
  - {stairs: [[6, 0, 2.5], [8, 0.75, 3.7]], up: -z, steps: 3}
  - {box: [[1.1, 0, 6.1], [1.9, 0.8, 6.9]], colour: "#a36d40"}
  # - {mesh: tower.glb, at: [20, 0, 5], yaw: 90}
  # Any of them can move. This one rises while the lever is pulled.
  - {name: lift, box: [[15.5, 0, 1], [17, 0.1, 1.9]], move: {path: [[0, 2, 0]], while: flag.lever == 1}}

# A trigger fires as the hero walks in, or with `use`, on the enter key. It can be a key that is taken
# `once`, a `checkpoint` or the `goal`, and can ask `if` a flag is set.
flags: {lever: 0}
triggers:
  - {name: lever, at: [15.1, 0, 1.4], radius: 1.2, use: on, flags: {lever: 1}}

lanterns: [[7, 0.75, 1.7]]

# A guard with no `at` stands on the next g of the map.
guards:
  - name: grik
    patrol: [[15.5, 0, 6.8], [9, 0, 6.8], [9, 0, 2.5], [15.5, 0, 2.5]]
    tree: sentry

# A tree is read from the top on every tick, and the first branch that does not fail runs.
# `if` also takes a comparison, such as `self.distance < 2 and hero.light == on`.
trees:
  sentry:
    selector:
      - sequence: [{if: can_attack}, {do: attack}]
      - sequence: [{if: spotted}, {do: chase}]
      - sequence: [{if: remembers}, {do: suspect}]
      - sequence: [{if: off_route}, {do: return}]
      - do: patrol

# The autopilot, which plays until you take over. `to` walks straight and `go` round walls.
ticks: 1800
route:
  - {to: [3, 0, 7]}
  - {to: [7, 0, 6.8]}
  - {until: grik.state == chase, timeout: 8}
  - {to: [9.5, 0, 7]}
  - {to: [10, 0, 9]}
  - {to: [8.5, 0, 9]}
  - {jump: now, to: [4, 0, 9]}
  - {to: [3, 0, 7]}
  - {to: [3, 0, 4.4]}
  - {to: [3, 0, 2], until: grik.distance < 1.8, timeout: 8}
  - {attack: grik}
  - {to: [2.5, 0, 5.5]}

# `sconce check FILE` plays the run and tests these.
expect:
  - always: hero.hp > 0
  - never: event == respawn
  - eventually: grik.state == chase
  - {eventually: event == jump, ticks: [900, end]}
