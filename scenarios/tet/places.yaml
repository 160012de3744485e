# What each place and region is worth. All is reconstructed but Khe Sanh's points.
tables:
  victory:
    seizure_by_turn: [1, 1, 1, 2, 2]  # a seizure scores the place's `taken` points at once, this many times
    places:  # intrinsic defence; points for seizing it and holding it to the end; points for seizing it
      Khe Sanh: {defence: 1, held: 5, taken: 2, each_turn: 4, citadel: -1}  # the points are the variant's
      Quang Tri: {defence: 2, held: 4, taken: 2}
      Hue: {defence: 2, held: 8, taken: 5, each_turn: 2, citadel: -1}
      Da Nang: {defence: 6, held: 10, taken: 5}
      Chu Lai: {defence: 2, held: 2, taken: 1}
      Quang Ngai: {defence: 1, held: 3, taken: 2}
      An Khe: {defence: 1, held: 2, taken: 1}
      Qui Nhon: {defence: 2, held: 4, taken: 2}
      Tuy Hoa: {defence: 2, held: 3, taken: 2}
      Nha Trang: {defence: 2, held: 4, taken: 2}
      Dalat: {defence: 1, held: 3, taken: 2}
      Phan Thiet: {defence: 2, held: 3, taken: 2}
      Dakto: {defence: 1, held: 2, taken: 1}
      Kontum: {defence: 2, held: 4, taken: 2}
      Pleiku: {defence: 2, held: 4, taken: 2}
      Ban Me Thuot: {defence: 2, held: 4, taken: 2}
      Tay Ninh: {defence: 2, held: 3, taken: 2}
      An Loc: {defence: 1, held: 3, taken: 2}
      Phuoc Vinh: {defence: 1, held: 2, taken: 1}
      Long Binh: {defence: 3, held: 2, taken: 1}
      Vung Tau: {defence: 2, held: 3, taken: 2}
      Saigon East: {defence: 5, held: 14, taken: 10, each_turn: 2}
      Saigon West: {defence: 4, held: 14, taken: 10, each_turn: 2}
      My Tho: {defence: 2, held: 3, taken: 2}
      Ben Tre: {defence: 2, held: 3, taken: 2}
      Vinh Long: {defence: 2, held: 4, taken: 2}
      Can Tho: {defence: 2, held: 4, taken: 2}
      Chau Doc: {defence: 2, held: 3, taken: 2}
    regions:
      Quang Tri: 4
      Quang Nam: 3
      Central Coast: 3
      Cham Coast: 2
      Central Highlands: 3
      Darlac: 2
      Tay Ninh: 2
      Rung Sat: 3
      Saigon: 5
      Mekong Delta, East: 3
      Mekong Delta, West: 3
  offensive:  # for the `historical` option: what was attacked in each week from 30 January, the chief targets first
    - [Khe Sanh, Saigon West, Hue, Saigon East, Quang Tri, Long Binh, Da Nang, Ban Me Thuot, Kontum, Pleiku, Nha Trang,
       Qui Nhon, My Tho, Ben Tre, Vinh Long, Can Tho, Chau Doc, Dalat, Phan Thiet, Quang Ngai, Tuy Hoa]
    - [Khe Sanh, Hue, Saigon West]  # Lang Vei, the Citadel and Cholon
    - [Saigon West, Hue, Phan Thiet, Tay Ninh, Vinh Long, Khe Sanh]  # the second wave
    - [Khe Sanh, Hue]
    - [Khe Sanh]
