"""The Allied side's jobs: to attack a hex, and to stand in a place. Each is weighed in every guess at the enemy."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from engine.core.computer.allotment import Job, Posts
from engine.core.computer.plans import likelihood
from engine.core.geometry.hexes import Hex
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import odds, supply
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_MOVEMENT
from engine.tet.staff.brief import Brief

_EXPOSURE = 0.08
"""What the enemy risks with each point of strength that he shows."""
_NUDGE = 0.02
"""A little weight on the bare ratio breaks the ties that the table's columns leave."""
_WEAR = 0.025
"""What a point of our own strength is worth for a turn."""


class Garrison(NamedTuple):
    """What one guess puts in a hex."""

    defence: float
    losses: float
    cheapest: float
    strength: int
    supplies: float


def garrisons(brief: Brief, hex: Hex) -> dict[Garrison, float]:
    """Each thing that a Communist hex may hold, with its chance."""
    guesses = brief.guesses if hex in brief.position.state.contacts else [brief.position]
    found = Counter[Garrison]()
    for guess in guesses:
        ids = guess.fighters(COMMUNIST, hex)
        losses = sorted(brief.loss(id, guess) for id in ids)
        rest = sum(brief.loss(id) for id in guess.stacks[COMMUNIST].get(hex, ()) if id not in ids)
        strength = sum(map(guess.attack, ids))
        found[Garrison(odds.defence(guess, COMMUNIST, hex), sum(losses), sum(losses[:1]), strength, rest)] += 1
    return {each: count / len(guesses) for each, count in found.items()}


class Attack(Job):
    most = 12

    def __init__(
        self, brief: Brief, hex: Hex, strengths: Mapping[str, float], foes: Mapping[Garrison, float], encircles: bool
    ) -> None:
        self.brief, self._strengths, self._foes, self.encircles = brief, strengths, foes, encircles
        position, board = brief.position, brief.board
        self.hex, self.aim = hex, ("attack", hex)
        self.stands = sorted(board.neighbours[hex], key=lambda near: (near, hex) in board.unbridged)
        self.exits = set(board.neighbours[hex]) - position.garrisoned
        if position.state.phase != ALLIED_MOVEMENT:
            self.exits -= position.occupied[ALLIED]
        self._prize = brief.tenure(hex) * (hex in position.state.held)
        self._shift, self._wear = brief.cover(hex) + brief.citadel(hex), _WEAR * (1 + brief.turns_left)

    def admits(self, id: str) -> bool:
        return bool(self._strengths.get(id))

    def worth(self, posts: Posts) -> float:
        attack, shift = (
            sum(self._strengths[id] for id in posts),
            self._shift + self.brief.river(self.hex, posts.values()),
        )
        trapped, total = self.exits.issubset(posts.values()), 0.0
        modifier = self.brief.modifier(ALLIED, self.hex, posts.values())
        for foe, chance in self._foes.items():
            if not foe.defence:
                total += chance * (self._prize + foe.supplies + 0.05)
                continue
            each = self.brief.chances(attack, foe.defence, shift, modifier)
            beaten = each.ex + each.de + (each.dr + each.br) * trapped
            won = each.ex + each.de + each.dr
            total += chance * (
                beaten * foe.losses
                + won * (self._prize + foe.supplies)
                - self._wear * (each.ex * foe.strength + each.ae * attack)
            )
        return total

    def reason(self, posts: Posts) -> str:
        attack, shift = (
            sum(self._strengths[id] for id in posts),
            self._shift + self.brief.river(self.hex, posts.values()),
        )
        name, real = self.brief.board.name(self.hex), {foe: p for foe, p in self._foes.items() if foe.defence}
        if not real:
            return f"To clear {name}, which seems to hold no combat unit."
        column = self.brief.chances(attack, max(real, key=real.__getitem__).defence, shift).name
        if self.hex in self.brief.position.state.contacts:
            return f"To attack {name}: {likelihood(sum(real.values()))} to be real, and then about {column}."
        ring = ", with every retreat closed" if self.exits.issubset(posts.values()) else ""
        return f"To {'retake' if self._prize else 'attack'} {name} at about {column}{ring}."


