import asyncio
from itertools import count

import pytest

from engine.table import director
from engine.table.club.tournament import Stage
from engine.table.storage.database import Database
from tests.bot.club import words
from tests.bot.cup import Cup

pytestmark = pytest.mark.usefixtures("no_pictures")


def nothing_is_doubled(cup, event):
    legs = [leg for round in event.rounds for pairing in round for leg in pairing.legs if leg.game]
    assert sorted(str(each.id) for each in cup.channel.threads) == sorted(leg.thread for leg in legs)
    for lines in (cup.said(), cup.said(cup.lobby)):
        assert len(set(lines)) == len(lines)
    for thread in cup.channel.threads:
        posts = [words(each).rpartition(" · post")[0] for each in thread.history(viewer=cup.fan)]
        assert sum("is part of" in each for each in posts) == 1
    return legs


@pytest.mark.parametrize(
    ("format", "entrants", "more"),
    [
        ("knock-out", 8, {}),
        ("swiss", 8, {}),
        ("round robin", 8, {}),
        ("swiss", 5, {}),
        pytest.param("round robin", 5, {}, marks=pytest.mark.soak),
        pytest.param("knock-out", 5, {"matches": True}, marks=pytest.mark.soak),
        pytest.param("swiss", 8, {"matches": True}, marks=pytest.mark.soak),
    ],
)
async def test_an_event_runs_itself_through_a_tie_an_overdue_game_a_drop_out_and_restarts(
    server, format, entrants, more
):
    cup = await (await Cup(server, entrants).with_club_channel()).found(format, **more)
    assert all(each in cup.shown() for each in (f"{entrants} in so far", "kept it waiting longer", "**Ties.**"))
    await server.restart()
    await cup.wait(73)

    (tied, level), (late, slow), *_ = await cup.games()
    await cup.draw(tied, level)
    await server.restart()
    await cup.wait(6 * 24 + 1)
    reminder = late.history(viewer=cup.fan)[-1]
    assert any(f"{each.name} would then lose" in words(reminder) for each in slow.values())
    assert "must be finished by" in words(reminder) and {each.id for each in reminder.mentions} == {
        each.id for each in slow.values()
    }
    for thread, sides in await cup.games():
        if thread.id != late.id:
            await cup.concede(thread, max(sides.values(), key=lambda each: each.name))
    await cup.wait(24)
    assert any("date has passed" in words(each) for each in late.history(viewer=cup.fan))

    _, sides = (await cup.games())[0]
    quitter = max(sides.values(), key=lambda each: each.name)
    await cup.press(quitter, await cup.press(quitter, cup.message(), "Leave"), "Withdraw")
    await server.restart()
    await cup.play_out()

    event = await cup.event()
    winner = next(each for each in cup.players if str(each.id) == event.entrants[event.winner].holder)
    assert event.stage == Stage.FINISHED and f"🥇 {winner.name} wins" in cup.shown()
    assert (
        cup.said()[-1].startswith(f"🏆 Cup: <@{winner.id}> wins") and f"{winner.name} wins" in cup.said(cup.lobby)[-1]
    )
    assert f"🏆 Cup: {quitter.name} withdraws." in cup.said()
    assert sum(each.startswith("🏁") for each in cup.said(cup.lobby)) == len(nothing_is_doubled(cup, event))


async def test_a_solitaire_event_runs_itself(server):
    cup = await (await Cup(server, 8).with_club_channel()).found("solitaire", level="novice", closes="5 days")
    games = {sides["communist"].name: (thread, sides["communist"]) for thread, sides in await cup.games()}
    assert len(games) == 8 and "already in" in (await cup.press(cup.players[0], cup.message(), "Join")).content
    await server.restart()
    for thread, player in (games["Ann"], games["Bob"]):
        for _ in range(9):
            await server.command(player, thread, "orders", text="auto")
    await cup.concede(*games["Chi"])
    await cup.press(games["Dev"][1], await cup.press(games["Dev"][1], cup.message(), "Leave"), "Withdraw")
    assert "have withdrawn" in (await cup.press(games["Dev"][1], cup.message(), "Join")).content
    await server.restart()
    await cup.wait(5 * 24 + 1)
    event = await cup.event()
    ann, bob = (each.legs[0].outcome for each in event.current[:2])
    assert not await cup.games() and event.winner == (0 if ann.margin >= bob.margin else 1)
    assert cup.message().attachments[0].description.count("not finished") == 5
    nothing_is_doubled(cup, event)


