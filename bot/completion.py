"""Autocomplete. It offers what the rules allow this viewer, and so can give nothing away."""

from collections.abc import Iterable, Sequence

from discord import app_commands

from bot.desk import Desk, Interaction
from bot.message import CHOICES_LIMIT, Choice
from engine.core.errors import UserError
from engine.core.orders import SUGGEST, UNDO, Order, Slot
from engine.core.scenario import Scenario
from engine.core.sides import SIDES
from engine.core.text import clipped, fold
from engine.core.views import View
from engine.table.game import Game
from engine.table.log import CHIEF

FORMATION = "@"
"""In a select, opens a value that names a formation."""

Choices = list[app_commands.Choice[str]]


def labelled(scenario: Scenario, view: View, slot: Slot, value: str) -> Choice:
    if slot.kind in ("hex", "hexes"):
        there = ", ".join(each.id.upper() or "face down" for each in view.stack(value))
        return Choice(scenario.board.whereabouts(value), value, there or scenario.board.terrain[value].name)
    if slot.kind in ("unit", "units"):
        counter = next(each for each in view.counters if each.id == value)
        where = scenario.board.whereabouts(counter.hex) if counter.hex else "off the map"
        return Choice(f"{value.upper()} {counter.values}", value, f"{where} · {scenario.units[value].name}")
    return Choice(f"{value} {slot.measure}".strip(), value)


def formations(scenario: Scenario, slot: Slot, ids: Sequence[str], prefix: str = "") -> list[Choice]:
    """The formations that can be chosen whole."""
    whole = scenario.formations.items() if slot.kind == "units" else ()
    return [
        Choice(f"All of {name}", prefix + name, ", ".join(members).upper())
        for name, members in whole
        if set(members) <= set(ids)
    ]


def matching(choices: Iterable[Choice], typed: str, before: str = "") -> Choices:
    """Those that hold what has been typed, led by those that start with it."""
    key = fold(typed)
    found = [each for each in choices if key in fold(each.label + each.note)]
    found.sort(key=lambda each: not fold(each.label).startswith(key))
    return [
        app_commands.Choice(name=clipped(before + " · ".join(filter(None, (each.label, each.note))), 100), value=value)
        for each in found
        if len(value := before + each.value) <= 100
    ][:CHOICES_LIMIT]


async def slot_values(interaction: Interaction, verb: str, name: str, typed: str) -> Choices:
    desk = Desk(interaction)
    try:
        game = await desk.game()
    except UserError:
        return []
    match, viewer = game.match, game.viewer(desk.holder)
    parser, scenario = match.edition.parser, match.edition.scenario
    slot = (
        next((slot for slot in parser.verbs[verb].slots if slot.name == name), None) if verb in parser.verbs else None
    )
    side = next((side for side in SIDES if side == viewer), None)
    if not slot or not side:
        return []
    view = match.view(side)
    chosen, _, typed = typed.rpartition(",") if slot.is_list else ("", "", typed)
    fields = {key: str(value) for key, value in interaction.namespace} | {name: chosen}
    options = _options(game, desk.holder, view, parser.partial(verb, fields, side, view), slot)
    if slot.kind in ("hex", "hexes"):
        options = sorted(options, key=lambda hex: hex not in scenario.board.places)
    choices = [*formations(scenario, slot, options), *(labelled(scenario, view, slot, value) for value in options)]
    return matching(choices, typed, f"{chosen.strip()}, " if chosen.strip() else "")


def _options(game: Game, holder: str, view: View, partial: Order, slot: Slot) -> Sequence[str]:
    match, seat = game.match, game.authority(game.side_of(holder), holder)
    if partial.verb == SUGGEST.name:
        return list(dict.fromkeys(match.edition.scenario.area_of(each) for each in view.counters if each.ready))
    if partial.verb == UNDO.name:
        drafted = (order for each in match.draft(seat.side) if each.seat == seat.seat for order in each.orders)
        named = {id for order in drafted for id in match.edition.parser.verbs[order.verb].units_in(order)}
        return [each.id for each in view.counters if each.id in named]
    options = match.rules.options(view, partial, slot.name)
    return [each for each in options if seat.units is None or not slot.kind.startswith("unit") or each in seat.units]


async def landmarks(interaction: Interaction, typed: str) -> Choices:
    """Places, and the units that this person can see."""
    desk = Desk(interaction)
    try:
        game = await desk.game()
    except UserError:
        return []
    scenario, view = game.match.edition.scenario, game.match.view(game.viewer(desk.holder))
    places = [Choice(place.name, place.name, hex) for hex, place in scenario.board.places.items()]
    units = [
        Choice(each.id.upper(), each.id, scenario.units[each.id].name) for each in view.counters if each.id and each.hex
    ]
    return matching([*places, *units], typed)


async def commands(interaction: Interaction, typed: str) -> Choices:
    try:
        setup = (await Desk(interaction).game()).match.edition.setup
    except UserError:
        return []
    names = [Choice(command.name, key) for key, command in setup.commands.items()]
    return matching([Choice("Chief", CHIEF, "or the chief's equal"), *names], typed)
