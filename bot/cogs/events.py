"""/event: cups and leagues."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import scenarios
from bot.cogs.seats import person_of
from bot.interactions import autocomplete, events
from bot.interactions.context import Interaction, RequestContext
from bot.interactions.control_ids import control
from bot.message import Button, Choice, Message, plain
from engine.core.computer.plans import STAFF, Level
from engine.core.errors import Refused
from engine.core.sides import COMMUNIST
from engine.core.text import fold, listed, without_notes
from engine.table.club import dates, organising
from engine.table.club.tournament import DRAWN, LOSS, MOST_ENTRANTS, WIN, Format, Terms, Tournament

Name = app_commands.Range[str, 1, 100]
_WHICH = "Which event (the one that is going on, unless you say)"
_MOST_EACH = 2
"""Unfinished events by one organiser who is no moderator."""


async def _events(interaction: Interaction, typed: str) -> autocomplete.Choices:
    desk = RequestContext(interaction)
    found = await desk.referee.store.tournaments.listings(desk.guild)
    titles = [fold(each.title) for each in found]
    choices = (
        Choice(each.title, each.id, "over" if each.is_over else "")
        if titles.count(fold(each.title)) == 1 and fold(each.title)
        else Choice(each.id, each.id, each.title)
        for each in found
    )
    return autocomplete.matching(choices, typed)


async def _meant(desk: RequestContext, name: str) -> Tournament:
    """The one named; or this thread's; or the only one that is going on; or else the latest."""
    found, key = await desk.referee.store.tournaments.listings(desk.guild), fold(without_notes(name))
    if name:
        found = [each for each in found if key in (fold(each.id), fold(each.title))]
    else:
        with suppress(Refused):
            if fixture := (await desk.game()).affairs.fixture:
                return await events.load(desk, fixture.event)
        found = [each for each in found if not each.is_match]
    if not found:
        raise Refused(f"This server has no {'such ' if name else ''}event. /event new makes one.")
    if len(going := [each for each in found if not each.is_over]) > 1:
        raise Refused(f"Say which with `event`: {listed((each.title for each in going), 'or')}.")
    return await events.load(desk, found[0].id)


async def _organise(interaction: Interaction, name: str, change: Callable[[Tournament, str, float], None]) -> None:
    """`change` is given the event, who acts, and the time."""

    async def work(desk: RequestContext) -> Message:
        event = await _meant(desk, name)
        events.check_organiser(desk, event)
        await events.arrange(desk, event.id, lambda event: change(event, desk.holder, desk.referee.store.clock()))
        return Message(f"Done, and announced in <#{event.channel}>.")

    await RequestContext(interaction).answer(work)


