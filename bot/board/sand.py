"""The routes of a player's sand table. Tables are kept in memory, one for each person and game."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom

from aiohttp import web
from msgspec import structs

from bot.board import access, composing, guards, play, seats
from bot.board.access import Visit
from bot.board.protocol import Composed, Edit, Receipt, Reply, Sand, State
from bot.wording import phrases
from engine.core.errors import Malformed
from engine.core.hints import adviser_of
from engine.core.language.order_lists import Typed
from engine.core.orders import Order
from engine.core.sides import UMPIRE
from engine.table.matches.batch import Done
from engine.table.people.seats import held_by
from engine.table.request import Duplicate, Request
from engine.table.sand_table import SandTable
from engine.table.session import StoredSession

routes = web.RouteTableDef()

MOST_TABLES = 100
IDLE_DAYS = 3
_KEYS_KEPT = 200
_GONE = (
    f"You have no sand table set. One is cleared after {IDLE_DAYS} idle days, when the bot restarts, "
    "or when too many are in use. Start afresh: your real game is as it was."
)


@dataclass
class _Kept:
    table: SandTable
    used: float
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    keys: deque[str] = field(default_factory=lambda: deque(maxlen=_KEYS_KEPT))
    """Of the latest orders that were carried out."""


class Tables:
    def __init__(self, clock: Callable[[], float], source: Callable[[], Random] = SystemRandom) -> None:
        """`source` gives each new table its own source of secrets, guesses and dice."""
        self._clock, self._source = clock, source
        self._kept: OrderedDict[tuple[str, str], _Kept] = OrderedDict()

    async def set(self, visit: Visit) -> None:
        """The table that has been idle for longest makes room for it."""
        table = await asyncio.to_thread(
            lambda: SandTable(visit.game.match, play.session_of(visit).seat.side, self._source())
        )
        if kept := self._find(visit):
            async with kept.lock:
                kept.table = table
            return
        self._kept[visit.game.id, visit.holder] = _Kept(table, self._clock())
        if len(self._kept) > MOST_TABLES:
            self._kept.popitem(last=False)

    @asynccontextmanager
    async def held(self, visit: Visit) -> AsyncIterator[_Kept]:
        """For this request alone."""
        if not visit.holder:
            raise guards.BoardError("illegal", "Only a player has a sand table.")
        if not (kept := self._find(visit)) or kept.table.side not in held_by(visit.game.seats, visit.holder):
            raise guards.BoardError("stale", _GONE, 410)
        async with kept.lock:
            yield kept

    def _find(self, visit: Visit) -> _Kept | None:
        now, key = self._clock(), (visit.game.id, visit.holder)
        while self._kept and now - next(iter(self._kept.values())).used > IDLE_DAYS * 24 * 3600:
            self._kept.popitem(last=False)
        if kept := self._kept.get(key):
            kept.used = now
            self._kept.move_to_end(key)
        return kept


TABLES = web.AppKey("sand_tables", Tables)


async def _answer(request: web.Request, work: Callable[[SandTable, Visit], object]) -> web.Response:
    visit = await access.visit(request)
    async with request.app[TABLES].held(visit) as kept:
        return guards.reply(await asyncio.to_thread(work, kept.table, visit))


@routes.post("/g/{game}/api/sand/new")
async def _new(request: web.Request) -> web.Response:
    await request.app[TABLES].set(await access.visit(request))
    return await _answer(request, _state_of)


@routes.get("/g/{game}/api/sand/state")
async def _state(request: web.Request) -> web.Response:
    return await _answer(request, _state_of)


@routes.get("/g/{game}/api/sand/hex/{hex}")
async def _hex(request: web.Request) -> web.Response:
    def spot(table: SandTable, _: Visit) -> object:
        found = seats.spot(table.match, UMPIRE, request.match_info["hex"])
        for id in found.units.keys() & table.match.unseen:
            found.units[id].insert(0, "A guess: you do not know where this counter really is.")
        if not found.units.keys().isdisjoint(table.match.unseen):
            found.lines.insert(0, "The hidden counters here are guesses.")
        return found

    return await _answer(request, spot)


@routes.get("/g/{game}/api/sand/overlays")
async def _overlays(request: web.Request) -> web.Response:
    return await _answer(request, lambda table, _: list(adviser_of(table.match.rules).overlays(table.session.view)))


@routes.get("/g/{game}/api/sand/prospects")
async def _prospects(request: web.Request) -> web.Response:
    async with request.app[TABLES].held(await access.visit(request)) as kept:
        session = kept.table.session
    return await play.prospects_of(request, session)


@routes.post("/g/{game}/api/sand/compose")
async def _compose(request: web.Request) -> web.Response:
    sent = await guards.read(request, Order)
    return await _answer(
        request, lambda table, _: composing.compose(table.session, composing.checked(table.session, sent))
    )


@routes.post("/g/{game}/api/sand/edit")
async def _edit(request: web.Request) -> web.Response:
    sent = await guards.read(request, Edit)

    def edit(table: SandTable, visit: Visit) -> State:
        if sent.phase and not sent.units and not sent.to:
            table.set_phase(sent.phase)
        elif sent.units and sent.to and not sent.phase:
            table.put(sent.units, sent.to)
        else:
            raise Malformed("A change to the sand table is either some units and a hex, or a phase.")
        return _state_of(table, visit)

    return await _answer(request, edit)


@routes.post("/g/{game}/api/sand/order")
async def _order(request: web.Request) -> web.Response:
    sent, visit = await play.read_submission(request), await access.visit(request)
    async with request.app[TABLES].held(visit) as kept:
        table = kept.table
        if sent.key in kept.keys:
            return guards.reply(Reply(await asyncio.to_thread(_state_of, table, visit), is_duplicate=True))
        orders = await asyncio.to_thread(play.orders_in, table.session, sent)
        if isinstance(orders, Composed):
            return guards.reply(Reply(await asyncio.to_thread(_state_of, table, visit), confirm=orders))
        spell = partial(phrases.phrase, table.edition) if sent.order else None
        asked = Request(visit.holder, orders, sent.key, sent.salt, sent.step, sent.last, sent.terms, spell)
        batch = await table.carry_out(asked, request.app[access.REFEREE].offload)
        kept.keys.append(sent.key)
        if guessed := table.guesses_in(batch.events):
            last = batch.done[-1]
            batch.done[-1] = structs.replace(last, warnings=(*last.warnings, *guessed))
        return guards.reply(await asyncio.to_thread(lambda: play.reply(_state_of(table, visit), table.session, batch)))


@routes.post("/g/{game}/api/sand/copy")
async def _copy(request: web.Request) -> web.Response:
    sent, visit = await play.read_submission(request), await access.visit(request)
    if sent.order or sent.text:
        raise Malformed("Copy takes no order: it copies what is on the sand table.")
    referee, game, holder, key = request.app[access.REFEREE], visit.game, visit.holder, play.key_of(visit, sent)
    async with request.app[TABLES].held(visit) as kept:
        # Another copy may have been made while this one waited.
        game = await referee.store.reload(game)
        try:
            if await referee.store.has_receipt(game.id, key):
                raise Duplicate
            copy = await asyncio.to_thread(lambda: kept.table.copy(StoredSession(game, holder)))
            done = [] if copy.left_out else [Done("Your side has done nothing on the sand table yet.", skipped=True)]
            if orders := [Typed(game.match.edition.parser.write(each), n) for n, each in enumerate(copy.orders, 1)]:
                game, batch = await referee.carry_out(game, Request(holder, orders, key, sent.salt, game.match.step))
                done = batch.done
        except Duplicate:
            return guards.reply(Reply(await asyncio.to_thread(play.state_of, request, game, holder), is_duplicate=True))
    receipts = [Receipt(each.text, list(each.warnings), each.skipped) for each in (*done, *copy.omissions())]
    return guards.reply(Reply(await asyncio.to_thread(play.state_of, request, game, holder), receipts))


def _state_of(table: SandTable, visit: Visit) -> State:
    session, real = table.session, play.session_of(visit)
    state = seats.state(table.match, session.seat.side, session)
    copyable = table.copy(real).orders if real.seat.side == table.side else []
    state.sand = Sand(
        {id: phase.name for id, phase in table.editor.phases.items()},
        [phrases.sentence(table.edition, order) for order in copyable],
    )
    if state.seat:
        state.status = (
            f"{'Choose' if session.is_question else 'Play'} for the {table.edition.names.people(session.seat.side)}"
        )
    if table.is_untouched:
        state.purpose = " ".join([state.purpose, *table.caveats()])
    return state
