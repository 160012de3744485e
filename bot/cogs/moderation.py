"""/moderate: for anyone with Manage Threads."""

from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.seats import holder_of
from bot.interactions.context import Interaction, RequestContext
from bot.message import Message
from engine.core.errors import Refused
from engine.core.sides import ALLIED, COMMUNIST, opponent
from engine.table.game import Game
from engine.table.matches.match import ABANDON, FORFEIT
from engine.table.matches.notices import Person
from engine.table.people import seating, seats
from engine.table.storage.store import Damaged


async def _moderate(interaction: Interaction, change: Callable[[Game], None], *, or_shelve: bool = False) -> None:
    def announced(game: Game) -> None:
        game.check_open()
        game.announce([Person(str(interaction.user.id)), " steps in as moderator."])
        change(game)

    async def work(desk: RequestContext) -> Message:
        desk.check_moderator()
        try:
            await desk.arrange(announced)
        except Damaged:
            store = desk.referee.store
            if not (or_shelve and (id := await store.in_thread(str(interaction.channel_id)))):
                raise
            await store.shelve(id, desk.guild)
            return Message("The damaged game is given up, with no result.")
        return Message("Done, and announced in the thread.")

    await RequestContext(interaction).answer(work)


class Moderation(commands.GroupCog, group_name="moderate", group_description="For those who can manage threads"):
    @app_commands.command(description="Replace a player in this thread's game")
    @app_commands.describe(
        player="Who leaves",
        substitute="Who takes over",
        computer="With no substitute, seat the computer, or leave the seat open",
    )
    async def replace(
        self,
        interaction: Interaction,
        player: discord.User,
        substitute: discord.User | None = None,
        computer: bool = False,
    ) -> None:
        def change(game: Game) -> None:
            seating.check_not_in_event(game)
            if not (held := seats.held_by(game.seats, str(player.id))):
                raise Refused("That person is not playing in this game. /status lists who is.")
            seating.replace(
                game, next(iter(held)), str(player.id), holder_of(substitute) if substitute or computer else None
            )

        await _moderate(interaction, change)

    @app_commands.command(description="End this thread's game")
    @app_commands.describe(winner="Award it to a side, or abandon it with no result")
    async def end(self, interaction: Interaction, winner: Literal["nobody", "communist", "allied"]) -> None:
        def change(game: Game) -> None:
            if winner == "nobody":
                game.match.conclude(game.acting or COMMUNIST, ABANDON)
            else:
                game.match.conclude(opponent(COMMUNIST if winner == COMMUNIST else ALLIED), FORFEIT)

        await _moderate(interaction, change, or_shelve=winner == "nobody")
