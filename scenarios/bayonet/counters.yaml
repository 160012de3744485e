# The countermix, from which each scenario deploys what it needs. Its values are reconstructed: scenarios/bayonet/rules.md
# says which come from published descriptions. A type with no `reduced` strength has one step. `cm` is cavalry or mechanized;
# a unit with `patrol` searches the markers near it.
forces:
  - {id: us, name: US, side: allied, colour: "#c4dcf7", ink: "#0a1626"}
  - {id: arvn, name: ARVN, side: allied, colour: "#f4d35e", ink: "#1d1703"}
  - {id: cidg, name: CIDG, side: allied, colour: "#fafafa", ink: "#141414"}
  - {id: nva, name: NVA, side: communist, colour: "#a61c1c", ink: "#fff3c9"}
  - {id: vc, name: VC, side: communist, colour: "#2b2a33", ink: "#ffffff"}
formation_aliases: {365/32: 635/32, 996/32: 966/32}
types:
  us-rifle: {force: us, kind: company, symbol: airmobile, attack: 4, defence: 4, movement: 6,
    ratings: {reduced: 3, efficiency: 6}}
  us-scout: {force: us, kind: company, symbol: cavalry, attack: 3, defence: 3, movement: 6, traits: [patrol],
    ratings: {reduced: 2, efficiency: 7}}
  us-mech: {force: us, kind: company, symbol: mechanised, attack: 3, defence: 3, movement: 12, traits: [cm, patrol],
    ratings: {reduced: 2, efficiency: 7}}
  us-105: {force: us, kind: artillery, symbol: artillery, attack: 2, defence: 2, movement: 0,
    ratings: {reduced: 1, efficiency: 6, fire: 4, range: 7}}
  us-155: {force: us, kind: artillery, symbol: artillery, attack: 2, defence: 2, movement: 12, traits: [cm],
    ratings: {reduced: 1, efficiency: 6, fire: 6, range: 9}}
  us-hq: {force: us, kind: headquarters, symbol: headquarters, attack: 1, defence: 1, movement: 6,
    ratings: {efficiency: 6}}
  cidg: {force: cidg, kind: company, symbol: infantry, attack: 1, defence: 1, movement: 8, traits: [patrol],
    ratings: {reduced: 1, efficiency: 5}}
  arvn-sf: {force: arvn, kind: company, symbol: ranger, attack: 3, defence: 3, movement: 8,
    ratings: {reduced: 2, efficiency: 5}}
  arvn-airborne: {force: arvn, kind: company, symbol: airborne, attack: 3, defence: 3, movement: 6,
    ratings: {reduced: 2, efficiency: 5}}
  arvn-ranger: {force: arvn, kind: company, symbol: ranger, attack: 3, defence: 3, movement: 6,
    ratings: {reduced: 2, efficiency: 5}}
  arvn-mech: {force: arvn, kind: company, symbol: mechanised, attack: 4, defence: 4, movement: 12, traits: [cm],
    ratings: {reduced: 2, efficiency: 4}}
  nva-rifle: {force: nva, kind: company, symbol: infantry, attack: 4, defence: 4, movement: 9,
    ratings: {reduced: 2, efficiency: 5}}
  nva-66: {force: nva, kind: company, symbol: infantry, attack: 4, defence: 4, movement: 9,
    ratings: {reduced: 2, efficiency: 6}}
  nva-artillery: {force: nva, kind: artillery, symbol: artillery, attack: 1, defence: 1, movement: 6,
    ratings: {efficiency: 5, fire: 2, range: 3}}
  vc-h15: {force: vc, kind: company, symbol: infantry, attack: 2, defence: 2, movement: 9,
    ratings: {reduced: 1, efficiency: 3}}
  vc-local: {force: vc, kind: company, symbol: infantry, attack: 1, defence: 1, movement: 9,
    ratings: {efficiency: 3}}
  vc-artillery: {force: vc, kind: artillery, symbol: artillery, attack: 1, defence: 1, movement: 9,
    ratings: {efficiency: 3, fire: 2, range: 2}}
  nva-hq: {force: nva, kind: headquarters, symbol: headquarters, attack: 0, defence: 0, movement: 6,
    ratings: {efficiency: 5}}
  nva-hospital: {force: nva, kind: hospital, symbol: hospital, attack: 0, defence: 0, movement: 6,
    ratings: {efficiency: 5}}
  dummy: {force: nva, kind: dummy, symbol: dummy, attack: 0, defence: 0, movement: 0,
    ratings: {efficiency: 0}}
  marker: {force: nva, kind: dummy, symbol: dummy, attack: 0, defence: 0, movement: 9,
    ratings: {efficiency: 0}}
