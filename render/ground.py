"""The printed map, painted once and shared by every scenario that is played on it."""

import threading
import zlib
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

import msgspec
from PIL import Image

from engine.core.board import Board
from engine.core.setup import Box, Map
from render import sketch, style, terrain
from render.geography import Geography
from render.pen import middle
from render.sheet import Sheet

WHOLE, CLOSE = 72, 140
"""Pixels to a hex."""

_TILE = 512
_PACKED, _UNPACKED = 256, 18
"""How many close-up tiles are kept. A packed one is small, and far quicker to unpack than to paint."""


class Ground:
    def __init__(self, board: Board) -> None:
        self.geography = Geography(board)
        self._packed = lru_cache(maxsize=_PACKED)(self._pack)
        self._tile = lru_cache(maxsize=_UNPACKED)(self._unpack)
        self.sketch = lru_cache(maxsize=4)(partial(sketch.paint, self.geography))
        self._whole: Sheet | None = None
        self._painting = threading.Lock()

    def whole(self) -> Sheet:
        """It is the kept sheet: draw on a copy."""
        with self._painting:
            if self._whole is None:
                ground, page = self.part(self.geography.bounds, WHOLE), self.geography.page
                size = round((page[2] - page[0]) * WHOLE), round((page[3] - page[1]) * WHOLE)
                sheet = Sheet(Image.new("RGB", size, style.PAPER), page, WHOLE)
                sheet.stamp(ground.image, middle(ground.box))
                self._whole = sheet
            return self._whole

    def part(self, box: Box, scale: int) -> Sheet:
        left, top, width, height = _pixels(box, scale)
        image = Image.new("RGB", (width, height))
        for column, row in _tiles(box, scale):
            tile = self._tile(column, row) if scale == CLOSE else self._paint(column, row, scale)
            image.paste(tile, (column * _TILE - left, row * _TILE - top))
        return Sheet(image, box, scale)

    def in_advance(self) -> Iterator[object]:
        """Paint all that can be kept, a piece at each step, so that no player waits for it."""
        yield self.whole()
        for column, row in _tiles(self.geography.bounds, CLOSE)[:_PACKED]:
            yield self._packed(column, row)

    def _paint(self, column: int, row: int, scale: int) -> Image.Image:
        side = _TILE / scale
        return terrain.paint(self.geography, (column * side, row * side, (column + 1) * side, (row + 1) * side), scale)

    def _pack(self, column: int, row: int) -> bytes:
        return zlib.compress(self._paint(column, row, CLOSE).tobytes(), 1)

    def _unpack(self, column: int, row: int) -> Image.Image:
        return Image.frombytes("RGB", (_TILE, _TILE), zlib.decompress(self._packed(column, row)))


def _pixels(box: Box, scale: int) -> tuple[int, int, int, int]:
    sizes = box[0], box[1], box[2] - box[0], box[3] - box[1]
    left, top, width, height = (round(each * scale) for each in sizes)
    return left, top, width, height


def _tiles(box: Box, scale: int) -> list[tuple[int, int]]:
    left, top, width, height = _pixels(box, scale)
    columns, rows = (range(at // _TILE, (at + size - 1) // _TILE + 1) for at, size in ((left, width), (top, height)))
    return list(product(columns, rows))


_FINDING = threading.Lock()


def ground_of(map: str) -> Ground:
    """`map` is the canonical text of one."""
    with _FINDING:
        return _ground(map)


@lru_cache(maxsize=4)
def _ground(map: str) -> Ground:
    return Ground(Board(msgspec.json.decode(map, type=Map)))
