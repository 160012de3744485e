"""Requests about an event that both a command and a button can make."""

from collections.abc import Callable
from typing import TypeVar

import discord
from msgspec import UNSET, UnsetType

from bot.delivery import threads
from bot.delivery.clubhouse import HOMELESS
from bot.discord_messages import events
from bot.interactions.context import RequestContext
from bot.interactions.control_ids import control
from bot.message import Button, Message, plain
from engine.core.errors import Refused
from engine.core.setup import Setup
from engine.core.side_names import SideNames
from engine.table.club import entries, organising
from engine.table.club.tournament import Entrant, Format, Stage, Terms, Tournament
from engine.table.people.new_game import NewGame

T = TypeVar("T")

_DAYS_TO_ACCEPT = 7


def home_here(desk: RequestContext, games: threads.Parent | None = None) -> discord.TextChannel:
    """The channel for an event's message. The bot and the asker must be able to use it, and that of its games."""
    home = threads.parent_of(desk.interaction, None)
    if not isinstance(home, discord.TextChannel):
        raise Refused("An event needs a text channel. Run this in one. `channel` can still put its games in a forum.")
    for channel in filter(None, (home, games)):
        threads.check_usable(desk.interaction, channel)
    return home


async def found(
    desk: RequestContext,
    setup: Setup,
    title: str,
    terms: Terms,
    closes: float,
    games: threads.Parent | None,
    invited: str = "",
) -> Tournament:
    store = desk.referee.store
    if terms.dice == "beacon":
        desk.referee.beacon_key()
    event = entries.found(desk.guild, str(home_here(desk, games).id), title, desk.holder, terms, closes, store.clock())
    event.games_channel = str(games.id) if games else ""
    if invited:
        event.invited, event.entrants = invited, [Entrant(desk.holder)]
    await store.tournaments.add(event, setup)
    return event


async def challenge_to_match(
    desk: RequestContext, wanted: NewGame, channel: threads.Parent | None, title: str
) -> Message:
    if not wanted.against:
        raise Refused("A match needs an opponent. Name one with `against`.")
    if wanted.teams:
        raise Refused("A match is between two people. For teams, play a game and then its rematch.")
    wanted.seats()
    setup, closes = wanted.setup, desk.referee.store.clock() + _DAYS_TO_ACCEPT * 86400
    terms = Terms(
        Format.MATCH,
        setup.title,
        2,
        options_of(setup),
        2,
        clock=wanted.clock,
        patience=wanted.patience,
        dice=wanted.dice,
        is_rated=not setup.changes,
        sides=sides_of(setup),
    )
    name = " ".join(title.split())[:40] or f"{setup.title[:34]} match"
    await found(desk, setup, name, terms, closes, channel, wanted.against)
    return Message("Your challenge is posted. Once it is accepted, both games open, one on each side.")


def options_of(setup: Setup) -> tuple[str, ...]:
    return tuple(id for id, option in setup.options.items() if option.on)


def sides_of(setup: Setup) -> SideNames | UnsetType:
    return SideNames.of(setup) if setup.sides else UNSET


async def load(desk: RequestContext, id: str) -> Tournament:
    event = await desk.referee.store.tournaments.load(id)
    if event.guild != desk.guild:
        raise Refused("That event belongs to another server.")
    return event


async def arrange(desk: RequestContext, id: str, change: Callable[[Tournament], T]) -> T:
    return await desk.bot.club.director.arrange((await load(desk, id)).id, change)


async def enter(desk: RequestContext, id: str) -> Message:
    def join(event: Tournament) -> str:
        entries.join(event, desk.holder, desk.referee.store.clock())
        when = "when it starts" if event.stage == Stage.SIGN_UP and not event.invited else "in a moment"
        return f"You are in **{plain(event.title)}**. You will be called to your game's thread {when}."

    return Message(await arrange(desk, id, join))


async def leave(desk: RequestContext, id: str, *, is_sure: bool = False) -> Message:
    """Once it has begun, this cannot be undone, and so is asked twice."""
    event = await load(desk, id)
    if not is_sure and event.stage == Stage.RUNNING and event.entrant(desk.holder) in event.active:
        confirm = Button("Withdraw", control("withdraw", "", id), "danger")
        return Message("This forfeits your game and all that are left, and you cannot come back.", rows=[[confirm]])
    await arrange(desk, id, lambda event: entries.leave(event, desk.holder))
    return Message(f"You are out of **{plain(event.title)}**.")


async def look(desk: RequestContext, id: str, at: str) -> Message:
    event = await load(desk, id)
    if at == "my-game":
        return events.own_games(event, desk.holder)
    return {"event-table": events.whole_table, "event-rules": events.rules, "lots": events.lots_explained}[at](event)


def check_organiser(desk: RequestContext, event: Tournament) -> None:
    """A match's challenger is one of its two players, and so has no say over its result."""
    if not desk.is_moderator and (desk.holder != event.organiser or event.terms.format == Format.MATCH):
        raise Refused("That is for the event's organiser, or for somebody with Manage Threads.")


async def call_off(desk: RequestContext, id: str) -> Message:
    check_organiser(desk, await load(desk, id))
    await arrange(desk, id, lambda event: organising.cancel(event, desk.holder))
    return Message("It is called off.")


async def show(desk: RequestContext, event: Tournament) -> Message:
    """A copy for the asker. An event whose channel is gone moves to the one in which its organiser asks."""
    home, note = await desk.bot.club.clubhouse.home(event), ""
    if not event.is_over and (not home or str(home.id) != event.channel):
        if desk.holder == event.organiser or desk.is_moderator:
            here = str(home_here(desk).id)
            await arrange(desk, event.id, lambda event: organising.move(event, desk.holder, here))
            note = "Its channel was gone, so it has moved here."
        elif not home:
            note = HOMELESS
    await desk.referee.store.tournaments.touch(event.id)
    message = await desk.bot.club.messages.composed(await load(desk, event.id))
    message.text = note
    return message