countermix:
  - {id: a/1/5, name: "A Company, 1/5 Cavalry", type: us-rifle, formation: "1/5"}
  - {id: b/1/5, name: "B Company, 1/5 Cavalry", type: us-rifle, formation: "1/5"}
  - {id: c/1/5, name: "C Company, 1/5 Cavalry", type: us-rifle, formation: "1/5"}
  - {id: a/1/77, name: "A Battery, 1/77 Artillery", type: us-105, formation: "1/5"}
  - {id: a/2/5, name: "A Company, 2/5 Cavalry", type: us-rifle, formation: "2/5"}
  - {id: b/2/5, name: "B Company, 2/5 Cavalry", type: us-rifle, formation: "2/5"}
  - {id: c/2/5, name: "C Company, 2/5 Cavalry", type: us-rifle, formation: "2/5"}
  - {id: b/1/77, name: "B Battery, 1/77 Artillery", type: us-105, formation: "2/5"}
  - {id: a/1/7, name: "A Company, 1/7 Cavalry", type: us-rifle, formation: "1/7"}
  - {id: b/1/7, name: "B Company, 1/7 Cavalry", type: us-rifle, formation: "1/7"}
  - {id: c/1/7, name: "C Company, 1/7 Cavalry", type: us-rifle, formation: "1/7"}
  - {id: a/1/21, name: "A Battery, 1/21 Artillery", type: us-105, formation: "1/7"}
  - {id: a/2/7, name: "A Company, 2/7 Cavalry", type: us-rifle, formation: "2/7"}
  - {id: b/2/7, name: "B Company, 2/7 Cavalry", type: us-rifle, formation: "2/7"}
  - {id: c/2/7, name: "C Company, 2/7 Cavalry", type: us-rifle, formation: "2/7"}
  - {id: b/1/21, name: "B Battery, 1/21 Artillery", type: us-105, formation: "2/7"}
  - {id: a/1/8, name: "A Company, 1/8 Cavalry", type: us-rifle, formation: "1/8"}
  - {id: b/1/8, name: "B Company, 1/8 Cavalry", type: us-rifle, formation: "1/8"}
  - {id: c/1/8, name: "C Company, 1/8 Cavalry", type: us-rifle, formation: "1/8"}
  - {id: a/2/19, name: "A Battery, 2/19 Artillery", type: us-105, formation: "1/8"}
  - {id: a/2/8, name: "A Company, 2/8 Cavalry", type: us-rifle, formation: "2/8"}
  - {id: b/2/8, name: "B Company, 2/8 Cavalry", type: us-rifle, formation: "2/8"}
  - {id: c/2/8, name: "C Company, 2/8 Cavalry", type: us-rifle, formation: "2/8"}
  - {id: b/2/19, name: "B Battery, 2/19 Artillery", type: us-105, formation: "2/8"}
  - {id: a/1/12, name: "A Company, 1/12 Cavalry", type: us-rifle, formation: "1/12"}
  - {id: b/1/12, name: "B Company, 1/12 Cavalry", type: us-rifle, formation: "1/12"}
  - {id: c/1/12, name: "C Company, 1/12 Cavalry", type: us-rifle, formation: "1/12"}
  - {id: c/2/19, name: "C Battery, 2/19 Artillery", type: us-105, formation: "1/12"}
  - {id: a/2/12, name: "A Company, 2/12 Cavalry", type: us-rifle, formation: "2/12"}
  - {id: b/2/12, name: "B Company, 2/12 Cavalry", type: us-rifle, formation: "2/12"}
  - {id: c/2/12, name: "C Company, 2/12 Cavalry", type: us-rifle, formation: "2/12"}
  - {id: c/1/21, name: "C Battery, 1/21 Artillery", type: us-105, formation: "2/12"}
  - {id: a/1/9, name: "A Troop, 1/9 Cavalry", type: us-scout, formation: "1/9"}
  - {id: b/1/9, name: "B Troop, 1/9 Cavalry", type: us-scout, formation: "1/9"}
  - {id: c/1/9, name: "C Troop, 1/9 Cavalry", type: us-scout, formation: "1/9"}
  - {id: d/1/9, name: "D Troop, 1/9 Cavalry", type: us-mech}
  - {id: 155mm, name: "155 mm Battery", type: us-155}
  - {id: hq1, name: "1st Brigade headquarters", type: us-hq}
  - {id: hq2, name: "2nd Brigade headquarters", type: us-hq}
  - {id: hq3, name: "3rd Brigade headquarters", type: us-hq}
  - {id: 1/42, name: "ARVN 1/42 Mechanized", type: arvn-mech}
  - {id: 2/42, name: "ARVN 2/42 Mechanized", type: arvn-mech}
  - {id: 3/42, name: "ARVN 3/42 Mechanized", type: arvn-mech, aliases: [4/42]}
  - {id: 1/1ab, name: "ARVN 1/1 Airborne", type: arvn-airborne, formation: "airborne"}
  - {id: 1/2ab, name: "ARVN 1/2 Airborne", type: arvn-airborne, formation: "airborne"}
  - {id: 2/1ab, name: "ARVN 2/1 Airborne", type: arvn-airborne, formation: "airborne"}
  - {id: 2/2ab, name: "ARVN 2/2 Airborne", type: arvn-airborne, formation: "airborne"}
  - {id: rgr1, name: "ARVN Ranger Company 1", type: arvn-ranger, formation: "rangers"}
  - {id: rgr2, name: "ARVN Ranger Company 2", type: arvn-ranger, formation: "rangers"}
  - {id: sf1, name: "ARVN Special Forces Company 1", type: arvn-sf, formation: "special forces"}
  - {id: sf2, name: "ARVN Special Forces Company 2", type: arvn-sf, formation: "special forces"}
  - {id: delta, name: "Project DELTA", type: arvn-sf}
  - {id: cidg1, name: "CIDG Company 1", type: cidg}
  - {id: cidg2, name: "CIDG Company 2", type: cidg}
  - {id: cidg3, name: "CIDG Company 3", type: cidg}
  - {id: cidg4, name: "CIDG Company 4", type: cidg}
  - {id: a/334/32, name: "A Company, 334/32", type: nva-rifle, formation: "334/32"}
  - {id: b/334/32, name: "B Company, 334/32", type: nva-rifle, formation: "334/32"}
  - {id: c/334/32, name: "C Company, 334/32", type: nva-rifle, formation: "334/32"}
  - {id: d/334/32, name: "D Company, 334/32", type: nva-rifle, formation: "334/32"}
  - {id: a/635/32, name: "A Company, 635/32", type: nva-rifle, formation: "635/32", aliases: [a/365/32]}
  - {id: b/635/32, name: "B Company, 635/32", type: nva-rifle, formation: "635/32", aliases: [b/365/32]}
  - {id: c/635/32, name: "C Company, 635/32", type: nva-rifle, formation: "635/32", aliases: [c/365/32]}
  - {id: d/635/32, name: "D Company, 635/32", type: nva-rifle, formation: "635/32", aliases: [d/365/32]}
  - {id: a/966/32, name: "A Company, 966/32", type: nva-rifle, formation: "966/32", aliases: [a/996/32]}
  - {id: b/966/32, name: "B Company, 966/32", type: nva-rifle, formation: "966/32", aliases: [b/996/32]}
  - {id: c/966/32, name: "C Company, 966/32", type: nva-rifle, formation: "966/32", aliases: [c/996/32]}
  - {id: d/966/32, name: "D Company, 966/32", type: nva-rifle, formation: "966/32", aliases: [d/996/32]}
  - {id: a/32art, name: "A/32 Artillery", type: nva-artillery}
  - {id: b/32art, name: "B/32 Artillery", type: nva-artillery}
  - {id: c/32art, name: "C/32 Artillery", type: nva-artillery}
  - {id: a/1/33, name: "A Company, 1/33", type: nva-rifle, formation: "1/33"}
  - {id: b/1/33, name: "B Company, 1/33", type: nva-rifle, formation: "1/33"}
  - {id: c/1/33, name: "C Company, 1/33", type: nva-rifle, formation: "1/33"}
  - {id: d/1/33, name: "D Company, 1/33", type: nva-rifle, formation: "1/33"}
  - {id: a/2/33, name: "A Company, 2/33", type: nva-rifle, formation: "2/33"}
  - {id: b/2/33, name: "B Company, 2/33", type: nva-rifle, formation: "2/33"}
  - {id: c/2/33, name: "C Company, 2/33", type: nva-rifle, formation: "2/33"}
  - {id: d/2/33, name: "D Company, 2/33", type: nva-rifle, formation: "2/33"}
  - {id: a/3/33, name: "A Company, 3/33", type: nva-rifle, formation: "3/33"}
  - {id: b/3/33, name: "B Company, 3/33", type: nva-rifle, formation: "3/33"}
  - {id: c/3/33, name: "C Company, 3/33", type: nva-rifle, formation: "3/33"}
  - {id: d/3/33, name: "D Company, 3/33", type: nva-rifle, formation: "3/33"}
  - {id: a/33art, name: "A/33 Artillery", type: nva-artillery}
  - {id: b/33art, name: "B/33 Artillery", type: nva-artillery}
  - {id: c/33art, name: "C/33 Artillery", type: nva-artillery}
  - {id: a/7/66, name: "A Company, 7/66", type: nva-66, formation: "7/66"}
  - {id: b/7/66, name: "B Company, 7/66", type: nva-66, formation: "7/66"}
  - {id: c/7/66, name: "C Company, 7/66", type: nva-66, formation: "7/66"}
  - {id: d/7/66, name: "D Company, 7/66", type: nva-66, formation: "7/66"}
  - {id: a/8/66, name: "A Company, 8/66", type: nva-66, formation: "8/66"}
  - {id: b/8/66, name: "B Company, 8/66", type: nva-66, formation: "8/66"}
  - {id: c/8/66, name: "C Company, 8/66", type: nva-66, formation: "8/66"}
  - {id: d/8/66, name: "D Company, 8/66", type: nva-66, formation: "8/66"}
  - {id: a/9/66, name: "A Company, 9/66", type: nva-66, formation: "9/66"}
  - {id: b/9/66, name: "B Company, 9/66", type: nva-66, formation: "9/66"}
  - {id: c/9/66, name: "C Company, 9/66", type: nva-66, formation: "9/66"}
  - {id: d/9/66, name: "D Company, 9/66", type: nva-66, formation: "9/66"}
  - {id: a/66art, name: "A/66 Artillery", type: nva-artillery}
  - {id: b/66art, name: "B/66 Artillery", type: nva-artillery}
  - {id: c/66art, name: "C/66 Artillery", type: nva-artillery}
  - {id: a/20art, name: "A/20 Artillery", type: nva-artillery, formation: "20art"}
  - {id: b/20art, name: "B/20 Artillery", type: nva-artillery, formation: "20art"}
  - {id: c/20art, name: "C/20 Artillery", type: nva-artillery, formation: "20art"}
  - {id: a/h15, name: "A Company, H15", type: vc-h15, formation: "h15"}
  - {id: b/h15, name: "B Company, H15", type: vc-h15, formation: "h15"}
  - {id: c/h15, name: "C Company, H15", type: vc-h15, formation: "h15"}
  - {id: d/h15, name: "D Company, H15", type: vc-h15, formation: "h15"}
  - {id: lf1, name: "VC Local Force Company 1", type: vc-local}
  - {id: lf2, name: "VC Local Force Company 2", type: vc-local}
  - {id: lf3, name: "VC Local Force Company 3", type: vc-local}
  - {id: lfart, name: "VC Local Force Artillery", type: vc-artillery}
  - {id: hq32, name: "Headquarters, Regiment 32", type: nva-hq}
  - {id: hq33, name: "Headquarters, Regiment 33", type: nva-hq}
  - {id: hq66, name: "Headquarters, Regiment 66", type: nva-hq}
  - {id: hospital, name: "NVA field hospital", type: nva-hospital}
  - {id: blank1, name: "A dummy", type: dummy}
  - {id: blank2, name: "A dummy", type: dummy}
  - {id: blank3, name: "A dummy", type: dummy}
  - {id: blank4, name: "A dummy", type: dummy}
  - {id: blank5, name: "A dummy", type: dummy}
  - {id: blank6, name: "A dummy", type: dummy}
  - {id: d1, name: "Dummy marker 1", type: marker, formation: "dummies"}
  - {id: d2, name: "Dummy marker 2", type: marker, formation: "dummies"}
  - {id: d3, name: "Dummy marker 3", type: marker, formation: "dummies"}
  - {id: d4, name: "Dummy marker 4", type: marker, formation: "dummies"}
  - {id: d5, name: "Dummy marker 5", type: marker, formation: "dummies"}
  - {id: d6, name: "Dummy marker 6", type: marker, formation: "dummies"}
  - {id: d7, name: "Dummy marker 7", type: marker, formation: "dummies"}
  - {id: d8, name: "Dummy marker 8", type: marker, formation: "dummies"}
  - {id: d9, name: "Dummy marker 9", type: marker, formation: "dummies"}
  - {id: d10, name: "Dummy marker 10", type: marker, formation: "dummies"}
  - {id: d11, name: "Dummy marker 11", type: marker, formation: "dummies"}
  - {id: d12, name: "Dummy marker 12", type: marker, formation: "dummies"}
