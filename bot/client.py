"""The Discord client."""

import asyncio
import logging
import math
from typing import Any

import discord
from discord.ext import commands

from bot.board.server import Board
from bot.cogs import games, guidance, looking, moderation, orders, pace, privacy, seats, teams, turns, watching
from bot.cogs.board import BoardLinks
from bot.cogs.events import Events
from bot.cogs.ratings import Ratings
from bot.cogs.scenarios import Scenarios
from bot.cogs.whatif import SandTables
from bot.delivery.club import ClubWork
from bot.delivery.images import Studio
from bot.delivery.poster import Poster
from bot.delivery.reviews import Reviews
from bot.interactions import router
from bot.interactions.context import Interaction
from bot.interactions.rate_limits import Limits
from engine.core.errors import UserError
from engine.core.loading import files
from engine.core.setup import Setup, canonical, sha256
from engine.table.referee import Referee
from engine.table.runtime.supervisor import Supervisor

logger = logging.getLogger(__name__)

_TICK = 120
"""Seconds between looks at the timers."""
_ENTRY_POINT = 50240
"""Discord's code for a list of commands that leaves out the one which launches an Activity."""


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
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            **sharding,
        )
        self.limits = limits or Limits()
        self.referee, self.seed = referee, seed
        self.scenarios = scenarios or {id: files.load(id) for id in files.built_in()}
        self.studio = Studio()
        self.reviews = Reviews(referee, self.studio)
        self.poster = Poster(self)
        self.club = ClubWork(self)
        self.supervisor = Supervisor()
        self.board: Board | None = None
        self.why_no_board = "Its host has not set HEXUMPIRE_URL."

    async def setup_hook(self) -> None:
        playing = games.Games(), turns.Turns(), orders.Orders(self), looking.Looking(), guidance.Guidance()
        company = teams.Teams(), seats.Seats(), pace.Pace(), pace.Offers(), moderation.Moderation(), watching.Watching()
        for cog in (
            *playing,
            *company,
            Events(),
            Ratings(),
            BoardLinks(),
            SandTables(),
            Scenarios(),
            privacy.Privacy(),
        ):
            await self.add_cog(cog)
        self.tree.error(self._explain_failure)
        self.referee.on_posts = self.poster.chores.wake
        self.club.listen()
        starting = [
            self.supervisor.once("Taking up the posts that wait", self.poster.resume),
            self.supervisor.once("Taking up the rolls and plans that wait", self.referee.resume),
            self.supervisor.once("Taking up the events that wait", self.club.look),
        ]
        if 0 in (getattr(self, "shard_ids", None) or [0]):
            starting.append(self.supervisor.once("Registering the commands", self._sync_commands, retries=(120, 3600)))
        # None of these may keep the bot from connecting.
        await asyncio.wait(starting, timeout=1)
        self.supervisor.every("Running reminders and clocks", self._ring_alarms, self._await_tick)

    async def _ring_alarms(self) -> None:
        await self.referee.ring_alarms()
        await self.club.look()

    async def pause(self, seconds: float) -> None:
        """To stay within Discord's rate limits."""
        await asyncio.sleep(seconds)

    def is_connected(self) -> bool:
        return self.is_ready() and self.ws is not None and self.ws.open and math.isfinite(self.latency)

    def is_host(self, person: discord.abc.Snowflake) -> bool:
        """The application's owner, or one of the team that owns it."""
        application = self.application
        owners = (application.team.members if application.team else [application.owner]) if application else []
        return any(each.id == person.id for each in owners)

    async def _await_tick(self) -> None:
        await asyncio.sleep(_TICK)

    async def _sync_commands(self) -> None:
        """Discord allows few changes of commands in a day, so they are sent only when they differ."""
        schema = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(canonical([self.application_id, schema]))
        if await self.referee.store.setting("commands") != digest:
            try:
                await self.tree.sync()
            except discord.HTTPException as error:
                mend = " Turn Activities off in the Developer Portal." if error.code == _ENTRY_POINT else ""
                raise UserError(f"Discord did not take them: {error}. Any that it had before remain.{mend}") from None
            await self.referee.store.set_setting("commands", digest)
            logger.info("Registered %d commands with Discord.", len(schema))

    async def _explain_failure(self, interaction: Interaction, error: discord.app_commands.AppCommandError) -> None:
        """A command that fails before it reaches the desk, as when Discord still lists an older form of it."""
        logger.warning("A command could not be run.", exc_info=error)
        if not interaction.response.is_done():
            words = "✗ That command could not be read. Reload Discord, and check that the bot can see the channel."
            await interaction.response.send_message(words, ephemeral=True)

    async def on_interaction(self, interaction: Interaction) -> None:
        await router.route(interaction)

    async def stop_work(self) -> None:
        await self.supervisor.close()
        await self.club.close()
        await self.poster.chores.close()
        self.reviews.close()
        self.studio.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()


class ShardedUmpire(Umpire, commands.AutoShardedBot):
    """Serves some of Discord's shards, and so some of its guilds."""

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())
