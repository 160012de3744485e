"""Sharing units among targets. Set-up, movement and combat all plan this way; they differ in where a unit can stand."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random

from msgspec import Struct

from engine.core.geometry.hexes import Hex
from engine.core.sides import Side
from engine.tet.model.position import Position
from engine.tet.novice import worth

_MOST_ATTACKERS = 7


class Candidate(Struct, frozen=True):
    id: str
    stands: Mapping[Hex, float]
    """Each hex that it could attack from, with the price of getting there."""


class Assault(Struct, frozen=True):
    target: Hex
    posts: dict[str, Hex]
    gain: float


class Planner:
    """Takes the best assault that is left, again and again, keeping count of the room in each hex."""

    def __init__(self, position: Position, side: Side, rng: Random, strength: Callable[[str, Hex], float]) -> None:
        self.position, self.side, self.rng, self.strength = position, side, rng, strength
        self._arrivals: Counter[Hex] = Counter()

    def has_room(self, id: str, hex: Hex) -> bool:
        if id in self.position.theatre.supply_class or hex == self.origin(id):
            return True
        return self.position.room(self.side, hex) >= self._arrivals[hex] + self.position.weight(id)

    def crowd(self, hex: Hex) -> int:
        """How many others have been sent to a hex."""
        return self._arrivals[hex]

    def origin(self, id: str) -> Hex | None:
        piece = self.position.state.pieces.get(id)
        return piece.hex if piece else None

    def book(self, id: str, hex: Hex) -> None:
        if hex != self.origin(id):
            self._arrivals[hex] += self.position.weight(id)

    def assaults(
        self,
        candidates: Iterable[Candidate],
        targets: Collection[Hex],
        affordable: Callable[[dict[str, Hex]], bool] = lambda posts: True,
        whim: float = 0.15,
    ) -> Iterable[Assault]:
        """Best first. `whim` is how far chance may bend the ranking, so that no two plans are alike."""
        free = {candidate.id: candidate for candidate in candidates}
        bias = {target: 1 + self.rng.uniform(-whim, whim) for target in sorted(targets)}
        best = {target: self._best(target, free, affordable) for target in bias}
        while ranked := [assault for assault in best.values() if assault]:
            chosen = max(ranked, key=lambda each: _merit(each) * bias[each.target])
            fresh = self._best(chosen.target, free, affordable)
            if fresh != chosen:
                best[chosen.target] = fresh
                continue
            del best[chosen.target]
            for id, hex in chosen.posts.items():
                self.book(id, hex)
                del free[id]
            yield chosen

    def _best(
        self, target: Hex, free: dict[str, Candidate], affordable: Callable[[dict[str, Hex]], bool]
    ) -> Assault | None:
        board = self.position.board
        around = sorted(board.neighbours[target], key=lambda hex: (hex, target) in board.unbridged)
        near = [each for each in free.values() if any(hex in each.stands for hex in around)]

        def price(each: Candidate) -> float:
            return min(each.stands[hex] for hex in around if hex in each.stands)

        best = None
        # Small units first spares the big ones; big units first makes the most of a few moves.
        for sign in (1, -1):
            posts: dict[str, Hex] = {}
            crowd: Counter[Hex] = Counter()
            paid = strength = 0.0
            for each in sorted(near, key=lambda each: (round(price(each), 1), sign * self.strength(each.id, target))):
                origin, weight = self.origin(each.id), max(1, self.position.weight(each.id))
                open = [
                    hex
                    for hex in around
                    if hex in each.stands
                    if hex == origin or self.position.room(self.side, hex) >= self._arrivals[hex] + crowd[hex] + weight
                ]
                hex = min(open, key=each.stands.__getitem__, default=None)
                if hex is None or not affordable({**posts, each.id: hex}) or not self.strength(each.id, target):
                    continue
                posts = {**posts, each.id: hex}
                crowd[hex] += weight if hex != origin else 0
                paid, strength = paid + each.stands[hex], strength + self.strength(each.id, target)
                gain = worth.of_attack(self.position, self.side, target, list(posts), list(posts.values()), strength)
                assault = Assault(target, posts, gain - paid)
                if assault.gain > 0.05 and (best is None or _merit(assault) > _merit(best)):
                    best = assault
                if len(posts) == _MOST_ATTACKERS:
                    break
        return best


def _merit(assault: Assault) -> float:
    """Units are worth having elsewhere too, so a larger force must earn its size."""
    return float(assault.gain / len(assault.posts) ** 0.4)
