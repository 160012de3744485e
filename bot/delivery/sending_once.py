"""Sending to a busy channel so that, if the reply is lost, the message can be looked for before it is sent again."""

from collections.abc import Callable

import discord


async def last_message(channel: discord.PartialMessageable) -> str:
    """To be stored before the sending. A channel's own id is older than any message in it."""
    async for message in channel.history(limit=1):
        return str(message.id)
    return str(channel.id - 1)


async def sent_since(
    bot: discord.Client, channel: discord.PartialMessageable, after: str, is_it: Callable[[discord.Message], bool]
) -> discord.Message | None:
    async for message in channel.history(limit=None, after=discord.Object(after), oldest_first=True):
        if message.author == bot.user and is_it(message):
            return message
    return None


def only(holders: tuple[str, ...]) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, users=[*map(discord.Object, holders)])
