"""Empties the outbox for events' channels, the club channel and the sides' threads: each line once, and in order."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot import permissions
from bot.delivery import sending_once
from bot.discord_messages import replies
from bot.interactions.control_ids import control
from bot.message import UNREACHABLE, Button, Message, plain
from engine.core.errors import Refused, UserError
from engine.core.setup import sha256
from engine.core.sides import Side, opponent
from engine.table.club import team_talk
from engine.table.game import Game
from engine.table.matches import notices
from engine.table.matches.announcements import Bulletin
from engine.table.people import seats
from engine.table.runtime.workers import Workers
from engine.table.storage.bulletins import Waiting

if TYPE_CHECKING:
    from bot.client import Umpire

logger = logging.getLogger(__name__)

_EVERY_CHANNEL = "list"
_OVERHEARD = "An opponent can now read this thread, by Manage Threads. The bot posts nothing more here."


class BulletinPoster:
    def __init__(self, bot: "Umpire") -> None:
        self._bot, self._outbox = bot, bot.referee.store.bulletins
        self.chores = Workers(self._deliver, "Channel")

    def wake(self) -> None:
        self.chores.wake(_EVERY_CHANNEL)

    async def _deliver(self, id: str) -> None:
        if id == _EVERY_CHANNEL:
            for each in await self._outbox.channels():
                self.chores.wake(each)
            return
        channel = self._bot.get_partial_messageable(int(id))
        while waiting := await self._outbox.next(id):
            try:
                await (self._for_a_side if waiting.bulletin.side else self._line)(channel, waiting)
            except UNREACHABLE as error:
                if not isinstance(error, discord.HTTPException) or error.status >= 429:
                    raise UserError(f"Discord is not taking its lines: {error!r}.") from None
                if await self._is_sent_elsewhere(id, waiting, error):
                    continue
            await self._outbox.remove(waiting)

    async def _is_sent_elsewhere(self, channel: str, waiting: Waiting, error: discord.HTTPException) -> bool:
        """A refusal would only be repeated. An event's line goes to the club channel, and any other is dropped."""
        bulletin, club = waiting.bulletin, await self._outbox.club_channel(waiting.guild)
        logger.warning("Channel %s refused a line: %s", channel, error)
        if bulletin.side and isinstance(error, discord.NotFound):
            await self._end_talk(bulletin, bulletin.side)
        if is_redirected := bool(club and club != channel and not (bulletin.side or bulletin.to_club)):
            await self._outbox.redirect(waiting, club)
        return is_redirected

    async def _line(self, channel: discord.PartialMessageable, waiting: Waiting) -> None:
        pieces = waiting.bulletin.pieces
        words = notices.worded(pieces, "<@{}>".format, "<#{}>".format, "<t:{}:D>".format, plain, "<t:{}:f>".format)
        called = (each for each in waiting.bulletin.ping if notices.Person(each) not in pieces)
        await self._send(channel, waiting, Message(" ".join([words, *map("<@{}>".format, called)])))

    async def _send(self, channel: discord.PartialMessageable, waiting: Waiting, message: Message) -> None:
        def is_it(sent: discord.Message) -> bool:
            return sha256(sent.content.strip()) == waiting.digest

        if waiting.after and await sending_once.sent_since(self._bot, channel, waiting.after, is_it):
            return
        ping = tuple(each for each in waiting.bulletin.ping if each != seats.FORGOTTEN)
        message = await self._bot.poster.names.written_into(message, waiting.guild, ping)
        after = await sending_once.last_message(channel)
        await self._outbox.mark_tried(waiting, after, sha256(message.text.strip()))
        await channel.send(
            **message.for_discord(), allowed_mentions=sending_once.only(ping), nonce=f"{after}{waiting.number % 1000}"
        )

    async def _for_a_side(self, channel: discord.PartialMessageable, waiting: Waiting) -> None:
        """Nothing goes into a thread that an opponent has come to be able to read."""
        bulletin, side = waiting.bulletin, waiting.bulletin.side
        assert side
        try:
            game = await self._bot.referee.store.load(bulletin.game)
        except Refused:
            return
        if not (talk := game.affairs.talks.get(side)) or talk.thread != bulletin.channel:
            return
        thread = await self._bot.fetch_channel(channel.id)
        assert isinstance(thread, discord.Thread)
        if thread.archived:
            # Its members cannot be changed until it is open again.
            await thread.edit(archived=False)
        if await self._is_overheard(game, side, thread):
            await self._send(channel, waiting._replace(bulletin=Bulletin(talk.thread)), Message(_OVERHEARD))
            await self._end_talk(bulletin, side)
        elif bulletin.kind == "members":
            await self._change_members(bulletin)
        elif bulletin.kind == "line":
            await self._line(channel, waiting)
        elif game.acting == side:
            await self._send(channel, waiting, await self._own_map(game, side))

    async def _is_overheard(self, game: Game, side: Side, thread: discord.Thread) -> bool:
        if not isinstance(parent := self._bot.get_channel(thread.parent_id), discord.TextChannel):
            raise UserError("Discord has yet to say who may read it.")
        return bool(await permissions.who_manage_threads(parent, seats.people(game.seats, opponent(side))))

    async def _end_talk(self, bulletin: Bulletin, side: Side) -> None:
        with suppress(Refused):
            await self._bot.referee.arrange(bulletin.game, lambda game: team_talk.end(game, side, bulletin.channel))

    async def _change_members(self, bulletin: Bulletin) -> None:
        http = self._bot.http
        for change, holders in (
            (http.add_user_to_thread, bulletin.ping),
            (http.remove_user_from_thread, bulletin.leaving),
        ):
            for holder in holders:
                # They may have left the server, or have no sight of the channel.
                with suppress(discord.NotFound, discord.Forbidden):
                    await change(bulletin.channel, holder)

    async def _own_map(self, game: Game, side: Side) -> Message:
        view, scenario, studio = game.match.picture(side), game.match.edition.scenario, self._bot.studio
        pictures = [await studio.situation(scenario, view), await studio.whole(scenario, view)]
        play = Button("Play", control("panel", game.id), "primary")
        return Message(replies.next_step(view), files=pictures, rows=[[play]])
