# Our own set-up, from the history. It stands for the publisher's scenario 8, which we have not seen.
format: 1
id: plei-me
title: Plei Me
game: bayonet
turns: 21
briefing: >-
  19 October 1965. The NVA 33rd Regiment has surrounded the Special Forces camp at Plei Me. The siege is bait: the 32nd
  lies along Route 5, waiting for the ARVN column that must come from Pleiku. In a few days the 1st Cavalry's 1st Brigade
  will fly in, and the hunters will be hunted. Win by meeting your secret aims, or on points on 8 November.
include: [bayonet/map.yaml, bayonet/counters.yaml, bayonet/tables.yaml, bayonet/campaign.yaml]
deploy:
  - {units: [1/33, 2/33, 3/33, a/33art, b/33art, c/33art], zone: {next_to: Plei Me, within: 4}}
  - units: [334/32, 635/32, 966/32, a/32art, b/32art, c/32art]
    zone: {next_to: "3423", within: 3}  # the ambush on Route 5
  - {units: [hq32, hq33, hospital], zone: {next_to: "2629", within: 5}}
  - {units: [h15, lf1, lf2, lf3, lfart], zone: {next_to: Plei Ngoc, within: 4}}
  - {units: [dummies], zone: {area: South Vietnam}}
  - {units: [cidg1, cidg2, cidg3], at: Plei Me}
  - {units: [cidg4, sf1, sf2], at: Duc Co}
  - {units: [1/42, 2/42, 3/42], at: Old Pleiku}
  - {units: [rangers], at: "3805"}
  - {units: [delta], turn: 2, reserve: true, entries: [Old Pleiku]}
  - {units: [2/12], turn: 4, reserve: true, entries: [Old Pleiku]}
  - {units: [2/8, hq1, 155mm], turn: 5, reserve: true, entries: [Old Pleiku]}
  - {units: [1/8, 1/12, 1/9, d/1/9], turn: 9, reserve: true, entries: [Old Pleiku]}
tables:
  scenario:
    first_day: 1965-10-19
