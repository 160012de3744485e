"""`hexumpire run`."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import discord

from bot.board import bundle, guards
from bot.board.server import Address, serving
from bot.cli import settings, upkeep
from bot.cli.settings import database_path
from bot.client import ShardedUmpire, Umpire
from bot.interactions.rate_limits import Limits
from bot.permissions import invite_link
from bot.warmup import warm_up
from engine.core.errors import UserError
from engine.table.referee import open_table
from engine.table.runtime.planning import Planners
from engine.table.runtime.relays import Relays
from render.background import ground_store

logger = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY = 1, 120


async def serve(environment: Mapping[str, str]) -> None:
    token, path, shards = settings.token(environment), database_path(environment), settings.shards(environment)
    relays, kept = Relays(settings.beacon_relays(environment)), settings.number(environment, "HEXUMPIRE_BACKUPS", 7, 0)
    limits = Limits(
        settings.number(environment, "HEXUMPIRE_MAX_GAMES", Limits.games),
        settings.number(environment, "HEXUMPIRE_MAX_REQUESTS", Limits.requests),
    )
    url = settings.board_url(environment)
    address = Address(url, *settings.board_listener(environment)) if url else None
    boards = guards.Limits(streams=settings.number(environment, "HEXUMPIRE_MAX_BOARDS", guards.Limits.streams))
    upkeep.start_log(token)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with Planners() as planners:
        async with open_table(path, planners, relays=relays) as referee:
            ground_store.keep_in(path.with_name(f"{path.name}.ground"))
            referee.store.uptime.longest_gap = upkeep.STALE
            kind, share = (
                (ShardedUmpire, {"shard_ids": shards[0], "shard_count": shards[1]}) if shards else (Umpire, {})
            )
            async with kind(referee, None, None, limits, **share) as bot, _board(bot, address, boards):
                work = asyncio.create_task(_connect(bot, token, path))
                watched = (
                    bot.supervisor,
                    (referee.chores, bot.poster.chores, bot.poster.caretaker.chores, *bot.club.chores),
                )
                chores = asyncio.create_task(upkeep.keep_up(path, referee.store, bot.is_connected, kept, *watched))
                with suppress(NotImplementedError):
                    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, work.cancel)
                try:
                    await work
                except asyncio.CancelledError:
                    print("Stopped. Every game resumes at the next start.", flush=True)
                finally:
                    chores.cancel()
                    await asyncio.wait([chores])


@asynccontextmanager
async def _board(bot: Umpire, address: Address | None, limits: guards.Limits) -> AsyncIterator[None]:
    if address and (why := bundle.missing()):
        logger.warning("No board is served. %s", why)
        bot.why_no_board, address = "Its page was not built when it was installed: its log tells its host why.", None
    if not address:
        yield
        return
    async with AsyncExitStack() as stack:
        reading = stack.enter_context(Planners(1))
        board = serving(bot.referee, bot.studio, address, limits, reading=reading, reviews=bot.reviews)
        bot.board = await stack.enter_async_context(board)
        logger.info("The board is at %s, and listens on port %d of %s.", address.url, address.port, address.host)
        if address.url.startswith("http:"):
            logger.warning("HEXUMPIRE_URL is not https, so anyone on a player's network could take over their seat.")
        yield


async def _connect(bot: Umpire, token: str, path: Path) -> None:
    if seconds := await upkeep.pause_before_login(bot.referee.store):
        logger.warning("The bot has started often in the last hour, and waits %d s to spare its token.", seconds)
        await asyncio.sleep(seconds)
    try:
        await _persist(lambda: _log_in(bot, token))
        print(
            f"Games are kept in {path}.\nInvite the bot to a server: {invite_link(bot.application_id or 0)}", flush=True
        )
        bot.supervisor.once("Painting the maps", lambda: warm_up(bot.studio.pool, bot.scenarios.values()))
        await _persist(lambda: _open_gateway(bot))
    except discord.LoginFailure:
        raise UserError(f"Discord refused DISCORD_TOKEN. {settings.WHERE}") from None
    except discord.HTTPException as error:
        raise UserError(f"Discord refused to let the bot log in ({error}). Try again later.") from None
    except (aiohttp.ClientError, OSError) as error:
        cause = str(error) or "it did not answer"
        raise UserError(f"Discord cannot be reached ({cause}). Check this machine's network, and try again.") from None
    except discord.ConnectionClosed as error:
        mend = "Set HEXUMPIRE_SHARDS." if error.code == 4011 else "If the token was reset, set the new one."
        raise UserError(f"Discord closed the connection ({error}). {mend}") from None


class _Outage(Exception):
    """Trouble at Discord's end, which will pass."""


async def _persist(step: Callable[[], Awaitable[None]]) -> None:
    delay = _FIRST_RETRY
    while True:
        try:
            return await step()
        except _Outage as outage:
            logger.warning("%s The next try is in %d s.", outage, delay)
        await asyncio.sleep(delay)
        delay = min(2 * delay, _LONGEST_RETRY)


async def _log_in(bot: Umpire, token: str) -> None:
    try:
        await bot.login(token)
    except discord.DiscordServerError as error:
        # Each login makes a session, which takes its connector with it when it is closed.
        await bot.http.close()
        bot.http.connector = discord.utils.MISSING
        raise _Outage(f"Discord is having trouble (HTTP {error.status}).") from None


async def _open_gateway(bot: Umpire) -> None:
    try:
        await bot.connect()
    except AttributeError as error:
        # When its first connection fails, discord.py logs why, and then tries to resume a session that it never had.
        if (error.obj, error.name) != (None, "sequence"):
            raise
        raise _Outage("Discord's gateway did not take the connection.") from None
