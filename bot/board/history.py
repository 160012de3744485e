"""What has happened: a game's phases, with their stories and their dice."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

import msgspec
from aiohttp import web

from bot.board import access, guards, play, scenes
from bot.board.protocol import Frame, History, Phase, Roll
from bot.wording import rolls
from engine.core.errors import Malformed
from engine.core.events import Event, place_of
from engine.core.sides import SPECTATOR, Viewer
from engine.table.game import Game
from engine.table.matches.log import Chapter
from engine.table.records.throws import throws
from engine.table.records.timeline import Moment, Timeline

routes = web.RouteTableDef()

_GAMES_KEPT: Final = 500
_moments: dict[str, list[Moment]] = {}
"""By game, the least recently used first."""


@routes.get("/g/{game}/api/history")
async def _history(request: web.Request) -> web.Response:
    return await _answer(request, _phases)


@routes.get("/g/{game}/api/phase/{number:[0-9]{1,6}}")
async def _phase(request: web.Request) -> web.Response:
    return await _answer(request, partial(_frame, number=int(request.match_info["number"])))


async def _answer(request: web.Request, work: Callable[[Game, Sequence[bytes], Viewer], object]) -> web.Response:
    visit = await access.visit(request)
    game, viewer = visit.game, play.viewer_asked(request, visit)
    stored = (await request.app[access.REFEREE].store.chapters_unread(game.id))[: game.match.progress.seals]
    return guards.reply(msgspec.Raw(await request.app[access.READER].json(work, game, stored, viewer)))


def _phases(game: Game, stored: Sequence[bytes], viewer: Viewer) -> History:
    chapters, timeline = _timeline(game, stored)
    phases = [Phase(span.heading, span.turn, span.chapters.stop) for span in timeline.spans]
    verbs = game.match.edition.parser.verbs
    own = (
        number
        for number, chapter in enumerate(chapters, 1)
        for order in chapter.orders
        if order.side == viewer and not ((verb := verbs.get(order.text.split()[0])) and verb.anytime)
    )
    return History(phases, max(own, default=timeline.spans[-1].chapters.start))


def _timeline(game: Game, stored: Sequence[bytes]) -> tuple[list[Chapter], Timeline]:
    chapters = [msgspec.json.decode(body, type=Chapter) for body in stored]
    timeline = Timeline(game.match.rules, chapters, _moments.pop(game.id, ()))
    _moments[game.id] = timeline.moments
    for id in list(_moments)[:-_GAMES_KEPT]:
        _moments.pop(id, None)
    return chapters, timeline


def _frame(game: Game, stored: Sequence[bytes], viewer: Viewer, *, number: int) -> Frame:
    chapters, timeline = _timeline(game, stored)
    if number >= len(timeline.spans):
        raise Malformed("This game has not come to that phase.")
    match, span = game.match, timeline.spans[number]
    frame = timeline.frame(span, viewer, match.view(SPECTATOR).result)
    sealed_in = {id(each): n + 1 for n in span.chapters for each in timeline.seen_in(n, viewer)}
    scene = scenes.scene(match.edition.scenario, frame.view, frozenset())
    # The position is that of the phase's end, by when the next turn may have begun.
    scene.heading, scene.turn, scene.date = span.heading, span.turn, scene.date if scene.turn == span.turn else ""

    def chapter_of(event: Event) -> int:
        return sealed_in.get(id(event), span.chapters.stop)

    told = scenes.told_as_stories(match.rules, frame.events, chapter_of)
    if not any(passage.role == "routine" for story in told for passage in story.passages):
        told[:0] = scenes.moves_in_brief(frame.events, chapter_of, match.edition.names)
    return Frame(span.heading, scene, told, _rolls(game, chapters, span.chapters))


def _rolls(game: Game, chapters: Sequence[Chapter], shown: range) -> list[Roll]:
    keys = [game.match.identity.commitments["dice"], *(draw.key for chapter in chapters for draw in chapter.draws)]
    found = []
    for n in shown:
        for draw, dice, purpose, event in throws([chapters[n]], 0, sys.maxsize):
            sides, faces = zip(*((roll.sides, face) for roll in draw.rolls for face in roll.dice), strict=True)
            roll = Roll(
                hex=place_of(event) if event else None,
                chapter=n + 1,
                purpose=purpose,
                working=list(rolls.working(game.match.rules, event)),
                faces=list(faces[dice.start : dice.stop]),
                sides=sides[dice.start],
                draw=draw.n,
                first=dice.start,
                text=rolls.hashed_text(game.id, draw),
                key=draw.key,
                salt=draw.salt,
                before="" if draw.signature else draw.commitment or keys[draw.n - 1],
                round=draw.round,
                signature=draw.signature,
            )
            found.append(roll)
    return found
