"""The club-night scenario."""

from collections import Counter

import pytest

from engine.table import authoring
from render.maps import atlas
from tests.games import finished


def test_it_has_the_variants_set_up_from_khe_sanh_to_da_nang():
    whole, part = (authoring.load(id) for id in ("tet-1968", "i-corps"))
    fighters = {id for id in whole.rules.theatre.fighters if whole.scenario.command_of.get(id) == "i-corps"}
    assert part.rules.theatre.fighters == fighters | {"3/82", "27mar"}
    assert all(unit == whole.scenario.units[id] for id, unit in part.scenario.units.items())
    assert part.setup.turns == 3 and "our own making" in part.setup.briefing


def test_its_whole_map_is_no_more_than_eleven_hexes_across():
    left, _, right, _ = atlas(authoring.load("i-corps").scenario).bounds
    assert right - left < 11


@pytest.mark.soak
def test_neither_staff_wins_more_than_three_decided_games_in_five():
    edition = authoring.load("i-corps")
    wins = Counter(
        finished(edition, str(seed), "staff", "staff").record().result["winner"] for seed in range(1001, 1401)
    )
    print(wins)
    assert max(wins["communist"], wins["allied"]) <= 0.6 * (wins["communist"] + wins["allied"])
