"""Set-up zones that overlap, with barely room for their counters, or too little."""

import pytest

from engine.core.errors import ScenarioError
from tests.games import finished, hot_seat
from tests.printed import edition, variant

KHE_SANH = "{area: South Vietnam, next_to: Khe Sanh}"
"""1407, 1508 and 1509, with room for three in each. The Allies hold 1507."""
NORTH_OF_KHE_SANH = "{area: South Vietnam, next_to: Khe Sanh, north_of: 1408}"
"""1407 alone."""
DUC_CO = "{next_to: Duc Co, within: 1, north_of: 1615}"
"""1514, 1613 and 1714, with room for four in each."""
NORTH_OF_DUC_CO = "{next_to: Duc Co, within: 1, north_of: 1614}"
"""1613 alone."""
TET_NORTH, BAYONET_NORTH = "416 thua 1nlf", "c/966/32 d/966/32 a/32art b/32art"


def zoned(base, zones):
    lines = (f"  {id}: {{zone: {zone}}}\n" for zone, ids in zones.items() for id in ids.split())
    return variant(base, "units:\n" + "".join(lines))


def tet(north=TET_NORTH):
    return zoned("i-corps", {KHE_SANH: "5nva 324b 325c 304 2nva", NORTH_OF_KHE_SANH: north})


def bayonet(north=BAYONET_NORTH):
    return zoned("duc-co", {DUC_CO: "635/32 a/966/32", NORTH_OF_DUC_CO: north})


def standing_in(game, hex):
    """The counters that take up room there."""
    weightless = game.match.rules.theatre.weightless
    return {each.id for each in game.match.view("umpire").counters if each.hex == hex and each.id not in weightless}


@pytest.mark.parametrize("level", ["idle", "random", "novice", "staff", "general"])
@pytest.mark.parametrize("text", [tet, bayonet])
def test_every_level_sets_up_where_there_is_just_room(text, level):
    assert finished(edition(text() + "turns: 1\n"), "1", level, "idle").record().result


@pytest.mark.parametrize(
    ("text", "in_the_way", "hex", "north"),
    [
        (tet, "place 5nva 324b 325c at 1407", "1407", TET_NORTH),
        (bayonet, "place 635/32 at 1613", "1613", BAYONET_NORTH),
    ],
)
def test_auto_moves_counters_that_a_player_has_put_in_the_way(text, in_the_way, hex, north):
    game = hot_seat(edition(text()), f"{in_the_way}; auto")
    assert game.match.view("umpire").turn == 1
    assert standing_in(game, hex) == set(north.split())


@pytest.mark.parametrize(
    "text", [tet(f"{TET_NORTH} 31nva"), bayonet(f"{BAYONET_NORTH} b/966/32")], ids=["tet", "bayonet"]
)
def test_one_counter_too_many_is_refused(text):
    with pytest.raises(
        ScenarioError, match=r"mine.yaml, line \d+: The set-up cannot be finished: there is no room left for \S+ in"
    ):
        edition(text)
