import asyncio
import threading

import pytest

from bot.simulator import simulated
from engine.core.dice import chain_key
from engine.core.language.order_lists import split
from engine.table.records import audit
from tests.bot.club import Club, words

pytestmark = pytest.mark.usefixtures("no_pictures")


async def test_buttons_outlive_a_restart_and_stale_ones_say_why(club):
    first = await club.order(club.red, "place 324b at 1809")
    second = await club.order(club.red, "place 416 at 1809")
    await club.server.restart()
    assert "no longer your last" in (await club.press(club.red, first, "Undo")).content
    assert "Undone: place 416" in (await club.press(club.red, second, "Undo")).content
    await club.server.restart()
    await club.order(club.red, "auto")
    assert "phase that has ended" in (await club.press(club.red, first, "End phase")).content
    assert "Communist movement" in (await club.press(club.red, first, "Panel")).content


async def test_a_restart_while_a_draw_is_awaited_rolls_it_once_with_its_own_salt():
    asked = asyncio.Event()

    async def never(match):
        asked.set()
        await asyncio.Future()

    async with simulated() as server:
        club = await Club(server).start()
        await club.order(club.red, "auto; done")
        await server.restart(never)
        referee, id = server.bot.referee, (await club.game()).id
        order = asyncio.create_task(referee.submit(id, str(club.red.id), split("done"), "1234"))
        await asked.wait()
        assert (
            "dice are about to fall" in (await club.say(club.blue, "standing", choice="losses", answer="ask")).content
        )
        order.cancel()
        await asyncio.wait([order])
        for _ in range(2):
            await server.restart()
            await server.env.settle()
        (draw,) = (await server.bot.referee.record(id)).draws
        assert (draw.key, draw.salt) == (chain_key((await club.game()).match.identity.dice_secret, 1), "1234")
        assert sum("Activation" in words(post) for post in club.posts()) == 1


async def test_an_order_whose_reply_is_lost_applies_once_and_shows_in_status(club):
    club.server.env.inject_error("PATCH", "/webhooks/*", status=404, code=10062)
    await club.red.slash(club.thread, "place", units="324b", at="1809")
    assert (await club.say(club.red, "status")).content.count("place 324b at 1809") == 1


async def test_an_order_that_cannot_be_acknowledged_is_not_applied(club):
    club.server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.red.slash(club.thread, "place", units="324b", at="1809")
    assert not (await club.game()).match.progress.draft


@pytest.mark.logs_errors
async def test_posts_that_fail_arrive_later_once_and_in_order(club):
    club.server.env.inject_error("POST", f"/channels/{club.thread.id}/messages", status=503)
    await club.order_while_posts_fail(club.red, "auto; done")
    await club.server.env.advance_time(10)
    await club.server.bot.poster.chores.idle()
    assert [post.embeds[-1].footer.text.split(" · ")[1] for post in club.posts()] == [f"post {n}" for n in (1, 2, 3, 4)]


async def test_a_post_that_arrived_just_before_a_crash_is_not_repeated(club, monkeypatch):
    async def crash(letter, message):
        raise asyncio.CancelledError

    monkeypatch.setattr(club.server.bot.referee.store, "mark_delivered", crash)
    await club.order(club.red, "auto")
    await club.server.restart()
    await club.server.env.settle()
    assert len(club.posts()) == 3
    assert await club.server.bot.referee.store.with_letters() == []


async def test_commands_are_answered_while_the_render_pool_is_blocked(club, no_pictures):
    no_pictures.undo()
    release = threading.Event()
    held = [club.server.bot.studio.pool.submit(release.wait) for _ in range(4)]
    try:
        assert "324B in 1809" in (await club.order(club.red, "place 324b at 1809")).content
        assert "Communist set-up" in (await club.say(club.fan, "status")).content
        assert not any(each.done() for each in held)
    finally:
        release.set()


async def test_another_game_plays_through_the_same_doors(toy, no_pictures):
    no_pictures.undo()
    async with simulated({"duel": toy.setup}) as server:
        club = await Club(server).start()
        assert "The d10 shows" in (await club.say(club.red, "challenge", foe="MILL")).content
        assert [user.id for user in club.posts()[-1].mentions] == [club.blue.id]
        await server.restart()
        await club.say(club.blue, "answer", how="duck")
        assert "HOUND 1-0" in (await club.say(club.fan, "map", around="hound")).attachments[0].description
        while side := (await club.game()).match.awaiting:
            await club.say(club.red if side == "communist" else club.blue, "auto")
        assert [post.attachments[0].filename for post in club.posts()[-3:-1]] == ["situation.jpg", "situation.jpg"]
        assert "no figure for the chance of winning" in club.posts()[-1].embeds[0].description
        record = await server.bot.referee.record((await club.game()).id)
        assert {roll.sides for draw in record.draws for roll in draw.rolls} == {10}
        assert (len(record.draws), audit.verify(record).unchecked) == (8, ())
