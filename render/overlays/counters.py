"""Counters and stacks. A lone counter is a square; in a stack each is a strip, so that all can be read."""

import math
from collections import Counter as Tally
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta
from PIL import Image

from engine.core.geometry.hexes import Point
from engine.core.setup import Box, Force
from engine.core.side_names import USUAL, SideNames
from engine.core.views import GUESS, Counter
from render import style
from render.pen import Pen, around, star

MOST_STRIPS = 5
_MOST_FLAGS, _LONGEST_LABEL = 6, 200
_SQUARE, _TALLEST_STRIP = 0.67, 0.3
_SQUEEZE = 0.72
"""Long ids are narrowed this far before they are made any less tall."""
_PAD, _CORNER, _FLAG = 0.025, 0.085, 0.085


class Face(NamedTuple):
    """All that decides how a counter looks."""

    label: Annotated[str, Meta(max_length=_LONGEST_LABEL)]
    values: style.Words
    symbol: style.Words
    size: style.Words
    colour: style.Colour
    ink: style.Colour
    secret: bool
    """The viewer can see it, and the enemy cannot."""
    flags: Annotated[str, Meta(max_length=_MOST_FLAGS)]


def faces(stack: Sequence[Counter], forces: Mapping[str, Force], names: SideNames = USUAL) -> tuple[Face, ...]:
    shown = [
        Face(
            each.id.upper(),
            each.values,
            each.symbol,
            each.size,
            forces[each.force].colour,
            forces[each.force].ink,
            each.concealed,
            "".join(map(letter_of, each.notes))[:_MOST_FLAGS],
        )
        for each in stack
        if each.id
    ]
    unseen = Tally((each.side, each.symbol, each.values) for each in stack if not each.id)
    for (side, symbol, values), count in unseen.items():
        label = "hidden" if symbol == "unknown" else symbol
        shown.append(Face(label, values or f"×{count}", symbol, "", *style.back(names, side), False, ""))
    if len(shown) > MOST_STRIPS:
        rest = shown[MOST_STRIPS - 1 :]
        label = " ".join(face.label for face in rest)[:_LONGEST_LABEL]
        shown[MOST_STRIPS - 1 :] = [rest[0]._replace(label=label, values="")]
    return tuple(shown)


def letter_of(note: str) -> str:
    """What a counter's flag shows for a note."""
    return "?" if note == GUESS else note[0].upper()


def height(stack: Sequence[Face], room: float) -> float:
    return min(room, _SQUARE if len(stack) == 1 else _TALLEST_STRIP * len(stack))


@lru_cache(maxsize=768)
def sprite(stack: tuple[Face, ...], scale: float, room: Point = (0.9, 0.78)) -> Image.Image:
    pen, tall = Pen((-0.5, -0.5, 0.5, 0.5), scale, fine=3), height(stack, room[1])
    left, top, right, bottom = box = around((0, 0), 0.35 if len(stack) == 1 else room[0] / 2, tall / 2)
    pen.rectangle((left + 0.02, top + 0.02, right + 0.015, bottom + 0.01), "#00000055", radius=0.04)
    if len(stack) == 1:
        _square(pen, stack[0], box)
        return pen.finish()
    pitch = tall / len(stack)
    strips = [(left, top + index * pitch, right, top + (index + 1) * pitch) for index in range(len(stack))]
    for face, strip in zip(stack, strips, strict=True):
        _card(pen, face, strip, min(_CORNER, pitch))
    for face, strip in zip(stack, strips, strict=True):
        _strip(pen, face, strip)
    return pen.finish()


def flag(letters: str, scale: float) -> Image.Image:
    pen = Pen(around((0, 0), 0.1, 0.1), scale, fine=3)
    _flag(pen, around((0, 0), 0.07, 0.08), letters)
    return pen.finish()


def _card(pen: Pen, face: Face, box: Box, corner: float) -> None:
    pen.rectangle(box, face.colour, "#15120d", 0.008, 0.025)
    left, top = box[0] + 0.008, box[1] + 0.008
    if face.secret:
        pen.polygon([(left, top), (left + corner - 0.008, top), (left, top + corner * 1.2 - 0.008)], "#ffffff")


def _flag(pen: Pen, box: Box, letters: str) -> None:
    left, top, right, bottom = box
    pen.rectangle(box, style.BLAST, style.INK, 0.006, 0.02)
    at = (left + right) / 2, (top + bottom) / 2
    pen.text(at, letters, (bottom - top) * 0.95, style.INK, "Bold", fit=right - left - 0.015, squeeze=_SQUEEZE)


