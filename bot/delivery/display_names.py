"""People's names in place of mentions. A phone shows a mention that does not ping as a raw id."""

import asyncio
import logging
import re
from collections import OrderedDict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from bot.discord_messages import teamwork
from bot.message import CARD_LIMIT, CARDS_LIMIT, UNREACHABLE, Message, plain
from engine.core.text import clipped
from engine.table.people.seats import FORGOTTEN

if TYPE_CHECKING:
    from bot.client import Umpire

logger = logging.getLogger(__name__)

LEFT = "a former member"
MOST_KEPT = 10_000

_FRESH_FOR = 6 * 3600
_PATIENCE = 3.0
"""Seconds for which a message waits on its names."""
_FEW, _MOST_AT_ONCE = 5, 100
_BETWEEN_REQUESTS = 0.05
"""Seconds, where many must be asked for one by one."""
_MENTION = re.compile(r"\\.|<@(\d{1,20})>")
"""One that is escaped is somebody's text, and is passed over."""
_TURNS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069]")


def as_text(name: str) -> str:
    """A name that is no markdown, mention or link, and does not turn the rest of its line round."""
    return plain(_TURNS_TEXT.sub("", name)).replace("://", ":\u200b//")


class DisplayNames:
    """They are kept in memory only."""

    def __init__(self, bot: "Umpire") -> None:
        self._bot = bot
        self._known: OrderedDict[tuple[str, str], tuple[str, float]] = OrderedDict()

    def learn(self, guild: str, holder: str, name: str) -> None:
        """An empty name is that of somebody who has left the server."""
        self._known[guild, holder] = name, self._bot.referee.store.clock()
        self._known.move_to_end((guild, holder))
        if len(self._known) > MOST_KEPT:
            self._known.popitem(last=False)

    async def written_into(self, message: Message, guild: str, pinged: Collection[str] = ()) -> Message:
        """Only a message's own text can ping. Someone whom Discord will not name in time stays a mention."""
        named = [each for each in _MENTION.findall(message.text) if each not in pinged]
        named += [each for card in message.cards for each in _MENTION.findall(card.text)]
        found = await self._names(guild, [each for each in dict.fromkeys(named) if each not in ("", FORGOTTEN)])
        names = {holder: as_text(name or LEFT) for holder, name in found.items()}
        names[FORGOTTEN] = teamwork.who(FORGOTTEN)

        def write(text: str, kept: Collection[str] = ()) -> str:
            return _MENTION.sub(lambda found: found[0] if found[1] in kept else names.get(found[1], found[0]), text)

        cards, spare = [], CARDS_LIMIT - sum(len(card.title + card.text + card.footer) for card in message.cards)
        for card in message.cards:
            if len(text := write(card.text)) > len(card.text):
                text = clipped(text, min(CARD_LIMIT, len(card.text) + max(0, spare)))
            spare -= len(text) - len(card.text)
            cards.append(replace(card, text=text))
        return replace(message, text=write(message.text, pinged), cards=cards)

    async def as_typed(self, guild: str, holders: Sequence[str]) -> dict[str, str]:
        """For a picture or a thread's title, where there is no markdown. Everybody gets some name."""
        found = await self._names(guild, [each for each in holders if each != FORGOTTEN])
        return {each: _TURNS_TEXT.sub("", found.get(each, "a player") or LEFT) for each in holders}

    async def departed(self, guild: str, holders: Sequence[str]) -> list[str]:
        """Discord is asked afresh. Somebody of whom it says nothing in time is taken to be there."""
        for holder in holders:
            self._known.pop((guild, holder), None)
        return [holder for holder, name in (await self._names(guild, holders)).items() if not name]

    async def _names(self, guild: str, holders: Sequence[str]) -> dict[str, str]:
        since = self._bot.referee.store.clock() - _FRESH_FOR
        if wanted := [each for each in holders if self._known.get((guild, each), ("", since))[1] <= since]:
            try:
                async with asyncio.timeout(_PATIENCE):
                    await self._ask(guild, wanted)
            except (*UNREACHABLE, discord.ConnectionClosed) as error:
                logger.warning("Discord did not give the names for a message: %r", error)
        return {each: self._known[guild, each][0] for each in holders if (guild, each) in self._known}

    async def _ask(self, guild: str, holders: Sequence[str]) -> None:
        """The gateway gives a hundred members by their ids at once, with no privileged intent. Posts that were owed
        at a restart go out before it is connected."""
        if len(holders) > _FEW and (server := self._bot.get_guild(int(guild))):
            for batch in discord.utils.as_chunks(map(int, holders), _MOST_AT_ONCE):
                members = await server.query_members(user_ids=batch, limit=_MOST_AT_ONCE, cache=False)
                found = {each.id: each.display_name for each in members}
                for id in batch:
                    self.learn(guild, str(id), found.get(id, ""))
            return
        for n, holder in enumerate(holders):
            if n >= _FEW:
                await self._bot.pause(_BETWEEN_REQUESTS)
            try:
                member = await self._bot.http.get_member(guild, holder)
            except discord.NotFound:
                self.learn(guild, holder, "")
            else:
                user = member["user"]
                self.learn(guild, holder, member.get("nick") or user.get("global_name") or user["username"])
