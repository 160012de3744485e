"""What a player is shown before ending a phase: the fights that it sets off, and what is left unused."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from engine.bayonet import arrival, aviation, declarations, fire, hiding, movement, observation
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import COMBAT, MOVEMENT
from engine.bayonet.report import previews
from engine.core.actions import labels
from engine.core.hints import Hint
from engine.core.narration import doing
from engine.core.rules.advice import still_to_attack
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED, COMMUNIST
from engine.core.text import counted, listed


def preview(position: Position, phase_name: str) -> Preview:
    if owed := declarations.owed(position):
        position = Position(position.theatre, structs.replace(position.state, attacks=position.state.attacks + owed))
    costs = tuple(
        f"Attacks are compulsory, so {doing(each.units, 'attack')} {position.board.name(each.hex)}." for each in owed
    )
    fights = [previews.Declared(position, hex) for hex in declarations.declared(position)]
    futile = (warning for fight in fights for warning in fight.warnings())
    rolls = f", and roll for {counted(len(fights), 'fight')}" if fights else ""
    details = tuple(fight.line() for fight in fights)
    return Preview(f"End {phase_name}{rolls}.", warnings=(*futile, *unused(position)), costs=costs, details=details)


def unused(position: Position) -> list[str]:
    """What a player might regret leaving as they end the phase."""
    state = position.state
    if position.theatre.scripted and state.side == COMMUNIST:
        return []
    return [*_empty_villages(position), *(hint.text for hint in reminders(position))]


def reminders(position: Position, *, brief: bool = False) -> list[Hint]:
    """What is unused, and what ending the phase would give away."""
    state = position.state
    if state.phase == COMBAT:
        return list(_in_combat(position, brief))
    left = _in_movement(position) if state.phase == MOVEMENT else ()
    return [*left, *(hiding.dangers(position) if state.side == COMMUNIST else ())]


def _empty_villages(position: Position) -> Iterator[str]:
    theatre = position.theatre
    if theatre.special.villages and position.state.turn == theatre.scenario.setup.turns:
        empty = [hex for hex in theatre.villages if not any(hex in stacks for stacks in position.stacks.values())]
        if empty:
            yield f"Cleared but empty, and so worth nothing at the end: {listed(map(position.board.name, empty))}."


def _in_movement(position: Position) -> Iterator[Hint]:
    theatre, next_turn = position.theatre, position.state.turn + 1

    def about(ids: Sequence[str], text: str) -> Hint:
        hexes = (position.hex(id) for id in ids if id in position.state.pieces)
        return Hint("unused", text, next(hexes, None) or next(iter(theatre.entries[ids[0]]), None))

    if ids := arrival.due(position):
        yield about(ids, f"{labels(ids)} will come on at the first hex that is open.")
    if (flights := observation.flights_left(position)) and (hexes := observation.searchable(position)):
        yield Hint("unused", f"{counted(flights, 'observation mission')} could still fly.", hexes[0])
    if ids := [id for id in position.units(position.side) if theatre.units[id].ratings.get("leaves") == next_turn]:
        yield about(ids, f"{labels(ids)} will be withdrawn as the next turn opens, unless in contact.")
    if (lifts := aviation.missions(position, "huey")) and (ids := aviation.liftable(position)):
        yield about(ids, f"{counted(len(lifts), 'Huey lift')} could still fly.")
    elif ids := movement.unmoved(position):
        yield about(ids, f"{counted(len(ids), 'more unit')} could move.")


def _in_combat(position: Position, brief: bool) -> Iterator[Hint]:
    if hexes := declarations.targets(position):
        yield still_to_attack(position.board, hexes, brief=brief)
    if position.state.side == ALLIED and fire.air_left(position) and (hexes := declarations.strike_targets(position)):
        yield Hint("unused", f"{counted(fire.air_left(position), 'air point')} are not yet promised.", hexes[0])
