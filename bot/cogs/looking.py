"""Commands that show a game, each from the asker's own point of view."""

from discord import app_commands
from discord.ext import commands

from bot import completion
from bot.desk import Desk, Interaction
from bot.message import Message
from bot.wording import replies


class Looking(commands.Cog):
    @app_commands.command(description="See the map as you know it, whole or close up")
    @app_commands.describe(around="A place, unit or hex to look at closely", text="Describe the map in words instead")
    @app_commands.autocomplete(around=completion.landmarks)
    async def map(
        self, interaction: Interaction, around: app_commands.Range[str, 1, 100] = "", text: bool = False
    ) -> None:
        await Desk(interaction).answer(lambda desk: desk.map(around, as_text=text))

    @app_commands.command(description="Whose turn it is, what is left to use, and your draft")
    async def status(self, interaction: Interaction) -> None:
        await Desk(interaction).answer(Desk.status)

    @app_commands.command(description="The victory points, line by line")
    async def score(self, interaction: Interaction) -> None:
        async def work(desk: Desk) -> Message:
            game = await desk.game()
            return replies.score(game.match.view(game.viewer(desk.holder)))

        await Desk(interaction).answer(work)

    @app_commands.command(description="Check a roll for yourself")
    @app_commands.describe(draw="The draw's number, as posted with the roll (the latest, unless you say)")
    async def dice(self, interaction: Interaction, draw: app_commands.Range[int, 1] | None = None) -> None:
        async def work(desk: Desk) -> Message:
            game = await desk.game()
            chapters = await desk.referee.store.chapters(game.id)
            return replies.dice(game, [each for chapter in chapters for each in chapter.draws], draw)

        await Desk(interaction).answer(work)
