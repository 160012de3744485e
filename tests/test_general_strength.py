"""How the general does against the staff, itself and cheap tricks. docs/computer.md has the figures."""

from itertools import product
from statistics import mean, stdev

import pytest

from engine.table.authoring import load
from tests import yardstick
from tests.tournament import pairs, series, winners
from tests.tricks import TRICKS

pytestmark = pytest.mark.soak
FIRST_SEED = {"tet-1968": 2001, "duc-co": 1, "ia-drang": 2001}
"""Of runs that no fitting has drawn on."""


@pytest.mark.parametrize(("scenario", "games"), [("tet-1968", 40), ("duc-co", 60)])
def test_it_does_better_than_the_staff_with_sides_swapped(scenario, games):
    played = pairs(scenario, games, "general", "staff", FIRST_SEED[scenario])
    better = sum(ours.standing > theirs.standing for ours, theirs in played)
    level = sum(ours.standing == theirs.standing for ours, theirs in played)
    margin = mean(ours.result["points"] - theirs.result["points"] for ours, theirs in played)
    print(f"{scenario}: better in {better} of {games} and level in {level}, by {margin:.1f} points on average")
    print("As the Communist, and as the Allies:", *map(winners, zip(*played, strict=True)))
    assert better >= 0.65 * games


def test_it_is_not_plainly_weaker_than_the_staff_in_ia_drang():
    """It misses the aim of 65% there, as docs/computer.md says. This guards only against its falling behind."""
    played = pairs("ia-drang", 10, "general", "staff", FIRST_SEED["ia-drang"])
    margins = [ours.result["points"] - theirs.result["points"] for ours, theirs in played]
    better = sum(ours.standing > theirs.standing for ours, theirs in played)
    print(f"ia-drang: better in {better} of 10, by {mean(margins):.1f} points on average")
    assert mean(margins) > -2 * stdev(margins) / len(margins) ** 0.5


def test_it_ends_nine_villages_a_third_of_a_level_higher():
    levels = [each.name for each in load("nine-villages").rules.theatre.special.villages.levels]
    ours, theirs = (
        mean(levels.index(game.result["level"]) for game in series("nine-villages", 40, allied=level))
        for level in ("general", "staff")
    )
    print(f"Levels above the lowest, on average: the general {ours:.2f}, the staff {theirs:.2f}")
    assert ours - theirs >= 1 / 3


def test_games_of_tet_between_generals_do_not_contradict_the_yardstick():
    games = series("tet-1968", 30, "general", "general", first=FIRST_SEED["tet-1968"])
    theatre = load("tet-1968").rules.theatre
    print({name: round(each, 2) for name, each in yardstick.figures(theatre, games).items()}, winners(games))
    assert not yardstick.contradictions(theatre, games)


def trials():
    """A wall of dummies is the Communist's trick, and the one that comes nearest to paying."""
    for scenario, games, for_walls in (("tet-1968", 6, 30), ("duc-co", 14, 0), ("ia-drang", 5, 10)):
        for trick, side in product(TRICKS, ("communist", "allied")):
            if count := for_walls * (side == "communist") if trick == "walls_of_dummies" else games:
                yield scenario, count, trick, side


@pytest.mark.parametrize(("scenario", "games", "trick", "side"), list(trials()))
def test_no_cheap_trick_wins_more_than_it_loses(scenario, games, trick, side):
    players = {"communist": "general", "allied": "general", side: trick}
    played = series(scenario, games, **players, first=FIRST_SEED[scenario])
    won = winners(played)
    print(scenario, trick, side, won, mean(game.result["points"] for game in played))
    assert won[side] <= games - won[side] - won["draw"]
