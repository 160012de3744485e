"""Pictures as attachments, drawn off the event loop."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor

from PIL.Image import Image

from bot.message import Attachment
from bot.wording import situation
from engine.core.events import Event
from engine.core.hexes import Hex
from engine.core.ruleset import Ruleset
from engine.core.scenario import Scenario
from engine.core.sides import UMPIRE
from engine.core.views import Result, View
from engine.table import hindsight
from engine.table.posts import Post
from render import dice, framing, marks
from render.chart import score_chart
from render.film import gif
from render.maps import Highlights, atlas, jpeg

_CLOSE_UPS = 3


class Studio:
    def __init__(self, workers: int = 2) -> None:
        self.pool = ThreadPoolExecutor(workers, "render")

    async def whole(self, scenario: Scenario, view: View, heading: str = "", name: str = "map.jpg") -> Attachment:
        alt = f"Map. {heading or view.heading}. {situation.overview(scenario, view)}"
        return await self.draw(name, alt, lambda: atlas(scenario).whole(view, heading))

    async def situation(
        self, scenario: Scenario, view: View, heading: str = "", name: str = "situation.jpg"
    ) -> Attachment:
        board = scenario.board
        fights = "; ".join(f"{board.name(hex)}, {marks.result(mark)}" for hex, mark in marks.blows(view).items())
        alt = f"Situation map. {heading or view.heading}. {situation.overview(scenario, view)}"
        alt += f" Fights: {fights}." if fights else ""
        return await self.draw(name, alt, lambda: atlas(scenario).situation(view, heading))

    async def close_up(
        self,
        scenario: Scenario,
        view: View,
        hexes: Collection[Hex],
        heading: str = "",
        name: str = "close-up.jpg",
        highlights: Highlights | None = None,
    ) -> Attachment:
        grid = scenario.board.grid
        centre = framing.middle(grid, hexes)
        shown = {c.hex for c in view.counters if c.hex and (c.hex in hexes or framing.holds(grid, centre, c.hex))}
        alt = "Close-up. " + "; ".join(situation.stack(scenario, view, hex) for hex in sorted(shown))
        return await self.draw(
            name, alt, lambda: atlas(scenario).close_up(view, hexes, heading, highlights or Highlights())
        )

    async def for_post(self, scenario: Scenario, post: Post) -> list[Attachment]:
        view, files = post.view, []
        for event in post.events:
            if event["type"] == "activation":
                files.append(await self._activation(event["dice"], event["turn"]))
        if view is None:
            return files
        if post.kind != "news":
            files.append(await self.whole(scenario, view, "" if view.result else post.heading))
        if view.marks:
            for number, hexes in enumerate(framing.scenes(scenario.board.grid, view, _CLOSE_UPS), 1):
                files.append(await self.close_up(scenario, view, hexes, post.heading, f"close-up-{number}.jpg"))
        return files

    async def chart(self, view: View, turns: int) -> Attachment:
        by_turn = (line for line in situation.ledger(view) if not line.startswith(" "))
        return await self.draw(
            "score.jpg", f"Chart. {situation.score(view)}. {'; '.join(by_turn)}", lambda: score_chart(view, turns)
        )

    async def film(self, rules: Ruleset, chapters: Sequence[Sequence[Event]], result: Result | None) -> Attachment:
        def make() -> bytes:
            frames = hindsight.frames(rules, chapters, UMPIRE, result)
            return gif(atlas(rules.scenario), [(frame.heading, frame.view) for frame in frames])

        data = await asyncio.get_running_loop().run_in_executor(self.pool, make)
        return Attachment("replay.gif", data, "The whole game, phase by phase, with every counter shown.")

    async def _activation(self, faces: list[int], turn: int) -> Attachment:
        headline, caption = f"{sum(faces)} Allied units may move", f"Turn {turn} · activation roll"
        alt = f"Dice showing {', '.join(map(str, faces))}. {headline}."
        return await self.draw("activation.jpg", alt, lambda: dice.thrown(faces, 6, headline, caption))

    async def draw(self, name: str, alt: str, paint: Callable[[], Image]) -> Attachment:
        data = await asyncio.get_running_loop().run_in_executor(self.pool, lambda: jpeg(paint()))
        return Attachment(name, data, alt)
