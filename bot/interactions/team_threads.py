"""Asking for a side's private thread."""

import discord

from bot import permissions
from bot.delivery import threads
from bot.interactions.context import RequestContext
from bot.interactions.control_ids import control
from bot.message import Button, Message
from engine.core.errors import Refused
from engine.core.sides import opponent
from engine.core.text import clipped
from engine.table.club import team_talk
from engine.table.people import seats

_INSTEAD = "/team note still works, and calls your teammates to read it."
_WARNING = (
    "**Anyone with Manage Threads can read a private thread**, as can the server's owner and administrators. None of"
    " your opponents can now. The bot will post your side's own map there, hidden units included."
)


async def ask(desk: RequestContext, *, is_sure: bool = False) -> Message:
    game = await desk.game()
    side = team_talk.check(game, desk.holder)
    if talk := game.affairs.talks.get(side):
        if not await threads.is_gone(desk.interaction, talk.thread):
            return Message(f"Your side's thread is <#{talk.thread}>.")
        await desk.arrange(lambda game: team_talk.end(game, side, talk.thread))
    parent = threads.parent_of(desk.interaction, None)
    if not isinstance(parent, discord.TextChannel) or parent.is_news():
        raise Refused(f"Discord has private threads only in ordinary text channels. {_INSTEAD}")
    if not parent.permissions_for(parent.guild.me).create_private_threads:
        raise Refused(f"{permissions.complaint(['Create Private Threads'])} {_INSTEAD}")
    if await permissions.who_manage_threads(parent, seats.people(game.seats, opponent(side))):
        raise Refused(f"An opponent has Manage Threads here, and so could read your side's thread. {_INSTEAD}")
    if not is_sure:
        return Message(_WARNING, rows=[[Button("Open our thread", control("team-thread", game.id), "success")]])
    name = clipped(f"{game.names.adjective(side)} side: {game.venue.title}", 100)
    try:
        thread = await parent.create_thread(name=name, invitable=False, auto_archive_duration=threads.WEEK)
    except discord.HTTPException as error:
        raise Refused(f"Discord would not make the thread ({error.text}). {_INSTEAD}") from None
    async with threads.cleared_on_failure(desk.interaction, str(thread.id)):
        await desk.arrange(lambda game: team_talk.begin(game, desk.holder, str(thread.id)))
    return Message(f"Your side's thread is {thread.mention}.")
