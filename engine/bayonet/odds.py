"""The arithmetic of combat. The fight itself, its previews and the computer's estimates all work from it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.bayonet.model import tables
from engine.bayonet.model.position import Position
from engine.bayonet.model.transition import DIE
from engine.core.geometry.hexes import Hex

FACES = range(1, DIE + 1)
OUTNUMBERED = 2
"""By default, a stack tries to slip away from so many times its strength."""
SURROUNDED = 3
"""An attack from this many hexes has a better roll."""
WEARINESS = 2
"""What is added to the assault roll of a force that is half fatigued."""


class Maneuver(NamedTuple):
    attack: int
    defence: int
    base: int
    shift: int
    column: int
    modifiers: dict[str, int]
    """Ours, which hinder the attacker. `as_printed` gives what they add to the roll."""
    ground: Mapping[str, int] = {}

    @property
    def shifts(self) -> dict[str, int]:
        return ({"efficiency": self.shift} if self.shift else {}) | dict(self.ground)


class Effect(NamedTuple):
    """One of our own maneuver results, such as D2RF1, taken apart. `Maneuver.verdict` reads an owner's too."""

    loser: str
    hits: int
    retreat: bool
    fatigue: int

    def defender_steps(self, cover: int) -> int:
        """The defender divides the hits by the cover, and rounds up."""
        return -(-self.hits // cover)


def chance_to_pass(needs: int) -> float:
    """Of rolling at or under a number."""
    return max(0, min(DIE, needs)) / DIE


def fire_steps(result: str, cover: int) -> int:
    """The hits of a bombardment are divided by the cover, and rounded down.

    >>> fire_steps("5F", 2)
    2
    """
    return int(result[0]) // cover


def ground_modifiers(position: Position, hex: Hex, origins: Collection[Hex], kind: str) -> dict[str, int]:
    across = position.board.is_across_river(hex, origins)
    modifiers = {
        position.theatre.ground_names[hex]: getattr(position.theatre.ground[hex], kind),
        "river": getattr(position.tables.river, kind) * across,
        "three sides": -(len(set(origins)) >= SURROUNDED),
    }
    return {reason: value for reason, value in modifiers.items() if value}


def maneuver(
    position: Position, hex: Hex, ids: Sequence[str], defenders: Sequence[str], origins: Collection[Hex]
) -> Maneuver:
    attack, defence = position.strength(ids), position.strength(defenders)
    lead = position.best_efficiency(ids) - position.best_efficiency(defenders)
    ground = ground_shifts(position, hex, origins)
    base, shift, column = position.tables.maneuver.column(attack, defence, lead, sum(ground.values()))
    return Maneuver(attack, defence, base, shift, column, ground_modifiers(position, hex, origins, "maneuver"), ground)


def ground_shifts(position: Position, hex: Hex, origins: Collection[Hex]) -> dict[str, int]:
    if not (shifts := position.tables.maneuver.shifts):
        return {}
    causes = [position.theatre.ground_names[hex], *(["river"] if position.board.is_across_river(hex, origins) else [])]
    return {cause: shifts[cause] for cause in causes if shifts.get(cause)}


def as_printed(table: tables.Maneuver | tables.Assault, modifiers: Mapping[str, int]) -> dict[str, int]:
    return {reason: tables.as_printed(table, each) for reason, each in modifiers.items()}


def maneuver_result(position: Position, column: int, roll: int) -> str:
    return position.tables.maneuver.result(column, roll)


def effect(result: str) -> Effect:
    """
    >>> effect("D2RF1"), effect("BF").fatigue
    (Effect(loser='D', hits=2, retreat=True, fatigue=1), 1)
    """
    found = re.fullmatch(r"([ABD])(\d?)(R?)(F\d?)?", result)
    assert found
    return Effect(found[1], int(found[2] or 0), bool(found[3]), int(found[4][1:] or 1) if found[4] else 0)


def coordination(position: Position, ids: Sequence[str]) -> int:
    """What an attack from several hexes rolls against: its best efficiency, or its worst if Americans join others."""
    mixed = len({position.theatre.units[id].force == "us" for id in ids}) > 1
    return min(map(position.efficiency, ids)) if mixed else position.best_efficiency(ids)


def chance_to_go_in(needs: int) -> float:
    """That an attack from several hexes goes in together, in good order or not."""
    return chance_to_pass(needs + 1)


def strongest(position: Position, ids: Sequence[str]) -> tuple[str, ...]:
    """Those that lead an assault."""
    return tuple(sorted(ids, key=lambda id: -position.strength([id]))[: position.tables.assault.most_units])


def lead_stack(position: Position, ids: Sequence[str], origins: Iterable[Hex]) -> tuple[str, ...]:
    """The strongest stack, which assaults alone when an attack goes in piecemeal."""
    return max((tuple(id for id in ids if position.hex(id) == hex) for hex in origins), key=position.strength)


def is_weary(fatigued_steps: int, steps: int) -> bool:
    return 2 * fatigued_steps >= steps


def weariness(position: Position, ids: Sequence[str]) -> dict[str, int]:
    tired = position.steps(id for id in ids if position.is_fatigued(id))
    return {"fatigue": WEARINESS} if is_weary(tired, position.steps(ids)) else {}


def assault_modifiers(position: Position, hex: Hex, origins: Collection[Hex]) -> dict[str, int]:
    return ground_modifiers(position, hex, origins, "assault")


def assault_steps(position: Position, strength: int, roll: int) -> int:
    return position.tables.assault.steps(strength, roll)
