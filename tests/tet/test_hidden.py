from random import Random

from tests.tet.lab import Lab


def test_the_enemy_sees_only_how_many_counters_of_each_class():
    stack = Lab("allied-movement", "304? 1212, d1? 1212, ds1? 1212").view("allied").stack("1212")
    assert [(each.id, each.symbol, each.values) for each in stack] == [("", "unknown", "")] * 2 + [("", "supply", "")]


def test_a_face_down_move_leaves_only_contacts():
    lab = Lab("communist-movement", "304? 1212, s1? 1212").do("move 304 to 1412")
    assert lab.seen("moved", "allied") == lab.seen("moved", "spectator") == []
    hexes = lab.do("done").seen("contacts", "allied")[0]["hexes"]
    assert hexes == {"1212": {"combat": 0, "supply": 1}, "1412": {"combat": 1, "supply": 0}}


def test_a_unit_out_of_contact_turns_face_down_and_its_move_is_not_shown():
    lab = Lab("communist-movement", "304 1212, 416 1212, thua 1010, 196 1312", held=["1010"], fallen=["1010"])
    lab.do("move 304 to 1012").do("done")
    assert {id for id, piece in lab.state.pieces.items() if piece.hidden} == {"304"}
    assert lab.seen("moved", "allied") == []


def test_a_unit_shown_by_choice_stays_face_up_for_that_turn_and_a_dummy_is_removed():
    lab = Lab("communist-movement", "304? 1212, d1? 1212").do("reveal 1212").do("done")
    assert [each.id for each in lab.view("allied").stack("1212")] == ["304"]


def test_the_chances_against_a_face_down_hex_do_not_depend_on_what_is_there():
    real, dummy = (
        Lab("allied-combat", f"196 1110, {here}? 1210, {elsewhere}? 1515").preview("attack 1210 with 196")
        for here, elsewhere in (("304", "d1"), ("d1", "304"))
    )
    assert real == dummy


def test_dummies_and_supply_are_overrun_without_a_roll():
    lab = Lab("allied-combat", "196 1110, d1? 1210, s1? 1210").do("attack 1210 with 196")
    assert (lab.last("attack")["result"], lab.where("d1"), lab.where("s1")) == ("overrun", None, None)
    assert lab.do("advance").where("196") == "1210"


def test_counters_beside_a_held_place_are_exposed_as_allied_movement_opens():
    units = "416 1010, d1? 1110, s1? 0910, s2? 1011, 304? 1011, d2? 1210"
    lab = Lab("communist-combat", units, held=["1010"], fallen=["1010"]).do("done")
    assert {id: piece.hidden for id, piece in lab.state.pieces.items()} == {
        "416": False,
        "s2": False,
        "304": False,
        "d2": True,
    }


def test_an_imagined_state_fits_the_view(played):
    rules = played.match.rules
    view = rules.view(played.match.published, "allied")
    guesses = [rules.imagine(view, Random(seed)) for seed in range(3)]
    assert all(rules.view(guess, "allied") == view for guess in guesses)
    assert guesses[0] != guesses[1]
