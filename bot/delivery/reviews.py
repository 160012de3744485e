"""A finished game's review with its pictures, for the thread and the board alike."""

import asyncio
import logging
from functools import partial
from typing import NamedTuple

from msgspec import structs

from bot.delivery.images import Studio
from bot.message import Attachment
from bot.wording import review as wording
from engine.core.scenario import Scenario
from engine.core.side_names import SideNames
from engine.core.sides import SIDES, SPECTATOR
from engine.table.game import Game
from engine.table.people.seats import COMPUTER
from engine.table.referee import Referee
from engine.table.review import report
from engine.table.review.report import Review
from engine.table.runtime.planning import Lengthy
from render import framing
from render.chances import causes_chart
from render.maps import Highlights

logger = logging.getLogger(__name__)

_KEPT = 8


class Illustrated(NamedTuple):
    review: Review
    pictures: list[Attachment]


class Reviews:
    """A review is never stored. It follows from the record, so after a restart it is made again, and is the same."""

    def __init__(self, referee: Referee, studio: Studio) -> None:
        self._referee, self._studio = referee, studio
        self._made: dict[tuple[str, str], asyncio.Task[Illustrated]] = {}
        """By game and last seal, the least recently asked for first."""

    async def of(self, game: Game) -> Illustrated:
        """Whoever asks while it is being made waits for the same work."""
        key = game.id, game.match.progress.seal
        task = self._made.pop(key) if key in self._made else asyncio.create_task(self._make(game))
        self._made[key] = task
        task.add_done_callback(partial(self._tidy, key))
        return await asyncio.shield(task)

    def close(self) -> None:
        for task in self._made.values():
            task.cancel()

    def _tidy(self, key: tuple[str, str], task: asyncio.Task[Illustrated]) -> None:
        if task.cancelled() or task.exception():
            self._made.pop(key, None)
        for old in [each for each, work in self._made.items() if work.done()][:-_KEPT]:
            del self._made[old]

    async def _make(self, game: Game) -> Illustrated:
        edition, record = game.match.edition, await self._referee.record(game.id)
        seated = {each.side for each in game.affairs.tenures if each.holder != COMPUTER}
        people = [side for side in SIDES if side in seated and edition.setup.solitaire in (None, side)]
        make = partial(self._referee.offload, Lengthy(report.of_record), edition.text, record)
        try:
            review = await make(people)
        except Exception as error:
            # Planning is what can run out of time.
            logger.warning("The review of game %s goes without second opinions: %r", game.id, error)
            review = await make([])
        return Illustrated(review, await pictures(self._studio, edition.scenario, review))


async def pictures(studio: Studio, scenario: Scenario, review: Review) -> list[Attachment]:
    """Named as the review's sections name them."""
    found, names = [], SideNames.of(scenario.setup)
    if review.trend:
        turning = [each.index + 1 for each in review.turning_points]
        found.append(await studio.chances(review.trend, scenario.setup.turns, "How the chances moved", turning, names))
    for n, point in enumerate(review.turning_points, 1):
        view, heading = point.picture, review.phases[point.index].heading
        scenes = [point.account.hexes[:1]] if point.account.hexes else framing.scenes(scenario.board.grid, view, 1)
        for hexes in scenes:
            found.append(await studio.close_up(scenario, view, hexes, heading, wording.turning_picture(n), tight=True))
    if review.trend and (split := review.split):
        causes = {"The dice": split.dice} | {f"{names.adjective(side)} orders": split.orders[side] for side in SIDES}
        alt = f"Chart of what moved the chances. {wording.split_headline(split)}"
        found.append(
            await studio.draw(wording.SPLIT, alt, partial(causes_chart, wording.dice_share(split), causes, names))
        )
    for opinion in filter(None, review.opinions.values()):
        # Both have the same frame, which takes in the attackers of either.
        pair = opinion.played.picture, opinion.advised.picture
        shown = {hex for each in pair for hex in framing.with_attackers(each, opinion.hexes)}
        plans = ("As played", opinion.played), ("The computer's plan", opinion.advised)
        for name, (heading, plan) in zip(wording.plan_pictures(opinion.side), plans, strict=True):
            # With the game over, it is for anybody's eyes.
            view = structs.replace(plan.picture, viewer=SPECTATOR)
            lit = Highlights(shaded=plan.hexes, chosen=plan.hexes)
            found.append(await studio.close_up(scenario, view, shown, heading, name, lit, tight=True))
    return found
