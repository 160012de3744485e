# The Ia Drang at about a mile a hex. The scenarios' hex numbers are kept, and the geography is bent to them. The woods
# are our own invention. In both grids a line is a row of hexes, and even columns sit half a hex low.
map:
  name: The Ia Drang
  layout: flat
  columns: 42
  rows: 36
  terrain:
    c: {name: clear, colour: "#efe6c4"}
    l: {name: light jungle, colour: "#cddba4", pattern: scrub}
    h: {name: heavy jungle, colour: "#8fb57f", pattern: trees}
    m: {name: mountain, colour: "#b9a07c", pattern: hills}
  terrain_at: {}  # corrections to single hexes
  terrain_grid: |
    l h h h h h l l l h l h l l l c l l l c l c l l l c h l c l c c c c c c c c c c c c
    l l h h h h h h h h h h h h c l c l l l l l c l l l l l l c c c c c c c c c c c c c
    c l h h h h h h h h h h h h l l c l c l l l l l c l l c l c c c c c c c c c c c c c
    l l l l h h h h h h h h h c l c l c l c l l l l l l l l c c c c c c c c c c c c c c
    l l l h h h h l h h h h h l l l l l c l c l l l l l c c c c c c c c c c c c c c c c
    c l c l c l l l c l c c l l c l l l l l l l l c l c c c c c c c c c c c c c c c c c
    l l l l l c l l c c c c c l l c l l l c l c l l l l l c c c c c c c c c c c c c c c
    c l c l l c l l l c l l c l c c l l l l l c c l l l l c c c c c c c c c c c c c c c
    l l l h l l l l l c c l l l l l l l c l c c l c l l l l l l c c c c c c c c c c c c
    l l l h h l c l c l l l l c l c l l l l l l l c l l l l l l c c c c l l c c c c c c
    c l h h h h l l c c l l l c c c l l c c l c l l l c l l c c c h h h l l c c c c c c
    c l h c h h l c l l l l l c l l l c l l l c l c c l c c c c c h h c h l c c c l c l
    c l h h h c l l l l c l l l l h l l l c c l c l c l l l l h h h h h h l c c l c c c
    l l l h h c h c c c l c l l h c l l c l l l l l l c c l l l h h h h h l c l l l l l
    c l l c h h c h h l l l l l l h h l l l l c l l l l l l l l h h h h c l c c c l l l
    l c l l h h h h h c l c h h l l l h l l c c l c l l l l l h l c l l c c c c l l c l
    l l l c h h h h h c l l h h h c h l l l l c c c l l c c l c c c l c l c c c c l c l
    l c l l l c h h h c l l l l c c h l l l c l l l l l c l c l l l c c c c c c c l l l
    l l l c l l c h h h l l l l c l l l l l l l l l c l l h l l l c l c c c c c c c l l
    l l l l c l c h h l c l c c l l c l c l l c l c l c c l c l l l c c c c c c c c l l
    l l l l l c l h h l c c l l c c c l c l l l l c l h h h l l c l c c c c c c c c l l
    l l l l l c l l h h l l l l c l l c c c l l l h c h h l l c l l l c c c c l c c l c
    c l l l l c l l h h l l l l l l l c l c l l l h h l l l c l c l l c c l c l c l c l
    l l c l c l c l l h h l c l l c c l c l l l h h h l c l l l l l l l l l l l l l c l
    l c l l c l l c h h h h h h l l c l l l c h h h c l c c l l l l l l l l l l l l c c
    l l l l c l l h c h h h l c h h l h l h h h h l l c l l l l c l h h l l l l l l l c
    c l l l c h h h h h h h l l h h h h h h h h h c l c l l l l l l l l c l c l l l l c
    c l l h h h h h h h h c h l l h h h c l h h l l l l l l l l l c l l l l l c c l c c
    l l l c h h h l l l h h h h l l h h h h l l l l l l l l l c l l l l l l l c l c l c
    l l h h h h c l l c h h h m m m m m m l l l c l c l l l l l l l l c l c l l l c l c
    c l h h h h l l l l h c h m m m m m m l l l c l c l l l c l l l l l l l l l l c c c
    c l h h h l l l l l l l m m m m m m m l l l l c l l c l l l l l l c l l l l l l c c
    l c h h h l l l c l l l m m m m m m m l l l l l l l l c l l c l l l c c c l l l c c
    l h h h h c c c l l l l h m m m m m m l l l l l l c c l l l l l l c c c l l l l c c
    l h h h c l c l l l l l h h m c m l l l l l l c c l l l l l l l l l c l l c c l l c
    c h h l l l l c l l l l h h h l l l l l c l c c l l c l l l l c l l c l l c l l l l
  areas:  # The four sectors have no effect on play. They divide the panel's lists.
    C: {name: Cambodia, country: Cambodia}
    d: {name: Duc Co sector, country: South Vietnam, label: [12.5, 3.0]}
    p: {name: Pleiku sector, country: South Vietnam, label: [26.5, 3.0]}
    i: {name: Ia Drang valley, country: South Vietnam, label: [13.5, 28.0]}
    m: {name: Plei Me sector, country: South Vietnam, label: [29.5, 33.0]}
  area_grid: |
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C C d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C d d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C C d d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C C C d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C C C d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C C C d d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C C C C d d d d d d d d d d d d d d d d d d p p p p p p p p p p p p p p p p p
    C C C C C C C C d d d d d d d d d d d d d d d d d m m m m m m m m m m m m m m m m m
    C C C C C C C C d d d d d d d d d d d d d d d d d m m m m m m m m m m m m m m m m m
    C C C C C C C C d d d d d d d d d d d d d d d d d m m m m m m m m m m m m m m m m m
    C C C C C C C C C d d d d d d d d d d d d d d d d m m m m m m m m m m m m m m m m m
    C C C C C C C C C i i i i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C i i i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C i i i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C i i i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C i i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C i i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C i i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C C i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C C i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C C i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C C i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
    C C C C C C C C C C C C C i i i i i i i i i i i i m m m m m m m m m m m m m m m m m
  places:
    - {name: Duc Co, hex: "1614", kind: camp, aliases: [Doc Co]}
    - {name: Plei Me, hex: "3228", kind: camp, aliases: [Plei Mei]}
    - {name: 1st Cav HQ, hex: "3702", kind: camp}
    - {name: Old Pleiku, hex: "3803", kind: town, aliases: [Pleiku]}
    - {name: Tea Plantation, hex: "3310", kind: plantation, aliases: [Plantation, The Tea Plantation]}
    - {name: Plei Gong, hex: "2421", kind: village}
    - {name: Plei Ngoc, hex: "3017", kind: village}
    - {name: Plei Loung, hex: "2116", kind: village}
    - {name: Thanh Binh, hex: "2812", kind: village}
    - {name: Plei Dan Ngoi, hex: "2308", kind: village}
    - {name: Plei Pan Lan, hex: "1508", kind: village}
    - {name: Plei Ya Krel, hex: "0715", kind: village}
    - {name: Plei Mok Den, hex: "1017", kind: village}
    - {name: Plei Ya Tong, hex: "1519", kind: village}
    - {name: LZ Falcon, hex: "1312", kind: landing zone, aliases: [Falcon]}
    - {name: LZ X-Ray, hex: "2030", kind: landing zone, aliases: [X-Ray]}
    - {name: LZ Albany, hex: "2028", kind: landing zone, aliases: [Albany]}
    - {name: LZ Columbus, hex: "2129", kind: landing zone, aliases: [Columbus]}
    - {name: LZ Victor, hex: "2131", kind: landing zone, aliases: [Victor]}
    - {name: LZ Oasis, hex: "2914", kind: landing zone, aliases: [Oasis]}
  roads:
    - name: Route 19 west
      hexes: >-
        3708 3608 3509 3409 3310 3210 3111 3011 2912 2812 2712 2611 2512 2412 2313 2212 2113 2013 1914 1813 1714 1614
        1515 1414 1315 1215 1116 1015 0915 0814 0715 0614 0515 0415 0316 0216 0117 0118 0119
    - name: Route 19 east
      hexes: >-
        3803 3904 4003 4103 4203
    - name: Route 14
      hexes: >-
        3701 3702 3802 3803 3804 3805 3806 3807 3708 3709 3710 3711 3712 3713 3714 3715 3716 3717 3718 3818 3819 3920
        3921 4021 4022 4123 4124 4125 4225 4226 4227 4228 4229 4230 4231 4232 4233 4234 4235 4236
    - name: Route 5
      hexes: >-
        3718 3719 3619 3620 3521 3522 3422 3423 3424 3325 3326 3327 3227 3228
  rivers:
    - name: Ia Drang
      hexsides: >-
        0334/0434 0335/0434 0335/0435 0336/0435 0336/0436 0430/0531 0431/0531 0431/0532 0432/0532 0432/0533 0433/0533
        0433/0534 0433/0434 0529/0629 0530/0629 0530/0630 0530/0531 0628/0729 0628/0629 0728/0828 0728/0729 0827/0928
        0827/0828 0927/1027 0927/0928 1026/1127 1026/1027 1126/1226 1126/1127 1225/1326 1225/1226 1325/1326 1326/1425
        1425/1426 1426/1526 1526/1527 1527/1626 1626/1627 1627/1727 1727/1728 1728/1827 1827/1828 1828/1928 1928/2028
        1928/1929 2027/2128 2027/2028 2127/2227 2127/2128 2225/2326 2226/2326 2226/2327 2226/2227 2324/2424 2325/2424
        2325/2425 2325/2326 2422/2523 2423/2523 2423/2524 2423/2424 2522/2622 2522/2523 2621/2722 2621/2622 2720/2820
        2721/2820 2721/2821 2721/2722 2818/2919 2819/2919 2819/2920 2819/2820 2918/3018 2918/2919 3017/3118 3017/3018
        3117/3217 3117/3118 3216/3317 3216/3217 3316/3416 3316/3317 3413/3514 3414/3514 3414/3515 3415/3515 3415/3516
        3415/3416 3512/3612 3513/3612 3513/3613 3513/3514 3611/3612
  art:
    home: South Vietnam
    key: Counters read strength–efficiency–movement; batteries show fire/range. F is fatigued, R reduced.
    credit: Places from GeoNames · border from Natural Earth · the woods are invented
    status_box: [0.5, 37.4, 11.5, 45.2]
    trays_box: [11.8, 37.4, 27.4, 45.2]
    legend_box: [27.7, 37.4, 36.8, 45.2]
    captions:
      - {text: CAMBODIA, at: [4.6, 28.0], style: country}
      - {text: Chu Pong massif, at: [14.4, 33.0], style: feature}
      - {text: Ia Drang, at: [12.6, 25.0], style: water}
      - {text: Route 19, at: [21.6, 11.0], style: feature}
      - {text: Route 14, at: [33.0, 15.0], style: feature}
      - {text: Route 5, at: [30.6, 24.0], style: feature}
