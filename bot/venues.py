"""Making a game's thread."""

from typing import Final

import discord

from bot import permissions
from bot.desk import Interaction
from engine.core.errors import Refused
from engine.core.text import clipped
from engine.table.game import Venue

Parent = discord.TextChannel | discord.ForumChannel

_SOON = "Laying out the map…"
_WEEK: Final = 10080


def parent_of(interaction: Interaction, chosen: Parent | None) -> Parent:
    here = interaction.channel
    channel = chosen or (here.parent if isinstance(here, discord.Thread) else here)
    if not isinstance(channel, Parent):
        raise Refused("A game needs a text or forum channel. Use the command in one, or name one with `channel`.")
    return channel


def lacking(interaction: Interaction, channel: Parent) -> list[str]:
    here = channel.id == interaction.channel_id
    return permissions.missing(interaction.app_permissions if here else channel.permissions_for(channel.guild.me))


async def for_new_game(interaction: Interaction, chosen: Parent | None, title: str) -> Venue:
    bot = interaction.client
    bot.limits.check_games(await bot.referee.store.count_open(str(interaction.guild_id)))
    return await open_thread(interaction, chosen, title)


async def open_thread(interaction: Interaction, chosen: Parent | None, title: str) -> Venue:
    channel, title = parent_of(interaction, chosen), clipped(title, 100)
    if missing := lacking(interaction, channel):
        raise Refused(permissions.complaint(missing))
    if isinstance(interaction.user, discord.Member) and not channel.permissions_for(interaction.user).send_messages:
        raise Refused("You cannot post in that channel, so you cannot start a game there. Choose another.")
    try:
        if isinstance(channel, discord.ForumChannel):
            tags = [tag for tag in channel.available_tags if not tag.moderated][:1] if channel.flags.require_tag else []
            thread, board = await channel.create_thread(
                name=title, content=_SOON, applied_tags=tags, auto_archive_duration=_WEEK
            )
        else:
            thread = await channel.create_thread(
                name=title, type=discord.ChannelType.public_thread, auto_archive_duration=_WEEK
            )
            board = await thread.send(_SOON)
    except discord.HTTPException as error:
        raise Refused(
            f"Discord would not make the thread ({error.text}). /setup checks the bot's permissions."
        ) from None
    return Venue(str(interaction.guild_id), str(thread.id), title, str(board.id))
