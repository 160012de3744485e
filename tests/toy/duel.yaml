format: 1
id: duel
title: The Duel
game: toy
turns: 2
map:
  name: A field
  layout: flat
  columns: 5
  rows: 4
  terrain:
    c: {name: clear, colour: "#efe6c4"}
    w: {name: wood, colour: "#a9c48f", pattern: trees}
  terrain_grid: |
    c c w c c
    c c c c w
    w c c c c
    c c c w c
  places:
    - {name: Mill, hex: 0303, kind: village}
forces:
  - {id: red, name: Red, side: communist, colour: "#a61c1c", ink: "#ffffff"}
  - {id: blue, name: Blue, side: allied, colour: "#c4dcf7", ink: "#000000"}
units:
  - {id: fox, name: The Fox, force: red, kind: knight, attack: 1, defence: 1, at: 0202}
  - {id: hound, name: The Hound, force: blue, kind: knight, attack: 1, defence: 1, at: Mill}
