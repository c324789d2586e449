# The one key that level.yaml cannot have beside its own `map`. Never edit this file.
sconce: 1
grid: {file: rooms.map}
hero: {at: [1.5, 0, 1.5]}
