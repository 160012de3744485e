"""Random play, on one core."""

import time
from functools import partial

from engine.core.dice import Dice
from engine.table.authoring import load
from engine.table.players import random
from tests.benchmarks.figures import show


def play(rules, seed):
    """One game through the rules alone: a view, a choice among its options, and the order applied."""
    state, orders, draws = rules.start(str(seed)).state, 0, 0
    while side := rules.awaiting(state):
        if side == "draw":
            draws += 1
            state = rules.resolve(state, Dice("bench", draws, str(seed), "0")).state
        else:
            (order,) = random(rules, rules.view(state, side), (), f"{seed}|{orders}")
            outcome = rules.apply(state, side, order)
            # An order for several units counts once for each, as the record and the peer both count it.
            state, orders = outcome.state, orders + len(outcome.orders)
    return orders


def orders_a_second(game, seconds=5):
    """`game` plays one, and says how many orders it took. The first is not timed."""
    game(0)
    start, orders, games = time.perf_counter(), 0, 0
    while time.perf_counter() - start < seconds:
        games += 1
        orders += game(games)
    return orders / (time.perf_counter() - start)


def report(peers):
    rates = {id: orders_a_second(partial(play, load(id).rules)) for id in ("tet-1968", "duc-co", "ia-drang")}
    theirs = orders_a_second(peers.play) if peers else None
    for id, rate in rates.items():
        show(id, f"{rate:,.0f} orders a second" + (f", {rate / theirs:.2f} of the peer's" if theirs else ""))
    if theirs:
        show("diplomacy", f"{theirs:,.0f} orders a second")
