format: 1
id: nine-villages
title: Nine Villages
game: bayonet
turns: 7
solitaire: allied
briefing: >-
  The NVA have fortified nine villages and the Tea Plantation. You have the whole 1st Cavalry, its helicopters and seven
  days to take them, and must still be standing in each at the end. Somewhere among them are three headquarters and a
  hospital. The enemy follows a fixed script, and heavy losses will cost you the victory.
include: [bayonet/map.yaml, bayonet/counters.yaml, bayonet/tables.yaml]
deploy:
  - {units: [b/h15, c/h15, d/h15, lfart], at: Tea Plantation}
  - {units: [a/h15, lf1], at: "3309"}
  - {units: [lf2], at: "3311"}
  - {units: [lf3], at: "3410"}
  - {units: [c/966/32, d/966/32, c/32art], at: Plei Gong}
  - {units: [a/966/32, b/966/32], zone: {next_to: Plei Gong, area: South Vietnam}}
  - {units: [c/334/32, d/334/32, a/32art], at: Plei Ngoc}
  - {units: [a/334/32, b/334/32], zone: {next_to: Plei Ngoc, area: South Vietnam}}
  - {units: [c/635/32, d/635/32, b/32art], at: Plei Loung}
  - {units: [a/635/32, b/635/32], zone: {next_to: Plei Loung, area: South Vietnam}}
  - {units: [c/1/33, d/1/33, a/33art], at: Thanh Binh}
  - {units: [a/1/33, b/1/33], zone: {next_to: Thanh Binh, area: South Vietnam}}
  - {units: [c/2/33, d/2/33, b/33art], at: Plei Dan Ngoi}
  - {units: [a/2/33, b/2/33], zone: {next_to: Plei Dan Ngoi, area: South Vietnam}}
  - {units: [c/3/33, d/3/33, c/33art], at: Plei Pan Lan}
  - {units: [a/3/33, b/3/33], zone: {next_to: Plei Pan Lan, area: South Vietnam}}
  - {units: [c/7/66, d/7/66, a/66art], at: Plei Ya Krel}
  - {units: [a/7/66, b/7/66], zone: {next_to: Plei Ya Krel, area: South Vietnam}}
  - {units: [c/8/66, d/8/66, b/66art], at: Plei Mok Den}
  - {units: [a/8/66, b/8/66], zone: {next_to: Plei Mok Den, area: South Vietnam}}
  - {units: [c/9/66, d/9/66, c/66art], at: Plei Ya Tong}
  - {units: [a/9/66, b/9/66], zone: {next_to: Plei Ya Tong, area: South Vietnam}}
  - {units: [hq32, hq33, hq66, hospital, blank1, blank2, blank3, blank4, blank5, blank6], traits: [blank]}
  - {units: [cidg1], at: Duc Co}
  - {units: [cidg2], at: Plei Me}
  - {units: [d/1/9], at: 1st Cav HQ}
  - {units: [1/42, 2/42, 3/42], at: Old Pleiku}
  - units: [1/5, 2/5, 1/7, 2/7, 1/8, 2/8, 1/12, 2/12, 1/9, 155mm, hq1, hq2, hq3, airborne, rangers, special forces, delta,
            cidg3, cidg4]
    reserve: true
    entries: [Old Pleiku]
commands:
  first-brigade: {name: 1st Brigade, units: [1/8, 2/8, 1/12, hq1]}
  second-brigade: {name: 2nd Brigade, units: [1/5, 2/5, 2/12, hq2]}
  third-brigade: {name: 3rd Brigade, units: [1/7, 2/7, hq3]}
  arvn: {name: ARVN and CIDG, units: [1/42, 2/42, 3/42, airborne, rangers, sf1, sf2, delta, cidg1, cidg2, cidg3, cidg4]}
tables:
  road: {foot: 2, cm: 1}  # source: refugees
  scenario:  # all from the source, but the date and the numbers of helicopters
    first_day: 1965-11-01
    first_side: allied
    air_points: [30]  # later turns roll for theirs
    refugees: true
    helicopters: {huey: 8, chinook: 3, gunship: 4}
    air_defence: true
    spotting_range: 2
    fortified: 3
    villages:
      levels:  # the fewest hexes for each
        - {name: Decisive Defeat, least: 0}
        - {name: Substantial Defeat, least: 2}
        - {name: Marginal Defeat, least: 4}
        - {name: Marginal Victory, least: 6, wins: true}
        - {name: Substantial Victory, least: 7, wins: true}
        - {name: Decisive Victory, least: 9, wins: true}
      captures: [2, 4]  # each that is reached raises the level by one
      steps_lost: [15, 25]  # each that is reached lowers it by one