class Events(commands.GroupCog, group_name="event", group_description="Run a cup or a league"):
    @app_commands.command(description="Post the sign-up for a cup or a league, which then runs itself")
    @app_commands.describe(
        title="Its name",
        format="Everybody meets everybody; paired by score; losers go out; or each plays the computer once",
        scenario="What to play",
        closes="When the sign-up ends, or a solitaire event: 3 days, 15 January, or 2027-01-15 18:00 (UTC)",
        places="It starts as soon as this many have joined",
        round_days="The days that a round lasts (7, unless you say)",
        matches="Each pairing plays two games at once, with sides swapped",
        clock="Each side's hours for a whole game. A side that runs out loses",
        options="Variant rules to switch on, split by commas",
        rounds="In a Swiss, how many (enough to find a winner, unless you say)",
        side="In a solitaire event, the side that everybody plays",
        level="In a solitaire event, how well the computer plays",
        channel="The text or forum channel for the games' threads (this one, unless you say)",
        dice="Chain dice are instant. Beacon dice take a few seconds, and not even the host can foresee them",
    )
    @app_commands.autocomplete(scenario=scenarios.complete, options=scenarios.complete_options)
    async def new(
        self,
        interaction: Interaction,
        title: app_commands.Range[str, 1, 40],
        format: Literal["round robin", "swiss", "knock-out", "solitaire"],
        scenario: str | None = None,
        closes: app_commands.Range[str, 1, 60] = "",
        places: app_commands.Range[int, 2, 256] | None = None,
        round_days: app_commands.Range[int, 1, 90] | None = None,
        matches: bool = False,
        clock: app_commands.Range[int, 0, 2000] = 0,
        options: app_commands.Range[str, 1, 200] = "",
        rounds: app_commands.Range[int, 1, 15] | None = None,
        side: Literal["communist", "allied"] | None = None,
        level: Level | None = None,
        channel: discord.TextChannel | discord.ForumChannel | None = None,
        dice: Literal["chain", "beacon"] | None = None,
    ) -> None:
        async def work(desk: RequestContext) -> Message:
            setup, kind, store = (
                await scenarios.with_options(desk, scenario, options),
                Format(format),
                desk.referee.store,
            )
            is_solitaire, name = kind == Format.SOLITAIRE, " ".join(title.split())
            unused: dict[str, object] = {} if kind == Format.SWISS else {"rounds": rounds}
            unused |= {"round_days": round_days, "matches": matches} if is_solitaire else {"side": side, "level": level}
            if given := [option for option, value in unused.items() if value]:
                raise Refused(f"A {kind} event has no use for `{given[0]}`. Leave it out.")
            if setup.solitaire and not (is_solitaire and side in (None, setup.solitaire) and not level):
                raise Refused(
                    f"In {setup.title} the enemy is a script. It suits a solitaire event, with no `side` or `level`."
                )
            own = [each for each in await store.tournaments.listings(desk.guild) if each.organiser == desk.holder]
            if sum(not (each.is_over or each.is_match) for each in own) >= _MOST_EACH and not desk.is_moderator:
                raise Refused(f"You have {_MOST_EACH} unfinished events. Only a moderator can run more at once.")
            terms = Terms(
                kind,
                setup.title,
                places or MOST_ENTRANTS[kind],
                events.options_of(setup),
                legs=2 if matches else 1,
                round_hours=0 if is_solitaire else 24 * (round_days or 7),
                rounds=rounds or 0,
                clock=clock,
                dice=dice,
                side=setup.solitaire or side or COMMUNIST,
                level=level or STAFF if is_solitaire and not setup.solitaire else None,
                is_rated=not (is_solitaire or setup.changes),
                sides=events.sides_of(setup),
            )
            until = dates.read(closes or ("14 days" if is_solitaire else "3 days"), store.clock())
            event = await events.found(desk, setup, name or "Event", terms, until, channel)
            words = (
                f"The sign-up for **{plain(event.title)}** is posted in <#{event.channel}>. To play, press Join too."
            )
            return Message(words)

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="Show an event's sign-up or standings, and post them again if they were deleted")
    @app_commands.describe(event=_WHICH)
    @app_commands.autocomplete(event=_events)
    async def show(self, interaction: Interaction, event: Name = "") -> None:
        async def work(desk: RequestContext) -> Message:
            return await events.show(desk, await _meant(desk, event))

        await RequestContext(interaction).answer(work)

    @app_commands.command(description="As organiser, close the sign-up and start now")
    @app_commands.describe(event=_WHICH)
    @app_commands.autocomplete(event=_events)
    async def start(self, interaction: Interaction, event: Name = "") -> None:
        await _organise(interaction, event, organising.start)

    @app_commands.command(description="As organiser, add a player")
    @app_commands.describe(player="Who", event=_WHICH)
    @app_commands.autocomplete(event=_events)
    async def add(self, interaction: Interaction, player: discord.Member, event: Name = "") -> None:
        await _organise(interaction, event, lambda event, by, now: organising.add(event, by, person_of(player)))

    @app_commands.command(description="As organiser, withdraw a player, who forfeits what is left")
    @app_commands.describe(player="Who", event=_WHICH)
    @app_commands.autocomplete(event=_events)
    async def withdraw(self, interaction: Interaction, player: discord.User, event: Name = "") -> None:
        await _organise(interaction, event, lambda event, by, now: organising.withdraw(event, by, str(player.id)))

    @app_commands.command(description="As organiser, give this round, or the sign-up, more time")
    @app_commands.describe(days="How many more", event=_WHICH)
    @app_commands.autocomplete(event=_events)
    async def extend(self, interaction: Interaction, days: app_commands.Range[int, 1, 90], event: Name = "") -> None:
        await _organise(interaction, event, lambda event, by, now: organising.extend(event, by, days, now))

    @app_commands.command(description="As organiser, set a player's result in the event. Ratings keep the game's own")
    @app_commands.describe(
        player="Whose",
        result="What it is to be, for them",
        round="Which round (their latest result, unless you say)",
        event=_WHICH,
    )
    @app_commands.autocomplete(event=_events)
    async def correct(
        self,
        interaction: Interaction,
        player: discord.User,
        result: Literal["win", "draw", "loss"],
        round: app_commands.Range[int, 1, 63] | None = None,
        event: Name = "",
    ) -> None:
        holder, points = str(player.id), {"win": WIN, "draw": DRAWN, "loss": LOSS}[result]
        await _organise(
            interaction, event, lambda event, by, now: organising.correct(event, by, holder, points, round or 0)
        )

    @app_commands.command(description="As organiser, call an event off, with its unfinished games")
    @app_commands.describe(event=_WHICH)
    @app_commands.autocomplete(event=_events)
    async def cancel(self, interaction: Interaction, event: Name = "") -> None:
        async def work(desk: RequestContext) -> Message:
            events.check_organiser(desk, found := await _meant(desk, event))
            words = f"This ends **{plain(found.title)}** with no winner, and abandons its unfinished games."
            return Message(words, rows=[[Button("Call it off", control("call-off", "", found.id), "danger")]])

        await RequestContext(interaction).answer(work)
