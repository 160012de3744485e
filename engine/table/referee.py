"""Runs stored games. Every change takes the game's lock and ends in one transaction; only then is anyone told."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Executor
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from time import time
from typing import TypeVar
from weakref import WeakValueDictionary

from engine.core.computer.plans import STAFF, Advice, Level
from engine.core.errors import Refused, UserError
from engine.core.events import Event, seen_by
from engine.core.language.order_lists import Typed
from engine.core.orders import Order
from engine.core.ruleset import DRAW
from engine.core.setup import Setup
from engine.core.sides import Side, Viewer
from engine.table.catalogue import edition_of
from engine.table.computer import Computer
from engine.table.game import Game, Venue
from engine.table.matches import consent
from engine.table.matches.authority import Authority
from engine.table.matches.batch import Batch, Need, Spelling
from engine.table.matches.log import Identity, Origin
from engine.table.matches.match import Match
from engine.table.people import seats, timekeeping
from engine.table.people.seats import COMPUTER, Seat
from engine.table.people.settings import Settings
from engine.table.records import origins, record
from engine.table.request import Duplicate, Request
from engine.table.runtime.relays import Relays
from engine.table.runtime.rolls import KeySource as KeySource
from engine.table.runtime.rolls import Roller
from engine.table.runtime.workers import Workers
from engine.table.storage import database, restoration
from engine.table.storage.store import Store
from engine.table.storage.uploads import Uploads
from engine.table.subscriptions import Subscriptions

logger = logging.getLogger(__name__)

T = TypeVar("T")


async def chain_keys(match: Match) -> str:
    return match.chain_key()


class Referee:
    def __init__(
        self, store: Store, planners: Executor, keys: KeySource = chain_keys, relays: Relays | None = None
    ) -> None:
        self.store, self._planners, self.relays = store, planners, relays
        self.beacon_wait = 20.0
        """Seconds for which a player's request waits on the beacon, before it is answered without the roll."""
        self.shelf = Uploads(store.database, self.offload)
        self.on_posts: Callable[[str], None] = lambda game: None
        """Called with a game's id when its outbox has gained a post."""
        self.on_fixture: Callable[[str], None] = lambda event: None
        """Called with an event's id when one of its games has ended."""
        self.chores = Workers(self._catch_up)
        self.subscriptions = Subscriptions(store, self._lock)
        store.on_removed = self.subscriptions.end
        self._roller = Roller(store, self.change, keys, self.chores.wake)
        self._computer = Computer(store, self.change, self.offload)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def resume(self) -> None:
        """Take up every roll, plan and post that was owed when the process stopped."""
        for id in await self.store.with_work():
            self.chores.wake(id)

    async def own_up(self) -> None:
        """If the database is a backup, tell each of its games so, and give it a new chain, before any die is rolled."""
        for id in await self.store.with_restorations():
            with suppress(Refused):
                async with self.change(id) as game:
                    # The time that was lost with the database is on nobody's clock.
                    game.affairs.pace.since = game.now
                    game.match.restore(secrets.token_hex(32))
                    if later := await self.store.later_life(id):
                        restoration.remember(game, later)
                logger.warning("Game %s goes on from a backup.", id)

    async def create(
        self,
        setup: Setup,
        venue: Venue,
        taken: Sequence[Seat],
        seed: str | None = None,
        affairs: Settings | None = None,
        *,
        by_beacon: bool = False,
        origin: Origin | None = None,
        prepare: Callable[[Game], None] = lambda game: None,
    ) -> Game:
        """`prepare` is given the game before it is first stored."""
        key = self.beacon_key() if by_beacon else ""
        identity = Identity.fresh(setup.game, key) if seed is None or key else Identity.from_seed(setup.game, seed)
        while await self.store.exists(identity.game):
            identity = Identity.fresh(setup.game, key)
        match = await asyncio.to_thread(lambda: origins.begin(edition_of(setup), identity, origin))
        game = Game(match, venue, sorted(taken), affairs or Settings(), self.store.clock())
        game.affairs.seen = {seat.holder: seat.side for seat in taken if seat.holder != COMPUTER}
        game.affairs.is_continued = bool(origin)
        prepare(game)
        await self.store.add(game)
        logger.info("Game %s of %s has begun.", game.id, setup.id)
        self.on_posts(game.id)
        self.chores.wake(game.id)
        return game

    def beacon_key(self) -> str:
        if not self.relays:
            raise Refused("This bot has no way to reach the beacon. Use `dice: chain`.")
        return self.relays.public_key

    def _lock(self, id: str) -> asyncio.Lock:
        return self._locks.setdefault(id, asyncio.Lock())

    @asynccontextmanager
    async def change(self, id: str, loaded: Game | None = None) -> AsyncIterator[Game]:
        """The game, to change. If the block raises, nothing is stored. A copy that is `loaded` may save a load."""
        async with self._lock(id):
            game = await (self.store.reload(loaded) if loaded else self.store.load(id))
            seats_before = list(game.seats)
            yield game
            posts_before = game.affairs.posts
            await self.store.save(game, seats_before)
            self.subscriptions.publish(game)
        if game.match.chapters and not game.match.awaiting:
            logger.info("Game %s has ended.", id)
            if game.affairs.fixture:
                self.on_fixture(game.affairs.fixture.event)
        if game.affairs.posts != posts_before:
            self.on_posts(id)

    async def arrange(self, id: str, change: Callable[[Game], T]) -> T:
        """Change something other than by an order: seats, teams, pace or offers."""
        async with self.change(id) as game:
            answer = change(game)
            if game.match.awaiting != DRAW:
                game.match.seal()
        if game.has_work():
            self.chores.wake(id)
        return answer

    async def ring_alarms(self) -> None:
        await self.store.uptime.note()
        for id in await self.store.with_alarms():
            try:
                await self.arrange(id, timekeeping.ring)
            except UserError as error:
                logger.warning("The timers of game %s could not be run. %s", id, error)
            except Exception:
                logger.exception("The timers of game %s could not be run.", id)

    async def submit(
        self,
        id: str,
        holder: str,
        orders: Sequence[Typed],
        request: str = "0",
        step: str = "",
        last: str = "",
        terms: str = "",
        spell: Spelling | None = None,
    ) -> Batch:
        """`carry_out`, for a caller that has only the game's id. `request` is the key, or 0 for none."""
        asked = Request(holder, orders, "" if request == "0" else request, "", step, last, terms, spell)
        _, batch = await self.carry_out(await self.store.load(id), asked)
        return batch

    async def carry_out(self, game: Game, request: Request) -> tuple[Game, Batch]:
        """Carry out a person's orders, and return the game as it then stands. The copy given is not changed."""
        id, holder = game.id, request.holder
        async with self.change(id, game) as game:
            await self._admit(game, request)
            batch = Batch(request.orders, request.dice_salt, request.spell, request.terms)
            need = await self._advance(game, holder, batch)
        try:
            while need:
                if need == Need.ADVICE:
                    await self._computer.suggest(await self.store.reload(game), holder, batch)
                else:
                    game = await self._work(game, batch)
                async with self.change(id, game) as game:
                    if game.match.awaiting == DRAW and game.match.identity.beacon:
                        batch.put_off()
                        break
                    need = await self._advance(game, holder, batch)
            if not need and game.is_quiet and game.has_work():
                game = await self._finish_work(game, batch)
        finally:
            if game.has_work():
                self.chores.wake(id)
        return game, batch

    async def _admit(self, game: Game, request: Request) -> None:
        """Refuse a request from an outsider, a duplicate, or one that comes too late."""
        seat = game.authority(game.side_of(request.holder), request.holder)
        if request.key:
            if await self.store.has_receipt(game.id, request.key):
                raise Duplicate("Those orders have already been carried out. /status shows where things stand.")
            game.receipts.append(request.key)
        consent.check_timely(game, request.step)
        if request.last and request.last != game.match.fingerprint(seat.side, seat.seat):
            raise Refused("That order is no longer your last one, so nothing was undone. /status lists your draft.")
        timekeeping.heard_from(game, request.holder)

    async def _advance(self, game: Game, holder: str, batch: Batch) -> Need | None:
        """Under load, a hop to a thread and back costs a simple order far more than its own work does."""

        def seat() -> Authority:
            return game.authority(game.side_of(holder), holder)

        advance = partial(batch.advance, game.match, seat, len(seats.held_by(game.seats, holder)) > 1)
        need = advance() if batch.is_quick(game.match, seat) else await asyncio.to_thread(advance)
        if need == Need.STAFF:
            game.set_auto(batch.side, holder, wanted=True)
            game.match.progress.salt = batch.salt
        return need

    async def history(self, game: Game, viewer: Viewer) -> list[Event]:
        """All that has been published, as a viewer saw it."""
        chapters = (await self.store.chapters(game.id))[: game.match.progress.seals]
        return seen_by(
            viewer, (each for chapter in (*chapters, game.match.progress.chapter) for each in chapter.events)
        )

    async def record(self, id: str, holder: str = "") -> record.Record:
        game = await self.store.load(id)
        chapters = (await self.store.chapters(id))[: game.match.progress.seals]
        return record.write(game.match, chapters, game.viewer(holder))

    async def _catch_up(self, id: str) -> None:
        if await self.store.exists(id):
            await self._finish_work(await self.store.load(id), None)

    async def _finish_work(self, game: Game, batch: Batch | None) -> Game:
        async with self.change(game.id, await self._work(game, batch, own_turn=True)) as game:
            if game.match.awaiting != DRAW:
                game.match.seal()
        return game

    async def _work(self, game: Game, batch: Batch | None, *, own_turn: bool = False) -> Game:
        """Roll and plan until a person must choose or, unless it is asked for, the computer's own turn comes."""
        while True:
            game = await self.store.reload(game)
            if game.match.awaiting == DRAW:
                events = await self._roll(game, is_awaited=bool(batch))
            elif (turn := game.staff_turn()) and (own_turn or turn[1] != COMPUTER):
                events = await self._computer.play(game, *turn, batch)
            else:
                events = None
            if events is None:
                return game
            if batch:
                batch.witness(events)

    async def _roll(self, game: Game, *, is_awaited: bool) -> Sequence[Event] | None:
        """None if the beacon has yet to give its key."""
        if not game.match.identity.beacon:
            return await self._roller.by_chain(game)
        if is_awaited:
            return await self._roller.wait_for_beacon(game, self.beacon_wait)
        return await self._roller.by_beacon(game, self.relays)

    async def advise(
        self, game: Game, side: Side, units: frozenset[str] | None = None, level: Level = STAFF
    ) -> list[Advice]:
        return await self._computer.advise(game, side, units, level)

    async def plan(
        self, game: Game, side: Side, units: frozenset[str] | None = None, level: Level = STAFF
    ) -> list[Order]:
        return [each.order for each in await self.advise(game, side, units, level)]

    async def offload(self, work: Callable[..., T], *args: object) -> T:
        """Do something slow away from the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._planners, work, *args)


@asynccontextmanager
async def open_table(
    path: Path,
    planners: Executor,
    keys: KeySource = chain_keys,
    clock: Callable[[], float] = time,
    relays: Relays | None = None,
) -> AsyncIterator[Referee]:
    async with database.connect(path) as opened:
        referee = Referee(Store(opened, clock), planners, keys, relays)
        try:
            await referee.store.uptime.start()
            await referee.own_up()
            yield referee
        finally:
            await referee.chores.close()
