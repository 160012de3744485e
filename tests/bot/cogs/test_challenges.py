import pytest

from tests.bot.club import words
from tests.bot.cup import Cup

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture
async def two(server):
    return await Cup(server, 3).with_club_channel()


def post(thread, cup, holding):
    return next(each for each in reversed(thread.history(viewer=cup.fan)) if holding in words(each))


async def test_a_seat_is_kept_for_whoever_is_challenged_and_a_rematch_swaps_sides(server, two):
    ann, bob, _ = two.players
    thread = await server.new_game(ann, scenario="duc-co", against=bob)
    challenge = post(thread, two, "Ann challenges Bob")
    assert [each.id for each in challenge.mentions] == [bob.id] and "kept for Bob" in words(thread.history()[0])
    assert "kept for" in (await server.command(two.fan, thread, "game join")).content
    for label in ("Accept", "Decline"):
        assert "not yours" in (await two.press(two.fan, challenge, label)).content
    assert "not over yet" in (await server.command(ann, thread, "game rematch")).content
    assert "You play the Allied side" in (await two.press(bob, challenge, "Accept")).content
    await two.concede(thread, bob)
    assert two.said(two.lobby) == [f"🏁 Ann beat Bob in Duc Co (Communist victory by resignation): <#{thread.id}>"]

    finale = post(thread, two, "The fog lifts")
    assert "Only this game's players" in (await two.press(two.fan, finale, "Rematch")).content
    await two.press(bob, finale, "Rematch")
    await server.restart()
    await server.command(ann, thread, "game rematch")
    ((again, sides),) = await two.games()
    assert sides == {"communist": bob, "allied": ann}
    await two.draw(again, sides)
    assert post(again, two, "the match goes to Ann.")

    table = await two.ask(two.fan, "ratings")
    assert table.index("Ann") < table.index("Bob") and "2 games" in table
    card = await two.ask(two.fan, "ratings", person=bob)
    assert "2 of 2" in card and "Duc Co, as Allied: lost 1" in card and "Duc Co, as Communist: drawn 1" in card


@pytest.mark.parametrize("who", [0, 1])
async def test_either_of_them_can_call_a_challenge_off(server, two, who):
    thread = await server.new_game(two.players[0], scenario="duc-co", against=two.players[1])
    await two.press(two.players[who], post(thread, two, "challenges"), "Decline")
    assert not await two.games() and not two.said(two.lobby) and "No rated game" in await two.ask(two.fan, "ratings")
    assert not any("The fog lifts" in words(each) for each in thread.history(viewer=two.fan))


async def test_a_challenge_that_cannot_be_makes_no_thread(server, two):
    ann, bob, _ = two.players
    for options, cause in [
        ({"against": ann}, "other than yourself"),
        ({"against": bob, "opponent": "computer"}, "spoken for"),
        ({"against": bob, "scenario": "nine-villages"}, "script"),
        ({"match": True}, "needs an opponent"),
    ]:
        assert cause in await two.ask(ann, "game new", **options)
    assert not two.channel.threads


async def test_a_match_is_two_games_at_once(server, two):
    ann, bob, chi = two.players
    await two.ask(ann, "game new", scenario="duc-co", against=bob, match=True)
    assert "for somebody else" in (await two.press(chi, two.message(), "Accept")).content
    await two.press(bob, two.message(), "Accept")
    assert {sides["communist"].name for _, sides in await two.games()} == {"Ann", "Bob"}
    assert "organiser" in await two.ask(ann, "event correct", player=ann, result="win", event="Duc Co match")
    await two.play_out()
    assert two.said() == [f"🏆 Duc Co match: <@{ann.id}> wins!"]


async def test_a_teams_rematch_invites_everybody_to_the_other_side(server, two):
    ann, bob, chi = two.players
    thread = await server.new_game(ann, scenario="duc-co", teams=True)
    await server.command(bob, thread, "game join", side="allied")
    await server.command(chi, thread, "game join", side="allied")
    await two.concede(thread, ann)
    assert (
        two.said(two.lobby)[0].startswith("🪑 Teams are forming") and "Bob and Chi beat Ann" in two.said(two.lobby)[1]
    )
    for each in (chi, ann, bob):
        await server.command(each, thread, "game rematch")
    (listing,) = await server.bot.referee.store.listings(str(server.guild.id))
    assert {(each.side, int(each.holder)) for each in listing.seats} == {
        ("communist", chi.id),
        ("communist", bob.id),
        ("allied", ann.id),
    }


async def test_the_club_hears_of_an_open_seat_and_not_of_practice_and_such_games_are_unrated(server, two):
    ann, bob, _ = two.players
    assert "Manage Server" in await two.ask(ann, "setup", club=two.channel)
    for options in ({"opponent": "computer", "level": "novice"}, {"side": "both"}):
        await two.concede(await server.new_game(ann, scenario="duc-co", **options), ann)
    thread = await server.new_game(ann, scenario="duc-co")
    assert two.said(two.lobby) == [f"🪑 The Allied seat is open in Duc Co, against Ann: <#{thread.id}>"]
    await server.command(bob, thread, "game join")
    await server.command(bob, thread, "seat leave")
    assert len(two.said(two.lobby)) == 2
    assert (await two.ask(ann, "ratings", person=ann)).splitlines() == [
        "Ann: no rating yet",
        "**Against the computer**",
        "Duc Co, as Communist, v the novice: lost 1",
    ]
