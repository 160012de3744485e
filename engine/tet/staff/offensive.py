"""The Communist's jobs: to storm a hex, and to hold a place."""

from collections.abc import Collection, Mapping, Sequence

from engine.core.computer.allotment import Job, Posts
from engine.core.computer.plans import likelihood
from engine.core.geometry.hexes import Hex
from engine.core.sides import ALLIED, COMMUNIST
from engine.tet import odds
from engine.tet.staff.brief import Chances
from engine.tet.staff.reprisals import Reprisals


class Storm(Job):
    most = 8

    def __init__(
        self,
        reprisals: Reprisals,
        hex: Hex,
        shares: Mapping[str, Mapping[Hex, float]],
        escorts: Mapping[str, Hex] | None = None,
        served: Collection[Hex] = (),
    ) -> None:
        """`shares` has each attacker's supply in each hex. The supply unit in `escorts` makes it full in `served`."""
        self.reprisals, self._shares, self._served = reprisals, shares, served
        self.brief = brief = reprisals.brief
        position, board = brief.position, brief.board
        self.hex, self.aim, self.escorts = hex, ("storm", hex), escorts or {}
        self.stands = sorted(
            (near for near in board.neighbours[hex] if near in brief.theatre.home),
            key=lambda near: (bool(served) and near not in served, (near, hex) in board.unbridged, brief.cover(near)),
        )
        defenders = position.fighters(ALLIED, hex)
        self._defence, self._kill = odds.defence(position, ALLIED, hex), sum(map(brief.loss, defenders))
        self._duty = brief.duty(hex)
        self._walled = hex in position.garrisoned
        self._shift = brief.cover(hex) + brief.tables.surprise.shift * (self._walled and position.state.turn == 1)

    def admits(self, id: str) -> bool:
        return id in self._shares

    def chances(self, posts: Posts) -> Chances | None:
        shares = [1 if hex in self._served else self._shares[id][hex] for id, hex in posts.items()]
        attack = sum(self.brief.position.attack(id) * share for id, share in zip(posts, shares, strict=True))
        shift = self._shift + self.brief.river(self.hex, posts.values())
        modifier = self.brief.modifier(COMMUNIST, self.hex, posts.values())
        return self.brief.chances(attack, self._defence, shift, modifier) if all(shares) else None

    def worth(self, posts: Posts) -> float:
        if not (chances := self.chances(posts)):
            return -99
        brief, position, ids = self.brief, self.brief.position, list(posts)
        owed, hit = self._defence, []
        for id in sorted(ids, key=lambda id: position.attack(id) + position.defence(id)):
            if owed > 0:
                hit.append(id)
                owed -= position.attack(id)
        spared = [id for id in ids if id not in hit]
        # A division that pays for the exchange is still there, as a battlegroup.
        remnant = brief.first_fall(self.hex) * any(id in brief.theatre.divisions for id in hit)
        exchanged = (self._won(spared, posts) if spared else remnant) - sum(map(brief.loss, hit))
        stalled, won = -self._exposure(ids, posts), self._won(ids, posts)
        return (
            brief.tables.victory.attack
            + self._duty * (1 - chances.ae)
            - chances.ae * sum(map(brief.loss, ids))
            + (chances.ar + chances.br) * stalled
            + chances.dr * (stalled if self._walled else won)
            + chances.ex * (self._kill + exchanged)
            + chances.de * (self._kill + won)
        )

    def _won(self, ids: Sequence[str], posts: Posts) -> float:
        if self.hex not in self.brief.theatre.places:
            return -self._exposure(ids, posts)
        ids, room = sorted(ids, key=self.brief.position.defence, reverse=True), self.brief.theatre.stack_size
        held, _ = self.reprisals.holding(self.reprisals.stack(ids[:room]), self.hex)
        return self.brief.first_fall(self.hex) + held - self._exposure(ids[room:], posts)

    def _exposure(self, ids: Sequence[str], posts: Posts) -> float:
        stacks: dict[Hex, list[str]] = {}
        for id in ids:
            stacks.setdefault(posts[id], []).append(id)
        return sum(self.reprisals.danger(self.reprisals.stack(each), hex, True) for hex, each in stacks.items())

    def reason(self, posts: Posts) -> str:
        chances, name = self.chances(posts), self.brief.board.name(self.hex)
        assert chances
        won = chances.ex + chances.de + chances.dr * (not self._walled)
        if self._duty:
            return f"To attack {name} as in 1968, at {chances.name}, which wins it {won:.0%} of the time."
        if not won:
            return f"A probe of {name} at {chances.name}, for the points that any attack scores."
        return f"To attack {name} at {chances.name}, which wins it {won:.0%} of the time."


class Hold(Job):
    def __init__(self, reprisals: Reprisals, hex: Hex) -> None:
        self.reprisals, self.brief = reprisals, reprisals.brief
        self.hex, self.aim, self.stands = hex, ("hold", hex), (hex,)
        self.most = self.brief.theatre.stack_size

    def admits(self, id: str) -> bool:
        return id in self.brief.theatre.fighters

    def worth(self, posts: Posts) -> float:
        held, _ = self.reprisals.holding(self.reprisals.stack(list(posts)), self.hex)
        return self.brief.first_fall(self.hex) + held

    def reason(self, posts: Posts) -> str:
        _, kept = self.reprisals.holding(self.reprisals.stack(list(posts)), self.hex)
        verb = "hold" if self.hex in self.brief.position.state.held else "walk into"
        return f"To {verb} {self.brief.board.name(self.hex)}, which is {likelihood(kept)} to last the turn."
