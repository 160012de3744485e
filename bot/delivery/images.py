"""Pictures as attachments, drawn off the event loop."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from operator import methodcaller

from PIL.Image import Image

from bot.delivery import upload_drawing
from bot.delivery.board_drawing import BoardDrawer
from bot.message import Attachment
from bot.wording import chances, situation
from bot.wording.review import CHART
from engine.core.events import Event, dice_of, typed
from engine.core.geometry.hexes import Hex
from engine.core.ruleset import Ruleset
from engine.core.scenario import Scenario
from engine.core.setup import Box
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import UMPIRE
from engine.core.text import number
from engine.core.views import Result, ShownRoll, View, gain
from engine.table.matches.announcements import Post
from engine.table.records import replay
from engine.table.review.trend import Point
from render import dice, framing
from render.chances import chances_chart
from render.chart import score_chart
from render.film import gif, sample
from render.maps import Atlas, Highlights, atlas, encoded, jpeg
from render.overlays import marks
from render.pen import around, contains

_FIGHT_SCENES, _QUIET_SCENES = 4, 2
"""The most close-ups in a post, with fighting and without."""


@dataclass(frozen=True)
class MapPicture:
    """A picture that an atlas draws, in a form that can go to another process."""

    scenario: Scenario
    paint: Callable[[Atlas], Image]
    ground: Box | None = None
    """The part of the printed map that it shows."""

    def __call__(self) -> Image:
        return self.paint(atlas(self.scenario))


class Studio:
    """Built-in scenarios are drawn in its threads, and those that a server has uploaded or corrected in the annex."""

    def __init__(self, workers: int = 2) -> None:
        self.pool = ThreadPoolExecutor(workers, "render")
        self._annex = upload_drawing.UploadDrawer()
        self.board = BoardDrawer()

    def close(self) -> None:
        """Drop the pictures that are still waiting."""
        self.pool.shutdown(wait=False, cancel_futures=True)
        self.board.close()
        upload_drawing.close()

    async def whole(self, scenario: Scenario, view: View, heading: str = "", name: str = "map.jpg") -> Attachment:
        alt = f"Map. {heading or view.heading}. {situation.overview(scenario, view)}"
        paint = methodcaller("whole", _drawn(view), heading)
        return await self.draw(name, alt, MapPicture(scenario, paint, atlas(scenario).bounds))

    async def situation(
        self, scenario: Scenario, view: View, heading: str = "", name: str = "situation.jpg"
    ) -> Attachment:
        board = scenario.board
        fights = "; ".join(f"{board.name(hex)}, {marks.result(mark)}" for hex, mark in marks.blows(view).items())
        alt = f"Situation map. {heading or view.heading}. {situation.overview(scenario, view)}"
        alt += f" Fights: {fights}." if fights else ""
        picture = MapPicture(scenario, methodcaller("situation", _drawn(view), heading))
        return replace(await self.draw(name, alt, picture), leads=True)

    async def close_up(
        self,
        scenario: Scenario,
        view: View,
        hexes: Collection[Hex],
        heading: str = "",
        name: str = "close-up.jpg",
        highlights: Highlights | None = None,
        *,
        tight: bool = False,
    ) -> Attachment:
        grid, maps, blows = scenario.board.grid, atlas(scenario), marks.blows(view)
        box, busy = maps.frame(view, hexes, tight=tight), {*blows, *(each.hex for each in view.counters if each.hex)}
        shown = [hex for hex in busy if contains(box, around(grid.centre(hex), 0.3, 0.3))]
        alt = "Close-up. " + "; ".join(
            situation.stack(scenario, view, hex) + (f" ({marks.result(blows[hex])})" if hex in blows else "")
            for hex in sorted(shown, key=lambda hex: (hex not in hexes, hex))
        )
        paint = methodcaller("close_up", _drawn(view), hexes, heading, highlights or Highlights(), tight=tight)
        return await self.draw(name, alt, MapPicture(scenario, paint, box))

    async def for_post(self, scenario: Scenario, post: Post) -> list[Attachment]:
        """The situation, the scenes of the story, the rolls that the game shows, and last the whole map."""
        if (view := post.view) is None:
            return []
        shown = {roll.event: roll for roll in view.conventions.rolls}
        rolls = [
            await self._roll(shown[each["type"]], each) for each in map(typed, post.events) if each["type"] in shown
        ]
        most = _FIGHT_SCENES if marks.blows(view) else _QUIET_SCENES if view.marks else 0
        groups = await asyncio.to_thread(framing.scenes, scenario.board.grid, view, most)
        scenes = [
            await self.close_up(scenario, view, hexes, post.heading, f"close-up-{n}.jpg", tight=True)
            for n, hexes in enumerate(groups, 1)
        ]
        if post.kind == "news":
            return [*scenes, *rolls]
        heading = "" if view.result else post.heading
        return [
            await self.situation(scenario, view, heading),
            *scenes,
            *rolls,
            await self.whole(scenario, view, heading),
        ]

    async def chart(self, view: View, turns: int) -> Attachment:
        spell = partial(gain, names=view.names) if view.score.two_sided else number
        by_turn = (f"Turn {turn}: {spell(points)}" for turn, points in enumerate(view.score.history, 1))
        return await self.draw(
            "score.jpg", f"Chart. {situation.score(view)}. {'; '.join(by_turn)}", lambda: score_chart(view, turns)
        )

    async def chances(
        self, points: Sequence[Point], turns: int, title: str, turning: Sequence[int] = (), names: SideNames = USUAL
    ) -> Attachment:
        alt = f"Chart of each side's chance of winning. {'. '.join(chances.by_turn(points, names))}."
        return await self.draw(CHART, alt, lambda: chances_chart(points, turns, title, turning, names))

    async def film(self, rules: Ruleset, chapters: Sequence[Sequence[Event]], result: Result | None) -> Attachment:
        frames = await asyncio.to_thread(replay.frames, rules, chapters, UMPIRE, result)
        shown = sample([(frame.heading, frame.view) for frame in frames])
        data = await self._on_map(rules.scenario, partial(gif, frames=shown), atlas(rules.scenario).bounds)
        return Attachment("replay.gif", data, "The whole game, phase by phase, with every counter shown.")

    async def _roll(self, roll: ShownRoll, event: Event) -> Attachment:
        faces, turn = dice_of(event), typed(event)["turn"]
        headline, caption = roll.headline.format(total=sum(faces)), f"Turn {turn} · {roll.event} roll"
        alt = f"Dice showing {', '.join(map(str, faces))}. {headline}."
        return await self.draw(f"{roll.event}.jpg", alt, lambda: dice.thrown(faces, roll.sides, headline, caption))

    async def draw(self, name: str, alt: str, paint: Callable[[], Image]) -> Attachment:
        if isinstance(paint, MapPicture):
            data = await self._on_map(paint.scenario, partial(encoded, paint.paint), paint.ground)
        else:
            data = await asyncio.get_running_loop().run_in_executor(self.pool, lambda: jpeg(paint()))
        return Attachment(name, data, alt)

    async def _on_map(self, scenario: Scenario, work: Callable[[Atlas], bytes], ground: Box | None) -> bytes:
        if scenario.setup.is_built_in:
            return await asyncio.get_running_loop().run_in_executor(self.pool, lambda: work(atlas(scenario)))
        return await self._annex.run(scenario, work, ground)


def _drawn(view: View) -> View:
    """Without what only the rules read."""
    return view.picture(())