async def crashing_at(server, monkeypatch, moment):
    """A whole cup, in which the bot dies just before one of its writes. False if there are not so many."""
    cup = await (await Cup(server, 3).with_club_channel()).found("knock-out")
    writes, write, crashed = count(), Database.write, []

    async def dying(database, *statements):
        if len(crashed) == 1 or (not crashed and next(writes) == moment):
            crashed[:] = [True]
            raise asyncio.CancelledError
        await write(database, *statements)

    monkeypatch.setattr(Database, "write", dying)
    server.now += 73 * 3600
    for _ in range(4):
        referee = server.bot.referee
        steps = asyncio.gather(server.bot.club.look(), return_exceptions=True)
        await steps
        await settled(server)
        for each in [] if len(crashed) == 1 else await referee.store.listings(str(server.guild.id)):
            await asyncio.gather(
                referee.arrange(each.id, lambda game: game.match.conclude("allied", "resign")), return_exceptions=True
            )
        await settled(server)
        if len(crashed) == 1:
            crashed.append(True)
            await server.restart()
            await settled(server)
    event = await cup.event()
    assert event.stage == Stage.FINISHED and len(nothing_is_doubled(cup, event)) == 2
    assert (len(cup.said()), len(cup.said(cup.lobby))) == (3, 6) and "wins" in cup.shown()
    return bool(crashed)


async def settled(server):
    for _ in range(3):
        for each in (*server.bot.club.chores, server.bot.poster.chores):
            await each.idle()
    await server.env.settle()


@pytest.mark.parametrize(
    "moment", [n if n in (1, 2, 3, 9, 40) else pytest.param(n, marks=pytest.mark.soak) for n in range(80)]
)
async def test_a_crash_before_any_write_doubles_and_loses_nothing(server, monkeypatch, moment):
    await server.bot.referee.store.uptime.note()
    monkeypatch.setattr(director, "_SHORTEST_OUTAGE", 10**9)
    assert await crashing_at(server, monkeypatch, moment) or moment > 40


async def test_each_act_of_the_organiser_is_announced_and_nobody_else_may_act(server):
    cup = Cup(server, 4)
    ann, bob, chi, dev = cup.players
    await cup.found("swiss", [ann])
    assert "needs two entrants" in await cup.ask(cup.boss, "event start")
    for each in (bob, chi):
        await cup.ask(cup.boss, "event add", player=each)
    assert "for the event's organiser" in await cup.ask(ann, "event start")
    await cup.ask(cup.boss, "event start", event=" CUP ")
    await cup.ask(cup.boss, "event add", player=dev)
    (thread, sides), _ = await cup.games()
    assert "stay as they were paired" in (await server.command(sides["allied"], thread, "seat leave")).content
    assert "stay as they were paired" in (await server.command(cup.fan, thread, "game join")).content
    await cup.ask(cup.boss, "event extend", days=2)
    assert "must now be finished by" in words(thread.history(viewer=cup.fan)[-1])
    await cup.wait(8 * 24)
    assert (
        len(await cup.games()) == 2
        and f"<#{thread.id}>" in (await cup.press(sides["allied"], cup.message(), "My game")).content
    )
    await cup.ask(cup.boss, "event correct", player=sides["allied"], result="win")
    assert f"**{sides['allied'].name}** beat {sides['communist'].name} (corrected)" in cup.shown()
    await cup.ask(cup.moderator, "event withdraw", player=sides["communist"])
    assert "Among: Ann, Bob, Chi" in (await cup.press(cup.fan, cup.message(), "Check the lots")).content
    assert "withdrawn" in (await cup.press(cup.fan, cup.message(), "Table")).content
    await cup.press(cup.boss, await server.command(cup.boss, cup.channel, "event cancel"), "Call it off")
    acts = [each.split()[2:4] for each in cup.said() if "Boss" in each or "Mod" in each]
    assert [verb for _, verb in acts] == ["adds", "adds", "closes", "adds", "extends", "corrects", "withdraws", "calls"]
    assert not await cup.games() and "Called off" in cup.shown()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"closes": "2020-01-01"}, "gone by"),
        ({"closes": "next Tuesday"}, "not a date"),
        ({"closes": "60 weeks"}, "at most 180 days"),
        ({"places": 65}, "limited to 64"),
        ({"scenario": "nine-villages"}, "suits a solitaire event"),
        ({"level": "general"}, "no use for \\`level"),
        ({"options": "nonsense"}, "has no option"),
    ],
)
async def test_bad_terms_are_refused_and_nothing_is_posted(server, options, cause):
    cup = Cup(server, 0)
    assert cause in await cup.ask(cup.boss, "event new", title="Cup", format="round robin", **options)
    assert "no event" in await cup.ask(cup.boss, "event show")


