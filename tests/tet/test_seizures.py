"""Scoring each seizure, a place's own rent and the citadel: the rules, and what a player is told of them.

In worked.yaml Hue is worth 8 held and 3 taken, and Khe Sanh 5 and 2. With the table below, Hue scores 3, 3, 6, 9 and 9
when it is seized in turns 1 to 5, then 2 a turn, and 5 at the end.
"""

from functools import partial

import pytest

from bot.discord_messages import story
from engine.core.events import seen_by
from engine.table.records import audit, replay
from engine.tet.report import score
from tests.core.loading.test_files import load
from tests.fuzz.targets import SEIZURES
from tests.games import finished
from tests.tet.lab import Lab as BareLab
from tests.tet.test_victory import ROAD

HUE, KHE_SANH, DA_NANG = "1010", "0510", "1806"
OWN = {"places": {"Hue": {"citadel": -1, "each_turn": 2}, "Khe Sanh": {"each_turn": 1}}}
OldLab = partial(BareLab, roads=ROAD, options=["lasting-supply"])
Lab = partial(OldLab, scoring={"seizure_by_turn": [1, 1, 2, 3], **OWN})


def empty(*hexes):
    return {"taken": list(hexes), "fallen": list(hexes)}


def seized(*hexes):
    return {"held": list(hexes), **empty(*hexes)}


def told(lab):
    return "\n".join(story.told(lab.rules, seen_by("spectator", lab.events)))


def about(lab, hex):
    return " ".join(lab.rules.explain_hex(lab.view("spectator"), hex))


def overlay(lab):
    (found,) = (each for each in lab.rules.adviser.overlays(lab.view("spectator")) if "worth" in each.name)
    return found.help, {shade.hex: shade.label for shade in found.shades}


@pytest.mark.parametrize(("turn", "points"), [(2, 3), (3, 6), (4, 9), (5, 9)])
def test_a_seizure_scores_at_once_by_its_turn_and_the_last_figure_goes_on(turn, points):
    assert Lab("communist-movement", "416 0910", turn, **empty(HUE)).do("move 416 to hue").points() == points


def test_a_place_scores_each_time_it_is_seized_and_a_retaking_takes_nothing_back():
    lab = Lab("communist-movement", "416 1011, 196 1008", **empty(HUE)).do("move 416 to 1012 via hue")
    lab.until("allied-movement").do("move 196 to 1009 via hue").until("communist-movement")
    assert (lab.state.held, lab.points()) == (set(), 6)
    assert lab.do("move 416 to hue").until("over").state.result.points == 6 + 9 + 2 + 2 + 5


def test_entering_a_place_that_he_holds_scores_nothing():
    assert Lab("communist-movement", "416 0910", **seized(HUE)).do("move 416 to hue").points() == 0


@pytest.mark.parametrize(
    ("state", "points"),
    [
        (empty(HUE), 0),
        (seized(HUE), 2 + 5),
        (seized(KHE_SANH), 1 + 3),
        (seized(DA_NANG), 1 + 5 + 3 + 3),  # the usual rent, the end, its region, and Saigon's road leads to no town
        (seized(HUE, KHE_SANH), 2 + 5 + 1 + 3 + 4),
    ],
)
def test_the_end_adds_rent_and_the_rest_of_a_held_places_points(state, points):
    lab = Lab("allied-combat", "", turn=5, **state)
    assert lab.view("spectator").score.points == lab.do("done").state.result.points == points


def test_a_rent_of_nothing_replaces_the_towns():
    assert (
        OldLab("allied-combat", "", scoring={"places": {"Hue": {"each_turn": 0}}}, **seized(HUE)).do("done").points()
        == 0
    )


def test_a_citadel_shifts_only_allied_attacks_and_the_sums_say_so():
    lab = Lab("allied-combat", "416 1010, 196 0910, 198 1110", **seized(HUE))
    before = OldLab("allied-combat", "416 1010, 196 0910, 198 1110", **seized(HUE)).do("attack hue with 196, 198", 1)
    assert "citadel −1" in lab.preview("attack hue with 196, 198").details[0]
    assert "citadel −1" in lab.rules.adviser.prospects(lab.view("allied"), None)[0].text
    attack, columns = lab.do("attack hue with 196, 198", 1).last("attack"), lab.rules.theatre.tables.combat.columns
    assert columns.index(attack["column"]) == columns.index(before.last("attack")["column"]) - 1
    assert "Shift for citadel: −1." in lab.rules.working(attack) and "citadel −1" in told(lab)
    assert Lab("communist-combat", "304 1110").do("attack hue with 304", 6).last("attack")["shifts"] == {}


def test_the_score_has_the_seizure_as_certain_and_the_holding_at_stake():
    lab = Lab("communist-combat", "324b 0910, 304 1110").do("attack hue with 324b, 304", 6)
    now = lab.view("spectator").score
    assert (now.points, now.assured, now.split) == (0.5 + 6 + 2 + 5, (), "6½ so far, 7 at stake")
    sources = "+6 for places seized, +5 for places held at the end, +2 for holding places through this turn and +½"
    assert sources in now.reasons[0]


