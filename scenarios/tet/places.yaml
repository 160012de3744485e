# What each place and region is worth. All is reconstructed but Khe Sanh's points.
tables:
  victory:
    places:  # intrinsic defence; points if held at the end; points if only taken
      Khe Sanh: {defence: 1, held: 5, taken: 2}  # the points are the variant's
      Quang Tri: {defence: 2, held: 3, taken: 1}
      Hue: {defence: 2, held: 8, taken: 3}
      Da Nang: {defence: 6, held: 8, taken: 3}
      Chu Lai: {defence: 2, held: 2, taken: 1}
      Quang Ngai: {defence: 1, held: 2, taken: 1}
      An Khe: {defence: 1, held: 1, taken: 0}
      Qui Nhon: {defence: 2, held: 3, taken: 1}
      Tuy Hoa: {defence: 2, held: 2, taken: 1}
      Nha Trang: {defence: 2, held: 3, taken: 1}
      Dalat: {defence: 1, held: 2, taken: 1}
      Phan Thiet: {defence: 2, held: 1, taken: 0}
      Dakto: {defence: 1, held: 1, taken: 0}
      Kontum: {defence: 2, held: 3, taken: 1}
      Pleiku: {defence: 2, held: 3, taken: 1}
      Ban Me Thuot: {defence: 2, held: 3, taken: 1}
      Tay Ninh: {defence: 2, held: 2, taken: 1}
      An Loc: {defence: 1, held: 2, taken: 1}
      Phuoc Vinh: {defence: 1, held: 1, taken: 0}
      Long Binh: {defence: 3, held: 4, taken: 2}
      Vung Tau: {defence: 2, held: 2, taken: 1}
      Saigon East: {defence: 4, held: 10, taken: 4}
      Saigon West: {defence: 4, held: 10, taken: 4}
      My Tho: {defence: 2, held: 2, taken: 1}
      Ben Tre: {defence: 2, held: 1, taken: 0}
      Vinh Long: {defence: 2, held: 3, taken: 1}
      Can Tho: {defence: 2, held: 3, taken: 1}
      Chau Doc: {defence: 2, held: 1, taken: 0}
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
