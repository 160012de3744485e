"""A picture of part of the map, on which sprites are stamped by map position."""

from dataclasses import dataclass

from PIL import Image

from engine.core.hexes import Point
from engine.core.setup import Box
from render.pen import around, overlap


@dataclass
class Sheet:
    image: Image.Image
    box: Box
    scale: float

    def shows(self, at: Point) -> bool:
        return overlap(self.box, around(at, 0.6, 0.6))

    def stamp(self, sprite: Image.Image, centre: Point) -> None:
        x = round((centre[0] - self.box[0]) * self.scale - sprite.width / 2)
        y = round((centre[1] - self.box[1]) * self.scale - sprite.height / 2)
        self.image.paste(sprite, (x, y), sprite if sprite.mode == "RGBA" else None)