def _square(pen: Pen, face: Face, box: Box) -> None:
    left, top, right, bottom = box
    _card(pen, face, box, 0.11)
    small, large = (0.19, 0.24) if bottom - top > 0.6 else (0.17, 0.2)
    upper, lower, room = top + small, bottom - large, right - left - 2 * _PAD
    values = f"? {face.values}" if face.symbol == "unknown" else face.values
    pen.text((0, lower + large * 0.47), values, large, face.ink, "Bold", fit=room, squeeze=_SQUEEZE)
    if face.symbol == "unknown":
        radius = (lower - top) * 0.44
        pen.polygon(star((0, (top + lower) / 2 + 0.02), radius, radius * 0.4), face.ink)
        return
    shift = 0.045 if face.secret else 0
    pen.text((shift, top + small * 0.53), face.label, small, face.ink, "Bold", fit=room - 2 * shift, squeeze=_SQUEEZE)
    middle, half = (upper + lower) / 2, min(0.09, (lower - upper) / 2 - 0.008)
    symbol(pen, face, around((0, middle), half * 1.45, half))
    pen.text((0.24, middle), face.size, 0.13, face.ink, "Bold", fit=0.17)
    if face.flags:
        _flag(pen, around((-0.24, middle), 0.085, min(half, 0.075)), face.flags)


def _strip(pen: Pen, face: Face, box: Box) -> None:
    """The corner, the flags and the symbol each have room of their own, to the left of the id."""
    left, top, right, bottom = box
    middle, size = (top + bottom) / 2, min(0.2, (bottom - top) * 1.02)
    left, right = left + (_CORNER + 0.005 if face.secret else _PAD), right - _PAD
    if face.flags:
        wide = _FLAG * len(face.flags) ** 0.7
        _flag(pen, (left - 0.012, middle - size * 0.42, left + wide - 0.012, middle + size * 0.42), face.flags)
        left += wide
    label, values = pen.measure(face.label, size, "Bold"), pen.measure(face.values, size)
    room = right - left - 0.04
    if label + values + 0.16 < room:
        symbol(pen, face, (left + 0.005, middle - size * 0.27, left + 0.14, middle + size * 0.27))
        left, room = left + 0.16, room - 0.16
    share = min(1, room / (label + values or 1))
    pen.text((left, middle), face.label, size, face.ink, "Bold", "lm", fit=label * share or 1, squeeze=_SQUEEZE)
    pen.text((right, middle), face.values, size, face.ink, anchor="rm", fit=values * share or 1, squeeze=_SQUEEZE)


def symbol(pen: Pen, face: Face, box: Box) -> None:
    """A NATO unit symbol."""
    left, top, right, bottom = box
    width, height, ink, kind = right - left, bottom - top, face.ink, face.symbol
    stroke = height * 0.085

    def line(*points: tuple[float, float]) -> None:
        pen.line([(left + x * width, top + y * height) for x, y in points], ink, stroke)

    if kind == "unknown":
        pen.polygon(star((left + width / 2, top + height / 2), height * 0.7, height * 0.28), ink)
        return
    pen.rectangle(box, style.mix(face.colour, "#ffffff", 0.3 if ink < "#8" else 0.08), ink, stroke)
    if kind in ("infantry", "marine", "airborne", "airmobile", "ranger", "mechanised"):
        line((0, 0), (1, 1))
    if kind in ("infantry", "marine", "airborne", "airmobile", "ranger", "mechanised", "cavalry"):
        line((0, 1), (1, 0))
    if kind == "airborne":
        line((0.3, 0.9), (0.4, 0.74), (0.5, 0.88), (0.6, 0.74), (0.7, 0.9))
    if kind == "airmobile":
        line((0.32, 0.06), (0.5, 0.28), (0.68, 0.06))
        line((0.5, 0.28), (0.5, 1))
    if kind == "marine":
        line(*((step / 12, 0.8 + 0.07 * math.sin(step * math.pi / 2)) for step in range(13)))
    if kind == "ranger":
        line((0.5, 0), (0.5, 0.3))
    if kind in ("armour", "mechanised"):
        oval = left + width * 0.18, top + height * 0.25, right - width * 0.18, bottom - height * 0.25
        pen.rectangle(oval, None, ink, stroke, height * 0.25)
    if kind == "artillery":
        pen.disc((left + width / 2, top + height / 2), height * 0.2, ink)
    if kind == "headquarters":
        line((0, 0.3), (1, 0.3))
    if kind == "hospital":
        line((0, 0.5), (1, 0.5))
        line((0.5, 0), (0.5, 1))
    if kind == "helicopter":
        line((0.2, 0.25), (0.8, 0.75), (0.8, 0.25), (0.2, 0.75), (0.2, 0.25))
    if kind in ("supply", "dummy-supply"):
        line((0, 0.72), (1, 0.72))
    if kind in ("dummy", "dummy-supply"):
        line((0.2, 0.55), (0.5, 0.18), (0.8, 0.55))
