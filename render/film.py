"""A whole game as an animated GIF."""

import math
from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from engine.core.views import View
from render.maps import Atlas

_MOST_FRAMES = 40
_WIDTH = 720


def sample(frames: Sequence[tuple[str, View]]) -> Sequence[tuple[str, View]]:
    """As many as a film shows, evenly spaced, and ending with the last."""
    return frames[:: -math.ceil(len(frames) / _MOST_FRAMES)][::-1]


def gif(atlas: Atlas, frames: Sequence[tuple[str, View]]) -> bytes:
    """One palette, undithered, lets each frame hold only what has changed."""

    def small(heading: str, view: View) -> Image.Image:
        whole = atlas.whole(view, heading)
        return whole.reduce(max(1, round(whole.width / _WIDTH)))

    shown = sample(frames)
    palette = small(*shown[len(shown) // 4]).quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (small(*each).quantize(palette=palette, dither=Image.Dither.NONE) for each in shown)
    out = BytesIO()
    first.save(
        out, "GIF", save_all=True, append_images=rest, duration=[1100] * len(rest) + [4000], loop=0, optimize=True
    )
    return out.getvalue()
