"""Descriptions of what is stamped on a map. Each gives its size without being drawn, and can be drawn to any scale.

Their types are bounded, so one that has been read from a request is as cheap to draw as any other.
"""

from collections.abc import Callable
from inspect import unwrap
from io import BytesIO
from typing import Annotated, Literal

from msgspec import Meta, Struct
from PIL.Image import Image, Quantize

from engine.core.geometry.hexes import Point
from engine.core.sides import Side
from render import style
from render.background.geography import NAME_SIZE, TAB_HEIGHT
from render.overlays import counters, marks

_COLOURS = 128
_Room = Annotated[float, Meta(ge=0.4, le=1)]
_Painting = tuple[Callable[..., Image], tuple[object, ...]]
"""A cached function that draws, and its arguments."""


class Sprite(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    @property
    def size(self) -> Point:
        """Of its picture, in hex widths."""
        raise NotImplementedError

    def picture(self, scale: float) -> Image:
        """It is kept for the next map."""
        painter, arguments = self._painting(scale)
        return painter(*arguments)

    def webp(self, scale: int) -> bytes:
        """The picture is not kept: at the board's scales, a cache of them would fill the memory."""
        (painter, arguments), out = self._painting(scale), BytesIO()
        picture = unwrap(painter)(*arguments).quantize(_COLOURS, Quantize.FASTOCTREE)
        picture.save(out, "WEBP", lossless=True, quality=25, method=2)
        return out.getvalue()

    def _painting(self, scale: float) -> _Painting:
        raise NotImplementedError


class Stack(Sprite, frozen=True, tag=0):
    faces: Annotated[tuple[counters.Face, ...], Meta(min_length=1, max_length=counters.MOST_STRIPS)]
    width: _Room = 0.9
    height: _Room = 0.78
    """The room that the counters have, in the middle of the picture."""

    @property
    def size(self) -> Point:
        return 1, 1

    def _painting(self, scale: float) -> _Painting:
        return counters.sprite, (self.faces, scale, (self.width, self.height))


class Tab(Sprite, frozen=True, tag=1):
    number: Annotated[str, Meta(max_length=4)]
    tags: Annotated[tuple[marks.Tag, ...], Meta(max_length=2)]
    room: Annotated[float, Meta(ge=0.8, le=1)]
    height: Annotated[float, Meta(ge=TAB_HEIGHT, le=0.3)]

    def __post_init__(self) -> None:
        if bool(self.number) + len(self.tags) not in (1, 2):
            raise ValueError("A tab has one part or two")

    @property
    def size(self) -> Point:
        return marks.tab_widths(self.number, self.tags, self.room, self.height)[0], self.height

    def _painting(self, scale: float) -> _Painting:
        return marks.tab, (self.number, self.tags, self.room, self.height, scale)


class Nameplate(Sprite, frozen=True, tag=2):
    text: style.Words
    seized: bool
    garrison: Annotated[int, Meta(ge=0)]
    room: Annotated[float, Meta(ge=0.4, le=3)]
    invader: Side

    @property
    def size(self) -> Point:
        return marks.nameplate_widths(self.text, NAME_SIZE, self.garrison, self.room)[0], NAME_SIZE

    def _painting(self, scale: float) -> _Painting:
        return marks.nameplate, (self.text, NAME_SIZE, self.seized, self.garrison, scale, self.room, self.invader)


class ColouredNameplate(Nameplate, frozen=True, tag=5):
    """In a scenario's own colours: the invader's, and the garrison's."""

    colours: tuple[style.Colour, style.Colour]

    def _painting(self, scale: float) -> _Painting:
        painter, arguments = super()._painting(scale)
        return painter, (*arguments, self.colours)


class Burst(Sprite, frozen=True, tag=3):
    """Where a blow fell on a hex that is now empty."""

    kind: Literal["attack", "strike"]

    @property
    def size(self) -> Point:
        return marks.BURST, marks.BURST

    def _painting(self, scale: float) -> _Painting:
        return marks.burst, (self.kind, scale)


class Letter(Sprite, frozen=True, tag=4):
    """It picks out an empty hex."""

    text: str

    @property
    def size(self) -> Point:
        return marks.LETTER, marks.LETTER

    def _painting(self, scale: float) -> _Painting:
        return marks.lettered_disc, (self.text, scale)
