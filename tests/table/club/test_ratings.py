from random import Random

import pytest
from msgspec import structs
from openskill.models import PlackettLuce

from engine.table.club import ratings
from engine.table.matches.endings import Ending
from engine.table.people.seats import Tenure
from engine.table.records.results import Finished


def game(communists, allies, winner, n=0, left=(), is_rated=True):
    sides = ("communist", communists), ("allied", allies)
    tenures = [Tenure(side, "chief", each, 0, 1 if each in left else None) for side, team in sides for each in team]
    return Finished(f"g{n}", Ending.PLAYED, winner, "", 0, n, True, tenures, "Tet", is_rated)


def test_between_two_people_it_is_openskills_own_rating():
    model = PlackettLuce()
    pair = [[model.rating()], [model.rating()]]
    for ranks in ([0, 1], [0, 0], [1, 0], [0, 1]):
        pair = model.rate(pair, ranks=ranks)
    winners = "communist", "draw", "allied", "communist"
    found = ratings.worked_out(game("a", "b", winner, n) for n, winner in enumerate(winners)).by_holder
    for holder, (theirs,) in zip("ab", pair, strict=True):
        assert (found[holder].mu, found[holder].sigma) == pytest.approx((theirs.mu, theirs.sigma))


def test_a_team_is_no_stronger_for_its_size_and_a_deserter_takes_only_losses():
    alone = ratings.worked_out([game("a", "x", "communist")]).by_holder
    team = ratings.worked_out([game("abc", "xy", "communist", left="cy")]).by_holder
    assert team == {"a": alone["a"], "b": alone["a"], "x": alone["x"], "y": alone["x"]}


@pytest.mark.parametrize("seed", range(8))
def test_ratings_worked_out_again_equal_those_kept(seed):
    rng, games, kept = Random(seed), [], None
    people = [f"p{n}" for n in range(2 + seed * 62 // 7)]
    for n in range(60):
        chosen = rng.sample(people, rng.randint(2, min(6, len(people))))
        cut, winner = rng.randrange(1, len(chosen)), rng.choice(["communist", "allied", "draw"])
        games.append(game(chosen[:cut], chosen[cut:], winner, n, is_rated=rng.random() < 0.8))
        if rng.random() < 0.1:
            # Somebody is forgotten, or a game is deleted.
            old = games.pop(m := rng.randrange(len(games)))
            tenures = [structs.replace(old.tenures[0], holder="0"), *old.tenures[1:]]
            games[m:m] = [structs.replace(old, tenures=tenures)] * rng.randint(0, 1)
        kept = ratings.worked_out(games, kept)
        assert kept == ratings.worked_out(games)
    assert kept.by_holder and "0" not in kept.by_holder
