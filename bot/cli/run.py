"""`hexumpire run`."""

import asyncio
import logging
import signal
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
import platformdirs

from bot.client import Umpire
from bot.permissions import invite_link
from engine.core.errors import UserError
from engine.table.planning import process_pool
from engine.table.referee import open_table

_WHERE = "In the Discord Developer Portal, open your application, then Bot, then Reset Token."


def database_path(environment: Mapping[str, str]) -> Path:
    return Path(environment.get("HEXUMPIRE_DB") or platformdirs.user_data_path("hexumpire") / "games.db").expanduser()


async def serve(environment: Mapping[str, str]) -> None:
    token = environment.get("DISCORD_TOKEN", "").strip().strip("\"'")
    if not token:
        raise UserError(f"DISCORD_TOKEN is not set. {_WHERE} To play with no token, use `hexumpire try`.")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise UserError(f"DISCORD_TOKEN holds spaces or odd characters. Copy the token alone. {_WHERE}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    path = database_path(environment)
    with process_pool() as planners:
        async with open_table(path, planners) as referee, Umpire(referee) as bot:
            try:
                await bot.login(token)
            except discord.LoginFailure:
                raise UserError(f"Discord refused DISCORD_TOKEN. {_WHERE}") from None
            except (aiohttp.ClientError, discord.HTTPException) as error:
                raise UserError(
                    f"Discord cannot be reached ({error}). Check this machine's network, and try again."
                ) from None
            print(
                f"Games are kept in {path}.\nInvite the bot to a server: {invite_link(bot.application_id or 0)}",
                flush=True,
            )
            connection = asyncio.create_task(bot.connect())
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, connection.cancel)
            try:
                await connection
            except asyncio.CancelledError:
                print("Stopped. Every game resumes at the next start.")
            except discord.ConnectionClosed as error:
                raise UserError(
                    f"Discord closed the connection ({error}). If the token was reset, set the new one."
                ) from None
