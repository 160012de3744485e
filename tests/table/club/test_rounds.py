from hashlib import sha256

import pytest

from engine.core.errors import Refused
from engine.table.club import dates, entries, lots, organising, rounds, standings
from engine.table.club.tournament import DRAWN, LOSS, WIN, Stage
from engine.table.people import challenges
from tests.table.club.paper import begun, go_on, lowest_wins, outcome, play_out, play_round

C, A = "communist", "allied"


@pytest.mark.parametrize(
    ("first", "second", "lead"),
    [
        (outcome(C, 1), outcome(A, -1), 1),
        (outcome(A, -30), outcome("draw"), -1),
        # Each won as the Communist, one by 12 and the other by 5.
        (outcome(C, 12), outcome(C, 5), 1),
        (outcome(A, -12), outcome(A, -5), -1),
        (outcome(C, 7), outcome(C, 7), 0),
        # The second player resigned as the Allies while the score was still kind to them.
        (outcome(C, -40, conceded=True), outcome(C, 30), 1),
        (outcome(C, 9, conceded=True), outcome(C, 2, conceded=True), 0),
    ],
)
def test_a_match_goes_by_wins_and_then_by_the_combined_score(first, second, lead):
    assert challenges.decide([first, second])[0] == lead
    assert challenges.decide([second, first])[0] == -lead


def test_lots_can_be_worked_out_from_the_key_alone():
    event = begun("knock-out", 6)
    (drawn,), left, order = event.lots, list(range(6)), []
    assert sha256(drawn.draw.key.encode()).hexdigest() == lots.commitment(event)
    for k in range(6):
        digest = sha256(f"event-1|1|{drawn.draw.key}|0|{k}".encode()).hexdigest()
        order.append(left.pop(int(digest[:15], 16) % len(left)))
    assert [each.first for each in event.current if each.is_bye] == order[:2] and lots.order(drawn) == order


def by_table(results):
    """From the winner of each pair of entrants, or None for a draw."""

    def result(sides):
        winner = results[tuple(sorted(sides.values()))]
        return outcome(next((side for side, n in sides.items() if n == winner), "draw"))

    return result


