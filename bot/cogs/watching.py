"""Commands for spectators."""

from discord import app_commands
from discord.ext import commands

from bot import errands
from bot.desk import Desk, Interaction


class Watching(commands.Cog):
    @app_commands.command(description="Be pinged as each side's turn ends, or stop being pinged")
    async def watch(self, interaction: Interaction) -> None:
        await Desk(interaction).answer(errands.watch)

    @app_commands.command(description="What has happened in this game")
    @app_commands.describe(since="The first turn to tell (the whole game, unless you say)")
    async def catchup(self, interaction: Interaction, since: app_commands.Range[int, 1, 99] = 1) -> None:
        await Desk(interaction).answer(lambda desk: errands.catch_up(desk, since))
