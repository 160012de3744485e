"""The orders with which an owner settles a result: `advance`, `retreat`, `lose`, and standing orders."""

from collections.abc import Sequence

from engine.core.actions import Action, labels
from engine.core.errors import Illegal
from engine.core.geometry.hexes import Hex
from engine.core.orders import Order
from engine.core.sides import Side
from engine.core.text import listed
from engine.tet import aftermath
from engine.tet.model import verbs
from engine.tet.model.position import Position
from engine.tet.model.state import ALLIED_COMBAT, COMMUNIST_COMBAT, Task
from engine.tet.model.transition import Transition
from engine.tet.report import previews


def question(task: Task, position: Position | None = None) -> str:
    """What the owner is being asked. With a position, it gives each unit's strength."""
    units = ", ".join(f"{id.upper()} (strength {position.attack(id)})" if position else id.upper() for id in task.units)
    if task.kind == "retreat":
        return f"Choose the retreat of {units}{f', by {task.hexes} hexes' if task.hexes > 1 else ''}."
    owed = f", until {task.strength} attack strength is paid" if task.strength else ""
    return f"Choose a loss from {units}{owed}."


def default_answer(position: Position) -> Order:
    task = position.state.tasks[0]
    if task.kind == "lose":
        return Order("lose", {"units": (aftermath.weakest(position, task.units),)})
    return Order("retreat", {"unit": task.units[0], "to": aftermath.retreats(position, task.units[0])[0]})


def set_standing(play: Transition, side: Side, order: Order) -> None:
    play.set_standing(side, order)


def _check_advance(position: Position, order: Order) -> tuple[str, ...]:
    able, battle = aftermath.advancers(position), position.state.battle
    if not able or not battle:
        raise Illegal("No advance is open. Units advance straight after an attack that empties its hex.")
    if order.one("to") not in ("", battle.hex):
        raise Illegal(f"The only advance open is into {position.board.name(battle.hex)}.")
    ids = order.many("units") or aftermath.default_advance(position)
    for id in ids:
        if id not in able:
            raise Illegal(
                f"{id.upper()} cannot advance into {position.board.name(battle.hex)}. These can: {labels(able)}."
            )
    position.check_room(ids, battle.hex)
    return ids


def _advance(play: Transition, ids: tuple[str, ...]) -> None:
    aftermath.advance(play, ids)
    play.orders.append(Order("advance", {"units": ids}))


def _advance_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    able, battle, chosen = aftermath.advancers(position), position.state.battle, partial.many("units")
    if not able or not battle:
        return []
    if slot == "to":
        return [battle.hex]
    return [id for id in able if id not in chosen and position.fits((*chosen, id), battle.hex)]


def _check_retreat(position: Position, order: Order) -> tuple[str, Hex]:
    id, hex, task = order.one("unit"), order.one("to"), position.state.tasks[0]
    if id not in task.units:
        raise Illegal(f"{id.upper()} is not retreating. {question(task, position)}")
    if hex not in (open := aftermath.retreats(position, id)):
        where = f"It can go to {listed(map(position.board.name, open), 'or')}." if open else "It has nowhere to go."
        raise Illegal(f"{id.upper()} cannot retreat to {position.board.name(hex)}. {where}")
    return id, hex


def _retreat(play: Transition, retreat: tuple[str, Hex]) -> None:
    aftermath.retreat(play, *retreat)
    aftermath.carry_on(play)
    play.binding = True


def _retreat_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    able = [id for id in position.state.tasks[0].units if aftermath.ways_out(position, id)]
    if slot == "unit":
        return able
    return aftermath.retreats(position, partial.one("unit")) if partial.one("unit") in able else []


def _check_loss(position: Position, order: Order) -> tuple[str, ...]:
    ids, task = order.many("units"), position.state.tasks[0]
    for index, id in enumerate(ids):
        if id not in task.units:
            raise Illegal(f"{id.upper()} cannot take this loss. {question(task, position)}")
        if index and sum(map(position.attack, ids[:index])) >= task.strength:
            raise Illegal(f"The loss is paid without {id.upper()}. Leave it out.")
    return ids


def _lose(play: Transition, ids: tuple[str, ...]) -> None:
    for id in ids:
        aftermath.lose(play, id)
    aftermath.carry_on(play)
    play.binding = True


def _loss_options(position: Position, partial: Order, slot: str) -> Sequence[str]:
    chosen, task = partial.many("units"), position.state.tasks[0]
    paid = chosen and sum(map(position.attack, chosen)) >= task.strength
    return [] if paid else [id for id in task.units if id not in chosen]


ADVANCE = Action(
    verbs.ADVANCE, (COMMUNIST_COMBAT, ALLIED_COMBAT), _check_advance, _advance, _advance_options, previews.advance
)
RETREAT = Action(verbs.RETREAT, (), _check_retreat, _retreat, _retreat_options, previews.retreat)
LOSE = Action(verbs.LOSE, (), _check_loss, _lose, _loss_options, previews.lose)
