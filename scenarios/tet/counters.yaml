# The order of battle and set-up of the variant. `at` gives a location as the variant does, from a place on the map.
# The trait `air` is the variant's Y: air-transportable.
forces:
  - {id: us, name: US, side: allied, colour: "#c4dcf7", ink: "#0a1626"}
  - {id: arvn, name: ARVN, side: allied, colour: "#f4d35e", ink: "#1d1703"}
  - {id: rok, name: South Korean, side: allied, colour: "#fafafa", ink: "#141414"}
  - {id: australian, name: Australian, side: allied, colour: "#dcb98a", ink: "#201405"}
  - {id: thai, name: Thai, side: allied, colour: "#d9c4ea", ink: "#1b0f24"}
  - {id: nva, name: NVA, side: communist, colour: "#a61c1c", ink: "#fff3c9"}
  - {id: nlf, name: NLF, side: communist, colour: "#2b2a33", ink: "#ffffff"}
units:
  # United States and allies: Quang Tri
  - {id: 26mar, name: 26th Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, at: Khe Sanh}
  - {id: 1mar, name: 1st Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, at: Quang Tri}
  - {id: 3mar, name: 3rd Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, at: "1 hex NW, 1 hex W of Quang Tri"}
  - {id: 4mar, name: 4th Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, at: "1 hex NW, 1 hex W of Quang Tri"}
  - {id: 9mar, name: 9th Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, at: 2 hexes W of Quang Tri}
  - {id: 1/1cav, name: "1st Brigade, 1st Cavalry", force: us, kind: brigade, symbol: airmobile,
     attack: 4, defence: 4, movement: 6, traits: [air], at: 1 hex SE of Quang Tri}
  - {id: 3/1cav, name: "3rd Brigade, 1st Cavalry", force: us, kind: brigade, symbol: airmobile,
     attack: 4, defence: 4, movement: 6, traits: [air], at: 1 hex E of Hue}
  - {id: 1-501, name: 1-501st Airborne, force: us, kind: battalion, symbol: airborne,
     attack: 2, defence: 2, movement: 6, traits: [air], at: 1 hex E of Hue}
  # Quang Nam
  - {id: 5mar, name: 5th Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, at: 1 hex SW of Da Nang}
  - {id: 7mar, name: 7th Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, at: 1 hex SW of Da Nang}
  - {id: "196", name: 196th Brigade, force: us, kind: brigade, aliases: [196th],
     attack: 4, defence: 4, movement: 6, at: 2 hexes S of Da Nang}
  - {id: 2rok, name: 2nd ROK Marine Brigade, force: rok, kind: brigade, symbol: marine,
     attack: 3, defence: 3, movement: 6, at: 1 hex SE of Da Nang}
  # Central Coast
  - {id: 11bde, name: 11th Brigade, force: us, kind: brigade,
     attack: 4, defence: 4, movement: 6, at: 3 hexes SE of Chu Lai}
  - {id: "198", name: 198th Brigade, force: us, kind: brigade, aliases: [198th],
     attack: 4, defence: 4, movement: 6, at: 1 hex SE of Chu Lai}
  - {id: 2/1cav, name: "2nd Brigade, 1st Cavalry", force: us, kind: brigade, symbol: airmobile,
     attack: 4, defence: 4, movement: 6, traits: [air], at: 3 hexes NE of An Khe}
  - {id: 1rok, name: "1st Regiment, ROK Capital Division", force: rok, kind: regiment,
     attack: 3, defence: 3, movement: 6, at: 2 hexes NW of Qui Nhon}
  - {id: 9rok, name: "9th Regiment, ROK Capital Division", force: rok, kind: regiment,
     attack: 3, defence: 3, movement: 6, at: 2 hexes NW of Qui Nhon}
  - {id: cavrok, name: "Cavalry Brigade, ROK Capital Division", force: rok, kind: brigade,
     attack: 3, defence: 3, movement: 6, at: 1 hex W of Qui Nhon}
  - {id: 28rok, name: "28th Regiment, ROK 9th Division", force: rok, kind: regiment,
     attack: 3, defence: 3, movement: 6, at: Tuy Hoa}
  # Cham Coast
  - {id: 29rok, name: "29th Regiment, ROK 9th Division", force: rok, kind: regiment,
     attack: 3, defence: 3, movement: 6, at: 1 hex NE of Nha Trang}
  - {id: 30rok, name: "30th Regiment, ROK 9th Division", force: rok, kind: regiment,
     attack: 3, defence: 3, movement: 6, at: 4 hexes E of Dalat}
  - {id: 3-506, name: 3-506th Airborne, force: us, kind: battalion, symbol: airborne,
     attack: 2, defence: 2, movement: 6, traits: [air], at: 6 hexes E of Saigon East}
  # Central Highlands
  - {id: 1/4, name: "1st Brigade, 4th Infantry", force: us, kind: brigade, aliases: [1/4 Inf],
     attack: 4, defence: 4, movement: 6, at: Dakto}
  - {id: 2/4, name: "2nd Brigade, 4th Infantry", force: us, kind: brigade, aliases: [2/4 Inf],
     attack: 4, defence: 4, movement: 6, at: 2 hexes S of Pleiku}
  - {id: 3/4, name: "3rd Brigade, 4th Infantry", force: us, kind: brigade, aliases: [3/4 Inf],
     attack: 4, defence: 4, movement: 6, at: Pleiku}
  - {id: "173", name: 173rd Airborne Brigade, force: us, kind: brigade, symbol: airborne, aliases: [173rd],
     attack: 4, defence: 4, movement: 6, traits: [air], at: Pleiku}
  # Tay Ninh
  - {id: 1/101, name: "1st Brigade, 101st Airborne", force: us, kind: brigade, symbol: airborne,
     attack: 4, defence: 4, movement: 6, traits: [air], at: 2 hexes N of Phuoc Binh}
  - {id: 3/101, name: "3rd Brigade, 101st Airborne", force: us, kind: brigade, symbol: airborne,
     attack: 4, defence: 4, movement: 6, traits: [air], at: Phuoc Binh}
  - {id: 2-501, name: 2-501st Airborne, force: us, kind: battalion, symbol: airborne,
     attack: 2, defence: 2, movement: 6, traits: [air], at: 2 hexes N of An Loc}
  - {id: 1/25, name: "1st Brigade, 25th Infantry", force: us, kind: brigade, aliases: [1/25 Inf],
     attack: 4, defence: 4, movement: 6, at: 2 hexes SE of Tay Ninh}
  - {id: 2/25, name: "2nd Brigade, 25th Infantry", force: us, kind: brigade, aliases: [2/25 Inf],
     attack: 4, defence: 4, movement: 6, at: 2 hexes N of An Loc}
  - {id: 3/25, name: "3rd Brigade, 25th Infantry", force: us, kind: brigade, aliases: [3/25 Inf],
     attack: 4, defence: 4, movement: 6, at: Tay Ninh}
  - {id: 1/1inf, name: "1st Brigade, 1st Infantry", force: us, kind: brigade,
     attack: 4, defence: 4, movement: 6, at: An Loc}
  - {id: 2/1inf, name: "2nd Brigade, 1st Infantry", force: us, kind: brigade,
     attack: 4, defence: 4, movement: 6, at: An Loc}
  - {id: 11acr, name: 11th Armored Cavalry, force: us, kind: regiment, symbol: armour,
     attack: 4, defence: 4, movement: 6, at: 2 hexes N of An Loc}
  # Rung Sat
  - {id: 3/1inf, name: "3rd Brigade, 1st Infantry", force: us, kind: brigade,
     attack: 4, defence: 4, movement: 6, at: 2 hexes S of An Loc}
  - {id: "199", name: 199th Light Brigade, force: us, kind: brigade, aliases: [199th],
     attack: 4, defence: 4, movement: 6, at: Long Binh}
  - {id: 1/9, name: "1st Brigade, 9th Infantry", force: us, kind: brigade, aliases: [1/9 Inf],
     attack: 4, defence: 4, movement: 6, at: 1 hex E of Saigon East}
  - {id: qcr, name: Queen's Cobra Regiment, force: thai, kind: regiment,
     attack: 2, defence: 2, movement: 5, at: 1 hex E of Saigon East}
  - {id: atf, name: Australian Task Force, force: australian, kind: brigade,
     attack: 4, defence: 4, movement: 6, at: 1 hex NW of Vung Tau}
  # Mekong Delta, East
  - {id: 2/9, name: "2nd Brigade, 9th Infantry", force: us, kind: brigade, aliases: [2/9 Inf],
     attack: 4, defence: 4, movement: 6, at: 2 hexes NE of Vinh Long}
  - {id: 3/9, name: "3rd Brigade, 9th Infantry", force: us, kind: brigade, aliases: [3/9 Inf],
     attack: 4, defence: 4, movement: 6, at: 2 hexes SW of Saigon West}
  # Reserves
  - {id: 3/82, name: "3rd Brigade, 82nd Airborne", force: us, kind: brigade, symbol: airborne,
     attack: 4, defence: 4, movement: 6, reserve: true}
  - {id: 27mar, name: 27th Marines, force: us, kind: regiment, symbol: marine,
     attack: 5, defence: 5, movement: 6, reserve: true}
  # ARVN: Quang Tri
  - {id: 1sf, name: ARVN 1st Special Forces, force: arvn, kind: regiment, symbol: ranger,
     attack: 2, defence: 2, movement: 6, traits: [air], at: Khe Sanh}
  - {id: 2ab, name: ARVN 2nd Airborne Brigade, force: arvn, kind: brigade, symbol: airborne,
     attack: 2, defence: 2, movement: 6, traits: [air], at: 1 hex NW of Hue}
  - {id: 1arvn, name: ARVN 1st Division, force: arvn, kind: division, attack: 3, defence: 3, movement: 6, at: Hue}
  # Quang Nam
  - {id: 51arvn, name: ARVN 51st Regiment, force: arvn, kind: regiment,
     attack: 1, defence: 1, movement: 6, at: 1 hex SE of Da Nang}
  - {id: 2arvn, name: ARVN 2nd Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: 2 hexes SE of Da Nang}
  # Central Coast
  - {id: 22arvn, name: ARVN 22nd Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: 3 hexes NE of An Khe}
  - {id: 2vnmc, name: ARVN 2nd Marine Brigade, force: arvn, kind: brigade, symbol: marine,
     attack: 2, defence: 2, movement: 6, traits: [air], at: 3 hexes NE of An Khe}
  # Central Highlands and Darlac
  - {id: 42arvn, name: ARVN 42nd Regiment, force: arvn, kind: regiment, attack: 1, defence: 1, movement: 6, at: Kontum}
  - {id: 2sf, name: ARVN 2nd Special Forces, force: arvn, kind: regiment, symbol: ranger,
     attack: 2, defence: 2, movement: 6, traits: [air], at: Pleiku}
  - {id: 23arvn, name: ARVN 23rd Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: Ban Methout}
  # Rung Sat
  - {id: 5arvn, name: ARVN 5th Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: 1 hex NW of Saigon East}
  - {id: 18arvn, name: ARVN 18th Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: Long Binh}
  # Saigon
  - {id: pg, name: Palace Guard, force: arvn, kind: battalion, attack: 1, defence: 1, movement: 0, at: Saigon East}
  - {id: 1ab, name: ARVN 1st Airborne Brigade, force: arvn, kind: brigade, symbol: airborne,
     attack: 2, defence: 2, movement: 6, traits: [air], at: Saigon East}
  - {id: 3sf, name: ARVN 3rd Special Forces, force: arvn, kind: regiment, symbol: ranger,
     attack: 2, defence: 2, movement: 6, traits: [air], at: Saigon West}
  - {id: 5sf, name: ARVN 5th Special Forces, force: arvn, kind: regiment, symbol: ranger,
     attack: 2, defence: 2, movement: 6, traits: [air], at: Saigon West}
  # Mekong Delta, East
  - {id: 25arvn, name: ARVN 25th Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, traits: [air], at: 1 hex W of Saigon West}
  - {id: 1vnmc, name: ARVN 1st Marine Brigade, force: arvn, kind: brigade, symbol: marine,
     attack: 2, defence: 2, movement: 6, traits: [air], at: 2 hexes NE of Vinh Long}
  # Mekong Delta, West
  - {id: 7arvn, name: ARVN 7th Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: 1 hex NW of Vinh Long}
  - {id: 21arvn, name: ARVN 21st Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: 2 hexes SW of Vinh Long}
  - {id: 9arvn, name: ARVN 9th Division, force: arvn, kind: division,
     attack: 2, defence: 2, movement: 6, at: 2 hexes W of Vinh Long}
  - {id: 4sf, name: ARVN 4th Special Forces, force: arvn, kind: regiment, symbol: ranger,
     attack: 2, defence: 2, movement: 6, traits: [air], at: "6 hexes SW, and 1 hex W of Vinh Long"}
  # North Vietnamese Army
  - {id: "320", name: NVA 320th Division, force: nva, kind: division, aliases: [320th],
     attack: 5, defence: 5, movement: 6, at: Panhandle Supply Center}
  - {id: "341", name: NVA 341st Division, force: nva, kind: division, aliases: [341st],
     attack: 5, defence: 5, movement: 6, at: Panhandle Supply Center}
  - {id: 5nva, name: NVA 5th Division, force: nva, kind: division, aliases: [5th Division],
     attack: 5, defence: 5, movement: 6, zone: {area: Quang Tri}}
  - {id: 324b, name: NVA 324B Division, force: nva, kind: division,
     attack: 5, defence: 5, movement: 6, zone: {area: Quang Tri}}
  - {id: 325c, name: NVA 325C Division, force: nva, kind: division,
     attack: 6, defence: 6, movement: 6, zone: {area: Quang Tri, next_to: Khe Sanh}}
  - {id: "304", name: NVA 304th Division, force: nva, kind: division, aliases: [304th],
     attack: 5, defence: 5, movement: 6, zone: {area: Quang Tri, next_to: Khe Sanh}}
  - {id: 2nva, name: NVA 2nd Division, force: nva, kind: division,
     attack: 4, defence: 4, movement: 6, zone: {area: Quang Nam}}
  - {id: 31nva, name: NVA 31st Regiment, force: nva, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Quang Nam}}
  - {id: 36nva, name: NVA 36th Regiment, force: nva, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Quang Nam}}
  - {id: 33nva, name: NVA 33rd Regiment, force: nva, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Darlac}}
  - {id: 24nva, name: NVA 24th Regiment, force: nva, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Central Highlands}}
  - {id: 1nva, name: NVA 1st Division, force: nva, kind: division,
     attack: 5, defence: 5, movement: 6, zone: {area: Cambodia, north_of: Darlac Supply Center}}
  - {id: 3nva, name: NVA 3rd Division, force: nva, kind: division,
     attack: 5, defence: 5, movement: 6, zone: {area: Cambodia, north_of: Darlac Supply Center}}
  - {id: 7nva, name: NVA 7th Division, force: nva, kind: division,
     attack: 4, defence: 4, movement: 6, at: Central Cambodia Supply Center}
  - {id: 95nva, name: NVA 95th Regiment, force: nva, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Central Coast}}
  - {id: 18b, name: NVA 18B Regiment, force: nva, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Cham Coast}}
  # National Liberation Front. A "Group" is three battalions that the variant counts as a regiment and leaves
  # unnamed; each is named here after a province of its region.
  - {id: "416", name: NLF 416th Regiment, force: nlf, kind: regiment, aliases: [416th],
     attack: 2, defence: 1, movement: 6, zone: {area: Quang Tri}}
  - {id: thua, name: NLF Thua Thien Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Quang Tri}}
  - {id: 1nlf, name: NLF 1st Regiment, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Quang Nam}}
  - {id: 2nlf, name: NLF 2nd Regiment, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Central Coast}}
  - {id: 165a, name: NLF 165A Regiment, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Central Coast}}
  - {id: gialai, name: NLF Gia Lai Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Central Highlands}}
  - {id: darlac, name: NLF Darlac Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Darlac}}
  - {id: khanh, name: NLF Khanh Hoa Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Cham Coast}}
  - {id: 5nlf, name: NLF 5th Division, force: nlf, kind: division, aliases: [5th Division],
     attack: 4, defence: 4, movement: 6, zone: {area: Rung Sat}}
  - {id: 9nlf, name: NLF 9th Division, force: nlf, kind: division,
     attack: 4, defence: 4, movement: 6, zone: {area: Rung Sat}}
  - {id: c101, name: NLF C101st Regiment, force: nlf, kind: regiment, aliases: [C101st],
     attack: 2, defence: 1, movement: 6, zone: {area: Rung Sat}}
  - {id: giadinh, name: NLF Gia Dinh Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Rung Sat}}
  - {id: bienhoa, name: NLF Bien Hoa Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Rung Sat}}
  - {id: duong, name: NLF Binh Duong Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Rung Sat}}
  - {id: baria, name: NLF Ba Ria Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Rung Sat}}
  - {id: thuduc, name: NLF Thu Duc Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Rung Sat}}
  - {id: phuoc, name: NLF Phuoc Long Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: Tay Ninh}}
  - {id: longan, name: NLF Long An Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: "Mekong Delta, East"}}
  - {id: dinh, name: NLF Dinh Tuong Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: "Mekong Delta, East"}}
  - {id: kienhoa, name: NLF Kien Hoa Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: "Mekong Delta, East"}}
  - {id: phong, name: NLF Phong Dinh Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: "Mekong Delta, West"}}
  - {id: angiang, name: NLF An Giang Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: "Mekong Delta, West"}}
  - {id: baxuyen, name: NLF Ba Xuyen Group, force: nlf, kind: regiment,
     attack: 2, defence: 1, movement: 6, zone: {area: "Mekong Delta, West"}}
  # Supply, with one more unit on each of turns 2 to 5
  - {id: s1, name: Supply 1, force: nva, kind: supply, symbol: supply, movement: 4, zone: {area: South Vietnam}}
  - {id: s2, name: Supply 2, force: nva, kind: supply, symbol: supply, movement: 4, zone: {area: South Vietnam}}
  - {id: s3, name: Supply 3, force: nva, kind: supply, symbol: supply, movement: 4, zone: {area: South Vietnam}}
  - {id: s4, name: Supply 4, force: nva, kind: supply, symbol: supply, movement: 4, zone: {area: South Vietnam}}
  - {id: s5, name: Supply 5, force: nva, kind: supply, symbol: supply, movement: 4, zone: {area: South Vietnam}}
  - {id: s6, name: Supply 6, force: nva, kind: supply, symbol: supply, movement: 4, turn: 2}
  - {id: s7, name: Supply 7, force: nva, kind: supply, symbol: supply, movement: 4, turn: 3}
  - {id: s8, name: Supply 8, force: nva, kind: supply, symbol: supply, movement: 4, turn: 4}
  - {id: s9, name: Supply 9, force: nva, kind: supply, symbol: supply, movement: 4, turn: 5}
  # Dummies
  - {id: d1, name: Dummy 1, force: nlf, kind: dummy, symbol: dummy, movement: 6, zone: {area: South Vietnam}}
  - {id: d2, name: Dummy 2, force: nlf, kind: dummy, symbol: dummy, movement: 6, zone: {area: South Vietnam}}
  - {id: d3, name: Dummy 3, force: nlf, kind: dummy, symbol: dummy, movement: 6, zone: {area: South Vietnam}}
  - {id: d4, name: Dummy 4, force: nlf, kind: dummy, symbol: dummy, movement: 6, zone: {area: South Vietnam}}
  - {id: d5, name: Dummy 5, force: nlf, kind: dummy, symbol: dummy, movement: 6, zone: {area: South Vietnam}}
  - {id: d6, name: Dummy 6, force: nlf, kind: dummy, symbol: dummy, movement: 6, zone: {area: South Vietnam}}
  - {id: d7, name: Dummy 7, force: nlf, kind: dummy, symbol: dummy, movement: 6, zone: {area: South Vietnam}}
  - {id: ds1, name: Dummy supply 1, force: nva, kind: dummy-supply, symbol: dummy-supply, movement: 4,
     zone: {area: South Vietnam}}
  - {id: ds2, name: Dummy supply 2, force: nva, kind: dummy-supply, symbol: dummy-supply, movement: 4,
     zone: {area: South Vietnam}}
  - {id: ds3, name: Dummy supply 3, force: nva, kind: dummy-supply, symbol: dummy-supply, movement: 4,
     zone: {area: South Vietnam}}
  - {id: ds4, name: Dummy supply 4, force: nva, kind: dummy-supply, symbol: dummy-supply, movement: 4,
     zone: {area: South Vietnam}}
  - {id: ds5, name: Dummy supply 5, force: nva, kind: dummy-supply, symbol: dummy-supply, movement: 4,
     zone: {area: South Vietnam}}
  - {id: ds6, name: Dummy supply 6, force: nva, kind: dummy-supply, symbol: dummy-supply, movement: 4,
     zone: {area: South Vietnam}}
