"""The Discord client."""

import asyncio
import logging
import math
from typing import Any

import discord
from discord.ext import commands

from bot import presses
from bot.cogs import games, guidance, looking, moderation, orders, pace, privacy, seats, teams, turns, watching
from bot.cogs.scenarios import Scenarios
from bot.desk import Interaction
from bot.limits import Limits
from bot.pictures import Studio
from bot.poster import Poster
from engine.core import files
from engine.core.setup import Setup, canonical, sha256
from engine.table.referee import Referee

logger = logging.getLogger(__name__)

_TICK = 120
"""Seconds between looks at the timers."""


class Umpire(commands.Bot):
    def __init__(
        self,
        referee: Referee,
        scenarios: dict[str, Setup] | None = None,
        seed: str | None = None,
        limits: Limits | None = None,
        **sharding: Any,
    ) -> None:
        """`seed` is for the simulator alone: it makes every die of a game foreseeable."""
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            max_messages=None,
            **sharding,
        )
        self.limits = limits or Limits()
        self.referee, self.seed = referee, seed
        self.scenarios = scenarios or {id: files.load(id) for id in files.built_in()}
        self.studio = Studio()
        self.poster = Poster(self)
        self._timekeeper: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        playing = games.Games(), turns.Turns(), orders.Orders(self), looking.Looking(), guidance.Guidance()
        company = teams.Teams(), seats.Seats(), pace.Pace(), pace.Offers(), moderation.Moderation(), watching.Watching()
        for cog in (*playing, *company, Scenarios(), privacy.Privacy()):
            await self.add_cog(cog)
        self.tree.error(self._explain_failure)
        if 0 in (getattr(self, "shard_ids", None) or [0]):
            await self._sync_commands()
        self.referee.on_posts = self.poster.chores.wake
        await self.poster.resume()
        await self.referee.resume()
        self._timekeeper = asyncio.create_task(self._keep_time())

    def is_connected(self) -> bool:
        return self.is_ready() and self.ws is not None and self.ws.open and math.isfinite(self.latency)

    def is_host(self, person: discord.abc.User) -> bool:
        """The application's owner, or one of the team that owns it."""
        application = self.application
        owners = (application.team.members if application.team else [application.owner]) if application else []
        return any(each.id == person.id for each in owners)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            await self.referee.ring_alarms()

    async def _sync_commands(self) -> None:
        """Discord allows few changes of commands in a day, so they are sent only when they differ."""
        schema = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(canonical([self.application_id, schema]))
        if await self.referee.store.setting("commands") != digest:
            await self.tree.sync()
            await self.referee.store.set_setting("commands", digest)
            logger.info("Registered %d commands with Discord.", len(schema))

    async def _explain_failure(self, interaction: Interaction, error: discord.app_commands.AppCommandError) -> None:
        """A command that fails before it reaches the desk, as when Discord still lists an older form of it."""
        logger.warning("A command could not be run.", exc_info=error)
        if not interaction.response.is_done():
            words = "✗ That command could not be read. Reload Discord, and check that the bot can see the channel."
            await interaction.response.send_message(words, ephemeral=True)

    async def on_interaction(self, interaction: Interaction) -> None:
        await presses.route(interaction)

    async def stop_work(self) -> None:
        if self._timekeeper:
            self._timekeeper.cancel()
        await self.poster.chores.close()
        self.studio.pool.shutdown(wait=False, cancel_futures=True)

    async def close(self) -> None:
        await self.stop_work()
        await super().close()


class ShardedUmpire(Umpire, commands.AutoShardedBot):
    """Serves some of Discord's shards, and so some of its guilds."""

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())
