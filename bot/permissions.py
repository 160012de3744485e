"""What the bot needs from a server, and how to give it."""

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


def invite_link(application: int) -> str:
    wanted = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(application, permissions=wanted, scopes=("bot", "applications.commands"))


def missing(granted: discord.Permissions, *, in_thread: bool = False) -> list[str]:
    needed = (flag for flag in NEEDED if not (in_thread and flag in _ONLY_TO_START))
    return [NEEDED[flag] for flag in needed if not getattr(granted, flag)]


def complaint(lacking: list[str]) -> str:
    return (
        f"The bot lacks {listed(lacking)} in that channel. Someone with Manage Channels can allow "
        f"{'it' if len(lacking) == 1 else 'them'} under Edit Channel, Permissions, for the bot's role."
    )