async def test_one_entrant_is_too_few_and_a_title_stays_text(server):
    cup = await Cup(server, 1).found("swiss", title="@everyone **<@1>** '; --")
    await cup.wait(73)
    assert cup.said() == [
        "🏆 @\u200beveryone \\*\\*\\<@1>\\*\\* '; --: it is called off, since fewer than two people joined."
    ]


async def test_games_past_the_servers_limit_wait_for_room_and_get_their_whole_time(server):
    server.limits.games = 1
    cup = await Cup(server, 4).found("knock-out", places=4)
    await cup.wait(100)
    ((thread, sides),) = await cup.games()
    assert sum("limit of 1 unfinished" in each for each in cup.said()) == 1 and "must wait" in cup.shown()
    await cup.concede(thread, sides["allied"])
    assert [leg.due for *_, leg in (await cup.event()).unfinished()] == [server.now + 7 * 86400]
    await cup.play_out()
    assert "wins" in cup.shown()


async def test_it_goes_on_without_its_message_its_channel_or_a_player(server):
    cup = await (await Cup(server, 4).with_club_channel()).found("knock-out")
    server.env.backend.delete_message(cup.channel.id, cup.message().id)
    await cup.ask(cup.fan, "event show")
    assert "4 in so far" in cup.shown()
    server.guild.remove_member(cup.players.pop())
    server.env.backend.delete_channel(cup.channel.id)
    await cup.wait(73)
    assert "left the server" in "".join(cup.said(cup.lobby)) and len(cup.lobby.threads) == 1
    assert "has a bye" in words(cup.message(cup.lobby))

    cup.channel = server.guild.create_text_channel("new")
    await cup.ask(cup.boss, "setup", no_club=True)
    ((thread, sides),) = await cup.games()
    await cup.concede(thread, sides["allied"])
    assert not await cup.games() and "channel is gone" in await cup.ask(cup.fan, "event show")
    assert "moved here" in await cup.ask(cup.boss, "event show")
    await cup.play_out()
    assert "wins" in cup.shown()


async def test_a_player_is_told_where_they_stand_and_a_silent_one_can_only_be_claimed_against(server):
    cup = await Cup(server, 3).found("knock-out", places=3)
    ((thread, sides),) = await cup.games()
    (resting,) = (each for each in cup.players if each not in sides.values())
    assert "You have a bye" in (await cup.press(resting, cup.message(), "My game")).content
    assert "won 1" not in (await cup.press(resting, cup.message(), "Table")).content
    await cup.wait(73)
    notice = thread.history(viewer=cup.fan)[-1]
    assert [each.label for each in notice.components[0].children] == ["Play", "Claim the game"]
    (silent,) = (each for each in sides.values() if words(notice).partition(": no word")[0].endswith(each.name))
    (other,) = (each for each in sides.values() if each != silent)
    await cup.press(other, await cup.press(other, notice, "Claim the game"), "Claim the win")
    assert f"🏆 Cup: {silent.name} made no move in the round, and is withdrawn." in cup.said()
    ((thread, sides),) = await cup.games()
    assert {each.name for each in sides.values()} == {other.name, resting.name}


async def test_time_in_which_the_bot_was_down_is_given_back(server):
    cup = await Cup(server, 2).found("knock-out", places=2, round_days=1)
    server.now += 30 * 3600
    await server.restart()
    assert await cup.games() and "out of reach for 30.0 hours" in cup.said()[-1]
    await cup.wait(25)
    assert "wins" in cup.shown()


async def test_forgetting_takes_a_person_out_of_every_table(server):
    cup = await (await Cup(server, 4).with_club_channel()).found("round robin", places=4)
    thread, sides = (await cup.games())[0]
    gone = sides["communist"]
    await cup.concede(thread, sides["allied"])
    other, sides = (await cup.games())[0]
    await cup.press(gone, await cup.press(gone, other.history(viewer=gone)[0], "Predict"), "Allies")
    await cup.concede(other, sides["communist"])
    assert gone.name in await cup.ask(cup.fan, "ratings")
    for person in (gone, cup.boss):
        await cup.press(person, await server.command(person, cup.channel, "forget me"), "Forget me")
        assert str(person.id).encode() not in server.path.read_bytes()
    await cup.play_out()
    assert "wins" in cup.shown() and gone.name not in cup.shown() + await cup.ask(cup.fan, "ratings")
    await cup.press(cup.boss, await server.command(cup.boss, cup.channel, "forget server"), "Delete everything")
    assert str(server.guild.id).encode() not in server.path.read_bytes()
