"""Empties each game's outbox into its thread: every post once, and in order."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.delivery.display_names import DisplayNames
from bot.delivery.follow_ups import FollowUps
from bot.discord_messages import gallery, posts, review
from bot.discord_messages.board_button import with_board
from bot.message import UNREACHABLE, Attachment, Message
from bot.wording import scoring
from bot.wording.review import sections
from engine.core.errors import UserError
from engine.core.setup import sha256
from engine.core.sides import UMPIRE
from engine.table.game import Game
from engine.table.records import dispatches, replay
from engine.table.runtime.workers import Workers
from engine.table.storage.outbox import Letter

if TYPE_CHECKING:
    from bot.client import Umpire

logger = logging.getLogger(__name__)

GONE = "Its thread is gone. /game move gives it a new one."

_CLOSED_THREAD = (50083, 160005)
"""Discord's codes for a thread that is archived and cannot be reopened, or locked."""


def _trouble(error: Exception) -> str:
    if isinstance(error, discord.NotFound):
        return GONE
    if isinstance(error, discord.HTTPException) and error.code in _CLOSED_THREAD:
        return "Its thread is locked. A moderator can unlock it, or use /game move."
    if isinstance(error, discord.Forbidden):
        return "The bot may not post in its thread. /setup lists what it lacks. A moderator can use /game move."
    return f"Discord is not taking its posts ({getattr(error, 'status', type(error).__name__)})."


class _Deliveries(Workers):
    """To wait for the posts, or to stop them, is to do the same for the work that follows them."""

    def __init__(self, work: Callable[[str], Awaitable[None]], following: Workers) -> None:
        super().__init__(work)
        self._following = following

    async def idle(self) -> None:
        await super().idle()
        await self._following.idle()

    async def close(self) -> None:
        await super().close()
        await self._following.close()


class Poster:
    def __init__(self, bot: "Umpire") -> None:
        self._bot, self._store = bot, bot.referee.store
        self.names = DisplayNames(bot)
        self.caretaker = FollowUps(bot, self.names)
        self.chores: Workers = _Deliveries(self._deliver, self.caretaker.chores)
        self.troubles: dict[str, str] = {}
        """Why each game's posts are held back."""

    async def resume(self) -> None:
        await self.caretaker.resume()
        for id in await self._store.with_letters():
            self.chores.wake(id)

    async def settle(self, game: Game) -> None:
        """Before a game leaves its thread: a post that may have arrived there, a declaration above all, must stand."""
        with suppress(*UNREACHABLE):
            letter = await self._store.next_letter(game.id)
            if letter and letter.tried and (message := await self._find(game, letter)):
                await self._delivered(letter, message)

    async def _deliver(self, id: str) -> None:
        while letter := await self._store.next_letter(id):
            game = await self._store.load(id)
            try:
                message = (letter.tried and await self._find(game, letter)) or await self._send(game, letter)
            except UNREACHABLE as error:
                self.troubles[id] = _trouble(error)
                if isinstance(error, discord.NotFound):
                    logger.warning("Game %s is held up. %s", id, self.troubles[id])
                    return
                raise UserError(self.troubles[id]) from None
            self.troubles.pop(id, None)
            await self._delivered(letter, message)

    async def _delivered(self, letter: Letter, message: discord.Message) -> None:
        if not letter.post.declares:
            await self.caretaker.owe(letter)
        await self._store.mark_delivered(letter, str(message.id))
        if letter.post.declares:
            self._bot.referee.chores.hurry(letter.game)
        else:
            self.caretaker.chores.wake(letter.game)

    def _thread(self, game: Game) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(int(game.venue.thread))

    async def _send(self, game: Game, letter: Letter) -> discord.Message:
        """A post that cannot be drawn, or that Discord will never take, goes in brief, since others wait on it."""
        letter = posts.with_newcomer_pinged(game, letter)
        pinged = (*letter.post.ping, *letter.post.watchers)
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=[*map(discord.Object, pinged)])

        async def send(message: Message) -> discord.Message:
            nonce = sha256(posts.footer(letter))[:25]
            return await self._thread(game).send(**message.for_discord(), allowed_mentions=mentions, nonce=nonce)

        try:
            message = await self.names.written_into(await self._compose(game, letter), game.venue.guild, pinged)
        except Exception:
            logger.exception("Post %d of game %s could not be made, and goes in brief.", letter.number, game.id)
            message = posts.in_brief(letter)
        if self._bot.board and (
            letter.post.view or letter.post.kind in ("finale", "review") or letter.post.asks == "turn"
        ):
            message = with_board(message, game.id)
        await self._store.mark_tried(letter)
        try:
            return await send(message)
        except discord.HTTPException as error:
            if error.status not in (400, 413) or error.code in _CLOSED_THREAD:
                raise
            logger.warning("Discord refused post %d of game %s, which goes in brief: %s", letter.number, game.id, error)
            return await send(posts.in_brief(letter))

    async def _compose(self, game: Game, letter: Letter) -> Message:
        studio, rules, scenario = self._bot.studio, game.match.rules, game.match.edition.scenario
        if letter.post.kind == "review":
            made = await self._bot.reviews.of(game)
            return review.post(sections(scenario, made.review), made.pictures, posts.footer(letter), game.names)
        if letter.post.kind != "finale":
            return await self._report(game, letter)
        record, truth = await self._bot.referee.record(game.id), game.match.picture(UMPIRE)
        charted = await asyncio.to_thread(replay.charted, rules, truth, record.events)
        message = posts.finale(rules, letter, record.events, truth)
        message.files = [
            await studio.situation(scenario, truth),
            await studio.whole(scenario, truth, name="revealed.jpg"),
            await studio.chart(charted, scenario.setup.turns),
            await studio.film(rules, record.chapters(), truth.result),
            Attachment("ledger.txt", scoring.as_text(truth).encode()),
            Attachment(f"{game.id}.json", record.to_json()),
        ]
        return message

    async def _report(self, game: Game, letter: Letter) -> Message:
        """A post that ends a turn opens with the turn's dispatch, whose map takes the place of the phase's."""
        studio, rules, post = self._bot.studio, game.match.rules, letter.post
        pictures = await studio.for_post(rules.scenario, post)
        if not (post.view and post.ends_turn):
            message = posts.compose(rules, letter)
        else:
            chapters = await self._store.chapters_unread(game.id)
            dispatch = await asyncio.to_thread(dispatches.of_turn, rules, chapters, post.view, post.ends_turn)
            message = posts.compose(rules, letter, await asyncio.to_thread(gallery.card, rules, dispatch))
            lead = await studio.situation(rules.scenario, dispatch.picture, gallery.heading(dispatch))
            pictures = [lead, *(each for each in pictures if not each.leads)]
        message.files[:0] = pictures
        return message

    async def _find(self, game: Game, letter: Letter) -> discord.Message | None:
        """A nonce guards a resend for a few minutes only, so after a failure the thread itself is read, from the last
        post that is known to have arrived. The earliest copy is the one that counts."""
        since = discord.Object(await self._store.last_message(game.id) or game.venue.thread)
        async for message in self._thread(game).history(limit=None, after=since, oldest_first=True):
            footers = [embed.footer.text for embed in message.embeds]
            if message.author == self._bot.user and posts.footer(letter) in footers:
                return message
        return None
