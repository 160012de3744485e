"""Runs stored games. Every change takes the game's lock and ends in one transaction; only then is anyone told."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from engine.core.errors import Refused
from engine.core.events import Event, seen_by
from engine.core.orders import Order
from engine.core.ruleset import DRAW
from engine.core.script import Typed
from engine.core.setup import Setup
from engine.core.sides import SPECTATOR, Side, Viewer
from engine.table import database, planning, record, seats
from engine.table.batch import Batch
from engine.table.catalogue import edition_of
from engine.table.chores import Chores
from engine.table.game import Game, Venue
from engine.table.log import CHIEF, Identity
from engine.table.match import Match
from engine.table.seats import Seat
from engine.table.store import Store

KeySource = Callable[[Match], Awaitable[str]]


async def chain_keys(match: Match) -> str:
    return match.chain_key()


class Referee:
    def __init__(self, store: Store, planners: Executor, keys: KeySource = chain_keys) -> None:
        self.store, self._planners, self._keys = store, planners, keys
        self.on_posts: Callable[[str], None] = lambda game: None
        """Called with a game's id when its outbox has gained a post."""
        self.chores = Chores(self._catch_up)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def resume(self) -> None:
        """Take up every roll, plan and post that was owed when the process stopped."""
        for id in await self.store.with_work():
            self.chores.wake(id)

    async def create(self, setup: Setup, venue: Venue, taken: Sequence[Seat], seed: str | None = None) -> Game:
        identity = Identity.fresh(setup.game) if seed is None else Identity.from_seed(setup.game, seed)
        while await self.store.exists(identity.game):
            identity = Identity.fresh(setup.game)
        game = Game(Match.begin(edition_of(setup), identity), venue, sorted(taken))
        await self.store.add(game)
        self.on_posts(game.id)
        self.chores.wake(game.id)
        return game

    @asynccontextmanager
    async def change(self, id: str) -> AsyncIterator[Game]:
        """The game, to change. If the block raises, nothing is stored."""
        async with self._locks.setdefault(id, asyncio.Lock()):
            game = await self.store.load(id)
            seats_before = list(game.seats)
            yield game
            posted = bool(game.match.posts)
            await self.store.save(game, seats_before)
        if posted:
            self.on_posts(id)

    async def join(self, id: str, holder: str, side: Side | None = None) -> Side:
        async with self.change(id) as game:
            open = seats.vacant(game.seats)
            if game.match.awaiting is None:
                raise Refused("That game is over. Start another with /game new.")
            if held := seats.held_by(game.seats, holder):
                raise Refused(f"You already play the {next(iter(held)).title()} side in this game.")
            if not open or side not in (None, *open):
                mend = (
                    f"The {open[0].title()} side is open." if open else "You can watch, or start a game with /game new."
                )
                raise Refused(f"That seat is taken. {mend}")
            side = side or open[0]
            game.seats.append(Seat(side, CHIEF, holder))
            game.announce(f"<@{holder}> takes the {side.title()} side.")
        return side

    async def submit(
        self, id: str, holder: str, orders: Sequence[Typed], request: str = "0", step: str = "", last: str = ""
    ) -> Batch:
        """Carry out a person's orders. `request` is unique to them, and salts their dice.

        `step` is the phase that they were meant for, so that a second press of End phase cannot end the next one.
        `last` does the same for Undo: it is the `Match.fingerprint` of the order that was meant.
        """
        async with self.change(id) as game:
            if not (held := seats.held_by(game.seats, holder)):
                mend = "Take the open seat with /game join." if seats.vacant(game.seats) else "You can watch with /map."
                raise Refused(f"You are not playing in this game, so you give no orders. {mend}")
            if request != "0":
                if await self.store.has_receipt(id, request):
                    raise Refused("Those orders have already been carried out. /status shows where things stand.")
                game.receipts.append(request)
            if step and step != game.match.step:
                raise Refused(
                    f"That was meant for a phase that has ended. It is now {game.match.view(SPECTATOR).heading}."
                )
            if last and all(last != game.match.fingerprint(*seat) for seat in held.items()):
                raise Refused("That order is no longer your last one, so nothing was undone. /status lists your draft.")
            batch = Batch(orders, held, request)
            batch.check(game.match)
            busy = self._run(game, batch)
        try:
            while busy:
                await self._work(id, batch)
                batch.auto = False
                async with self.change(id) as game:
                    busy = self._run(game, batch)
        finally:
            if game.has_work():
                self.chores.wake(id)
        return batch

    def _run(self, game: Game, batch: Batch) -> bool:
        """Take a batch as far as it goes, and say whether it waits on the dice or the staff."""
        match = game.match
        batch.run(match)
        if batch.auto:
            game.affairs.auto = batch.side, batch.seats[batch.side], match.step
            match.progress.salt = batch.salt
        elif match.awaiting != DRAW:
            match.seal()
            return False
        return True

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
        await self._work(id)
        async with self.change(id) as game:
            if game.match.awaiting != DRAW:
                game.match.seal()

    async def _work(self, id: str, batch: Batch | None = None) -> None:
        """Roll and plan until a person must choose. For a batch, stop short of the computer's own turn."""
        while True:
            game = await self.store.load(id)
            if game.match.awaiting == DRAW:
                events = await self._roll(game)
            elif (seat := game.staff_seat()) and (not batch or game.affairs.auto == (*seat, game.match.step)):
                events = await self._consult(game, *seat)
            else:
                return
            if batch:
                batch.witness(events)

    async def _roll(self, before: Game) -> Sequence[Event]:
        key = await self._keys(before.match)
        async with self.change(before.id) as game:
            if game.match.progress.draws != before.match.progress.draws or game.match.awaiting != DRAW:
                return ()
            events = game.match.draw(key).events
            game.match.seal_phase()
        return events

    async def plan(self, game: Game, side: Side) -> list[Order]:
        match = game.match
        knowledge = match.view(side), await self.history(game, side), match.staff_seed(side)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._planners, planning.plan, match.edition.text, *knowledge, None)

    async def _consult(self, before: Game, side: Side, seat: str) -> Sequence[Event]:
        orders = await self.plan(before, side)
        async with self.change(before.id) as game:
            match = game.match
            if (match.published, match.working) != (before.match.published, before.match.working):
                return ()
            salt = match.progress.salt if game.affairs.auto == (side, seat, match.step) else "0"
            events = [each for order in orders for each in match.give(side, order, seat, salt).events]
            match.seal_phase()
        return events


@asynccontextmanager
async def open_table(path: Path, planners: Executor, keys: KeySource = chain_keys) -> AsyncIterator[Referee]:
    async with database.connect(path) as opened:
        referee = Referee(Store(opened), planners, keys)
        try:
            yield referee
        finally:
            await referee.chores.close()
