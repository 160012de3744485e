"""/seat: handing a seat on."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.interactions import actions
from bot.interactions.context import Interaction, RequestContext
from bot.message import Message
from engine.core.errors import Refused
from engine.table.people import seating
from engine.table.people.seats import COMPUTER


def holder_of(person: discord.abc.User | None) -> str:
    if person and person.bot:
        raise Refused("That is a bot. To seat the computer, name nobody.")
    return str(person.id) if person else COMPUTER


def person_of(person: discord.abc.User) -> str:
    if person.bot:
        raise Refused("That is a bot. Name a person.")
    return str(person.id)


class Seats(commands.GroupCog, group_name="seat", group_description="Hand a seat on"):
    @app_commands.command(description="Offer your seat to a substitute, or hand it to the computer")
    @app_commands.describe(person="Who is to take over (the computer, unless you say)")
    async def substitute(self, interaction: Interaction, person: discord.User | None = None) -> None:
        async def work(desk: RequestContext) -> Message:
            await desk.arrange(lambda game: seating.substitute(game, desk.holder, holder_of(person)))
            return Message(
                "The seat is yours until they accept." if person else "Done. /game join takes the seat back."
            )

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Give up your seat, for anyone to take")
    async def leave(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            await desk.arrange(lambda game: seating.substitute(game, desk.holder, None))
            return Message("You have left the game. If your side loses, that is still your loss.")

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Deal with an opponent who has been silent too long")
    @app_commands.describe(to="Open the seat to anyone, hand it to the computer, or win by forfeit")
    async def claim(self, interaction: Interaction, to: Literal["anyone", "computer", "forfeit"]) -> None:
        async def work(desk: RequestContext) -> Message:
            return await (
                actions.ask_forfeit(desk) if to == "forfeit" else actions.claim(desk, for_computer=to == "computer")
            )

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Read your side's briefing: the story so far, its notes and its map")
    async def briefing(self, interaction: Interaction) -> None:
        await RequestContext(interaction).answer(actions.briefing)
