"""Empties each game's outbox into its thread: every post once, and in order."""

import logging
from typing import TYPE_CHECKING

import discord

from bot.message import Attachment, Message
from bot.wording import posts, situation
from engine.core.setup import sha256
from engine.core.sides import SPECTATOR, UMPIRE
from engine.table.chores import Chores
from engine.table.game import Game
from engine.table.store import Letter

if TYPE_CHECKING:
    from bot.client import Umpire

logger = logging.getLogger(__name__)

_HISTORY_SEARCHED = 200


class Poster:
    def __init__(self, bot: "Umpire") -> None:
        self._bot, self._store = bot, bot.referee.store
        self.chores = Chores(self._deliver)

    async def resume(self) -> None:
        for id in await self._store.with_letters():
            self.chores.wake(id)

    async def _deliver(self, id: str) -> None:
        while letter := await self._store.next_letter(id):
            game = await self._store.load(id)
            thread = self._bot.get_partial_messageable(int(game.venue.thread))
            if not (letter.tried and await self._has_arrived(thread, letter)):
                message = await self._compose(game, letter)
                pinged = [discord.Object(holder) for holder in (*letter.post.ping, *letter.post.watchers)]
                await self._store.mark_tried(letter)
                await thread.send(
                    **message.for_discord(),
                    allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=pinged),
                    nonce=sha256(posts.marker(letter))[:25],
                )
            if not await self._store.next_letter(id, letter.number):
                await self._refresh_board(thread, await self._store.load(id))
            await self._store.mark_delivered(letter)

    async def _compose(self, game: Game, letter: Letter) -> Message:
        studio, rules, scenario = self._bot.studio, game.match.rules, game.match.edition.scenario
        if letter.post.kind != "finale":
            message = posts.compose(rules, letter)
            message.files[:0] = await studio.for_post(scenario, letter.post)
            return message
        record, truth = await self._bot.referee.record(game.id), game.match.picture(UMPIRE)
        message = posts.finale(rules, letter, record.events)
        message.files = [
            await studio.whole(scenario, truth, name="revealed.jpg"),
            await studio.chart(truth, scenario.setup.turns),
            await studio.film(rules, record.chapters(), truth.result),
            Attachment("ledger.txt", "\n".join([*situation.ledger(truth), situation.score(truth)]).encode()),
            Attachment(f"{game.id}.json", record.to_json()),
        ]
        return message

    async def _refresh_board(self, thread: discord.PartialMessageable, game: Game) -> None:
        """The board only repeats what the posts say, so a failure here holds none of them up."""
        if not game.venue.board:
            return
        message, scenario = posts.board(game), game.match.edition.scenario
        message.files = [await self._bot.studio.whole(scenario, game.match.picture(SPECTATOR), name="board.jpg")]
        try:
            await thread.get_partial_message(int(game.venue.board)).edit(**message.for_discord("attachments"))
        except discord.HTTPException as error:
            logger.warning("The first message of game %s could not be brought up to date: %s", game.id, error)

    async def _has_arrived(self, thread: discord.PartialMessageable, letter: Letter) -> bool:
        """A nonce guards a resend for a few minutes only, so after a failure the thread itself is asked."""
        async for message in thread.history(limit=_HISTORY_SEARCHED):
            footers = (embed.footer.text or "" for embed in message.embeds)
            if message.author == self._bot.user and any(text.startswith(posts.marker(letter)) for text in footers):
                return True
        return False
