sconce: 1
solids:
 - {box: [[-8,-1,-6],[8,0,6]]}
 - {box: [[-0.8,0,-2],[-0.5,1.0,2]], name: wall}
hero: {at: [0,0,0]}
set: {capsule.height: 0.7}
ticks: 60
guards: [{name: a, at: [-4,0,0], yaw: 90, tree: {do: stand}}]
title: A short hero is hidden by a 1 m wall
expect: [{never: a.sees == 1}]
