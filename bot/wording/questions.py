"""Answers to a question about a unit or a hex."""

from typing import NamedTuple

from bot.wording import situation
from engine.core.geometry.hexes import Hex
from engine.core.views import View
from engine.table.catalogue import Edition


class Answer(NamedTuple):
    title: str
    facts: list[str]
    hex: Hex | None


def on_unit(edition: Edition, view: View, name: str) -> Answer:
    counter = edition.parser.names.visible(name, view)
    where = edition.scenario.board.whereabouts(counter.hex) if counter.hex else "off the map"
    title = f"{edition.scenario.units[counter.id].name}: {situation.counter(counter)}, {where}"
    return Answer(title, list(edition.rules.explain_unit(view, counter.id)), counter.hex)


def on_hex(edition: Edition, view: View, name: str) -> Answer:
    hex, board = edition.parser.names.locate(name, view), edition.scenario.board
    kind = f"A {board.places[hex].kind}, on " if hex in board.places else ""
    ground = f"{kind}{board.terrain[hex].name} ground in {board.area[hex].name}."
    facts = [
        ground[0].upper() + ground[1:],
        *filter(None, [board.terrain[hex].note]),
        *edition.rules.explain_hex(view, hex),
    ]
    return Answer(situation.stack(edition.scenario, view, hex), facts, hex)
