"""Commands for spectators."""

from discord import app_commands
from discord.ext import commands

from bot import errands
from bot.desk import Desk, Interaction
from bot.message import Message, plain
from bot.wording import replies, retrospect, situation


class Watching(commands.Cog):
    @app_commands.command(description="Be pinged as each side's turn ends, or stop being pinged")
    async def watch(self, interaction: Interaction) -> None:
        await Desk(interaction).answer(errands.watch)

    @app_commands.command(description="What has happened in this game")
    @app_commands.describe(since="The first turn to tell (the whole game, unless you say)")
    async def catchup(self, interaction: Interaction, since: app_commands.Range[int, 1, 99] = 1) -> None:
        async def work(desk: Desk) -> Message:
            game = await desk.game()
            view = game.match.view(game.viewer(desk.holder))
            story = retrospect.catch_up(game.match.rules, await desk.referee.history(game, view.viewer), since)
            now = [plain(situation.overview(game.match.edition.scenario, view)), replies.next_step(view)]
            return Message("\n".join([*now, *story]))

        await Desk(interaction).answer(work)
