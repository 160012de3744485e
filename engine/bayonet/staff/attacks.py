"""The job of attacking a hex."""

from collections.abc import Callable, Sequence

from engine.bayonet import fire, odds, victory
from engine.bayonet.staff.battles import Attackers, Force, Result, Site, Units, force, uncounted
from engine.bayonet.staff.reprisals import defensive_fire
from engine.bayonet.staff.stations import Stations
from engine.core.computer.allotment import Job, Posts
from engine.core.computer.plans import likelihood
from engine.core.geometry.hexes import Hex
from engine.core.sides import ALLIED, COMMUNIST

_DRAIN = 0.055
"""The steps saved later by each air point that the enemy must spend in defence."""
_REGRET = 0.7
"""How much of an objective's worth goes if it is lost again at once."""


class Attack(Job):
    def __init__(self, stations: Stations, hex: Hex, shells: int, stands: Sequence[Hex]) -> None:
        """`shells` is the fire that is expected to fall first."""
        self.stations, self.brief, self.shells = stations, stations.brief, shells
        brief, position = self.brief, self.brief.position
        self.hex, self.aim, self.stands, self.most = hex, ("attack", hex), stands, 2 * brief.theatre.stack_size + 1
        self.foes = brief.foes(hex)
        self.can_tire = any(not unit.fatigued and not unit.rank for foes in self.foes for unit in foes)
        self.counted = victory.is_counted(position, brief.side, hex)
        self._air = position.state.air * (brief.enemy == ALLIED)
        self._defence = defensive_fire(position, brief.enemy, hex, self._air)

    def admits(self, id: str) -> bool:
        position = self.brief.position
        return id in position.theatre.fighters and not position.is_fatigued(id) and id not in position.state.grounded

    def worth(self, posts: Posts) -> float:
        return sum(
            chance * (self.best(posts, force(foes), self.shells)[0] - self.by_fire_alone(foes, self.shells))
            for foes, chance in self.foes.items()
            if foes
        )

    def by_fire_alone(self, foes: Units, shells: int) -> float:
        """The gain from a bombardment that no attack follows, with our units where they now stand."""
        return self.by_fire(force(foes if self.counted else uncounted(foes)), shells)

    def by_fire(self, theirs: Force, shells: int) -> float:
        return self.brief.battles.bombarded(theirs, self.brief.position.cover(self.hex), shells)

    def best(self, posts: Posts, theirs: Force, shells: int, support: int = 0) -> tuple[float, str, Result]:
        """The gain from the best way to attack, that way, and what it would do."""
        brief, ours, site = self.brief, self._attackers(posts), self._site(posts)
        usual, found = brief.tables.fire.defensive_air, []
        prize = self._prize(list(posts)) if self.hex in brief.theatre.objectives else 0
        ways = ("maneuver", "both", "assault")[: 2 + (len(posts) <= brief.tables.assault.most_units and not support)]
        for how in ways:
            result = brief.battles.battle(ours, theirs, site, how, shells, support)
            drained = _DRAIN * brief.step * min(self._air, usual * (1 + (how == "both")))
            gain = (
                brief.temper.boldness * result.given
                - result.lost
                - brief.fatigue * result.fatigued
                + prize * result.cleared
                + drained
            )
            found.append((gain, how, result))
        return max(found, key=lambda each: each[0])

    def _prize(self, ids: list[str]) -> float:
        """The hex is worth what it is likely to be worth after the enemy's reply."""
        brief = self.brief
        ids = sorted(ids, key=lambda id: -brief.own(id).strength)[: brief.theatre.stack_size]
        _, driven = self.stations.reprisals.outlook(brief.units_of(ids), self.hex)
        return brief.prize(self.hex) * (1 - _REGRET * driven)

    def _attackers(self, posts: Posts) -> Attackers:
        brief, stacks = self.brief, _stacks(posts)
        units = brief.units_of(posts)
        if len(stacks) == 1:
            return Attackers(units)
        lead = max(map(brief.units_of, stacks.values()), key=lambda each: force(each).strengths[0])
        return Attackers(units, lead, odds.coordination(brief.position, list(posts)))

    def _site(self, posts: Posts) -> Site:
        brief, position, hex, origins = self.brief, self.brief.position, self.hex, frozenset(posts.values())
        theatre, neighbours = brief.theatre, brief.board.neighbours
        watched = origins.union(*(neighbours[each] for each in origins))
        friends = position.stacks[brief.enemy]
        cornered = all(near in watched and near not in friends for near in neighbours[hex])
        pinned = any(unit.rank == 1 or unit.fatigued for foes in self.foes for unit in foes)
        scripted = theatre.scripted and brief.enemy == COMMUNIST
        return Site(
            position.cover(hex),
            sum(odds.ground_modifiers(position, hex, origins, "maneuver").values()),
            sum(odds.ground_modifiers(position, hex, origins, "assault").values()),
            position.is_last_ditch(hex),
            cornered,
            not (cornered or pinned or scripted or hex in theatre.objectives),
            *self._defence,
            min(map(position.cover, origins)),
            sum(odds.ground_shifts(position, hex, origins).values()),
        )

    def reason(self, posts: Posts) -> str:
        brief, name = self.brief, self.brief.board.name(self.hex)
        if self.hex in brief.position.state.markers:
            return f"To uncover the marker in {name}, which is {likelihood(1 - self.foes.get((), 0))} to be real."
        return self.forecast(self.best(posts, force(next(iter(self.foes))), self.shells)[2])

    def forecast(self, result: Result) -> str:
        name = self.brief.board.name(self.hex)
        if self.hex in self.brief.theatre.objectives:
            return f"To attack {name}, which clears it about {result.cleared:.0%} of the time."
        return f"To attack {name}, and gain about {result.given:.1f} points for {result.lost:.1f}."


class Approach(Attack):
    """An attack that is still to be marched to. Where the attackers end up counts as well."""

    def __init__(
        self, stations: Stations, hex: Hex, stands: Sequence[Hex], encircles: bool, flies: Callable[[str, Hex], bool]
    ) -> None:
        position = stations.brief.position
        super().__init__(
            stations, hex, min(15, fire.total(position, fire.available(position, position.side, hex))), stands
        )
        self.encircles, self._flies = encircles, flies

    def worth(self, posts: Posts) -> float:
        position, total = self.brief.position, 0.0
        # About every second company comes out of a hot landing fatigued, or not at all.
        unfit = [id for id, hex in posts.items() if self._flies(id, hex)][1::2]
        fit = {id: hex for id, hex in posts.items() if id not in unfit}
        known = self.hex not in position.state.markers and fire.is_spotted(position, self.hex)
        for foes, chance in self.foes.items():
            if foes:
                anyway, theirs = self.by_fire_alone(foes, self.shells), force(foes)
                total += chance * (max(anyway, self.best(fit, theirs, self.shells)[0]) - anyway * (1 if known else 0.5))
        return total + sum(self.stations.worth(ids, hex) for hex, ids in _stacks(posts).items())


def _stacks(posts: Posts) -> dict[Hex, list[str]]:
    stacks: dict[Hex, list[str]] = {}
    for id, hex in posts.items():
        stacks.setdefault(hex, []).append(id)
    return stacks
