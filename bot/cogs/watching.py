"""Commands for spectators."""

from discord import app_commands
from discord.ext import commands

from bot.interactions import actions
from bot.interactions.context import Interaction, RequestContext


class Watching(commands.Cog):
    @app_commands.command(description="Be pinged as each side's turn ends, or stop being pinged")
    async def watch(self, interaction: Interaction) -> None:
        await RequestContext(interaction).answer(actions.watch)

    @app_commands.command(description="What has happened in this game, turn by turn, with maps")
    @app_commands.describe(since="The turn to start from (the first, unless you say)")
    async def catchup(self, interaction: Interaction, since: app_commands.Range[int, 1, 99] = 1) -> None:
        await RequestContext(interaction).answer(lambda desk: actions.catch_up(desk, since))
