# South Vietnam at 20 km a hex, drawn from open data to fit the variant's set-up. It is not the printed map.
# In both grids a line is a row of hexes, and even rows sit half a hex east.
map:
  name: South Vietnam
  layout: pointy
  columns: 29
  rows: 60
  terrain:
    c: {name: clear, colour: "#efe6c4"}
    r: {name: rough, colour: "#b9c48f", pattern: hills}
    s: {name: swamp, colour: "#bfdcc9", pattern: reeds}
    .: {name: sea, colour: "#a9cde0", in_play: false}
    x: {name: Thailand, colour: "#d9d5c9", in_play: false}
  terrain_at: {}  # corrections to single hexes
  terrain_grid: |
    x x r r r r r r r r r r c . . . . . . . . . . . . . . . .
     x x c r r r r r r r r r c . . . . . . . . . . . . . . . .
    x x x x r r r r r r r r r c . . . . . . . . . . . . . . .
     x x x c r r r r r r r r r c . . . . . . . . . . . . . . .
    x x x c c r r c r r r r r r c c . . . . . . . . . . . . .
     x x x c c c r r r r r r r r c c . . . . . . . . . . . . .
    x x x c c c c c r r r r r r r c c c . . . . . . . . . . .
     x x x c c c c c r r r r r r r r c c . . . . . . . . . . .
    x x x x c c c c c c r r r r r r r r c c . . . . . . . . .
     x x x x c c c c c c r r r r r r r r r r c . . . . . . . .
    x x x x x c c c c c r r r r r r r r r r r c . . . . . . .
     x x x x x x c c c c r r r r r r r r r r r c . . . . . . .
    x x x x x x x c r r r c r r r r r r r r r c c . . . . . .
     x x x x x x x c c r r r r r r r r r r r r c c . . . . . .
    x x x x x x x x c r r r r r r r r r r r r r r c . . . . .
     x x x x x x x r c r r r r r r r r r r r r r r c c . . . .
    x x x x x x x c c r r r r r r r r r r r r r r r c c . . .
     x x x x x x x c c r r r r r r r r r r r r r r r c . . . .
    x x x x x x x r r c r r r r c r r r r r r r r r r c . . .
     x x x x x x x c c r r r r c c r r r r r r r r r r c . . .
    x x x x x x x r c r r r r r r r r r r c r r r r r r c . .
     x x x x x x r r c r r r r r r r r r r c r r r r r r . . .
    c c c c r r r r r c r r r r r r r r r c c r r r r r c . .
     c c c c c r r r c c r c r r r r r r r c c r r r r c c . .
    c c c c r r r r r c c r r r r r r r r c c c r c r c c c .
     c c c r c c c c r c r r r r r r r c r r r r c r r r c . .
    c c c c c c r r c c c r c c c r r c c c c c c r r r r c .
     c c c c c c r r c c c c c c c c c c c c c c r r r r r . .
    c c c c c c r r r c c c c c c c c c c c r c r c r r r c .
     c c c r c c r r r c c c c c c c c c c c r c r c r c r c .
    c c c c c c c r r r c c c r c c r r r c r r r r c c c c .
     r c c c c c r r r c c c c r r r r r r c r c c r r r r r .
    c c c c c c c c c c c c c c r r r r r c c c c c c r r r .
     c c c c c c c c c c c c c r r r r r r c c r r r r r c . .
    c c c s c c c r c c c c c r r r r r r r c r r r r r r r .
     c c c c c c c c c c c c c c r r r c r r c r r r r r c . .
    r c c c c c c c c c c c c c c r r r c r r r r r r r r c .
     c c c c c c c c c r c c c c r r r r r r r r r r r r c . .
    c c c c c c c c c c c r c r r c r r r r r c r r r r r c .
     c c c c c c c c c r r r r r r r r r r r r r c r r r r . .
    c c c c c c c c c c r r r c r r r r r r r r r r r c c . .
     c c c c c c c c c c c c c c r r c c r r r r r r r c . . .
    c c c c c c c c c c c c c c r r c c c r r c c c . . . . .
     c c c c c c c c c c c c c c c c c c r r c c c . . . . . .
    c c c c c c c s s s s c c c s c r c c c c . . . . . . . .
     c c c c c c c s s s s c c s s c c c c c . . . . . . . . .
    c c c c c c c c s s s c c s s s c c c . . . . . . . . . .
     . s c c c c c c c c c c c c . c . . . . . . . . . . . . .
    . . s c c c c c c c c c c s . . . . . . . . . . . . . . .
     . . . . c c c c c c c c c s . . . . . . . . . . . . . . .
    . . . . s c c c c c c c s s . . . . . . . . . . . . . . .
     . . . s c c c c c c c c c . . . . . . . . . . . . . . . .
    . . . s s s s c c c c s s . . . . . . . . . . . . . . . .
     . . . s s s s c s c c . . . . . . . . . . . . . . . . . .
    . . . s s s s s c c . . . . . . . . . . . . . . . . . . .
     . . . s s s s . . . . . . . . . . . . . . . . . . . . . .
    . . . s s s s . . . . . . . . . . . . . . . . . . . . . .
     . . c s s s . . . . . . . . . . . . . . . . . . . . . . .
    . . . s s . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
  areas:
    .: {name: the sea, country: the sea}
    N: {name: North Vietnam, country: North Vietnam}
    L: {name: Laos, country: Laos}
    C: {name: Cambodia, country: Cambodia}
    T: {name: Thailand, country: Thailand}
    a: {name: Quang Tri, country: South Vietnam, label: [17.6, 9.3]}
    b: {name: Quang Nam, country: South Vietnam, label: [20.2, 12.6]}
    c: {name: Central Coast, country: South Vietnam, label: [24.9, 18.6]}
    d: {name: Cham Coast, country: South Vietnam, label: [22.3, 35.9]}
    e: {name: Central Highlands, country: South Vietnam, label: [21.9, 24.4]}
    f: {name: Darlac, country: South Vietnam, label: [21.6, 27.0]}
    g: {name: Tay Ninh, country: South Vietnam, label: [15.9, 33.6]}
    h: {name: Rung Sat, country: South Vietnam, label: [17.9, 40.4]}
    i: {name: Saigon, country: South Vietnam}
    j: {name: "Mekong Delta, East", country: South Vietnam, label: [10.2, 39.6]}
    k: {name: "Mekong Delta, West", country: South Vietnam, label: [7.0, 45.6]}
  area_grid: |
    T T L L L L L L N N N N N . . . . . . . . . . . . . . . .
     T T L L L L L L L N N N N . . . . . . . . . . . . . . . .
    T T T T L L L L L L N N N N . . . . . . . . . . . . . . .
     T T T L L L L L L L L N N N . . . . . . . . . . . . . . .
    T T T L L L L L L L L L N N N N . . . . . . . . . . . . .
     T T T L L L L L L L L L a a a a . . . . . . . . . . . . .
    T T T L L L L L L L L L L a a a a a . . . . . . . . . . .
     T T T L L L L L L L L L L a a a a a . . . . . . . . . . .
    T T T T L L L L L L L L L L a a a a a a . . . . . . . . .
     T T T T L L L L L L L L L L L a a a a a a . . . . . . . .
    T T T T T L L L L L L L L L L L a a a a b b . . . . . . .
     T T T T T T L L L L L L L L L L L b b b b b . . . . . . .
    T T T T T T T L L L L L L L L L b b b b b b b . . . . . .
     T T T T T T T L L L L L L L L L b b b b b b b . . . . . .
    T T T T T T T T L L L L L L L L L b b b b b b b . . . . .
     T T T T T T T L L L L L L L L L L L b b b b b b c . . . .
    T T T T T T T L L L L L L L L L L L L e b b c c c c . . .
     T T T T T T T L L L L L L L L L L L e e e b c c c . . . .
    T T T T T T T L L L L L L L L L L L e e e e e c c c . . .
     T T T T T T T L L L L L L L L L L L e e e e e c c c . . .
    T T T T T T T L L L L L L L L L L L e e e e e c c c c . .
     T T T T T T L L L L L C C L L C C e e e e e e c c c . . .
    C C C C C L L L L L C C C C C C C e e e e e e c c c c . .
     C C C C C C C L L L C C C C C C C e e e e e e c c c c . .
    C C C C C C C C C L C C C C C C C C e e e e e c c c c c .
     C C C C C C C C C C C C C C C C C e e e e e e c c c c . .
    C C C C C C C C C C C C C C C C C C e e e e e e e c c c .
     C C C C C C C C C C C C C C C C C C e e e e e e e c c . .
    C C C C C C C C C C C C C C C C C C C f f f e e e c c c .
     C C C C C C C C C C C C C C C C C C f f f f f e e c c c .
    C C C C C C C C C C C C C C C C C C f f f f f f c c c c .
     C C C C C C C C C C C C C C C C C f f f f f f f c c c c .
    C C C C C C C C C C C C C C C C C C f f f f f f f f d d .
     C C C C C C C C C C C C C C C C C C f f f f f f f d d . .
    C C C C C C C C C C C C C C C C C C f f f f f f d d d d .
     C C C C C C C C C C C C C C C g f f f f f f d d d d d . .
    C C C C C C C C C C C C C C C g g f f f f d d d d d d d .
     C C C C C C C C C C C C g g g g g f f f f d d d d d d . .
    C C C C C C C C C C C C g g g g g f d d d d d d d d d d .
     C C C C C C C C C g g g g g g g d d d d d d d d d d d . .
    C C C C C C C C C g g g h h g g d d d d d d d d d d d . .
     C C C C C C C C C g g h h g g d d d d d d d d d d d . . .
    C C C C C C C C C C g g h h h h d d d d d d d d . . . . .
     C C C C C C C j C C g j h h h d d d d d d d d . . . . . .
    C C C C C k k k j j j j i i h h d d d d d . . . . . . . .
     C C C C k k k k j j j j j h h h h h d d . . . . . . . . .
    C C k k k k k k k k j j j j h h h h h . . . . . . . . . .
     . k k k k k k k k j j j j j . h . . . . . . . . . . . . .
    . . k k k k k k k k k j j j . . . . . . . . . . . . . . .
     . . . . k k k k k k k j j j . . . . . . . . . . . . . . .
    . . . . k k k k k k k k j j . . . . . . . . . . . . . . .
     . . . k k k k k k k k k k . . . . . . . . . . . . . . . .
    . . . k k k k k k k k k k . . . . . . . . . . . . . . . .
     . . . k k k k k k k k . . . . . . . . . . . . . . . . . .
    . . . k k k k k k k . . . . . . . . . . . . . . . . . . .
     . . . k k k k . . . . . . . . . . . . . . . . . . . . . .
    . . . k k k k . . . . . . . . . . . . . . . . . . . . . .
     . . k k k k . . . . . . . . . . . . . . . . . . . . . . .
    . . . k k . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
  places:
    - {name: Khe Sanh, hex: "1408", kind: base}
    - {name: Quang Tri, hex: "1707", kind: town}
    - {name: Hue, hex: "1909", kind: town}
    - {name: Da Nang, hex: "2212", kind: town}
    - {name: Chu Lai, hex: "2416", kind: base}
    - {name: Quang Ngai, hex: "2518", kind: town}
    - {name: An Khe, hex: "2525", kind: base}
    - {name: Qui Nhon, hex: "2726", kind: town, aliases: [Quy Nhon]}
    - {name: Tuy Hoa, hex: "2830", kind: town}
    - {name: Nha Trang, hex: "2736", kind: town}
    - {name: Dalat, hex: "2338", kind: town}
    - {name: Phan Thiet, hex: "2144", kind: town}
    - {name: Dakto, hex: "2021", kind: base}
    - {name: Kontum, hex: "2123", kind: town}
    - {name: Pleiku, hex: "2125", kind: town}
    - {name: Ban Me Thuot, hex: "2133", kind: town, aliases: [Ban Methout, Ban Me Thout, Buon Ma Thuot, BMT]}
    - {name: Tay Ninh, hex: "1042", kind: town}
    - {name: An Loc, hex: "1340", kind: town, aliases: [Binh Long]}
    - {name: Phuoc Vinh, hex: "1442", kind: base, aliases: [Phuoc Binh]}
    - {name: Long Binh, hex: "1544", kind: base}
    - {name: Vung Tau, hex: "1648", kind: town}
    - {name: Saigon East, hex: "1445", kind: town, aliases: [East Saigon]}
    - {name: Saigon West, hex: "1345", kind: town, aliases: [West Saigon, Cholon]}
    - {name: My Tho, hex: "1248", kind: town}
    - {name: Ben Tre, hex: "1249", kind: town}
    - {name: Vinh Long, hex: "1049", kind: town}
    - {name: Can Tho, hex: "0950", kind: town}
    - {name: Chau Doc, hex: "0546", kind: town}
    - {name: Panhandle Supply Center, hex: "1404", kind: supply centre, aliases: [Panhandle, Panhandle Supply Centre]}
    - {name: Darlac Supply Center, hex: "1733", kind: supply centre, aliases: [Darlac Supply Centre]}
    - {name: Central Cambodia Supply Center, hex: "1138", kind: supply centre,
       aliases: [Central Cambodia, Central Cambodia Supply Centre]}
  roads:
    - name: Route 1
      hexes: >-
        1303 1304 1404 1505 1506 1607 1707 1708 1809 1909 1910 2010 2111 2211 2212 2313 2314 2415 2416 2517 2518 2619
        2620 2621 2622 2623 2624 2725 2726 2727 2728 2729 2730 2830 2831 2832 2833 2734 2735 2736 2737 2738 2739 2640
        2540 2541 2442 2342 2343 2243 2144 2044 2045 1944 1844 1744 1644 1544 1545 1445 1344 1244 1144 1143 1043 0943
    - name: Route 4
      hexes: >-
        1445 1345 1246 1347 1247 1248 1148 1048 1049 0950 0951 0952 1053 0954 0955 0855 0755 0655 0556
    - name: Route 9
      hexes: >-
        1607 1507 1408 1308 1208 1108
    - name: Route 11
      hexes: >-
        2640 2540 2539 2438 2338
    - name: Route 13
      hexes: >-
        1344 1343 1342 1341 1340 1339 1338
    - name: Route 14
      hexes: >-
        2313 2213 2114 2014 2015 1916 2017 1918 2019 2020 2021 2022 2123 2124 2125 2126 2127 2128 2229 2230 2231 2132
        2133 2034 1934 1935 1836 1837 1738 1638 1639 1540 1541 1442 1443 1344
    - name: Route 15
      hexes: >-
        1544 1645 1646 1747 1648
    - name: Route 19
      hexes: >-
        2726 2626 2526 2525 2425 2325 2225 2125 2026 1926
    - name: Route 20
      hexes: >-
        1744 1743 1742 1842 1941 1940 2040 2139 2239 2238 2338
    - name: Route 21
      hexes: >-
        2133 2233 2333 2433 2533 2534 2634 2734
    - name: Route 22
      hexes: >-
        1144 1143 1042
    - name: Ben Tre road
      hexes: >-
        1248 1249
    - name: Chau Doc road
      hexes: >-
        0950 0850 0750 0749 0748 0648 0647 0546
  rivers:
    - name: Mekong
      hexsides: >-
        0101/0201 0102/0201 0201/0202 0202/0301 0202/0302 0302/0303 0303/0403 0304/0403 0304/0404 0304/0405 0305/0405
        0306/0405 0306/0406 0306/0407 0307/0407 0308/0407 0308/0408 0408/0409 0409/0509 0410/0509 0410/0510 0440/0540
        0510/0511 0511/0611 0512/0611 0538/0639 0539/0639 0539/0540 0540/0541 0541/0641 0542/0641 0542/0642 0544/0644
        0611/0612 0612/0711 0612/0712 0638/0738 0638/0739 0638/0639 0642/0643 0643/0743 0643/0644 0644/0645 0645/0745
        0646/0745 0646/0746 0712/0713 0713/0813 0714/0813 0714/0814 0716/0816 0736/0836 0736/0837 0737/0837 0737/0738
        0746/0747 0747/0847 0748/0847 0814/0815 0815/0915 0815/0816 0816/0817 0817/0917 0818/0917 0818/0918 0835/0836
        0836/0935 0847/0848 0848/0947 0848/0948 0918/0919 0919/1019 0920/1019 0920/1020 0920/1021 0921/1021 0922/1021
        0922/1022 0922/1023 0923/1023 0924/1023 0924/1024 0926/1026 0928/1028 0930/1030 0932/1032 0934/1034 0935/0936
        0936/1035 0948/1049 0948/0949 1024/1025 1025/1125 1025/1026 1026/1027 1027/1127 1027/1028 1028/1029 1029/1129
        1029/1030 1030/1031 1031/1131 1031/1032 1032/1033 1033/1133 1033/1034 1034/1035 1035/1135 1035/1036 1048/1149
        1048/1049 1148/1249 1148/1149 1248/1349 1248/1249 1348/1449 1348/1349 1448/1449
    - name: Bassac
      hexsides: >-
        0441/0541 0442/0541 0442/0542 0444/0544 0542/0543 0543/0643 0543/0544 0544/0545 0545/0645 0546/0645 0546/0646
        0646/0747 0646/0647 0746/0747 0747/0847 0748/0847 0748/0848 0848/0849 0849/0949 0850/0949 0949/0950 0950/1049
        0950/1050 1050/1051 1051/1151 1052/1151 1052/1152 1152/1153 1153/1253 1154/1253
    - name: Co Chien
      hexsides: >-
        1148/1149 1149/1249 1150/1249 1150/1250 1250/1351 1250/1251 1350/1351 1351/1451 1352/1451
    - name: Dong Nai
      hexsides: >-
        1444/1544 1444/1545 1445/1545 1446/1545 1446/1546 1446/1547 1447/1547 1448/1547 1543/1544 1544/1643 1642/1743
        1643/1743 1643/1644 1742/1842 1742/1843 1742/1743 1840/1841 1841/1941 1841/1842
    - name: Vam Co
      hexsides: >-
        0942/1041 0942/1042 1042/1043 1043/1143 1044/1143 1143/1144 1144/1243 1144/1244 1244/1245 1245/1345 1246/1345
        1246/1346 1346/1347 1347/1447 1348/1447 1447/1448 1448/1547
    - name: Perfume
      hexsides: >-
        1808/1909 1809/1909 1810/1909 1810/1910 1810/1911
    - name: Thu Bon
      hexsides: >-
        2014/2114 2014/2115 2015/2115 2113/2114 2114/2213 2213/2214 2214/2313 2313/2314
    - name: Ben Hai
      hexsides: >-
        1306/1405 1405/1406 1406/1505 1505/1506 1506/1605 1605/1606
    - name: Ba
      hexsides: >-
        2222/2322 2322/2323 2323/2423 2324/2423 2324/2424 2326/2426 2328/2428 2424/2425 2425/2525 2425/2426 2426/2427
        2427/2527 2427/2428 2428/2429 2429/2529 2430/2529 2430/2530 2530/2531 2531/2631 2532/2631 2630/2731 2631/2731
        2631/2632 2730/2831 2730/2731 2830/2831
    - name: Kong
      hexsides: >-
        1028/1127 1122/1222 1126/1226 1126/1227 1127/1227 1127/1128 1221/1222 1222/1321 1222/1223 1223/1323 1224/1323
        1224/1324 1224/1325 1225/1325 1225/1226 1320/1420 1320/1421 1321/1421 1321/1322 1412/1513 1413/1513 1414/1513
        1414/1514 1414/1515 1415/1515 1416/1515 1416/1516 1416/1517 1417/1517 1418/1517 1418/1518 1418/1519 1419/1519
        1419/1420 1512/1612 1512/1613 1512/1513 1610/1711 1611/1711 1611/1612 1710/1711 1711/1811
    - name: Srepok
      hexsides: >-
        1027/1028 1028/1127 1127/1128 1128/1227 1128/1228 1228/1329 1228/1229 1328/1429 1328/1329 1428/1528 1428/1529
        1428/1429 1527/1528 1528/1627 1528/1628 1628/1729 1628/1629 1728/1729 1729/1829 1730/1829
    - name: Krong
      hexsides: >-
        1730/1830 1830/1831 1831/1931 1832/1931 1931/1932 1932/2031 1932/2032 2032/2033 2033/2133 2034/2133 2034/2134
        2134/2135 2135/2235 2136/2235 2136/2236 2136/2237 2137/2237 2138/2237 2138/2238 2138/2239
