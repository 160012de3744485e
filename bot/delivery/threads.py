"""Making a game's thread, and clearing away one that got no game."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import Final

import discord

from bot import permissions
from bot.interactions.context import Interaction
from bot.message import UNREACHABLE
from engine.core.errors import Refused
from engine.core.text import clipped
from engine.table.game import Venue

logger = logging.getLogger(__name__)

Parent = discord.TextChannel | discord.ForumChannel

SOON = "Laying out the map…"
_UNUSED = "No game could be set up here, so this thread is closed."
WEEK: Final = 10080


def parent_of(interaction: Interaction, chosen: Parent | None) -> Parent:
    here = interaction.channel
    channel = chosen or (here.parent if isinstance(here, discord.Thread) else here)
    if not isinstance(channel, Parent):
        raise Refused("A game needs a text or forum channel. Use the command in one, or name one with `channel`.")
    return channel


def lacking(interaction: Interaction, channel: Parent) -> list[str]:
    here = channel.id == interaction.channel_id
    granted = interaction.app_permissions if here else channel.permissions_for(channel.guild.me)
    return permissions.missing(granted, in_forum=isinstance(channel, discord.ForumChannel))


async def is_gone(interaction: Interaction, thread: str) -> bool:
    """Discord is asked, since an archived thread is as absent from the cache as a deleted one."""
    try:
        await interaction.client.fetch_channel(int(thread))
    except discord.NotFound:
        return True
    except discord.Forbidden:
        return False
    except UNREACHABLE:
        raise Refused("Discord would not say whether that game's thread is still there. Try again.") from None
    return False


async def for_new_game(interaction: Interaction, chosen: Parent | None, title: str) -> Venue:
    bot = interaction.client
    bot.limits.check_games(await bot.referee.store.count_open(str(interaction.guild_id)))
    return await open_thread(interaction, chosen, title)


def check_usable(interaction: Interaction, channel: Parent) -> None:
    if missing := lacking(interaction, channel):
        raise Refused(permissions.complaint(missing))
    if isinstance(interaction.user, discord.Member) and not channel.permissions_for(interaction.user).send_messages:
        raise Refused("You cannot post in that channel, so you cannot start a game there. Choose another.")


async def open_thread(interaction: Interaction, chosen: Parent | None, title: str) -> Venue:
    check_usable(interaction, channel := parent_of(interaction, chosen))
    # The bot may have no right to delete a thread, so it makes none while it can store nothing.
    store = interaction.client.referee.store
    await store.set_setting("last thread made", str(store.clock()))
    return await make(channel, clipped(title, 100), partial(cleared_on_failure, interaction))


async def make(
    channel: Parent, title: str, guard: Callable[[str], AbstractAsyncContextManager[object]] = nullcontext
) -> Venue:
    """A thread with a first message. `guard` is given the thread's id, and surrounds the sending of that message."""
    try:
        if isinstance(channel, discord.ForumChannel):
            tags = [tag for tag in channel.available_tags if not tag.moderated][:1] if channel.flags.require_tag else []
            thread, board = await channel.create_thread(
                name=title, content=SOON, applied_tags=tags, auto_archive_duration=WEEK
            )
        else:
            kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
            thread = await channel.create_thread(name=title, type=kind, auto_archive_duration=WEEK)
            async with guard(str(thread.id)):
                board = await thread.send(SOON)
    except discord.HTTPException as error:
        raise Refused(
            f"Discord would not make the thread ({error.text}). /setup checks the bot's permissions."
        ) from None
    return Venue(str(channel.guild.id), str(thread.id), title, str(board.id))


@asynccontextmanager
async def cleared_on_failure(interaction: Interaction, thread: str, board: str = "") -> AsyncIterator[None]:
    """For the step that puts a game into a new thread."""
    try:
        yield
    except Exception:
        try:
            if not await interaction.client.referee.store.in_thread(thread):
                await _clear_away(await interaction.client.fetch_channel(int(thread)), board)
        except UNREACHABLE as error:
            logger.warning("Thread %s got no game, and could not be cleared away: %r", thread, error)
        raise


async def _clear_away(thread: object, board: str) -> None:
    """Deleting takes Manage Threads. Without that, a thread's maker may still rename and archive it."""
    assert isinstance(thread, discord.Thread)
    try:
        await thread.delete()
    except discord.Forbidden:
        if board:
            with suppress(*UNREACHABLE):
                await thread.get_partial_message(int(board)).edit(content=_UNUSED)
        await thread.edit(name="Not started", archived=True)
