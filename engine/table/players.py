"""The computer players. Each is one function from what its side knows to its next orders."""

from bisect import bisect
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from engine.caching import last_answer
from engine.core.computer import general as general_level
from engine.core.computer.plans import GENERAL, NOVICE, STAFF, Advice, Level
from engine.core.computer.playouts import DeadEnd
from engine.core.events import Event
from engine.core.orders import DONE, Order, Slot, Verb
from engine.core.ruleset import Ruleset
from engine.core.views import View

Player = Callable[[Ruleset, View, Sequence[Event], str], Sequence[Order]]

_Options = Sequence[str]
_END = Order(DONE.name)


def advice(
    rules: Ruleset,
    view: View,
    history: Sequence[Event],
    seed: str,
    units: Collection[str] | None = None,
    level: Level = STAFF,
) -> list[Advice]:
    if level == GENERAL:
        return list(general_level.advise(rules, view, history, seed, units))
    if hasattr(rules, "advise"):
        return list(rules.advise(view, history, seed, units, level))
    return [Advice(order) for order in rules.decide(view, history, seed, units)]


def novice(rules: Ruleset, view: View, history: Sequence[Event], seed: str) -> Sequence[Order]:
    return [each.order for each in advice(rules, view, history, seed, level=NOVICE)]


def staff(rules: Ruleset, view: View, history: Sequence[Event], seed: str) -> Sequence[Order]:
    return rules.decide(view, history, seed)


def general(rules: Ruleset, view: View, history: Sequence[Event], seed: str) -> Sequence[Order]:
    return [each.order for each in advice(rules, view, history, seed, level=GENERAL)]


def random(
    rules: Ruleset, view: View, history: Sequence[Event], seed: str, *, clerical: bool = False
) -> Sequence[Order]:
    """Any legal order. It gives about as many in a phase as it has counters ready."""
    rng = Random(seed)
    barren: set[str] = set()
    ready = {counter.id for counter in view.counters if counter.ready}
    left = len(ready)
    for track in view.tracks:
        left += track.left
    verbs, weights = _weighed(rules.verbs, rules.open_verbs(view), clerical)
    bounds = _bounds(weights, left)

    def pick(slot: Slot, options: _Options) -> str:
        if slot.kind in ("unit", "units") and not ready.issuperset(options):
            options = [id for id in options if id in ready] or options
        return rng.choice(options)

    def more(rare: bool) -> bool:
        return rng.random() < (0.05 if rare else 0.5)

    for tried in range(200):
        if tried == 100:
            # The counters that are ready may have no room until another makes way.
            ready.clear()
            barren.clear()
        verb = verbs[bisect(bounds, rng.random() * bounds[-1], 0, len(verbs) - 1)]
        order = None if verb.name in barren else _complete(rules, view, verb, pick, more, barren)
        if order and not rules.refusal(view, order):
            return [order]
    return idle(rules, view, history, seed)


@last_answer
def _weighed(all: Sequence[Verb], open: Sequence[str], clerical: bool) -> tuple[list[Verb], tuple[float, ...]]:
    """The verbs to choose from, and their weights. That of ending the phase is left as 0."""
    verbs = [verb for verb in all if verb.name in open and (clerical or not verb.clerical)]
    weights = [0 if verb is DONE else 0.01 if verb.anytime else 1 if len(verb.slots) > 1 else 0.1 for verb in verbs]
    return verbs, tuple(weights)


@lru_cache(maxsize=1024)
def _bounds(weights: tuple[float, ...], left: int) -> list[float]:
    """The running total of the weights. The more there is left to do, the less that of ending the phase."""
    return list(accumulate(weight or 1.5 / (1 + left) for weight in weights))


def idle(rules: Ruleset, view: View, history: Sequence[Event], seed: str) -> Sequence[Order]:
    """Ends each phase as soon as the rules let it."""
    if not rules.refusal(view, _END):
        return [_END]
    for verb in rules.verbs:
        order = None if verb.anytime else _complete(rules, view, verb, _first, lambda rare: False, set())
        if order and not rules.refusal(view, order) and (view.turn or not _only_rearranges(view, order)):
            return [order]
    if not view.turn and (orders := [each for each in novice(rules, view, history, seed) if each.verb != DONE.name]):
        # Zones are full, and some counters must stand aside.
        return orders
    raise DeadEnd(f"{view.viewer} has no legal order in {view.step}")


def _only_rearranges(view: View, order: Order) -> bool:
    placed = {counter.id for counter in view.counters if counter.hex}
    return order.args.get("unit") in placed or not placed.isdisjoint(order.many("units"))


def _first(slot: Slot, options: Sequence[str]) -> str:
    return options[0]


def _complete(
    rules: Ruleset,
    view: View,
    verb: Verb,
    pick: Callable[[Slot, Sequence[str]], str],
    more: Callable[[bool], bool],
    barren: set[str],
) -> Order | None:
    """Fill a verb's slots in turn. `more` says whether to add what is not required.

    A verb with nothing for its first slot is added to the `barren`, since it is no use to try it again.
    """
    order = Order(verb.name)
    for slot in verb.slots:
        wanted = not slot.optional or more(slot.rare)
        while wanted and (options := rules.options(view, order, slot.name)):
            if verb.clerical and slot.kind == "units":
                # They are ranked for a person's sake, and a seed must give one game however they are ranked.
                unranked = {id: n for n, id in enumerate(rules.options(view, Order(verb.name), slot.name))}
                options = sorted(options, key=lambda id: unranked.get(id, 0))
            order = order.plus(slot, pick(slot, options))
            # Units that are named before their destination seldom share one.
            wanted = slot.is_list and more(slot.rare or slot is verb.slots[0])
        if not slot.optional and slot.name not in order.args:
            if slot is verb.slots[0]:
                barren.add(verb.name)
            return None
    return order


PLAYERS: dict[str, Player] = {STAFF: staff, GENERAL: general, NOVICE: novice, "random": random, "idle": idle}