class Sally(Job):
    """An attack that is still to be marched to. Units that make it from inside a place guard that place as well."""

    def __init__(self, attack: Attack, guards: Mapping[Hex, "Guard"]) -> None:
        self._attack, self.guards = attack, guards
        self.hex, self.aim, self.most, self.encircles = attack.hex, attack.aim, attack.most, attack.encircles
        self.stands = sorted(attack.stands, key=lambda hex: hex not in guards)

    def admits(self, id: str) -> bool:
        return self._attack.admits(id)

    def reason(self, posts: Posts) -> str:
        return self._attack.reason(posts)

    def worth(self, posts: Posts) -> float:
        places = (hex for hex in dict.fromkeys(posts.values()) if hex in self.guards)
        inside = ((self.guards[hex], {id: hex for id in posts if posts[id] == hex}) for hex in places)
        gain = self._attack.worth(posts)
        return gain + sum(guard.worth(some) for guard, some in inside) * (gain > 0.1)


def threats(brief: Brief, guess: Position) -> dict[Hex, float]:
    """The strength that the Communist could bring against each place next turn, if this guess is right."""
    theatre, pieces, distance, ranges = (
        brief.theatre,
        guess.state.pieces,
        brief.board.grid.distance,
        brief.tables.supply,
    )
    ids = guess.units(COMMUNIST)
    depots = [(pieces[id].hex, guess.movement(id)) for id in ids if id in theatre.supplies]
    depots += [(hex, 3) for hex in theatre.centres]
    fighters = [(pieces[id].hex, guess.movement(id), guess.attack(id)) for id in ids if id in theatre.fighters]
    found, lasting = {}, theatre.scenario.option(supply.LASTING)
    for place in theatre.places:
        near = [strength for hex, reach, strength in fighters if distance(hex, place) <= reach]
        fed = lasting or any(distance(hex, place) <= reach + ranges.attack_range for hex, reach in depots)
        found[place] = sum(sorted(near)[-6:]) * (1 if fed else 0.5)
    return found


class Guard(Job):
    def __init__(self, brief: Brief, hex: Hex, threat: Counter[float], fixed: float) -> None:
        """`fixed` is the defence that is there whatever the plan."""
        self.brief, self._threat, self._fixed = brief, threat, fixed
        self.hex, self.aim, self.stands, self.most = hex, ("guard", hex), (hex,), brief.theatre.stack_size
        self._prize = brief.first_fall(hex, 1) + brief.weights.kept * brief.tenure(hex, 1)
        self._risk = cache(self._risk_with)
        self._open = self._risk(fixed)
        self._retaken = brief.tenure(hex) * (hex in brief.position.state.held)

    def _risk_with(self, defence: float) -> float:
        """What the enemy's best attack would gain him."""
        brief, walled, total = self.brief, self.hex in self.brief.position.garrisoned, 0.0
        for attack, count in self._threat.items() if brief.turns_left else ():
            if attack and not defence:
                total += count * self._prize * brief.weights.walked_into / brief.weights.chosen
            elif attack:
                each = brief.chances(attack, defence, brief.cover(self.hex), brief.modifier(COMMUNIST, self.hex))
                won = each.ex + each.de + each.dr * (not walled)
                price = _EXPOSURE * min(attack, 4 * defence) + each.ex * defence / 2 + each.ae * attack / 2
                nudge = _NUDGE * self._prize * min(3, attack / defence)
                total += count * (max(0, brief.tables.victory.attack + won * self._prize - price) + nudge)
        return brief.weights.chosen * total / self._threat.total()

    def worth(self, posts: Posts) -> float:
        return self._retaken + self._open - self._risk(self._fixed + sum(map(self.brief.position.defence, posts)))

    def reason(self, posts: Posts) -> str:
        name = self.brief.board.name(self.hex)
        if self._retaken:
            return f"To take back {name}, which the enemy has left empty."
        strength = sum(attack * count for attack, count in self._threat.items()) / self._threat.total()
        return f"To guard {name}: the enemy could bring about {max(1, strength):.0f} strength against it."
