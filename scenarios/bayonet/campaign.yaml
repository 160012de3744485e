# What the four campaign scenarios share. All of it is reconstructed, but for the values marked "source".
merge_reports: true
options:
  solitaire:
    help: "The six solitaire rules: nothing is hidden, and chits are drawn every turn"
commands:
  first-brigade: {name: 1st Brigade, units: [1/8, 2/8, 1/12, 2/12, hq1]}
  second-brigade: {name: 2nd Brigade, units: [1/5, 2/5, hq2]}
  third-brigade: {name: 3rd Brigade, units: [1/7, 2/7, hq3]}
  arvn: {name: ARVN and CIDG, units: [1/42, 2/42, 3/42, airborne, rangers, sf1, sf2, delta, cidg1, cidg2, cidg3, cidg4]}
  regiment-32: {name: 32nd Regiment, units: [334/32, 635/32, 966/32, a/32art, b/32art, c/32art, hq32]}
  regiment-33: {name: 33rd Regiment, units: [1/33, 2/33, 3/33, a/33art, b/33art, c/33art, hq33]}
  regiment-66: {name: 66th Regiment, units: [7/66, 8/66, 9/66, a/66art, b/66art, c/66art, hq66]}
tables:
  scenario:
    first_side: communist
    helicopters: {huey: 6, chinook: 2, gunship: 4, observer: 3}
    air_defence: true
    points: {step: 1, forces: {us: 3}}
    campaign:
      hiding: {markers: 30, patrol_range: 3, found_on: 7}  # a search finds if its die and the cover total no more
      replacements: 1
      chits_drawn: 2
      solitaire: {spotting_range: 2, replacements: 2, chits_drawn: 3}  # source
      chits:
        body-count: {side: allied, steps: 20}
        headquarters: {side: allied, units: 1, kind: headquarters}
        guns: {side: allied, units: 5, kind: artillery}
        hospital: {side: allied, units: 1, kind: hospital}
        open-road: {side: allied, road: [Old Pleiku, Plei Me, Duc Co]}
        plei-me: {side: communist, hold: [Plei Me]}
        duc-co: {side: communist, hold: [Duc Co]}
        pleiku: {side: communist, hold: [Old Pleiku, Tea Plantation]}
        us-losses: {side: communist, steps: 10, forces: [us]}
        arvn-losses: {side: communist, steps: 12, forces: [arvn, cidg]}
