"""`hexumpire replay`."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

import msgspec
from PIL.Image import Image, Resampling

from bot.cli.inspection import read_record
from bot.cli.transcript import as_html
from bot.pages import render
from bot.wording import situation, story
from engine.core.errors import UserError
from engine.core.setup import Setup
from engine.core.sides import Viewer
from engine.core.views import Result
from engine.table import audit, hindsight
from engine.table.catalogue import edition_of
from render import framing
from render.film import gif
from render.maps import atlas

_MAP_WIDTH = 1400


def write_replay(path: Path, viewer: Viewer, out: Path) -> None:
    record = read_record(path)
    if not record.result:
        raise UserError("That game is not over. Its whole record, which a replay needs, is posted when it ends.")
    try:
        audit.verify(record)
    except audit.Fault as fault:
        raise UserError(f"That record does not pass its checks. {fault}") from None
    out.mkdir(parents=True, exist_ok=True)
    edition = edition_of(msgspec.convert(record.setup, Setup))
    scenario, maps = edition.scenario, atlas(edition.scenario)
    frames = hindsight.frames(edition.rules, record.chapters(), viewer, msgspec.convert(record.result, Result))
    steps = [
        {
            "heading": frame.heading,
            "map": _inline(maps.whole(frame.view, frame.heading)),
            "alt": f"Map. {situation.overview(scenario, frame.view)}",
            "close_ups": [
                (_inline(maps.close_up(frame.view, hexes, frame.heading)), maps.neighbourhood(hexes))
                for hexes in framing.scenes(maps.grid, frame.view, 1)
            ],
            "story": as_html("\n".join(story.told(edition.rules, frame.events)), {}),
            "words": situation.map_as_text(scenario, frame.view),
        }
        for frame in frames
    ]
    page = render(
        "replay.html", title=f"{scenario.setup.title}: {record.game}", viewer=viewer, steps=steps, result=record.result
    )
    (out / "index.html").write_text(page, encoding="utf-8")
    (out / "replay.gif").write_bytes(gif(maps, [(frame.heading, frame.view) for frame in frames]))
    print(f"Wrote {out / 'index.html'} and {out / 'replay.gif'}.")


def _inline(image: Image) -> str:
    image.thumbnail((_MAP_WIDTH, 10 * _MAP_WIDTH), Resampling.HAMMING)
    data = BytesIO()
    image.save(data, "JPEG", quality=68)
    return "data:image/jpeg;base64," + b64encode(data.getvalue()).decode()
