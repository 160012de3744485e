"""/turn and /tutorial: the ways into the panel."""

from discord import app_commands
from discord.ext import commands

from bot import venues
from bot.controls import control
from bot.desk import Desk, Interaction
from bot.message import CHOICES_LIMIT, Choice, Menu, Message
from bot.panel import operations
from engine.core import files
from engine.core.advice import NOVICE
from engine.core.errors import Refused
from engine.core.script import Typed
from engine.core.sides import ALLIED, COMMUNIST
from engine.table import seats
from engine.table.affairs import Affairs
from engine.table.log import CHIEF
from engine.table.seats import COMPUTER, Seat

_MOST_MENUS = 5


class Turns(commands.Cog):
    @app_commands.command(description="Play your turn by taps, from any channel")
    async def turn(self, interaction: Interaction) -> None:
        async def work(desk: Desk) -> Message:
            own = [
                each for each in await desk.referee.store.listings(desk.guild) if seats.held_by(each.seats, desk.holder)
            ]
            due = [each for each in own if each.acting in seats.held_by(each.seats, desk.holder)]
            games = [each for each in own if each.thread == str(interaction.channel_id)] or due or own
            if not games:
                raise Refused("You have no game here. Start one with /game new, or learn with /tutorial.")
            if len(games) == 1:
                return await operations.show(desk.at(games[0].id))
            choices = [Choice(each.title, each.id, each.heading) for each in games]
            starts = range(0, len(choices), CHOICES_LIMIT)[:_MOST_MENUS]
            menus = [Menu("Which game?", control("pick", "", str(n)), choices[n : n + CHOICES_LIMIT]) for n in starts]
            return Message("These games wait for you." if due else "None of your games waits for you.", rows=[*menus])

        await Desk(interaction).answer(work)

    @app_commands.command(description="Learn to move, attack and check a die, in five minutes")
    async def tutorial(self, interaction: Interaction) -> None:
        async def work(desk: Desk) -> Message:
            setup = files.load(files.TUTORIAL)
            venue = await venues.for_new_game(interaction, None, f"{setup.title}: {interaction.user.display_name}")
            taken = [Seat(COMMUNIST, CHIEF, desk.holder), Seat(ALLIED, CHIEF, COMPUTER)]
            async with venues.cleared_on_failure(interaction, venue.thread, venue.board):
                game = await desk.referee.create(setup, venue, taken, desk.bot.seed, Affairs(level=NOVICE))
            await desk.referee.submit(game.id, desk.holder, [Typed("done")])
            message = await operations.show(desk.at(game.id))
            message.text += f"\n-# What others would see is in <#{venue.thread}>."
            return message

        await Desk(interaction).answer(work)
