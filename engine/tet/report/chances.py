"""What an attack would do, found by applying each result of its column to a copy of what the attacker knows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import structs

from engine.core.events import Event
from engine.core.geometry.hexes import Hex
from engine.core.sides import COMMUNIST, Side
from engine.tet import aftermath, odds
from engine.tet.model.events import typed
from engine.tet.model.position import Position
from engine.tet.model.state import Battle, Piece
from engine.tet.model.transition import Transition

LOSSES = ("reduced", "eliminated", "garrison-destroyed")


class Ending(NamedTuple):
    """One way for an attack to end, if both sides leave their choices to the referee and the attackers advance."""

    faces: tuple[int, ...]
    """The total of the dice, for each way that they can fall to give it."""
    result: str
    """The table's code. An overrun has none."""
    cleared: bool
    taken: bool
    events: Sequence[Event]

    def befalls(self, side: Side, *types: str) -> bool:
        return any(each["side"] == side and each["type"] in types for each in map(typed, self.events))


def endings(position: Position, battle: Battle, using: str = "") -> list[Ending]:
    """The attacked hex must hold no face-down combat counter. Its face-down supply is left out."""
    found = odds.of_attack(position, battle.hex, battle.units, using)
    return in_column(position, battle, found.column if found.defence else None, found.modifier)


def in_column(position: Position, battle: Battle, column: int | None, modifier: int = 0) -> list[Ending]:
    """With no column, it is an overrun."""
    theatre, state, side, table = position.theatre, position.state, position.side, position.tables.combat
    faces: dict[str, tuple[int, ...]] = {}
    for face in table.throw.totals:
        result = "" if column is None else table.row(face + modifier)[column]
        faces[result] = (*faces.get(result, ()), face)
    # Attackers turn face up, and their zones of control may then bar a retreat.
    shown = {id: structs.replace(state.pieces[id], hidden=False) for id in battle.units}
    contacts = {hex: counts for hex, counts in state.contacts.items() if hex != battle.hex}
    before = structs.replace(state, pieces=state.pieces | shown, contacts=contacts, asking=frozenset())
    battle = structs.replace(battle, advance=True)

    def ending(result: str) -> Ending:
        play = Transition(theatre, before)
        if result:
            aftermath.apply(play, battle, result)
        else:
            aftermath.overrun(play, battle)
        after = play.position()
        cleared, taken = battle.hex not in after.closed(side), battle.hex in after.stacks[side]
        return Ending(faces[result], result, cleared, taken, play.events)

    return [ending(result) for result in faces]


def share(ends: Sequence[Ending], happens: Callable[[Ending], bool]) -> float:
    return sum(len(each.faces) for each in ends if happens(each)) / sum(len(each.faces) for each in ends)


def of_loss(ends: Sequence[Ending], side: Side) -> float:
    return share(ends, lambda each: each.befalls(side, *LOSSES))


def supposing(position: Position, hex: Hex, ids: Sequence[str]) -> Position:
    """The position if a hex's face-down combat counters were these units, and the rest dummies."""
    state = position.state
    pieces = state.pieces | dict.fromkeys(ids, Piece(hex))
    return Position(position.theatre, structs.replace(state, pieces=pieces))


def strongest_unseen(position: Position, hex: Hex) -> list[str]:
    """The most that a hex's face-down combat counters could be."""
    theatre, state = position.theatre, position.state
    unseen = [id for id in theatre.rosters[COMMUNIST] if id not in state.pieces and id not in state.gone]
    real = (id for id in unseen if id in theatre.fighters and theatre.units[id].turn <= state.turn)
    return sorted(real, key=lambda id: -position.defence(id))[: state.contacts[hex][0]]