def test_a_round_robin_breaks_a_tie_by_the_game_between_those_tied():
    """0 and 1 each win twice, and 1 beat 0. 2 and 3 each win once, and 3 beat 2."""
    event = play_out(
        begun("round robin", 4), by_table({(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 2, (1, 3): 1, (2, 3): 3})
    )
    assert [(each.entrant, each.points) for each in standings.table(event)] == [(1, 4), (0, 4), (3, 2), (2, 2)]
    assert event.winner == 1 and "on the tie-break" in event.bulletins[-1].pieces[-1]


def test_a_swiss_breaks_a_tie_by_the_points_of_the_opponents():
    event = play_out(begun("swiss", 8), lowest_wins)
    rows = standings.table(event)
    points = {each.entrant: each.points for each in rows}
    for row in rows:
        met = [each.opponent(row.entrant) for round in event.rounds for each in round if row.entrant in each.players]
        assert row.tie_breaks[0] == sum(map(points.get, met))
    assert [(each.points, each.tie_breaks) for each in rows] == sorted(
        ((e.points, e.tie_breaks) for e in rows), reverse=True
    )
    assert event.winner == 0


@pytest.mark.parametrize(("waited", "how"), [((9000, 100), "on time"), ((100, 100), "by lot")])
def test_a_drawn_knock_out_game_goes_to_the_quicker_player_or_by_lot(waited, how):
    event = begun("knock-out", 2)
    (final,) = event.current
    play_round(event, lambda sides: outcome("draw", waited=waited))
    assert final.how == how and event.winner == (final.second if how == "on time" else lots.order(event.lots[1])[0])


def test_a_solitaire_event_is_led_by_the_best_result():
    event = begun("solitaire", 5, side=A)
    results = outcome(A, -3), outcome(C, -50, conceded=True), outcome(A, -9), outcome("draw"), outcome(C, 20)
    play_round(event, lambda sides: results[sides[A]])
    assert [each.entrant for each in standings.table(event)] == [2, 0, 3, 4, 1] and event.winner == 2


def test_whoever_loses_a_round_without_a_move_is_withdrawn_and_their_opponents_walk_over():
    event = begun("round robin", 4)
    idler = event.current[0].first
    play_out(event, lambda sides: outcome(A, was_late=True, idle=(C, A)) if sides[C] == idler else lowest_wins(sides))
    assert event.active == [n for n in range(4) if n != idler]
    assert [each.how for round in event.rounds[1:] for each in round if idler in each.players] == ["walkover"] * 2


def test_a_corrected_knock_out_result_pairs_the_next_round_again():
    event = begun("knock-out", 4)
    semi = event.current[0]
    play_round(event, lowest_wins)
    event.current[0].legs[0].game, loser = "old-final", max(semi.players)
    with pytest.raises(Refused, match="needs a winner"):
        organising.correct(event, "boss", f"p{loser}", DRAWN)
    organising.correct(event, "boss", f"p{loser}", WIN)
    assert loser in event.current[0].players and [each.game for each in event.closures] == ["old-final"]
    play_out(event, lowest_wins)
    with pytest.raises(Refused, match="that far back"):
        organising.correct(event, "boss", f"p{loser}", LOSS, 1)
    runner_up = max(event.current[0].players)
    organising.correct(event, "boss", f"p{runner_up}", WIN)
    assert (event.stage, event.winner) == (Stage.FINISHED, runner_up)


@pytest.mark.parametrize("format", ["round robin", "swiss", "knock-out"])
def test_a_latecomer_takes_the_bye_and_plays_to_the_end(format):
    event = begun(format, 7)
    organising.add(event, "boss", "late")
    assert not any(each.is_bye for each in event.current)
    play_out(event, lambda sides: outcome(max(sides, key=sides.get)))
    assert event.winner == 7 and all(any(7 in each.players for each in round) for round in event.rounds)


@pytest.mark.parametrize("format", ["round robin", "knock-out"])
def test_a_full_schedule_takes_a_latecomer_only_in_place_of_one_who_withdrew(format):
    event = begun(format, 4)
    with pytest.raises(Refused, match="only in place of"):
        organising.add(event, "boss", "late")
    entries.leave(event, "p2")
    organising.add(event, "boss", "late")
    assert all(each.legs and not each.points for each in event.current)
    assert 2 not in {n for round in play_out(event, lowest_wins).rounds for each in round for n in each.players}


@pytest.mark.parametrize("format", ["round robin", "swiss", "knock-out"])
@pytest.mark.parametrize("staying", [0, 1])
def test_an_event_that_everybody_leaves_still_ends(format, staying):
    event = begun(format, 5)
    for n in range(staying, 5):
        rounds.withdraw(event, n)
    go_on(event)
    assert (event.stage, event.winner) == (Stage.FINISHED, 0 if staying else None)


NOON = 1_800_014_400
"""15 January 2027, UTC."""


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *((each, 72) for each in ("3 days", " IN 3 DAYS. ", "3d", "72 hours", "３\u00a0days")),
        *(
            (each, 30)
            for each in ("2027-01-16 18:00", "2027-01-16T18:00Z", "16 jan 18:00 UTC", "January 16th, at 18:00")
        ),
        ("2027/1/15", 12 - 1 / 60),
        ("14 January 12:00", -24),
        ("31 Dec 12:00", -15 * 24),
    ],
)
def test_a_date_is_read_as_it_is_typed(typed, hours):
    assert dates.read(typed, NOON) == pytest.approx(NOON + hours * 3600, abs=1)


@pytest.mark.parametrize("typed", ["01/02/2027", "soon", "30 February", "3", "2027-01-16 25:00", "", "9" * 60])
def test_a_doubtful_date_is_refused(typed):
    with pytest.raises(Refused, match="not a date"):
        dates.read(typed, NOON)
