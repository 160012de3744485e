format: 1
id: duc-co
title: Duc Co
game: bayonet
turns: 4
briefing: >-
  August 1965. Two battalions of the NVA 32nd Regiment close on the Special Forces camp at Duc Co, while ARVN armour and
  paratroops hurry to relieve it. Each side scores 2 for every enemy step, and 5 for holding the camp after four days.
include: [bayonet/map.yaml, bayonet/counters.yaml, bayonet/tables.yaml]
deploy:
  - {units: [cidg1, cidg2, sf1, sf2], at: Duc Co}
  - {units: [1/42], at: Thanh Binh}
  - {units: [635/32, 966/32, a/32art, b/32art], zone: {next_to: Duc Co, within: 3}}
  - {units: [2/42], turn: 2, entries: [Thanh Binh]}
  - {units: [2/1ab, 2/2ab], turn: 2, entries: [LZ Falcon, Plei Mok Den, Plei Loung]}
  - {units: [3/42], turn: 3, entries: [Thanh Binh]}
  - {units: [delta], turn: 3, entries: [LZ Falcon, Plei Mok Den, Plei Loung]}
tables:
  scenario:  # all from the source, but the date
    first_day: 1965-08-08
    first_side: communist
    air_points: [10, 15, 20, 20]
    recovery_turns: [3]
    points: {step: 2, places: {Duc Co: 5}}
