sconce: 1
solids:
 - {box: [[-8,-1,-6],[8,0,6]]}
 - {box: [[-0.8,0,-2],[-0.5,1.25,2]], name: wall}
hero: {at: [0,0,0]}
set: {capsule.height: 2.0}
ticks: 60
guards: [{name: a, at: [-4,0,0], yaw: 90, tree: {do: stand}}]
title: A tall hero shows above a 1.25 m wall
expect: [{always: a.sees == 1, ticks: [1, 60]}]
