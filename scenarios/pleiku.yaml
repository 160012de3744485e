# Our own set-up, from the history. It stands for the publisher's scenario 11, which we have not seen.
format: 1
id: pleiku
title: The Pleiku Campaign
game: bayonet
turns: 39
briefing: >-
  19 October to 26 November 1965: the whole campaign. Two NVA regiments besiege Plei Me and wait for its relief, and a
  third, the 66th, is marching down through Cambodia. The 1st Cavalry's three brigades take the field in turn, and follow
  the enemy west to the Ia Drang and the Chu Pong. Win by meeting your secret aims, or on points.
include: [plei-me.yaml]
redeploy:
  - {units: [7/66, 8/66, 9/66, a/66art, b/66art, c/66art], turn: 14, entries: ["0927", "1028", "1129"]}
  - {units: [hq66], turn: 14, entries: ["1126", "1227"]}
  - {units: [20art], turn: 28, entries: ["0927", "1028", "1129"]}
  - {units: [2/12], turn: 4, reserve: true, entries: [Old Pleiku], ratings: {leaves: 23}}
  - {units: [2/8, hq1], turn: 5, reserve: true, entries: [Old Pleiku], ratings: {leaves: 23}}
  - {units: [1/8, 1/12], turn: 9, reserve: true, entries: [Old Pleiku], ratings: {leaves: 23}}
  - {units: [1/7, 2/7, hq3], turn: 22, reserve: true, entries: [Old Pleiku], ratings: {leaves: 34}}
  - {units: [2/5], turn: 22, reserve: true, entries: [Old Pleiku]}
  - {units: [1/5, hq2], turn: 29, reserve: true, entries: [Old Pleiku]}
  - {units: [airborne], turn: 30, reserve: true, entries: [Old Pleiku]}
tables:
  scenario:
    campaign:
      chits:
        body-count: {steps: 30}
