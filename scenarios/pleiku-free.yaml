# Our own set-up. It stands for the publisher's scenario 12, which we have not seen.
format: 1
id: pleiku-free
title: The Pleiku Campaign, free set-up
game: bayonet
turns: 39
briefing: >-
  The whole campaign of 19 October to 26 November 1965, with history set aside. The NVA's two regiments may begin almost
  anywhere, and the blow may fall on Plei Me, on Duc Co or on Pleiku itself. Win by meeting your secret aims, or on points.
include: [pleiku.yaml]
redeploy:
  - units: [1/33, 2/33, 3/33, a/33art, b/33art, c/33art, 334/32, 635/32, 966/32, a/32art, b/32art, c/32art, hq32, hq33,
            hospital, h15, lf1, lf2, lf3, lfart, dummies]
    zone: {away_from: {Old Pleiku: 16, Tea Plantation: 10, Duc Co: 6, Plei Me: 5}}
