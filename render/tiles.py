"""The printed map in squares, at the scales to which the board zooms."""

import math
from collections.abc import Iterator
from io import BytesIO
from itertools import product
from typing import NamedTuple

from PIL import Image

from engine.core.setup import Box
from render.background import ground_store, terrain
from render.background.ground import TILE, WHOLE, Ground
from render.maps import Atlas
from render.pen import contains

SCALES = WHOLE // 4, WHOLE // 2, WHOLE, WHOLE * 2, WHOLE * 4, WHOLE * 8
"""Up to `WHOLE`, tiles are made from the ground of the posted map. Closer ones are painted when they are asked for."""
_MOST_STORED = WHOLE * 2
"""Closer tiles are quick to paint, and so many that they would push the posted maps' ground off the disk."""


class Tile(NamedTuple):
    scale: int
    column: int
    row: int

    @property
    def box(self) -> Box:
        side = TILE / self.scale
        return self.column * side, self.row * side, (self.column + 1) * side, (self.row + 1) * side

    def is_on(self, maps: Atlas) -> bool:
        columns, rows = _extent(maps, self.scale)
        return self.scale in SCALES and self.column in columns and self.row in rows

    def prepare(self, maps: Atlas, first: int) -> int | None:
        """As `Ground.prepare`, for the ground from which it is made."""
        ground = maps.ground
        return ground.prepare(self._printed(ground), WHOLE, first) if self.scale < WHOLE else None

    def webp(self, maps: Atlas) -> bytes:
        ground, stored = maps.ground, self.scale <= _MOST_STORED
        key = f"{ground.digest} {self}"
        if stored and (data := ground_store.fetch(key)):
            return data
        out = BytesIO()
        self.picture(ground).save(out, "WEBP", quality=80, method=2)
        if stored:
            ground_store.keep(key, out.getvalue(), built_in=maps.scenario.setup.is_built_in)
        return out.getvalue()

    def picture(self, ground: Ground) -> Image.Image:
        """It is transparent past the edge of the map."""
        box, printed = self.box, self._printed(ground)
        left, top, right, bottom = (round((edge - box[i % 2]) * self.scale) for i, edge in enumerate(printed))
        if self.scale > WHOLE:
            image = terrain.paint(ground.geography, box, self.scale)
        elif self.scale == WHOLE:
            image = ground.tile(self.column, self.row, WHOLE)
        else:
            image = ground.part((*box[:2], *printed[2:]), WHOLE).image.reduce(WHOLE // self.scale)
        if contains(printed, box):
            return image
        tile = Image.new("RGBA", (TILE, TILE))
        tile.paste(image.crop((left, top, right, bottom)), (left, top))
        return tile

    def _printed(self, ground: Ground) -> Box:
        """The part of it that the map covers."""
        box, bounds = self.box, ground.geography.bounds
        return max(box[0], bounds[0]), max(box[1], bounds[1]), min(box[2], bounds[2]), min(box[3], bounds[3])


def covering(maps: Atlas, scale: int) -> list[Tile]:
    return [Tile(scale, column, row) for column, row in product(*_extent(maps, scale))]


def in_advance(maps: Atlas) -> Iterator[bytes]:
    """Put on disk, one at each step, the tiles at every scale at which a board may open."""
    scales = [scale for scale in SCALES if scale <= _MOST_STORED] if ground_store.folder() else []
    return (tile.webp(maps) for scale in scales for tile in covering(maps, scale))


def _extent(maps: Atlas, scale: int) -> tuple[range, range]:
    edges = zip(maps.bounds[:2], maps.bounds[2:], strict=True)
    columns, rows = (range(max(0, int(low * scale / TILE)), math.ceil(high * scale / TILE)) for low, high in edges)
    return columns, rows
