"""What the bot needs from a server, and how to give it."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from engine.core.text import listed

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
_ONLY_TO_START = ("send_messages", "create_public_threads")
_IN_A_FORUM = {"send_messages": "Create Posts", "send_messages_in_threads": "Send Messages in Posts"}
"""What a forum's settings call them. It ignores Create Public Threads."""


def invite_link(application: int) -> str:
    """It also asks for Create Private Threads, which only a team's own thread needs."""
    wanted = discord.Permissions(**dict.fromkeys(NEEDED, True), create_private_threads=True)
    return discord.utils.oauth_url(application, permissions=wanted, scopes=("bot", "applications.commands"))


def needed(*, in_forum: bool = False) -> dict[str, str]:
    if not in_forum:
        return NEEDED
    return {flag: name for flag, name in (NEEDED | _IN_A_FORUM).items() if flag != "create_public_threads"}


def missing(granted: discord.Permissions, *, in_thread: bool = False, in_forum: bool = False) -> list[str]:
    wanted = needed(in_forum=in_forum).items()
    return [name for flag, name in wanted if not (getattr(granted, flag) or (in_thread and flag in _ONLY_TO_START))]


def roles_without_commands(channel: discord.TextChannel | discord.ForumChannel) -> list[discord.Role]:
    """Those that let people see a channel, but not use a slash command in it."""
    granted = {role: channel.permissions_for(role) for role in channel.guild.roles if not role.is_bot_managed()}
    return [role for role, may in granted.items() if may.view_channel and not may.use_application_commands]


async def who_manage_threads(channel: discord.TextChannel, holders: Iterable[str]) -> list[str]:
    """Those who can read every private thread in a channel. Their roles are asked for afresh."""
    found = []
    for holder in holders:
        with suppress(discord.NotFound):
            if channel.permissions_for(await channel.guild.fetch_member(int(holder))).manage_threads:
                found.append(holder)
    return found


def complaint(lacking: list[str]) -> str:
    return (
        f"The bot lacks {listed(lacking)} in that channel. Someone with Manage Channels can allow "
        f"{'it' if len(lacking) == 1 else 'them'} under Edit Channel, Permissions, for the bot's role."
    )
