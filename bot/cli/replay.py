"""`hexumpire replay`."""

from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any

import msgspec
from PIL.Image import Image, Resampling

from bot.cli.inspection import read_record
from bot.cli.transcript import as_html
from bot.discord_messages import story
from bot.pages import anchors, render, turn_in
from bot.wording import situation
from engine.core.errors import UserError
from engine.core.geometry.board import Board
from engine.core.geometry.hexes import Hex
from engine.core.setup import Setup
from engine.core.sides import SIDES, Viewer
from engine.core.text import listed
from engine.core.views import Result
from engine.table.catalogue import Edition, edition_of
from engine.table.records import audit, replay
from render import framing
from render.film import gif
from render.maps import atlas
from render.overlays import marks

_MAP_WIDTH = 1400
_PHONE_WIDTH = 640
_MOST_WHOLE_MAPS = 12
"""They are most of the page's weight. A game with more phases than this has them only as some turns end."""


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
    frames = replay.frames(edition.rules, record.chapters(), viewer, msgspec.convert(record.result, Result))
    album = _Album(edition)
    page = render(
        "replay.html",
        title=f"{edition.setup.title}: {record.game}",
        viewer=_whose(edition, viewer),
        steps=_steps(edition, frames, album),
        pictures=album.pictures,
        level=frames[-1].view.level,
        reasons=frames[-1].view.score.reasons,
    )
    (out / "index.html").write_text(page, encoding="utf-8")
    (out / "replay.gif").write_bytes(gif(album.atlas, [(frame.heading, frame.view) for frame in frames]))
    print(f"Wrote {out / 'index.html'} and {out / 'replay.gif'}.")


def _whose(edition: Edition, viewer: Viewer) -> str:
    if viewer not in SIDES:
        return viewer
    return f"{edition.names.adjective(viewer) if edition.names.is_renamed(viewer) else viewer} side"


class _Album:
    """The page's pictures. One that several phases share is held once."""

    def __init__(self, edition: Edition) -> None:
        self.atlas = atlas(edition.scenario)
        self.pictures: list[str] = []

    def add(self, image: Image, alt: str, width: int = _PHONE_WIDTH) -> dict[str, Any]:
        image.thumbnail((width, 10 * width), Resampling.HAMMING)
        data = BytesIO()
        image.save(data, "WEBP", quality=55, method=2)
        source = "data:image/webp;base64," + b64encode(data.getvalue()).decode()
        if source not in self.pictures:
            self.pictures.append(source)
        return {"number": self.pictures.index(source), "alt": alt, "width": image.width, "height": image.height}


def _steps(edition: Edition, frames: Sequence[replay.Frame], album: _Album) -> list[dict[str, Any]]:
    scenario, maps, steps = edition.scenario, album.atlas, []
    turns = [turn_in(frame.heading) for frame in frames]
    ends = [n for n, turn in enumerate(turns) if len(turns) <= _MOST_WHOLE_MAPS or turn not in turns[n + 1 :]]
    with_whole = ends[:: -ceil(len(ends) / _MOST_WHOLE_MAPS)]
    for n, (frame, anchor) in enumerate(zip(frames, anchors(frame.heading for frame in frames), strict=True)):
        view, overview = frame.view, situation.overview(scenario, frame.view)
        # Pictures are headed by the turn alone, so that a quiet phase can share those of the one before.
        heading = f"Turn {turns[n]}" if turns[n] else frame.heading
        steps.append(
            {
                "anchor": anchor,
                "heading": frame.heading,
                "overview": overview,
                "situation": album.add(maps.situation(view, heading), f"Situation map. {overview}"),
                "close_ups": [
                    album.add(maps.close_up(view, hexes, heading, tight=True), _fought_at(scenario.board, hexes))
                    for hexes in framing.scenes(maps.grid, view, len(marks.blows(view)))
                ],
                "whole": n in with_whole and album.add(maps.whole(view, frame.heading), f"Map. {overview}", _MAP_WIDTH),
                "story": as_html("\n".join(story.told(edition.rules, frame.events)), {}),
                "words": situation.map_as_text(scenario, view, frame.heading),
            }
        )
    return steps


def _fought_at(board: Board, hexes: Sequence[Hex]) -> str:
    return f"Close-up of the fighting at {listed(map(board.name, hexes))}"
