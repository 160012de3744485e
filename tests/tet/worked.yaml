# The values from which the rules tests' expected results were worked out, where tuning has since moved ours.
format: 1
id: worked
include: [tet-1968.yaml]
tables:
  supply: {attack_range: 3, general_range: 6}
  combat:
    results:
      - [Ae, Ae, Ae, Ar, Ar, Br, Dr, Dr]
      - [Ae, Ae, Ar, Ar, Br, Dr, Dr, De]
      - [Ae, Ar, Ar, Br, Dr, Dr, Ex, De]
      - [Ar, Ar, Br, Dr, Dr, Ex, De, De]
      - [Ar, Br, Dr, Dr, Ex, De, De, De]
      - [Br, Dr, Dr, Ex, De, De, De, De]
  bombardment: {columns: [1, 3, 5, 7]}
  victory:
    seizure_by_turn: []
    town_each_turn: 1
    places:
      Khe Sanh: {held: 5, taken: 2, each_turn: null, citadel: 0}
      Hue: {held: 8, taken: 3, each_turn: null, citadel: 0}
      Da Nang: {held: 8, taken: 3, each_turn: null, citadel: 0}
      Saigon East: {defence: 4, held: 10, taken: 4, each_turn: null, citadel: 0}
      Saigon West: {held: 10, taken: 4, each_turn: null, citadel: 0}
    levels:
      - {name: Allied decisive victory, winner: allied, up_to: 0}
      - {name: Allied marginal victory, winner: allied, up_to: 5.5}
      - {name: Draw, winner: draw, up_to: 10.5}
      - {name: Communist marginal victory, winner: communist, up_to: 19.5}
      - {name: Communist decisive victory, winner: communist}
