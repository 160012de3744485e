"""An event's table, or its bracket. Lengths are in the pixels of a phone's screen."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from render import style
from render.pen import Pen

_WIDTH, _SCALE, _EDGE, _TOP = 390, 2.2, 10, 62
_BAND = "#ebe4cc"
_ROW, _COLUMN = 28, 40
_NAME, _GAP = 23, 12


class Line(NamedTuple):
    name: str
    cells: Sequence[str] = ()
    is_first: bool = False
    """It has won: the event, or its pairing."""
    is_out: bool = False


def _sheet(title: str, subtitle: str, height: float) -> Pen:
    pen = Pen((0, 0, _WIDTH, _TOP + height + _EDGE), _SCALE, style.PAPER)
    pen.rectangle((0, 0, _WIDTH, _TOP - 8), style.INK)
    pen.text((_EDGE, 18), title, 22, "#ffffff", "Bold", "lm", fit=_WIDTH - 2 * _EDGE, squeeze=0.8)
    pen.text((_EDGE, 41), subtitle, 16, style.BLAST, anchor="lm", fit=_WIDTH - 2 * _EDGE)
    return pen


def _name(pen: Pen, left: float, y: float, line: Line, size: float, room: float) -> None:
    name = line.name
    while len(name) > 2 and pen.measure(name, size, "Bold") * 0.8 > room:
        name = name[:-2] + "…"
    colour = style.FAINT if line.is_out else style.INK
    pen.text((left, y), name, size, colour, "Regular" if line.is_out else "Bold", "lm", fit=room, squeeze=0.8)


def table(title: str, subtitle: str, headings: dict[str, float], lines: Sequence[Line], more: int = 0) -> Image.Image:
    """Each heading has its width, in ordinary columns. The first holds what the lines are ranked by."""
    pen = _sheet(title, subtitle, _ROW * (1 + len(lines) + bool(more)))
    start = _WIDTH - _EDGE - _COLUMN * sum(headings.values())

    def cells(y: float, texts: Sequence[str], size: float, colour: str) -> None:
        left = start
        for n, (text, width) in enumerate(zip(texts, headings.values(), strict=True)):
            room = _COLUMN * width
            pen.text((left + room / 2, y), text, size, colour, "Regular" if n else "Bold", fit=room - 4, squeeze=0.8)
            left += room

    cells(_TOP + _ROW / 2, [*headings], 15, style.FAINT)
    for n, line in enumerate(lines, 1):
        y = _TOP + _ROW * (n + 0.5)
        if line.is_first or n % 2:
            box = _EDGE / 2, y - _ROW / 2, _WIDTH - _EDGE / 2, y + _ROW / 2
            pen.rectangle(box, style.BLAST if line.is_first else _BAND, radius=5)
        pen.text((_EDGE + 20, y), "–" if line.is_out else str(n), 17, style.FAINT, anchor="rm")
        _name(pen, _EDGE + 28, y, line, 18, start - _EDGE - 32)
        cells(y, line.cells, 18, style.FAINT if line.is_out else style.INK)
    if more:
        pen.text((_WIDTH / 2, _TOP + _ROW * (len(lines) + 1.5)), f"and {more} more", 16, style.FAINT)
    return pen.finish()


def bracket(title: str, subtitle: str, rounds: dict[str, Sequence[tuple[Line, Line]]]) -> Image.Image:
    """Up to three rounds by their names, each with half as many pairings as the last."""
    height, top = (2 * _NAME + _GAP) * len(next(iter(rounds.values()))), _TOP + 24
    pen = _sheet(title, subtitle, 24 + height)
    width = (_WIDTH - 2 * _EDGE + _GAP) / len(rounds) - _GAP
    for column, (name, pairings) in enumerate(rounds.items()):
        left, pitch = _EDGE + column * (width + _GAP), height / len(pairings)
        pen.text((left + width / 2, _TOP + 10), name, 16, style.FAINT, "Bold", fit=width)
        for n, pair in enumerate(pairings):
            y, right = top + pitch * (n + 0.5), left + width
            if column + 1 < len(rounds):
                next_y, bend = y + pitch / 2 * (-1) ** n, right + _GAP / 2
                pen.line([(right, y), (bend, y), (bend, next_y), (right + _GAP, next_y)], style.FAINT, 1.2)
            pen.rectangle((left, y - _NAME, right, y + _NAME), "#ffffff")
            for line, edge in zip(pair, (y - _NAME, y), strict=True):
                if line.is_first:
                    pen.rectangle((left, edge, right, edge + _NAME), style.BLAST)
                _name(pen, left + 5, edge + _NAME / 2, line, 16, width - 10)
            pen.line([(left, y), (right, y)], _BAND, 1)
            pen.rectangle((left, y - _NAME, right, y + _NAME), None, style.FAINT, 1)
    return pen.finish()
