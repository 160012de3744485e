"""Finding room for labels on a crowded map."""

import math
from collections.abc import Iterator

from PIL import Image, ImageDraw

from engine.core.hexes import Point
from engine.core.setup import Box
from render.pen import around, contains

_BEARINGS = (0, 180, 335, 25, 205, 155, 310, 50, 230, 130, 270, 90, 290, 70, 250, 110)
"""Level first, which reads best."""
_STRIDE = 8
_SIGN, _LINE, _LABEL = 1, 2, 3


class Callouts:
    """Remembers which parts of a page are taken, to a unit."""

    def __init__(self, width: float, height: float) -> None:
        self._page = 0, 0, width, height
        self._taken = Image.new("L", (math.ceil(width), math.ceil(height)))
        self._draw = ImageDraw.Draw(self._taken)

    def keep_clear(self, box: Box) -> None:
        self._draw.rectangle(box, _SIGN)

    def place(self, anchor: Point, size: Point, nearest: float, farthest: float) -> tuple[Box, Point] | None:
        """The closest free box for a label, and the point on it at which a line from its anchor should end."""
        for box, end in self._spots(anchor, size, nearest, farthest):
            if contains(self._page, box) and not self._taken.crop(box).getbbox() and not self._crosses(anchor, end):
                self._draw.line([anchor, end], _LINE)
                self._draw.rectangle((box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1), _LABEL)
                return box, end
        return None

    def _spots(self, anchor: Point, size: Point, nearest: float, farthest: float) -> Iterator[tuple[Box, Point]]:
        for reach in range(math.ceil(nearest), math.ceil(farthest) + 1, _STRIDE):
            for bearing in map(math.radians, _BEARINGS):
                dx, dy = math.cos(bearing), math.sin(bearing)
                end = anchor[0] + dx * reach, anchor[1] + dy * reach
                across, down = max(-1, min(1, dx * 2)), max(-1, min(1, dy * 1.2))
                yield (
                    around((end[0] + across * size[0] / 2, end[1] + down * size[1] / 2), size[0] / 2, size[1] / 2),
                    end,
                )

    def _crosses(self, a: Point, b: Point) -> bool:
        """Whether a line would run under a label."""
        steps = math.ceil(math.dist(a, b) / 3)
        points = ((a[0] + (b[0] - a[0]) * n / steps, a[1] + (b[1] - a[1]) * n / steps) for n in range(steps))
        return any(self._taken.getpixel((int(x), int(y))) == _LABEL for x, y in points)
