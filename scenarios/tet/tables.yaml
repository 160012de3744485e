# Values marked "variant" come from the variant's text. All others are reconstructed: if you own the printed game,
# correct them from it.
tables:
  home: South Vietnam
  first_day: 1968-01-30
  days_a_turn: 7

  movement:
    terrain:  # the cost of entering
      clear: {communist: 1, allied: 1}
      swamp: {communist: 1, allied: 2}
      rough: {communist: 1, allied: 3}
    place: {communist: 1, allied: 1}
    road: {communist: 1, allied: 0.5}
    river: {communist: 1, allied: 2}  # added, where no road bridges it
    enter_zoc: 2
    leave_zoc: 1
    stacking: 3
    flights: 6
    flight_range: 8
    reserve_entry: [Quang Tri, Da Nang, Chu Lai, Qui Nhon, Nha Trang, Pleiku, Long Binh, Saigon East, Saigon West, Can Tho]

  surprise:  # variant
    shift: 2
    infiltrators: nlf  # the force that ignores zones of control on turn 1
    activation_dice: [3, 4]  # on turn 1, turn 2

  supply:
    attack_range: 5
    general_range: 8
    allied_range: 4
    foragers: nlf  # the force whose regiments are always in general supply

  combat:
    columns: [1-3, 1-2, 1-1, 2-1, 3-1, 4-1, 5-1, 6-1]
    results:  # one row for each face of the die
      - [Ae, Ae, Ar, Ar, Br, Br, Dr, Dr]
      - [Ae, Ar, Ar, Br, Dr, Dr, Dr, De]
      - [Ar, Ar, Br, Dr, Dr, Dr, Ex, De]
      - [Ar, Ar, Dr, Dr, Dr, Ex, De, De]
      - [Ar, Br, Dr, Ex, Ex, De, De, De]
      - [Br, Dr, Ex, De, De, De, De, De]
    terrain_shifts: {rough: -1}
    river_shift: -1
    town_multiplier: 2
    battlegroup: {strength: 1, movement: 6}

  bombardment:
    air_points: 15  # variant
    naval_counters: 2  # variant
    naval_points: 3
    naval_range: 2
    cover_shift: -1
    columns: [1, 4, 7, 10]  # the fewest points for each column
    results:
      - ["-", "-", "-", "-"]
      - ["-", "-", "-", D]
      - ["-", "-", D, D]
      - ["-", D, D, L]
      - ["-", D, L, L]
      - [D, L, L, L]

  victory:
    attack: 0.5  # variant
    reserve: 1  # variant
    town_bombarded: 0.5  # variant
    division_committed: -1  # variant
    division_lost: -3  # variant
    regiment_lost: -1  # variant
    town_each_turn: 1
    capital: Saigon
    capital_isolated: 3
    scored_if_cut_short: true  # after a resignation, say, places still count in the record's points
    levels:
      - {name: Allied decisive victory, winner: allied, up_to: 0}
      - {name: Allied marginal victory, winner: allied, up_to: 11.5}
      - {name: Draw, winner: draw, up_to: 16}
      - {name: Communist marginal victory, winner: communist, up_to: 29.5}
      - {name: Communist decisive victory, winner: communist}
