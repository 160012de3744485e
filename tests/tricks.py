"""Cheap tricks: players that do one thing to excess, and otherwise play as the staff does."""

from unittest.mock import patch

from engine.bayonet.staff import manoeuvre
from engine.core.orders import Order
from engine.table.players import staff
from engine.tet.staff import communist

DONE = Order("done")


def _options(rules, view, verb, slot, **args):
    return list(rules.options(view, Order(verb, args), slot))


def never_attacks(rules, view, history, seed):
    """It does not close with the enemy either."""
    with patch.object(communist.Campaign, "_jobs", lambda self: ()), patch.object(manoeuvre, "_MOST_TARGETS", 0):
        orders = staff(rules, view, history, seed)
    return [order for order in orders if order.verb != "attack"] or [DONE]


def grabs_at_the_end(rules, view, history, seed):
    player = staff if view.turn == rules.scenario.setup.turns else never_attacks
    return player(rules, view, history, seed)


def attacks_with_everything(rules, view, history, seed):
    """Every unit marches on the nearest enemy, and as many attacks are made as can be."""
    board = rules.scenario.board
    enemy = {each.hex for each in view.counters if each.hex and each.side != view.viewer}
    enemy |= {each.hex for each in view.markers if each.side != view.viewer and each.defence}
    where = {each.id: each.hex for each in view.counters if each.id}

    def away(hex):
        return min((board.grid.distance(hex, each) for each in enemy), default=0)

    for id in _options(rules, view, "move", "units"):
        if rules.scenario.units[id].attack and away(where[id]) > 1:
            hexes = sorted(_options(rules, view, "move", "to", units=(id,)), key=away)
            if hexes and away(hexes[0]) < away(where[id]):
                return [Order("move", {"units": (id,), "to": hexes[0]})]
    targets = {
        hex: _options(rules, view, "attack", "units", target=hex) for hex in _options(rules, view, "attack", "target")
    }
    for hex in sorted(targets, key=lambda hex: len(targets[hex])):
        needed = {ids[-1] for other, ids in targets.items() if other != hex}
        ids = [id for id in targets[hex] if id not in needed] or targets[hex][:1]
        return [Order("attack", {"target": hex, "units": tuple(ids)})]
    real = [id for id, unit in rules.scenario.units.items() if unit.kind != "dummy" or not view.turn]
    return [order for order in rules.decide(view, history, seed, real) if order.verb not in ("move", "fly", "lift")]


def walls_of_dummies(rules, view, history, seed):
    """Once the real units have moved, each dummy blocks the road nearest to what they hold, or to the enemy."""
    board, units = rules.scenario.board, rules.scenario.units
    free = _options(rules, view, "move", "units")
    dummies = [id for id in free if units[id].kind.startswith("dummy")]
    if not dummies:
        return staff(rules, view, history, seed) if not free else [DONE]
    orders, state = [], view.known
    for order in rules.decide(view, history, seed, [id for id in units if id not in dummies])[:-1]:
        orders.append(order)
        state = rules.apply(state, view.viewer, order).state
    for id in dummies:
        now = rules.view(state, view.viewer)
        own = {each.hex for each in now.counters if each.side == now.viewer}
        goals = [each.hex for each in now.markers if each.side == now.viewer]
        goals = goals or [each.hex for each in now.counters if each.hex and each.side != now.viewer]
        roads = [
            hex for hex in _options(rules, now, "move", "to", units=(id,)) if hex in board.road_links and hex not in own
        ]
        if roads and goals:
            # Next to a held place a dummy would be turned face up, so the wall stands one hex farther out.
            hex = min(roads, key=lambda hex: abs(min(board.grid.distance(hex, goal) for goal in goals) - 2))
            orders.append(Order("move", {"units": (id,), "to": hex}))
            state = rules.apply(state, view.viewer, orders[-1]).state
    return [*orders, DONE]


TRICKS = {each.__name__: each for each in (never_attacks, grabs_at_the_end, attacks_with_everything, walls_of_dummies)}
