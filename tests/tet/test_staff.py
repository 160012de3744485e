from collections import Counter

import pytest

from tests.games import finished, hot_seat


def points(tet, seed, communist, allied):
    return finished(tet, str(seed), communist, allied).record().result["points"]


def opening_attacks(record):
    return sum(e["type"] == "attack" and (e["turn"], e["side"]) == (1, "communist") for e in record.events)


@pytest.mark.parametrize("games", [1, pytest.param(50, marks=pytest.mark.soak)])
def test_the_staff_outscores_random_and_idle_against_the_same_opponent(tet, games):
    wins = Counter()
    for seed in range(games):
        record = finished(tet, str(seed)).record()
        assert opening_attacks(record) >= 10
        for other in ("random", "idle"):
            wins["communist", other] += record.result["points"] > points(tet, seed, other, "staff")
            wins["allied", other] += record.result["points"] < points(tet, seed, "staff", other)
    print(dict(wins))
    assert min(wins.values()) >= 0.9 * games


@pytest.mark.parametrize("games", [40, pytest.param(300, marks=pytest.mark.soak)])
def test_knowing_the_staffs_habits_does_not_find_its_dummies(tet, games):
    """Learn from half the set-ups which hexes held dummies, and bet on the seven likeliest counters in the rest."""
    theatre, set_ups = tet.rules.theatre, []
    for seed in range(games):
        pieces = hot_seat(tet, "auto", str(seed)).match.published.pieces
        hidden = (id for id, piece in pieces.items() if piece.hidden and piece.hex in theatre.home)
        set_ups.append([(pieces[id].hex, id in theatre.dummies) for id in hidden if id not in theatre.supply_class])
    used = Counter(hex for each in set_ups[::2] for hex, _ in each)
    fake = Counter(hex for each in set_ups[::2] for hex, dummy in each if dummy)
    bets = [sorted(each, key=lambda c: (-(fake[c[0]] + 0.17) / (used[c[0]] + 1), c[0]))[:7] for each in set_ups[1::2]]
    share = sum(dummy for bet in bets for _, dummy in bet) / (7 * len(bets))
    print(share)
    assert share < 0.3  # Blind guessing finds 7 in 41, or 0.17.
