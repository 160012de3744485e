"""The Communist's look ahead: what the Allied turn will do to a stack that he leaves in a hex."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.sides import ALLIED
from engine.tet import movement
from engine.tet.model.position import Position
from engine.tet.staff.brief import Brief

_PRICES = 0.43, 0.2, 0.05
"""What the Allied side gives up elsewhere by using a point of strength here: on turn 1, on a later turn when its moves
are counted, and when they are not."""
_DOUBT = 0.3
"""How far, in points, his choices stray from the best."""
_UNSEEN = 0.85
"""How much of its danger a stack keeps when it is face down."""
_BOMBED_SEEN, _BOMBED_UNSEEN, _BOMBED_CROWD = 0.25, 0.1, 0.35
"""The chance of a loss from the air, and what is left of it for a regiment on turn 1, when targets are many."""
_RING = 18
"""The strength that can begin to close every retreat."""


class Stack(NamedTuple):
    defence: int
    losses: float
    cheapest: float


def _allied_reach(position: Position) -> tuple[Counter[Hex], Counter[Hex], Counter[Hex]]:
    """The strength that could march against each hex, that is beside it now, and that could only fly to it."""
    board, rules = position.board, position.tables.movement
    marching, beside, flying = Counter[Hex](), Counter[Hex](), Counter[Hex]()
    for id in position.units(ALLIED):
        origin, strength = position.state.pieces[id].hex, position.attack(id)
        if not position.movement(id):
            continue
        walks = movement.network(position, id).routes(origin, position.movement(id)).cost
        near = {hex for each in walks for hex in board.neighbours[each]}
        marching.update(dict.fromkeys(near, strength))
        beside.update(dict.fromkeys(board.neighbours[origin], strength))
        if "air" in position.theatre.units[id].traits and rules.flights:
            flying.update(dict.fromkeys(set(board.grid.within(origin, rules.flight_range + 1)) - near, strength))
    return marching, beside, flying


class Reprisals:
    def __init__(self, brief: Brief) -> None:
        self.brief, position = brief, brief.position
        self._marching, self._beside, self._flying = _allied_reach(position)
        dice, turn = brief.tables.surprise.activation_dice, max(1, position.state.turn)
        self._moves = 3.5 * dice[turn - 1] if turn <= len(dice) else math.inf
        self._price = _PRICES[2 if turn > len(dice) else turn > 1]
        self._inland = spread(
            [hex for hex in brief.board.neighbours if hex not in brief.theatre.home], brief.board.neighbours
        )
        self._hunted = brief.turns_left > 0 and turn >= len(dice)
        self._reply, self.danger = cache(self._best_reply), cache(self._danger)
        self._held = cache(self._holding)

    def stack(self, ids: Sequence[str]) -> Stack:
        losses = [self.brief.loss(id) for id in ids]
        return Stack(sum(map(self.brief.position.defence, ids)), sum(losses), min(losses))

    def _danger(self, stack: Stack, hex: Hex, seen: bool) -> float:
        """What a stack in the field can expect to lose."""
        if hex not in self.brief.theatre.home:
            return 0
        beaten, _ = self._attack(stack, hex, 0)
        return (
            beaten * stack.losses * (1 if seen else _UNSEEN)
            + self._bombed(stack, hex, seen)
            + self._stranded(stack, hex)
        )

    def holding(self, stack: Stack, hex: Hex) -> tuple[float, float]:
        """What it is worth to have a stack in a place, its losses counted, and the chance that it is still there."""
        return self._held(stack, hex)

    def _holding(self, stack: Stack, hex: Hex) -> tuple[float, float]:
        brief = self.brief
        beaten, driven = self._attack(stack, hex, brief.tenure(hex))
        kept = 1 - driven
        tenure = brief.tenure(hex, lasting=brief.weights.staying * kept * stack.defence / (stack.defence + 3))
        return kept * tenure - beaten * stack.losses - self._bombed(stack, hex, True) - self._stranded(stack, hex), kept

    def _stranded(self, stack: Stack, hex: Hex) -> float:
        """What it will lose on later turns, by being too far from the border to get over it in one move."""
        return (
            self.brief.weights.stranded * stack.losses * min(1, max(0, self._inland.get(hex, 0) - 4) / 3) * self._hunted
        )

    def _bombed(self, stack: Stack, hex: Hex, seen: bool) -> float:
        crowd = _BOMBED_CROWD if self.brief.position.state.turn <= 1 and stack.cheapest <= 2 else 1
        chance = crowd * (_BOMBED_SEEN if seen else _BOMBED_UNSEEN)
        return chance * stack.cheapest * (0.7 if self.brief.cover(hex) else 1)

    def _attack(self, stack: Stack, hex: Hex, prize: float) -> tuple[float, float]:
        brief = self.brief
        defence = stack.defence * (brief.tables.combat.town_multiplier if hex in brief.theatre.towns else 1)
        force = brief.weights.spared * self._marching[hex] + min(self._flying[hex], 2 * brief.tables.movement.flights)
        # A large stack draws the aircraft, and is often disrupted.
        softened = defence * (0.7 if stack.losses + prize > 5 else 1)
        most = min(force, self._beside[hex] + 2.5 * self._moves, 8 * softened)
        shift, modifier = brief.cover(hex) + brief.citadel(hex), brief.modifier(ALLIED, hex)
        return self._reply(softened, shift, modifier, stack.losses, prize, most, self._beside[hex])

    def _best_reply(
        self, defence: float, shift: int, modifier: int, losses: float, prize: float, force: float, beside: int
    ) -> tuple[float, float]:
        """The chances of a loss, and of being driven out, over the attacks that he might choose or none."""
        price, weights, beaten, driven = self._price, 1.0, 0.0, 0.0
        for ratio in self.brief.ratios:
            if 1 <= ratio <= force / max(0.5, defence):
                needs, odds = max(3, ratio * defence), self.brief.chances(ratio * defence, defence, shift, modifier)
                out = odds.ex + odds.de + odds.dr
                hit = odds.ex + odds.de + (odds.dr + odds.br) * 0.4 * (needs >= _RING)
                gain = hit * losses + out * prize - price * max(0, needs - beside) - odds.ae
                weight = math.exp(min(40, gain / _DOUBT)) / 3
                weights, beaten, driven = weights + weight, beaten + weight * hit, driven + weight * out
        return beaten / weights, driven / weights
