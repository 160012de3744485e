"""An event's place in Discord: its channel, its games' threads, and whether its players are still in the server."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.delivery import threads
from engine.core.errors import Refused
from engine.core.text import clipped
from engine.table.club.tournament import Tournament
from engine.table.game import Venue

if TYPE_CHECKING:
    from bot.client import Umpire

HOMELESS = "Its channel is gone or closed to the bot. Its organiser can move it, with /event show in another."
_BETWEEN_THREADS = 0.5
"""Seconds. A new game makes about eight requests, and Discord allows a bot fifty a second."""


class DiscordClubhouse:
    def __init__(self, bot: "Umpire") -> None:
        self._bot, self._store = bot, bot.referee.store

    async def home(self, event: Tournament, *, for_games: bool = False) -> threads.Parent | None:
        """Its own channel or, once that is gone, the club's."""
        club = await self._store.bulletins.club_channel(event.guild)
        for id in filter(None, (event.games_channel if for_games else "", event.channel, club)):
            with suppress(discord.NotFound, discord.Forbidden):
                channel = self._bot.get_channel(int(id)) or await self._bot.fetch_channel(int(id))
                if isinstance(channel, threads.Parent):
                    return channel
        return None

    async def open_thread(self, event: Tournament, name: str, players: Sequence[str], *, again: bool) -> Venue:
        self._bot.limits.check_games(await self._store.count_open(event.guild))
        if not (channel := await self.home(event, for_games=True)):
            raise Refused(HOMELESS)
        if again and (left := await self._left_over(event.guild, name)):
            return left
        names = await self._bot.poster.names.as_typed(event.guild, players)
        await self._bot.pause(_BETWEEN_THREADS)
        return await threads.make(channel, clipped(f"{name} {' v '.join(names[each] for each in players)}", 100))

    async def _left_over(self, guild: str, name: str) -> Venue | None:
        """A thread that was made just before the bot stopped, and got no game."""
        assert self._bot.user
        for thread in (await self._bot.http.get_active_threads(guild))["threads"]:
            id, is_ours = str(thread["id"]), str(thread["owner_id"]) == str(self._bot.user.id)
            if is_ours and thread["name"].startswith(name) and not await self._store.in_thread(id):
                inside = self._bot.get_partial_messageable(int(id))
                own = [each async for each in inside.history(oldest_first=True) if each.author == self._bot.user]
                first = own[0] if own else await inside.send(threads.SOON)
                return Venue(guild, id, thread["name"], str(first.id))
        return None

    async def departed(self, guild: str, holders: Sequence[str]) -> Collection[str]:
        return await self._bot.poster.names.departed(guild, holders)

    def is_host(self, holder: str) -> bool:
        return self._bot.is_host(discord.Object(int(holder)))
