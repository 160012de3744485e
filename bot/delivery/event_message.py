"""Keeps each event's one message up to date, and posts it again if it is deleted."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.delivery import sending_once
from bot.delivery.clubhouse import DiscordClubhouse
from bot.discord_messages import events
from bot.message import UNREACHABLE, Attachment, Message
from bot.wording import events as wording
from engine.core.errors import UserError
from engine.core.text import number
from engine.table.club import standings
from engine.table.club.tournament import Format, Pairing, Stage, Tournament
from engine.table.runtime.workers import Workers
from engine.table.storage.tournaments import Shown
from render import standings as drawing
from render.standings import Line

if TYPE_CHECKING:
    from bot.client import Umpire

logger = logging.getLogger(__name__)

_MOST_ROWS, _MOST_PAIRINGS, _COLUMNS = 24, 16, 3
_BETWEEN_EDITS = 3.0
"""Seconds. Changes that come meanwhile are shown together."""


class EventMessages:
    def __init__(self, bot: "Umpire", clubhouse: DiscordClubhouse) -> None:
        self._bot, self._clubhouse, self._events = bot, clubhouse, bot.referee.store.tournaments
        self.chores = Workers(self._refresh, "The message of")

    async def composed(self, event: Tournament) -> Message:
        """With mentions where the names go."""
        has_picture = event.entrants and event.rounds and event.terms.format != Format.MATCH
        picture = await self._picture(event) if has_picture and event.stage != Stage.CANCELLED else None
        return events.message(event, self._bot.referee.store.clock(), picture)

    async def _refresh(self, id: str) -> None:
        shown, event = await self._events.shown(id), await self._events.find(id)
        if not shown or not event or shown.version == shown.latest:
            return
        try:
            if home := await self._clubhouse.home(event):
                shown = await self._put(
                    event,
                    shown
                    if shown.channel == str(home.id)
                    else shown._replace(channel=str(home.id), message="", after=""),
                )
        except discord.Forbidden as error:
            logger.warning("The message of %s may not be posted: %s", id, error)
        except UNREACHABLE as error:
            raise UserError(f"Discord is not taking it: {error!r}.") from None
        await self._events.note_shown(id, shown._replace(version=shown.latest))
        await self._bot.pause(_BETWEEN_EDITS)

    async def _put(self, event: Tournament, shown: Shown) -> Shown:
        def is_it(sent: discord.Message) -> bool:
            return any(each.footer.text == event.id for each in sent.embeds)

        channel, ping = self._bot.get_partial_messageable(int(shown.channel)), tuple(filter(None, [event.invited]))
        message = await self._bot.poster.names.written_into(await self.composed(event), event.guild, ping)
        if shown.after and (found := await sending_once.sent_since(self._bot, channel, shown.after, is_it)):
            shown = shown._replace(message=str(found.id), after="")
        with suppress(discord.NotFound):
            if shown.message:
                await channel.get_partial_message(int(shown.message)).edit(**message.for_discord("attachments"))
                return shown
        await self._events.note_shown(
            event.id, shown._replace(message="", after=await sending_once.last_message(channel))
        )
        sent = await channel.send(**message.for_discord(), allowed_mentions=sending_once.only(ping))
        return shown._replace(message=str(sent.id), after="")

    async def _picture(self, event: Tournament) -> Attachment:
        rows, window = standings.table(event), _window(event)
        shown = {n for number in window for each in _round(event, number) for n in each.players} or {
            each.entrant for each in rows[:_MOST_ROWS]
        }
        by_holder = await self._bot.poster.names.as_typed(event.guild, [event.entrants[n].holder for n in shown])
        names, state = {n: by_holder[event.entrants[n].holder] for n in shown}, wording.state(event)
        if window:
            rounds = {
                event.round_name(n).capitalize(): [_box(each, names) for each in _round(event, n)] for n in window
            }
            told = (
                f"{name}: {'; '.join(f'{a.name} v {b.name}' for a, b in boxes if a.name)}"
                for name, boxes in rounds.items()
            )
            paint = partial(drawing.bracket, event.title, state, {**rounds})
        else:
            headings, lines = _table(event, rows[:_MOST_ROWS], names)
            told = (f"{n} {each.name}: {each.cells[0]}" for n, each in enumerate(lines, 1))
            paint = partial(drawing.table, event.title, state, headings, lines, len(rows) - len(lines))
        picture = await self._bot.studio.draw(events.PICTURE, f"{state}. {'. '.join(told)}.", paint)
        return replace(picture, leads=True)


def _window(event: Tournament) -> range:
    """The rounds that a bracket shows. A round with too many pairings for a phone is shown as a table."""
    first = max(1, min(len(event.rounds), event.total_rounds - _COLUMNS + 1))
    if event.terms.format != Format.KNOCK_OUT or len(event.rounds[first - 1]) > _MOST_PAIRINGS:
        return range(0)
    return range(first, min(first + _COLUMNS, event.total_rounds + 1))


def _round(event: Tournament, number: int) -> list[Pairing]:
    """One that is still to come has those who have gone through to it so far."""
    if number <= len(event.rounds):
        return event.rounds[number - 1]
    before = _round(event, number - 1)
    return [Pairing(one.winner, other.winner) for one, other in zip(before[::2], before[1::2], strict=True)]


def _box(pairing: Pairing, names: Mapping[int, str]) -> tuple[Line, Line]:
    def line(entrant: int | None) -> Line:
        if entrant is None:
            return Line("bye" if pairing.points else "", is_out=True)
        has_won = entrant == pairing.winner
        return Line(names[entrant], is_first=has_won, is_out=bool(pairing.points) and not has_won)

    return line(pairing.first), line(pairing.second)


def _table(
    event: Tournament, rows: Sequence[standings.Row], names: Mapping[int, str]
) -> tuple[dict[str, float], list[Line]]:
    def cells(row: standings.Row) -> list[str]:
        if event.terms.format != Format.SOLITAIRE:
            return [*map(str, (row.points, row.won, row.drawn, row.lost))]
        pairing = event.current[row.entrant]
        outcome = pairing.legs[0].outcome
        if not pairing.points or pairing.how or not outcome:
            return [f"{('lost', 'drawn', 'won')[row.points]} ({pairing.how})" if pairing.how else "playing", ""]
        return (
            ["not finished", ""]
            if outcome.conceded
            else [event.terms.names.reword(outcome.level), number(outcome.points)]
        )

    is_solitaire = event.terms.format == Format.SOLITAIRE
    headings = {"Result": 4.2, "Score": 1.1} if is_solitaire else {"Points": 1.2, "Won": 1, "Drawn": 1.1, "Lost": 1}
    return headings, [
        Line(names[each.entrant], cells(each), each.entrant == event.winner, each.entrant not in event.active)
        for each in rows
    ]