def test_a_whole_game_is_recalled_from_its_events_with_the_same_ledger(tmp_path):
    game = finished(load(tmp_path, SEIZURES), "1", allied="random")
    rules, record, ended = game.match.rules, game.record(), game.match.view("spectator").score
    assert any(line.reason == "Sa Dec seized" for line in ended.ledger) and not audit.verify(record).unchecked
    recalled = rules.recall(replay.as_seen(record.events, "spectator"), "spectator").score
    assert (recalled.ledger, recalled.points) == (ended.ledger, record.result["points"])


def test_a_capture_is_told_with_its_sum():
    lab = Lab("communist-combat", "324b 0910, 304 1110")
    assert lab.preview("attack hue with 324b, 304").summary.endswith("Seizing it scores 6 points.")
    text = told(lab.do("attack hue with 324b, 304", 6))
    assert "Hue scores 6 points now (3 × 2 on turn 3). Holding it adds 2 a turn and 5 at the end." in text
    assert "The Communists score +6 for places seized and +½ for attacks" in text


@pytest.mark.parametrize(("turn", "threat"), [(3, ", and get 9 more if they seize it again next turn"), (5, "")])
def test_a_retaking_is_told_with_what_the_next_seizure_would_score(turn, threat):
    text = told(Lab("allied-movement", "196 0910", turn, **seized(HUE)).do("move 196 to hue"))
    assert text.rstrip(".").endswith(f"The Communists keep their points for Hue{threat}")


@pytest.mark.parametrize(
    ("phase", "turn", "points"),
    [
        ("communist-movement", 1, "3 points on turn 1, then 6 from turn 3 and 9 from turn 4"),
        ("allied-movement", 2, "6 points on turn 3, then 9 from turn 4"),
        ("allied-combat", 5, "9 points"),
    ],
)
def test_a_place_is_explained_for_the_turns_to_come(phase, turn, points):
    assert (
        f"Each time the Communist seizes it, he scores {points}. Holding it adds 2 a turn and 5 at the end. "
        "It is a citadel: Allied attacks on it shift −1."
    ) in about(Lab(phase, "", turn), HUE)


def test_the_overlay_and_the_markers_give_what_is_still_to_play_for():
    lab = Lab("allied-movement", "", **seized(KHE_SANH))
    help, labels = overlay(lab)
    assert (labels[HUE], labels[KHE_SANH]) == ("9", "+3")
    assert "on turn 4" in help and help.endswith("A town held also scores 1 a turn; Hue 2 and Khe Sanh 1.")
    marker = partial(score.on_marker, lab.rules.theatre, HUE, 4, taken=True)
    assert marker(held=False) == "9 if seized on turn 4, then 2 a turn and 5 at the end"
    assert marker(held=True) == "scores 2 a turn and 5 at the end if Communist"


def test_hints_put_a_price_on_an_empty_place():
    def said(phase, side):
        lab = Lab(phase, "416 0810", **empty(HUE))
        return [hint.text for hint in lab.rules.adviser.attention(lab.view(side))]

    assert "Hue is undefended, and 416 can walk in, for 6 points." in said("communist-movement", "communist")
    assert "Hue is empty: any enemy unit that reaches it takes it, for 9 points." in said("allied-movement", "allied")


def test_the_chances_read_later_seizures_and_rent():
    def features(make):
        lab = make("communist-combat", "304 0610, 416 1010", turn=4, **seized(HUE))
        return lab.rules.reading(lab.view("umpire")).features

    old, new = features(OldLab), features(Lab)
    target = "new places beside Communists"
    assert new[target] / old[target] == pytest.approx((2 * 3 + 3 + 1) / 5)
    # Turns 4 and 5 are two of five, and 3 + 3 of 1 + 1 + 2 + 3 + 3.
    assert new["places held"] / old["places held"] == pytest.approx(2 * (6 / 10) / (2 / 5))


def test_the_old_values_keep_the_old_words():
    lab = OldLab("communist-combat", "324b 0910, 304 1110")
    assert "The Communist scores 8 if it is held at the end, else 3 if taken. It is in" in about(lab, HUE)
    assert overlay(lab)[0] == "What the Communist scores for holding each at the end. A town held also scores 1 a turn."
    assert score.on_marker(lab.rules.theatre, HUE, 3, held=False, taken=False) == "worth 3 taken, 8 held"
    assert lab.preview("attack hue with 324b, 304").summary.endswith("They advance if they win.")
    text = told(lab.do("attack hue with 324b, 304", 6))
    assert "It is worth 3, or 8 if held to the end, and 1 a turn." in text
    assert "The Communists score +½ for attacks" in text
    assert "+8 for places, +1 for holding towns through this turn" in lab.view("allied").score.reasons[0]


def test_a_rent_of_its_own_is_told_under_the_old_scoring_too():
    lab = OldLab("communist-movement", "416 0410", scoring=OWN, **empty(KHE_SANH)).do("move 416 to khe sanh")
    assert "It is worth 2, or 5 if held to the end, and 1 a turn" in told(lab)
    assert "Holding it also scores 1 a turn." in about(lab, KHE_SANH)
