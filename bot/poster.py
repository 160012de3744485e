"""Empties each game's outbox into its thread: every post once, and in order."""

from typing import TYPE_CHECKING

import discord

from bot.wording import posts
from engine.core.setup import sha256
from engine.table.chores import Chores
from engine.table.store import Letter

if TYPE_CHECKING:
    from bot.client import Umpire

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
                message = posts.compose(game.match.rules, letter)
                message.files[:0] = await self._bot.studio.for_post(game.match.edition.scenario, letter.post)
                pinged = [discord.Object(holder) for holder in letter.post.ping]
                await self._store.mark_tried(letter)
                await thread.send(
                    **message.for_discord(),
                    allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=pinged),
                    nonce=sha256(posts.marker(letter))[:25],
                )
            await self._store.mark_delivered(letter)

    async def _has_arrived(self, thread: discord.PartialMessageable, letter: Letter) -> bool:
        """A nonce guards a resend for a few minutes only, so after a failure the thread itself is asked."""
        async for message in thread.history(limit=_HISTORY_SEARCHED):
            footers = (embed.footer.text or "" for embed in message.embeds)
            if message.author == self._bot.user and any(text.startswith(posts.marker(letter)) for text in footers):
                return True
        return False
