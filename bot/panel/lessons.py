"""Which of a tutorial's lessons fits what the player has done."""

from bot.message import plain
from bot.panel.context import Context
from engine.core.setup import Lesson

ANY_PHASE = "any"


def current(panel: Context) -> str:
    setup = panel.scenario.setup
    text = next((lesson.text for lesson in setup.lessons if _applies(panel, lesson)), "")
    # The built-in lessons are written in markdown. A user's are text.
    return plain(text) if setup.custom else text


def _applies(panel: Context, lesson: Lesson) -> bool:
    view, board = panel.view, panel.scenario.board
    held = {marker.hex for marker in view.markers if marker.side == panel.seat.side}

    def is_beside(id: str, place: str) -> bool:
        hexes = panel.whereabouts([id])
        return any(board.grid.distance(hex, board.place(place).hex) <= 1 for hex in hexes)

    return (
        lesson.phase in (view.phase, ANY_PHASE)
        and lesson.waiting != panel.is_turn
        and all(mark.kind != lesson.until for mark in panel.picture.marks)
        and all(id in panel.counters and panel.counters[id].ready for id in lesson.ready)
        and all(is_beside(id, place) for place, ids in lesson.beside.items() for id in ids)
        and all(board.place(place).hex in held for place in lesson.holds)
        and (not lesson.offers or any(verb.name == lesson.offers for verb in panel.verbs()))
    )
