import pytest

from engine.core.errors import Illegal
from tests.games import hot_seat
from tests.tet.lab import Lab


def test_approach_fills_the_nearest_hexes_and_records_plain_moves():
    lab = Lab(
        "communist-movement", "304? 0710, 324b? 0710, 416? 0710, thua? 0810, 1nlf? 1919", options=["lasting-supply"]
    )
    assert "1NLF cannot get near Hue" in lab.refusal("approach hue with 304, 1nlf")
    lab.do("approach hue with 0710, thua")
    assert [lab.where(id) for id in ("324b", "304", "416", "thua")] == ["0910", "0910", "0910", "1009"]
    assert {order.split()[0] for order in lab.orders} == {"move"}


def test_approach_flies_what_cannot_march_and_enters_an_open_place():
    lab = Lab("allied-movement", "173 0216, 196 0910", held=["1010"], fallen=["1010"], activation=2)
    assert not lab.allows("approach hue with 173")
    lab = Lab("allied-movement", "173 0310, 196 0910", held=["1010"], fallen=["1010"], activation=2)
    assert lab.do("approach hue with 196, 173").orders == ["move 196 to 1010", "fly 173 to 1010"]


def test_scatter_keeps_to_its_region_and_differs_between_games(tet):
    spots = []
    for seed in "12":
        pieces = hot_seat(tet, "scatter d1, d2, d3, ds1 over Mekong Delta, West", seed).match.working.pieces
        spots.append([pieces[id].hex for id in ("d1", "d2", "d3", "ds1")])
        assert {tet.scenario.board.area[hex].name for hex in spots[-1]} == {"Mekong Delta, West"}
    assert spots[0] != spots[1]


def test_swap_needs_both_set_ups_to_be_legal(tet):
    script = "place 416, 324b, 5nva at 1809; place d1 at 1711; place d2 at 0557"
    pieces = hot_seat(tet, f"{script}; swap 416 with d1").match.working.pieces
    assert (pieces["416"].hex, pieces["d1"].hex) == ("1711", "1809")
    with pytest.raises(Illegal, match="sets up in Quang Tri"):
        hot_seat(tet, f"{script}; swap 416 with d2")
