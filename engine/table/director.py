"""Runs events. It compares each with its games and the time, and does what is owed, so it can stop at any moment."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Protocol, TypeVar

from engine.core.computer.plans import STAFF
from engine.core.errors import Illegal, Refused
from engine.core.sides import SIDES
from engine.table.catalogue import edition_from
from engine.table.club import entries, organising, rounds, swiss
from engine.table.club.tournament import Format, Leg, Pairing, Stage, Tournament
from engine.table.game import Game, Venue
from engine.table.matches.log import CHIEF
from engine.table.matches.match import ABANDONED
from engine.table.people import challenges, fixtures
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import HOUR, Fixture, Outcome, Pace, Settings
from engine.table.referee import Referee
from engine.table.runtime.planning import Lengthy
from engine.table.runtime.workers import Workers
from engine.table.storage.store import Damaged

logger = logging.getLogger(__name__)

T = TypeVar("T")

BATCH, BETWEEN_BATCHES = 16, 110
"""So many threads are opened at one look at the timers, and no more for so many seconds."""
_SHORTEST_OUTAGE = 600
"""Seconds. No date is moved for less."""


class Clubhouse(Protocol):
    """What the director needs of a front end."""

    async def open_thread(self, event: Tournament, name: str, players: Sequence[str], *, again: bool) -> Venue:
        """One whose title starts with a name. `again` if it may have been made already. Refused if it cannot be."""

    async def departed(self, guild: str, holders: Sequence[str]) -> Collection[str]:
        """Those who are known to have left the server."""

    def is_host(self, holder: str) -> bool: ...


class Director:
    def __init__(self, referee: Referee, clubhouse: Clubhouse, seed: str | None = None) -> None:
        self._referee, self._store, self._clubhouse, self._seed = referee, referee.store, clubhouse, seed
        self._events = referee.store.tournaments
        self.chores = Workers(self._direct, "Event")

    async def ring_alarms(self) -> None:
        for id in await self._events.due(self._store.clock()):
            self.chores.wake(id)

    async def arrange(self, id: str, change: Callable[[Tournament], T]) -> T:
        """Make a person's change to an event, once it knows of every game that has ended."""
        async with self._events.change(id) as event:
            await self._gather_results(event)
            answer = change(event)
        self.chores.wake(id)
        return answer

    async def _direct(self, id: str) -> None:
        async with self._events.lock(id):
            if not (event := await self._events.find(id)):
                return
            await self._gather_results(event)
            await self._allow_for_outages(event)
            await self._close_sign_up(event)
            await self._keep_dates(event)
            # A player who has left is found out as their game is opened, which may end the round.
            while await self._advance(event):
                pass
            await self._close_games(event)
            await self._events.save(event, self._next_look(event))

    def _next_look(self, event: Tournament) -> float | None:
        now = self._store.clock()
        if event.closures:
            return now
        if event.is_over:
            return None
        # A game that is given up as damaged wakes nobody.
        times = [now + HOUR, event.closes if event.closes > now else now + HOUR]
        for *_, leg in event.unfinished():
            if not leg.game:
                times.append(max(now, event.next_batch))
            elif leg.due:
                times.append(leg.due if leg.reminded == leg.due else leg.due - _notice(event))
        return min(times)

    async def _gather_results(self, event: Tournament) -> None:
        ended = await self._store.ended_in(event.id)
        for table, pairing, number, leg in list(event.unfinished()):
            if not leg.game and leg.tried and (found := await self._store.keyed(_key(event, table, pairing, number))):
                self._note_opened(event, leg, *found)
            if leg.game and ended.get(leg.game, True):
                rounds.record(event, pairing, leg, await self._outcome(leg.game))

    async def _outcome(self, id: str) -> Outcome:
        """One that was given up or deleted counts as abandoned."""
        try:
            return challenges.outcome_of(await self._store.load(id))
        except Refused:
            return Outcome("draw", ABANDONED, conceded=True, waited=dict.fromkeys(SIDES, 0))

    async def _allow_for_outages(self, event: Tournament) -> None:
        now, dates = self._store.clock(), [leg.due for *_, leg in event.unfinished() if leg.due]
        if event.stage == Stage.SIGN_UP or event.terms.format == Format.SOLITAIRE:
            dates.append(event.closes)
        if not event.is_over and any(date <= now for date in dates):
            lost, event.excused = await self._store.uptime.lost_since(event.excused), now
            if lost >= _SHORTEST_OUTAGE:
                organising.put_off(event, lost)
                event.announce(
                    [f"the bot was out of reach for {lost / HOUR:.1f} hours, so its dates are that much later."]
                )

    async def _close_sign_up(self, event: Tournament) -> None:
        now = self._store.clock()
        if event.stage == Stage.SIGN_UP and not entries.is_open(event, now):
            await self._drop_departed(event, event.active)
            if not entries.is_open(event, now):
                rounds.start(event, now)

    async def _drop_departed(self, event: Tournament, entrants: Collection[int]) -> None:
        holders = [event.entrants[n].holder for n in sorted(set(entrants))]
        for holder in await self._clubhouse.departed(event.guild, holders) if holders else ():
            entries.remove(event, holder, ["a player has left the server, and so is withdrawn."])

    async def _keep_dates(self, event: Tournament) -> None:
        now = self._store.clock()

        def is_near(leg: Leg) -> bool:
            return bool(leg.due) and now >= leg.due - _notice(event) and leg.reminded != leg.due

        await self._drop_departed(
            event, [n for _, each, _, leg in event.unfinished() if is_near(leg) for n in each.players]
        )
        for _, pairing, _, leg in list(event.unfinished()):
            if not leg.game:
                if event.terms.format == Format.SOLITAIRE and now >= event.closes:
                    rounds.record(event, pairing, leg, await self._outcome(""))
            elif leg.due and now >= leg.due:
                await self._in_game(event, leg.game, fixtures.settle_overdue)
            elif leg.told != leg.due:
                await self._in_game(event, leg.game, partial(fixtures.tell_date, due=leg.due))
                leg.told = leg.due
            elif is_near(leg):
                await self._in_game(event, leg.game, partial(fixtures.remind, due=leg.due))
                leg.reminded = leg.due
        await self._gather_results(event)

    async def _in_game(self, event: Tournament, id: str, change: Callable[[Game], None]) -> bool:
        """False if it must be tried again, as when the dice are about to fall. A damaged game is given up."""
        try:
            await self._referee.arrange(id, change)
        except Illegal:
            return False
        except Damaged:
            await self._store.shelve(id, event.guild)
        except Refused:
            logger.info("Game %s of an event is gone.", id)
        return True

    async def _close_games(self, event: Tournament) -> None:
        if event.closures:
            # The event's own word comes first, so that no crash can leave a closed game to be read as its result.
            await self._events.save(event, 0)
        event.closures = [
            each
            for each in event.closures
            if not await self._in_game(event, each.game, partial(fixtures.close, loser=each.loser, why=each.why))
        ]

    async def _advance(self, event: Tournament) -> bool:
        """Pair the next round, end the event, or open games. True if there may be more to do at once."""
        if event.stage != Stage.RUNNING:
            return False
        if not rounds.is_between_rounds(event):
            await self._open_games(event)
            return rounds.is_between_rounds(event)
        if event.terms.format == Format.SOLITAIRE and entries.is_open(event, self._store.clock()):
            return False
        if not rounds.has_another_round(event):
            rounds.finish(event)
            return False
        if event.terms.format == Format.SWISS:
            pairs = rounds.from_slots(
                event, await self._referee.offload(Lengthy(swiss.pair), *rounds.swiss_history(event))
            )
        else:
            pairs = rounds.scheduled(event)
        rounds.begin_round(event, pairs)
        event.excused = self._store.clock()
        return True

    async def _open_games(self, event: Tournament) -> None:
        def waiting() -> list[tuple[int, Pairing, int, Leg]]:
            return [each for each in event.unfinished() if not each[3].game][:BATCH]

        if self._store.clock() < event.next_batch:
            return
        await self._drop_departed(event, [n for _, pairing, _, _ in waiting() for n in pairing.players])
        trouble, batch = "", waiting()
        try:
            for each in batch:
                await self._open(event, *each)
        except Refused as error:
            trouble = str(error)
        if len(batch) == BATCH and not trouble:
            event.next_batch = self._store.clock() + BETWEEN_BATCHES
        if trouble and not event.trouble:
            event.announce([f"some games must wait, and will open as soon as they can. {trouble}"])
        event.trouble = trouble

    async def _open(self, event: Tournament, table: int, pairing: Pairing, number: int, leg: Leg) -> None:
        terms, key = event.terms, _key(event, table, pairing, number)
        holders = {side: event.entrants[n].holder for side, n in event.sides(pairing, number).items()}
        again, leg.tried = leg.tried, True
        await self._events.save(event, 0)
        name, people = _thread_name(event, table, pairing, number), [*holders.values()]
        venue = await self._clubhouse.open_thread(event, name, people, again=again)
        taken = [Seat(side, CHIEF, holders.get(side, COMPUTER)) for side in SIDES]
        affairs = Settings(pace=Pace(terms.patience, terms.clock), level=terms.level or STAFF, key=key)
        affairs.fixture, affairs.quiet = Fixture(event.id, event.title), terms.format == Format.SOLITAIRE
        by_beacon = terms.dice == "beacon" or (not terms.dice and any(map(self._clubhouse.is_host, people)))
        setup = (await asyncio.to_thread(edition_from, await self._events.setup_text(event.id))).setup
        due = self._due(event)
        game = await self._referee.create(
            setup,
            venue,
            taken,
            self._seed,
            affairs,
            by_beacon=by_beacon and bool(self._referee.relays),
            prepare=partial(fixtures.tell_date, due=due),
        )
        self._note_opened(event, leg, game.id, venue.thread)
        leg.due = leg.told = due

    def _due(self, event: Tournament) -> float:
        if event.terms.format == Format.SOLITAIRE:
            return event.closes
        return self._store.clock() + event.terms.round_hours * HOUR if event.terms.round_hours else 0

    def _note_opened(self, event: Tournament, leg: Leg, game: str, thread: str) -> None:
        leg.game, leg.thread, leg.due = game, thread, self._due(event)


def _notice(event: Tournament) -> float:
    """How long before a game's date its players are reminded."""
    return min(24, (event.terms.round_hours or 48) / 2) * HOUR


def _key(event: Tournament, table: int, pairing: Pairing, number: int) -> str:
    return f"{event.id} {len(event.rounds)}.{table}.{pairing.version}.{number}"


def _thread_name(event: Tournament, table: int, pairing: Pairing, number: int) -> str:
    """No other thread of the event's starts with it."""
    format, game = event.terms.format, f", game {number + 1}" if event.terms.legs > 1 else ""
    if format == Format.MATCH:
        return f"{event.title}{game}:"
    if format == Format.SOLITAIRE:
        return f"{event.title}, entry {table}:"
    return f"{event.title} {len(event.rounds)}.{table}{' (new)' if pairing.version else ''}{game}:"
