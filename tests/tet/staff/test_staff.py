from collections import Counter
from random import Random

import pytest
from msgspec import structs

from engine.tet.model.position import Position
from engine.tet.staff import communist, intelligence
from tests.games import finished, hot_seat
from tests.tet.lab import Lab


@pytest.fixture(scope="module")
def decisions(tet):
    """Each choice in a game between staffs: the true state, the chooser's history, and the advice."""
    made = []

    def player(rules, view, history, seed):
        advice = rules.advise(view, history, seed)
        made.append((game.match.working, view.viewer, list(history), seed, advice))
        return [each.order for each in advice]

    game = hot_seat(tet)
    game.computers = {"communist": player, "allied": player}
    game.run_computers()
    return made


def with_other_secrets(rules, state, rng):
    twin = rules.imagine(rules.view(state, "allied"), rng)
    return structs.replace(twin, whim="another", asking=frozenset({"communist retreats"}))


def test_states_that_differ_only_in_the_communists_secrets_get_one_plan(tet, decisions):
    firsts = {(state.turn, state.phase): each for each in decisions[::-1] for state in each[:1] if each[1] == "allied"}
    for state, side, history, seed, advice in (each for (turn, _), each in firsts.items() if turn in (1, 3)):
        twin = with_other_secrets(tet.rules, state, Random(1))
        assert twin.pieces != state.pieces
        assert tet.rules.advise(tet.rules.view(twin, side), history, seed) == advice


def test_every_order_has_a_reason_of_one_line(decisions):
    reasons = [each.reason for *_, advice in decisions for each in advice]
    assert all(reason.endswith(".") and "\n" not in reason and len(reason) <= 110 for reason in reasons)
    assert {"To attack", "To guard", "A bluff,"} <= {" ".join(reason.split()[:2]) for reason in reasons}


def test_the_history_never_rules_out_the_truth_and_improves_the_guesses(tet, decisions):
    theatre, right = tet.rules.theatre, Counter()
    for state, _, history, *_ in (each for each in decisions if each[0].phase == "allied-movement"):
        hidden = {id: piece.hex for id, piece in state.pieces.items() if piece.hidden}
        possible, view = intelligence.whereabouts(theatre, history), tet.rules.view(state, "allied")
        assert all(hex in possible[id] for id, hex in hidden.items())
        for n, guess in enumerate(intelligence.guesses(Position(theatre, view.known), history, Random(1))):
            assert tet.rules.view(guess.state, "allied").counters == view.counters
            for name, each in (("informed", guess.state), ("blind", tet.rules.imagine(view, Random(n)))):
                right[name] += sum(id in each.pieces and each.pieces[id].hex == hex for id, hex in hidden.items())
    assert right["informed"] > 2 * right["blind"]


def test_one_activation_goes_to_the_best_use():
    """Hue is lost and empty. A lone regiment could be attacked instead, but that is worth far less."""
    lab = Lab(
        "allied-movement",
        "196 1012, 198 1514, 416 1516",
        turn=2,
        activation=1,
        held=["1010"],
        taken=["1010"],
        fallen=["1010"],
    )
    move, done = lab.rules.advise(lab.view("allied"), (), "1")
    assert (move.order.one("to"), done.order.verb) == ("1010", "done") and "Hue" in move.reason


def test_supply_is_spent_only_where_it_raises_the_odds():
    """Hue's garrison is 2. Three divisions have 6-1 in supply and 3-1 out of it. One spent is enough."""
    lab = Lab("communist-combat", "324b 0910, 304 0910, 5nva 0910, s1 0910")
    assert lab.rules.decide(lab.view("communist"), (), "1")[0].one("using") == "s1"
    lab = Lab("communist-combat", "324b 0910, 304 0910, 5nva 0910, s1 0910, s2 0910", spent={"s2": "0910"})
    (order,) = lab.rules.decide(lab.view("communist"), (), "1")
    assert (order.verb, order.one("using")) == ("attack", "")


def test_it_orders_only_the_units_that_it_is_given(tet, decisions):
    state, side, history, seed, _ = next(each for each in decisions if each[0].phase == "allied-movement")
    own = {"173", "2/1cav", "29rok", "3/9"}
    *orders, _ = tet.rules.decide(tet.rules.view(state, side), history, seed, own)
    assert orders and all(set(order.many("units")) <= own for order in orders)


@pytest.mark.parametrize(("players", "winner"), [(("staff", "random"), "communist"), (("random", "staff"), "allied")])
def test_it_beats_random(tet, players, winner):
    """The long series are in tests/test_strength.py."""
    assert finished(tet, "1", *players).record().result["winner"] == winner


@pytest.mark.parametrize(
    ("games", "work", "most"), [(8, 0, 0.3), pytest.param(300, communist.WORK, 0.25, marks=pytest.mark.soak)]
)
def test_knowing_the_staffs_habits_does_not_find_its_dummies(tet, games, work, most, monkeypatch):
    """Learn from half the set-ups which hexes held dummies, and bet on the seven likeliest counters in the rest."""
    monkeypatch.setattr(communist, "WORK", work)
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
    assert share < most  # Blind guessing finds 7 in 41, or 0.17.
