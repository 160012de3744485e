"""/ratings."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.interactions import gallery
from bot.interactions.context import Interaction, RequestContext


class Ratings(commands.Cog):
    @app_commands.command(description="This server's ratings and forecasters, or one person's card")
    @app_commands.describe(person="Whose rating and record to show")
    async def ratings(self, interaction: Interaction, person: discord.User | None = None) -> None:
        view, holder = ("card", str(person.id)) if person else ("table", "")
        await RequestContext(interaction).answer(lambda desk: gallery.ratings(desk, view, holder))
