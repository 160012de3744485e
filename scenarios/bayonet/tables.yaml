# Values marked "source" come from the published scenarios. The rest are reconstructed, a few of them from published
# descriptions of the 2016 edition: if you own the game, correct them from it.
tables:
  home: South Vietnam
  terrain:  # foot and cm are movement costs; with no cm, cavalry and mechanized units cannot enter
    clear: {foot: 1, cm: 2, defence: 1, landing: true}
    light jungle: {foot: 2, cm: 4, defence: 2, maneuver: 2, assault: 1}
    heavy jungle: {foot: 3, defence: 3, maneuver: 2, assault: 1}
    mountain: {foot: 4, defence: 4, maneuver: 3, assault: 2}
    village: {foot: 1, cm: 2, defence: 2, landing: true}  # the defence is the source's
    plantation: {foot: 1, cm: 2, defence: 2, landing: true}
    camp: {foot: 1, cm: 1, defence: 3, landing: true}
    town: {foot: 1, cm: 1, defence: 3, maneuver: 1, assault: 1, landing: true}
  road: {foot: 1, cm: 0.5}
  river: {foot: 1, maneuver: 1, assault: 1}  # added, where no road bridges it
  stacking: 4
  communist_zoc_cost: 1

  fire:
    shots: 2
    gunship: 3
    most_support: 3
    defensive_cover: 2
    defensive_air: 6  # the air points that a standing order spends on one defensive mission
    air_points: [30, 30, 25, 25, 20, 20, 15, 15, 10, 10]  # by the die
    columns: [1, 3, 6, 10, 15, 21]  # the least fire for each column
    results:
      - [2F, 3F, 4F, 4F, 5F, 6F]
      - [1F, 2F, 3F, 4F, 4F, 5F]
      - [1, 2F, 3F, 3F, 4F, 4F]
      - [1, 2, 2, 3, 3F, 4F]
      - [1, 1, 2, 2, 3, 3F]
      - [0, 1, 2, 2, 3, 3]
      - [0, 1, 1, 2, 2, 3]
      - [0, 0, 1, 1, 2, 2]
      - [0, 0, 0, 0, 1, 2]
      - [0, 0, 0, 0, 0, 1]

  maneuver:
    most_shift: 2
    columns: ["1:2", "1:1.5", "1:1", "1.5:1", "2:1", "3:1", "4:1", "5:1"]
    results:  # from a roll of 0 or less, to 11 or more
      - [D1, D1R, D2R, D2RF1, D3RF1, D4RF2, D5RF2, D6RF3]
      - [BF, D1, D1R, D2R, D2RF1, D3RF1, D4RF2, D5RF2]
      - [BF, BF, D1, D1R, D2R, D3RF1, D4RF1, D4RF2]
      - [AF1, BF, D1, D1R, D2R, D2RF1, D3RF1, D4RF1]
      - [AF1, AF1, BF, D1, D1R, D2R, D3RF1, D3RF1]
      - [AF2, AF1, BF, BF, D1R, D2R, D2RF1, D3RF1]
      - [AF2, AF2, AF1, BF, D1, D1R, D2R, D3R]
      - [AF3, AF2, AF1, AF1, BF, D1, D2R, D2R]
      - [A1F2, AF3, AF2, AF1, AF1, BF, D1, D2R]
      - [A1F3, A1F2, AF2, AF2, AF1, BF, BF, D1]
      - [A1F4, A1F3, AF3, AF2, AF2, AF1, BF, D1]
      - [A2F4, A1F4, A1F4, A1F2, AF3, AF2, AF1, BF]

  assault:
    most_units: 4
    columns: [1, 2, 4, 7, 10, 13, 16]  # the least strength for each column
    results:  # steps, from a roll of 0 or less, to 10 or more
      - [1, 1, 2, 2, 2, 3, 3]
      - [1, 1, 1, 2, 2, 3, 3]
      - [0, 1, 1, 2, 2, 2, 3]
      - [0, 1, 1, 1, 2, 2, 2]
      - [0, 0, 1, 1, 1, 2, 2]
      - [0, 0, 0, 1, 1, 1, 2]
      - [0, 0, 0, 1, 1, 1, 1]
      - [0, 0, 0, 0, 1, 1, 1]
      - [0, 0, 0, 0, 0, 1, 1]
      - [0, 0, 0, 0, 0, 0, 1]
      - [0, 0, 0, 0, 0, 0, 0]

  aviation:
    missions: 2
    ready_on: 7
    hit_on: 2
    hit_on_with_artillery: 3
    air_turned_back: [4, 3, 2, 1]  # by the second die. On a 1, one of them is lost for good
    helicopter_turned_back: 4  # on a second die up to this. On a 1, it is shot down
