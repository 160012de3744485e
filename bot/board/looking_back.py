"""The chances of winning through a game so far, and the review of one that is over."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache

import msgspec
from aiohttp import web

from bot.board import access, guards, play
from bot.board.guards import BoardError
from bot.board.protocol import Chances, Forecast, Review, Section
from bot.delivery.reviews import Illustrated, Reviews
from bot.wording import chances
from bot.wording import review as wording
from engine.core.errors import Refused
from engine.core.sides import SPECTATOR, Viewer
from engine.table.game import Game
from engine.table.matches.announcements import is_worth_reviewing
from engine.table.matches.log import Chapter
from engine.table.review import trend

routes = web.RouteTableDef()

REVIEWS = web.AppKey("reviews", Reviews)


@routes.get("/g/{game}/api/chances")
async def _chances(request: web.Request) -> web.Response:
    visit = await access.visit(request)
    game, viewer = visit.game, play.viewer_asked(request, visit)
    made = _chances_at(request.app, game.id, game.match.progress.seal)

    async def work() -> bytes:
        stored = (await request.app[access.REFEREE].store.chapters_unread(game.id))[: game.match.progress.seals]
        return await request.app[access.READER].json(_so_far, game, stored, viewer)

    if viewer not in made:
        made[viewer] = asyncio.create_task(work())
    try:
        return guards.reply(msgspec.Raw(await asyncio.shield(made[viewer])))
    except Exception:
        made.pop(viewer, None)
        raise


@lru_cache(maxsize=32)
def _chances_at(app: web.Application, game: str, seal: str) -> dict[Viewer, asyncio.Task[bytes]]:
    """Every spectator fetches them as the same phase ends."""
    return {}


def _so_far(game: Game, stored: Sequence[bytes], viewer: Viewer) -> Chances:
    scenario, chapters = game.match.edition.scenario, [msgspec.json.decode(body, type=Chapter) for body in stored]
    result = game.match.view(SPECTATOR).result
    points = trend.so_far(game.match.rules, [each.events for each in chapters], viewer, result)
    if not points:
        return Chances([], "", chances.missing(scenario))
    forecasts = [Forecast(round(at, 3), round(each.communist, 3), round(each.allied, 3)) for at, each in points]
    return Chances(forecasts, chances.figures(points[-1].outlook, game.names), chances.basis(scenario, viewer))


@routes.get("/g/{game}/api/review")
async def _review(request: web.Request) -> web.Response:
    game = (await access.visit(request)).game
    review, pictures = await _illustrated(request, game)
    alts = {each.name: each.alt for each in pictures}
    sections = [
        Section(title, lines, note, side, f"api/review/{name}" if name in alts else "", alts.get(name, ""), chapter)
        for title, lines, note, name, side, chapter in wording.sections(game.match.edition.scenario, review)
    ]
    return guards.reply(Review(sections))


@routes.get("/g/{game}/api/review/{name}")
async def _picture(request: web.Request) -> web.Response:
    _, pictures = await _illustrated(request, (await access.visit(request)).game)
    if not (picture := next((each for each in pictures if each.name == request.match_info["name"]), None)):
        raise BoardError("bad", "The review has no such picture.", 404)
    return web.Response(body=picture.data, content_type="image/jpeg")


async def _illustrated(request: web.Request, game: Game) -> Illustrated:
    if game.match.awaiting:
        raise Refused("The review opens when the game ends.")
    if not is_worth_reviewing(game.match.view(SPECTATOR)):
        raise Refused("This game ended too soon to have a review.")
    return await request.app[REVIEWS].of(game)
