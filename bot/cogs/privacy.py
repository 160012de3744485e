"""/forget: deleting data on request. Each command only asks; its button, in actions.py, deletes."""

from discord import app_commands
from discord.ext import commands

from bot.interactions import actions
from bot.interactions.context import Interaction, RequestContext
from bot.interactions.control_ids import control
from bot.message import Button, Message


class Privacy(commands.GroupCog, group_name="forget", group_description="Have the bot delete what it keeps"):
    @app_commands.command(description="Delete what the bot keeps about you, on every server")
    async def me(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            words = (
                "This deletes your id, notes and settings from every game, and opens any seat that you hold. "
                "You leave every event, and your results, ratings and predictions go. It cannot be undone. "
                "What has been posted in Discord stays there."
            )
            return Message(words, rows=[[Button("Forget me", control("forget-me", ""), "danger")]])

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="With Manage Server, delete all this server's games and files")
    async def server(self, interaction: Interaction) -> None:
        async def work(desk: RequestContext) -> Message:
            actions.check_manager(desk)
            words = (
                "This deletes every game on this server, finished or not, with its results, ratings, events and "
                "uploaded files. "
                "It cannot be undone. The threads stay in Discord."
            )
            return Message(words, rows=[[Button("Delete everything", control("forget-server", ""), "danger")]])

        await RequestContext(interaction).answer(work)
