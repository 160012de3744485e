"""Silver Bayonet through the same doors as Tet."""

import random

from bot.simulator import simulated
from engine.bayonet import arrival
from engine.table.records import audit
from tests.bot.club import Club, everything_in, words
from tests.bot.thumb import Thumb


async def verified(club):
    record = await club.server.bot.referee.record((await club.game()).id)
    assert audit.verify(record).unchecked == ()
    return record


async def test_duc_co_by_taps_alone_with_every_choice_asked(server, no_pictures):
    club, rng = await Club(server).start(scenario="duc-co"), random.Random(2)
    thumbs = {"communist": Thumb(club, club.red), "allied": Thumb(club, club.blue)}
    for thumb in thumbs.values():
        await thumb.open()
        for choice in ("Refusal", "Reaction", "Fire", "Retreats", "Losses"):
            await (await thumb.press("More")).choose("standing order", f"{choice}: ask")
    while side := (game := await club.game()).acting:
        thumb = await thumbs[side].open()
        await thumb.wander(rng, 3)
        if (await club.game()).acting == side:
            await thumb.press("Suggest")
            if (await club.game()).match.working.question:
                await thumb.press(thumb.answers()[0])
            else:
                await thumb.end_phase()
    assert {"attack", "move", "fire", "lose"} <= {order.text.split()[0] for order in (await verified(club)).orders}
    assert game.match.view("spectator").result


async def test_nine_villages_by_raids_in_under_250_taps_and_quietly(server, no_pictures):
    club = Club(server)
    club.thread = await server.new_game(club.blue, scenario="Nine Villages", quiet=True)
    thumb, stories = await Thumb(club, club.blue).open(), []
    while (await club.game()).acting:
        for _ in range(3):
            if "movement" in thumb.text and (raid := thumb.menu("Raid: which")):
                await thumb.tick(raid, [raid["options"][0]["value"]])
                await thumb.press("Confirm")
        await thumb.press("Suggest")
        await thumb.end_phase()
        stories.append(words(thumb.panel))
    record = await verified(club)
    assert thumb.taps < 250 and any(order.text.startswith("prepare") for order in record.orders)
    assert "maneuver" in "".join(stories).lower() and "script rule" in "".join(stories).lower()
    summaries = club.posts()[1:-2]
    assert [[each.title for each in post.embeds[:2]] for post in summaries] == [
        [f"📰 Dispatch: turn {turn}", f"Turn {turn} ends"] for turn in range(1, 8)
    ]
    told = "".join(
        [*map(words, summaries), *[(await each.read()).decode() for post in summaries for each in post.attachments]]
    )
    # A key that is shown gives those before it.
    assert all(f"#{draw.n} " in told for draw in record.draws) and record.draws[-1].key in told


async def test_a_group_shares_the_solitaire_and_nobody_plays_the_script(server, no_pictures):
    club = Club(server)
    assert (
        "follows a script"
        in (
            await server.command(club.red, server.channel, "game new", scenario="nine-villages", side="communist")
        ).content
    )
    club.thread = await server.new_game(club.blue, scenario="nine-villages", teams=True)
    assert "taken" in (await club.say(club.red, "game join", side="communist")).content
    await club.say(club.red, "game join", command="3rd Brigade")
    thumb = await Thumb(club, club.red).open()
    await (await thumb.press("Lift")).choose("which units", "All of 1/7")
    await thumb.tick(menu := thumb.menu("Where to land"), [menu["options"][0]["value"]])
    assert "A/1/7, B/1/7, C/1/7, A/1/21 by air" in thumb.text
    assert "another command" in (await club.say(club.red, "lift", units="1/8", to="lz falcon")).content
    assert "Name your own" in (await club.say(club.red, "raid", target="plei gong")).content
    await club.order(club.red, "raid plei gong with 2/7")
    assert all(id.endswith(("/7", "/21")) for id in (await club.game()).match.working.acted)


async def test_the_shuffle_of_the_blanks_cannot_be_seen_until_one_is_captured(monkeypatch):
    async def seen(shuffle):
        monkeypatch.setattr(arrival, "Random", lambda seed: random.Random(shuffle))
        async with simulated(seed="7") as server:
            club, shown = Club(server), []
            club.thread = await server.new_game(club.blue, scenario="nine-villages")
            for name, options in (
                ("raid", {"target": "plei gong"}),
                ("done", {}),
                ("done", {}),
                ("turn", {}),
                ("status", {}),
                ("map", {"text": True}),
                ("hex", {"hex": "plei gong"}),
                ("unit", {"unit": "hq32"}),
                ("map", {"around": "hospital"}),
                ("move", {"units": "hq33", "to": "2421"}),
            ):
                shown.append(await everything_in(await club.say(club.blue, name, **options)))
            game = await club.game()
            record = await server.bot.referee.record(game.id, str(club.blue.id))
            return game.match.published.blanks, [
                *shown,
                record.events,
                *[await everything_in(post) for post in club.posts()],
            ]

    (blanks, one), (others, two) = await seen(1), await seen(2)
    assert blanks != others and len(blanks) == 10
    assert one == two
