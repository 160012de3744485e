"""The process that the crash test kills: the real referee and poster, with a player who takes the novice's advice."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

import discord

from bot.client import Umpire
from bot.delivery.images import Studio
from bot.message import Attachment
from engine.core.language.order_lists import Typed
from engine.table import authoring
from engine.table.game import Venue
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import Settings
from engine.table.referee import open_table
from engine.table.review import second_opinion
from tests.loopback import relays_at

EDITION = authoring.load("duc-co")


async def _blank(studio, *arguments):
    return Attachment("map.jpg", b"a picture", "A map")


def main(path, discord_url, relay_url, pipe, go_on):
    discord.http.Route.BASE, Studio.draw, Studio.film = discord_url, _blank, _blank
    # A review by the general would keep the one planner busy for longer than this process lives.
    second_opinion.ADVISER, second_opinion._MOST_TRIED = "staff", 2
    asyncio.run(_play(path, relay_url, pipe, go_on))


async def _play(path, relay_url, pipe, go_on):
    """Every second game has beacon dice. Without `go_on`, it finishes the game in hand and stops."""
    async with (
        open_table(path, ThreadPoolExecutor(1), relays=relays_at(relay_url, patience=5)) as referee,
        Umpire(referee, {"duc-co": EDITION.setup}) as bot,
    ):
        store = referee.store
        await bot.login("token")
        pipe.send(None)
        while (open := await store.listings("1")) or go_on:
            if not open:
                n = len(await store.listings("1", over=True))
                seats = [Seat("communist", "chief", "1"), Seat("allied", "chief", COMPUTER)]
                await referee.create(
                    EDITION.setup,
                    Venue("1", str(10 + n), "A game"),
                    seats,
                    None,
                    Settings(level="novice"),
                    by_beacon=bool(n % 2),
                )
            elif (game := await store.load(open[0].id)).acting != "communist":
                await asyncio.sleep(0.005)
            else:
                for text in map(EDITION.parser.write, await referee.plan(game, "communist", level="novice")):
                    await referee.submit(game.id, "1", [Typed(text)], str(secrets.randbits(60)))
                    pipe.send((game.id, text))
        await referee.chores.idle()
        await bot.poster.chores.idle()
