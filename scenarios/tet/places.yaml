# What each place and region is worth. All is reconstructed but Khe Sanh's points.
tables:
  victory:
    places:  # intrinsic defence; points if held at the end; points if only taken
      Khe Sanh: {defence: 1, held: 5, taken: 2}  # the points are the variant's
      Quang Tri: {defence: 2, held: 5, taken: 3}
      Hue: {defence: 2, held: 12, taken: 7}
      Da Nang: {defence: 6, held: 10, taken: 5}
      Chu Lai: {defence: 2, held: 4, taken: 3}
      Quang Ngai: {defence: 1, held: 4, taken: 3}
      An Khe: {defence: 1, held: 3, taken: 2}
      Qui Nhon: {defence: 2, held: 5, taken: 3}
      Tuy Hoa: {defence: 2, held: 4, taken: 3}
      Nha Trang: {defence: 2, held: 5, taken: 3}
      Dalat: {defence: 1, held: 4, taken: 3}
      Phan Thiet: {defence: 2, held: 3, taken: 2}
      Dakto: {defence: 1, held: 3, taken: 2}
      Kontum: {defence: 2, held: 5, taken: 3}
      Pleiku: {defence: 2, held: 5, taken: 3}
      Ban Me Thuot: {defence: 2, held: 5, taken: 3}
      Tay Ninh: {defence: 2, held: 4, taken: 3}
      An Loc: {defence: 1, held: 4, taken: 3}
      Phuoc Vinh: {defence: 1, held: 3, taken: 2}
      Long Binh: {defence: 3, held: 6, taken: 4}
      Vung Tau: {defence: 2, held: 4, taken: 3}
      Saigon East: {defence: 4, held: 12, taken: 6}
      Saigon West: {defence: 4, held: 12, taken: 6}
      My Tho: {defence: 2, held: 4, taken: 3}
      Ben Tre: {defence: 2, held: 3, taken: 2}
      Vinh Long: {defence: 2, held: 5, taken: 3}
      Can Tho: {defence: 2, held: 5, taken: 3}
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
