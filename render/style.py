"""Colours and type."""

from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from msgspec import Meta
from PIL import ImageColor, ImageFont

from engine.core.side_names import USUAL, SideNames
from engine.core.sides import ALLIED, COMMUNIST, SIDES, Side

Weight = Literal["Regular", "Bold", "Italic"]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", max_length=7)]
Words = Annotated[str, Meta(max_length=80)]
"""These bounds hold wherever a sprite is read from its description."""

PAPER = "#f7f2e2"
INK = "#23201a"
WHITE = "#ffffff"
FAINT = "#6f6853"
SEA = "#a9cde0"
SHALLOWS = ("#b2d4e5", "#bddcea", "#cae5ef")
WATER = "#3f86b5"
ROAD = "#b5532a"
REGION = "#8a5a9e"
FRONTIER = "#4a3b36"
TOWN = "#f0c39a"
BASE = "#cfd0cf"
BLAST = "#ffd23f"
RED = "#b3141b"

SIDE: dict[Side, str] = {side: USUAL.colour(side) for side in SIDES}
"""This and the like are the usual colours. A scenario may have its own, which a view's `names` give."""
HELD: dict[Side, tuple[str, str]] = {COMMUNIST: (SIDE[COMMUNIST], "#ffffff"), ALLIED: ("#ffffff", SIDE[ALLIED])}
"""The ground and ink of a place, by who holds it."""
BLOW = {"attack": BLAST, "strike": "#ffab57"}
BACK: dict[Side, tuple[str, str]] = {COMMUNIST: ("#6d1417", "#ffe9b8"), ALLIED: ("#cfdcf0", "#10233f")}
"""The colour and ink of a face-down counter. As on the fronts, one side is dark and one light, to tell them in grey."""


class _Font(ImageFont.FreeTypeFont):
    """The same few figures and words are on every counter, and FreeType holds the interpreter while it sets them."""

    getlength = lru_cache(maxsize=4096)(ImageFont.FreeTypeFont.getlength)  # type: ignore[assignment]
    getbbox = lru_cache(maxsize=4096)(ImageFont.FreeTypeFont.getbbox)  # type: ignore[assignment]
    _kept_mask = lru_cache(maxsize=1024)(ImageFont.FreeTypeFont.getmask2)

    def getmask2(self, text: str | bytes, *args: Any, **kwargs: Any) -> Any:
        is_small = len(text) * self.size**2 < 40_000
        return (self._kept_mask if is_small else super().getmask2)(text, *args, **kwargs)


@lru_cache(maxsize=128)
def font(size: int, weight: Weight = "Regular") -> ImageFont.FreeTypeFont:
    """Opened by its path, since from bytes each size would hold a copy of the file."""
    path = str(files("render") / "fonts" / f"RobotoCondensed-{weight}.ttf")
    return _Font(path, max(1, size), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def width(text: str, size: float, weight: Weight = "Regular") -> float:
    return font(100, weight).getlength(text) / 100 * size


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, taken `share` of the way to `other`."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (each / 255 for each in ImageColor.getrgb(colour))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@lru_cache(maxsize=256)
def ink_on(ground: str) -> str:
    return max(WHITE, INK, key=lambda ink: contrast(ground, ink))


@lru_cache(maxsize=256)
def on_paper(colour: str) -> str:
    """The colour, darkened as far as it must be for lettering and thin lines."""
    shades = (mix(colour, "#000000", step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, PAPER) >= 4)


def held(names: SideNames, side: Side) -> tuple[str, str]:
    """As `HELD`. Places are told apart by one side's being white, unless either colour is itself pale."""
    colour = names.colour(side)
    if side == ALLIED and all(ink_on(names.colour(each)) == WHITE for each in SIDES):
        return WHITE, on_paper(colour)
    return colour, ink_on(colour)


def back(names: SideNames, side: Side) -> tuple[str, str]:
    """As `BACK`."""
    if not (colour := names.own_colour(side)):
        return BACK[side]
    ground = mix(colour, "#000000", 0.4 if ink_on(colour) == WHITE else 0.15)
    return ground, ink_on(ground)
