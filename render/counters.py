"""Counters and stacks. A lone counter is a square; in a stack each is a strip, so that all can be read."""

import math
from collections import Counter as Tally
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from engine.core.setup import Box, Force
from engine.core.views import Counter
from render import style
from render.pen import Pen, star

_MOST_STRIPS = 5


class Face(NamedTuple):
    """All that decides how a counter looks."""

    label: str
    values: str
    symbol: str
    size: str
    colour: str
    ink: str
    secret: bool
    """The viewer can see it, and the enemy cannot."""
    flags: str


def faces(stack: Sequence[Counter], forces: Mapping[str, Force]) -> tuple[Face, ...]:
    shown = [
        Face(
            each.id.upper(),
            each.values,
            each.symbol,
            each.size,
            forces[each.force].colour,
            forces[each.force].ink,
            each.concealed,
            "".join(note[0].upper() for note in each.notes),
        )
        for each in stack
        if each.id
    ]
    unseen = Tally((each.side, each.symbol, each.values) for each in stack if not each.id)
    for (side, symbol, values), count in unseen.items():
        label = "hidden" if symbol == "unknown" else symbol
        shown.append(Face(label, values or f"×{count}", symbol, "", *style.BACK[side], False, ""))
    if len(shown) > _MOST_STRIPS:
        rest = shown[_MOST_STRIPS - 1 :]
        shown[_MOST_STRIPS - 1 :] = [rest[0]._replace(label=" ".join(face.label for face in rest), values="")]
    return tuple(shown)


@lru_cache(maxsize=768)
def sprite(stack: tuple[Face, ...], scale: float) -> Image.Image:
    pen = Pen((-0.5, -0.5, 0.5, 0.5), scale, fine=3)
    if len(stack) == 1:
        _square(pen, stack[0])
    else:
        height = {2: 0.29, 3: 0.228, 4: 0.185}.get(len(stack), 0.155)
        top = 0.01 - height * len(stack) / 2
        pen.rectangle((-0.40, top + 0.03, 0.46, top + height * len(stack) + 0.03), "#00000055", radius=0.04)
        for index, face in enumerate(stack):
            _strip(pen, face, (-0.43, top + index * height, 0.43, top + (index + 1) * height + 0.006))
    return pen.finish()


def _card(pen: Pen, face: Face, box: Box) -> None:
    pen.rectangle(box, face.colour, "#15120d", 0.014, 0.04)
    left, top = box[:2]
    if face.secret:
        pen.polygon([(left + 0.01, top + 0.01), (left + 0.14, top + 0.01), (left + 0.01, top + 0.14)], "#ffffff")


def _flag(pen: Pen, at: tuple[float, float], letter: str) -> None:
    pen.disc(at, 0.075, style.BLAST, style.INK, 0.012)
    pen.text(at, letter, 0.13, style.INK, "Bold")


def _square(pen: Pen, face: Face) -> None:
    pen.rectangle((-0.31, -0.29, 0.37, 0.38), "#00000055", radius=0.04)
    _card(pen, face, (-0.34, -0.32, 0.34, 0.35))
    for index, letter in enumerate(face.flags):
        _flag(pen, (0.34, -0.29 + 0.16 * index), letter)
    if face.symbol == "unknown":
        pen.polygon(star((0, -0.09), 0.19, 0.075), face.ink)
        pen.text((0, 0.215), f"? {face.values}", 0.24, face.ink, "Bold", fit=0.6)
        return
    pen.text((0, -0.215), face.label, 0.18, face.ink, "Bold", fit=0.58)
    shift = -0.07 if face.size else 0
    symbol(pen, face, (shift - 0.145, -0.11, shift + 0.145, 0.085))
    pen.text((0.2, -0.01), face.size, 0.13, face.ink, "Bold", fit=0.19)
    pen.text((0, 0.22), face.values, 0.24, face.ink, "Bold", fit=0.6)


def _strip(pen: Pen, face: Face, box: Box) -> None:
    left, top, right, bottom = box
    middle, size = (top + bottom) / 2, min(0.2, (bottom - top) * 0.9)
    _card(pen, face, box)
    values = min(0.31 if len(face.label) > 7 else 0.37, pen.measure(face.values, size, "Bold"))
    room = right - left - values - 0.09
    if face.flags:
        _flag(pen, (left + 0.06, middle), face.flags[0])
        left, room = left + 0.115, room - 0.115
    elif pen.measure(face.label, size * 0.9) < room - 0.13:
        symbol(pen, face, (left + 0.03, middle - 0.052, left + 0.175, middle + 0.052))
        left, room = left + 0.17, room - 0.17
    pen.text((left + 0.03, middle), face.label, size * 0.9, face.ink, anchor="lm", fit=room)
    pen.text((right - 0.03, middle), face.values, size, face.ink, "Bold", "rm", fit=values or 1)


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
