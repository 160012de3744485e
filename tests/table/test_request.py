import asyncio
from contextlib import suppress

import msgspec
import pytest

from engine.core.errors import Illegal, OrderError, Refused
from engine.core.language.order_lists import split
from engine.table.catalogue import edition_of
from engine.table.matches.rehearsal import Rehearsal
from engine.table.records import audit
from engine.table.request import Duplicate, Request
from tests.games import hot_seat
from tests.table.test_referee import start


def stored_form(game):
    return game.match.dump(), msgspec.json.encode(game.affairs), list(game.seats), list(game.receipts)


def count_calls(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


async def first_move(referee, edition):
    """A game, and an order that its first player can draft."""
    game = await referee.store.load(await start(referee, edition, seed="1"))
    return game, split(edition.parser.write((await referee.plan(game, "communist", level="novice"))[0]))


async def test_drafting_an_order_needs_no_load_and_one_view_of_each_state(table, tet, monkeypatch):
    async with table() as referee:
        game, move = await first_move(referee, tet)
        await referee.chores.idle()
        game = await referee.store.load(game.id)
        loads, views = (
            count_calls(monkeypatch, referee.store, "load"),
            count_calls(monkeypatch, game.match.rules, "view"),
        )
        game.match.view("communist")
        before = stored_form(game)
        after, _ = await referee.carry_out(game, Request("1", move, "a"))
        after.match.view("communist")
        assert len(after.match.draft("communist")) == 1 and stored_form(game) == before
        assert not loads
        assert [state for state, _ in views] == [game.match.published, after.match.working]
        assert after.match.dump() == (await referee.store.load(game.id)).match.dump()


async def test_a_copy_that_is_out_of_date_is_not_played_on(table, tet):
    async with table() as referee:
        game, move = await first_move(referee, tet)
        await referee.carry_out(game, Request("1", move, "a"))
        with pytest.raises(Duplicate):
            await referee.carry_out(game, Request("1", move, "a"))
        game, _ = await referee.carry_out(game, Request("1", split("undo"), "b"))
        with pytest.raises(Illegal, match="nothing to undo"):
            await referee.carry_out(game, Request("1", split("undo"), "c"))
        await referee.store.delete_guild("1")
        with pytest.raises(Refused, match="no longer exists"):
            await referee.carry_out(game, Request("1", move, "d"))


async def test_any_key_gives_a_record_that_verifies(table, toy):
    keys = iter(["12", "tap-1", "9" * 21, "٣", "a b", "", "", ""])
    async with table() as referee:
        game = await referee.store.load(await start(referee, toy, "1"))
        while game.match.awaiting:
            game, _ = await referee.carry_out(game, Request("1", split("auto"), next(keys)))
        record = await referee.record(game.id)
    assert len(audit.verify(record).checked) == 3
    assert record.draws[0].salt == "12" and len({draw.salt for draw in record.draws}) > 4


@pytest.mark.parametrize(
    ("scenario", "orders", "hops"), [("tet", "{}", 0), ("tet", "{}; undo", 1), ("tet", "done", 1), ("toy", "done", 1)]
)
async def test_only_a_lone_simple_order_of_a_built_in_scenario_runs_on_the_loop(
    table, request, monkeypatch, scenario, orders, hops
):
    # The referee uses the cached edition, which other tests may have replaced since the fixture was made.
    edition = edition_of(request.getfixturevalue(scenario).setup)
    async with table() as referee:
        game, (move,) = await first_move(referee, edition)
        await referee.chores.idle()
        threads = count_calls(monkeypatch, asyncio, "to_thread")
        parsed = count_calls(monkeypatch, edition.parser, "parse")
        with suppress(Illegal):
            await referee.carry_out(game, Request("1", split(orders.format(move))))
        assert len(threads) == hops
        assert len(parsed) == 1 or ";" in orders


def test_a_refused_batch_leaves_a_local_game_unchanged(tet, monkeypatch):
    game = hot_seat(tet, "auto; done; done")
    before = game.match.dump(), list(game.match.chapters), list(game.match.posts), game.match.view("allied")
    # A rehearsal cannot foresee everything.
    monkeypatch.setattr(Rehearsal, "check", lambda *_: None)
    with pytest.raises(OrderError):
        game.submit(split("move 196 to 2213; standing losses ask; move 196 to 0101"))
    assert (game.match.dump(), game.match.chapters, game.match.posts, game.match.view("allied")) == before
    assert game.submit(split("move 196 to 2213")).done
