from collections import Counter
from functools import cache
from random import Random

import pytest
from py4swiss.engines.common import PairingError
from py4swiss.engines.dutch import Engine
from py4swiss.trf import TrfParser

from engine.table.club import rounds, swiss
from engine.table.club.swiss import Played
from engine.table.club.tournament import Stage
from tests.table.club.paper import begun, outcome, play_out, play_round

SIZES = range(2, 65)
QUICK = {*range(2, 14), 17, 31, 64}


def by_chance(seed):
    rng = Random(seed)
    return lambda sides: outcome(rng.choice(["communist", "communist", "allied", "allied", "draw"]))


def meetings(event):
    return Counter(frozenset(each.players) for round in event.rounds for each in round if not each.is_bye)


def byes(event):
    return Counter(each.first for round in event.rounds for each in round if each.is_bye and each.players)


def most_uneven(event):
    lean = Counter()
    for pairing in (each for round in event.rounds for each in round if not each.is_bye):
        lean.update({pairing.first: 1, pairing.second: -1})
    return max(map(abs, lean.values()))


def test_in_a_round_robin_all_meet_once_and_sides_are_within_one():
    for size in SIZES:
        event = play_out(begun("round robin", size, size), by_chance(size))
        assert [*meetings(event).values()] == [1] * (size * (size - 1) // 2)
        assert [*byes(event).values()] == [1] * size * (size % 2) and most_uneven(event) <= 1


def test_a_knock_out_has_byes_only_in_its_first_round_and_one_unbeaten_player():
    for size in SIZES:
        event = play_out(begun("knock-out", size, size), by_chance(size))
        beaten = [each.opponent(each.winner) for round in event.rounds for each in round if not each.is_bye]
        assert sorted([*beaten, event.winner]) == list(range(size))
        assert byes(event).total() == sum(each.is_bye for each in event.rounds[0]) == 2 ** len(event.rounds) - size


@pytest.mark.parametrize("size", [n if n in QUICK else pytest.param(n, marks=pytest.mark.soak) for n in SIZES])
def test_a_swiss_repeats_no_pairing_gives_no_second_bye_and_keeps_sides_within_two(size):
    for seed, asked in [(n, 15 * (n % 2)) for n in range(12 if size < 14 else 1)]:
        event = begun("swiss", size, seed, rounds=asked)
        result = by_chance(f"{size} {seed}")
        while event.stage == Stage.RUNNING:
            assert most_uneven(event) <= 2
            play_round(event, result)
        assert set(meetings(event).values()) == {1} and set(byes(event).values()) <= {1}


@pytest.mark.parametrize("seed", range(30))
def test_with_drop_outs_a_swiss_repeats_a_pairing_only_if_it_must(seed):
    rng = Random(seed)
    event = begun("swiss", rng.randint(5, 10), seed, rounds=15)

    @cache
    def can_pair(left, met, rested):
        if not left:
            return True
        one, *others = left
        return any(
            can_pair(tuple(each for each in others if each != other), met, rested)
            for other in others
            if (one not in rested if other is None else frozenset([one, other]) not in met)
        )

    while event.stage == Stage.RUNNING:
        met, rested = frozenset(meetings(event)), frozenset(byes(event))
        for n in rng.sample(event.active, rng.choice([0, 1, 2])):
            rounds.withdraw(event, n)
        play_round(event, by_chance(seed))
        if event.stage == Stage.RUNNING and can_pair((*event.active, *[None] * (len(event.active) % 2)), met, rested):
            assert not any(
                frozenset(each.players) in met or (each.is_bye and each.first in rested) for each in event.current
            )


def history(*players):
    """As a tournament report has each round: the opponent from 1, White or Black, and the result. U is a bye."""

    def played(text):
        return Played(points=2) if text == "U" else Played(int(text[:-2]) - 1, text[-2] == "w", "0=1".index(text[-1]))

    return [[*map(played, each.split())] for each in players]


def tables(pairs):
    return {frozenset(each) for each in pairs}


# The results in these three are those of examples in py4swiss's own tests (MIT), by Moritz Eckert.
EIGHT = history(
    *("5b1 3w= 4b1 6b=", "6w1 4w= 3b1 5b=", "7b1 1b= 2w0 8b=", "8w1 2b= 1w0 7w="),
    *("1w0 7b0 6w= 2w=", "2b0 8w0 5b= 1w=", "3w0 5w1 8b= 4b=", "4b0 6b1 7w= 3w="),
)
ALL_HAVE_MET = history("3w= 2b= 4w=", "4b= 1w= 3w=", "1b= 4w= 2b=", "2w= 3b= 1b=")
NO_LEGAL_ROUND = history("U 4w= 3w=", "3w= U 4w=", "2b= 5b= 1b=", "5b= 1b= 2b=", "4w= 3w= U")


def as_report(players):
    """In the columns of FIDE's tournament report file, which is what the library's examples are."""

    def result(played):
        if played.opponent is None:
            return "0000 - U"
        return f"{played.opponent + 1:4} {'bw'[played.as_communist]} {'0=1'[played.points]}"

    lines = (
        f"001 {n:4}{'':72}{sum(each.points for each in rounds) / 2:4.1f} {n:4}  {'  '.join(map(result, rounds))}"
        for n, rounds in enumerate(players, 1)
    )
    return "\n".join([*lines, "XXR 9", "XXC white1", ""])


@pytest.mark.parametrize(("example", "played"), [*((EIGHT, n) for n in range(4)), (NO_LEGAL_ROUND, 1)])
def test_it_pairs_the_librarys_examples_as_the_library_does_from_their_files(example, played, tmp_path):
    so_far = [each[:played] for each in example]
    (file := tmp_path / "example.trf").write_text(as_report(so_far))
    theirs = Engine.generate_pairings(TrfParser.parse(file))
    assert swiss.pair(so_far) == [(each.white - 1, each.black - 1 if each.black else None) for each in theirs]


def test_the_second_round_of_an_example_is_as_the_dutch_rules_have_it():
    """The four winners meet, top half against bottom half, and 1 meets 4 to give each the side that is owed."""
    assert swiss.pair([each[:1] for each in EIGHT])[:2] == [(0, 3), (2, 1)]


def test_the_examples_leaders_meet_and_the_one_who_is_owed_the_side_gets_it():
    """Both have just been Black twice, and the first has been so three times in four. Nobody need meet twice."""
    pairs = swiss.pair(EIGHT)
    assert pairs[0] == (0, 1) and tables(pairs) == tables([(0, 1), (2, 3), (4, 7), (5, 6)])


@pytest.mark.parametrize("example", [ALL_HAVE_MET, NO_LEGAL_ROUND])
def test_a_round_that_the_library_cannot_pair_is_paired_all_the_same(example):
    with pytest.raises(PairingError):
        swiss.dutch(example)
    pairs = swiss.pair(example)
    assert sorted(n for each in pairs for n in each if n is not None) == list(range(len(example)))
    assert {one for one, other in pairs if other is None} <= {2, 3}
