"""The club's background work, joined to the store and to Discord."""

from typing import TYPE_CHECKING

from bot.delivery.bulletins import BulletinPoster
from bot.delivery.clubhouse import DiscordClubhouse
from bot.delivery.event_message import EventMessages
from engine.table.director import Director

if TYPE_CHECKING:
    from bot.client import Umpire


class ClubWork:
    def __init__(self, bot: "Umpire") -> None:
        self._referee, self._store = bot.referee, bot.referee.store
        self.clubhouse = DiscordClubhouse(bot)
        self.director = Director(bot.referee, self.clubhouse, bot.seed)
        self.messages, self._bulletins = EventMessages(bot, self.clubhouse), BulletinPoster(bot)
        self.chores = self.director.chores, self.messages.chores, self._bulletins.chores

    def listen(self) -> None:
        self._referee.on_fixture = self.director.chores.wake
        self._store.tournaments.on_saved = self.messages.chores.wake
        self._store.bulletins.on_queued = self._bulletins.wake

    async def look(self) -> None:
        """Take up whatever is due, or was left undone."""
        self._bulletins.wake()
        for id in await self._store.tournaments.out_of_date():
            self.messages.chores.wake(id)
        await self.director.ring_alarms()

    async def close(self) -> None:
        self._referee.on_fixture = self._store.tournaments.on_saved = lambda id: None
        self._store.bulletins.on_queued = lambda: None
        for each in self.chores:
            await each.close()
