# This scenario is ours, not the variant's. The set-up within its part of the map is the variant's own.
format: 1
id: i-corps
title: I Corps
game: tet
turns: 3
briefing: >-
  A short Tet for a club night, of our own making: the fight for the north, from Khe Sanh to Da Nang, with
  the variant's set-up there. The Communist scores by attacking, and by seizing and holding Khe Sanh, Quang Tri, Hue and
  Da Nang. The Allied player has more troops, but few of them can move at first.
include: [tet/map.yaml, tet/art.yaml, tet/counters.yaml, tet/tables.yaml, tet/places.yaml]
map:
  part: [1404, 2314]
units:  # The whole country's supply and dummies would swamp it, so it has about a third of them.
  s4: ~
  s5: ~
  s8: ~
  s9: ~
  d4: ~
  d5: ~
  d6: ~
  d7: ~
  ds3: ~
  ds4: ~
  ds5: ~
  ds6: ~
tables:
  movement: {flights: 3}
  surprise: {activation_dice: [1, 2]}
  bombardment: {air_points: 7, naval_counters: 1}
  victory:
    seizure_by_turn: [1, 1, 2]
    capital: ""
    regions: {Quang Nam: 0}
    levels:
      - {name: Allied decisive victory, winner: allied, up_to: -6}
      - {name: Allied marginal victory, winner: allied, up_to: 1.5}
      - {name: Draw, winner: draw, up_to: 3.5}
      - {name: Communist marginal victory, winner: communist, up_to: 17.5}
      - {name: Communist decisive victory, winner: communist}
