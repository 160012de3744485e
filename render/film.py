"""A whole game as an animated GIF."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from engine.core.views import View
from render.maps import Atlas

_MOST_FRAMES = 40
_WIDTH = 720


def gif(atlas: Atlas, frames: Sequence[tuple[str, View]]) -> bytes:
    """One palette, undithered, lets each frame hold only what has changed."""
    step = -(-len(frames) // _MOST_FRAMES)
    shown = frames[::-1][::step][::-1]
    maps = (atlas.whole(view, heading) for heading, view in shown)
    small = [each.reduce(max(1, round(each.width / _WIDTH))) for each in maps]
    palette = small[len(small) // 4].quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in small)
    out = BytesIO()
    first.save(
        out, "GIF", save_all=True, append_images=rest, duration=[1100] * len(rest) + [4000], loop=0, optimize=True
    )
    return out.getvalue()
