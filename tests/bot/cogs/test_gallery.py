from functools import reduce

import pytest
from msgspec import structs

from engine.core.errors import Illegal
from engine.table.records import audit, origins, record
from tests.bot.club import Club, words

pytestmark = pytest.mark.usefixtures("no_pictures")


async def play_until(club, step):
    while (game := await club.game()).acting and not game.match.step.startswith(step):
        await club.order(club.red if game.acting == "communist" else club.blue, "auto")


async def test_a_turn_ends_with_a_dispatch_and_catchup_pages_through_them(server):
    club = await Club(server).start(scenario="duc-co")
    await play_until(club, "3.")
    posts = [each for each in club.posts() if each.embeds[0].title and "Dispatch" in each.embeds[0].title]
    assert [each.embeds[0].title for each in posts] == ["📰 Dispatch: turn 1", "📰 Dispatch: turn 2"]
    assert (await club.game()).match.view("spectator").score.headline in posts[1].embeds[0].description
    assert "Dispatch: turn 2" in posts[1].attachments[0].description
    page = await club.say(club.fan, "catchup")
    for post in posts:
        assert post.embeds[0].description in page.content
        assert page.attachments[0].description == post.attachments[0].description
        page = await club.press(club.fan, page, "Next ▶")
    assert "turn 3, so far" in page.content
    assert "Dispatch: turn 2" in (await club.press(club.fan, page, "◀ Previous")).content


async def test_predictions_are_secret_until_they_are_settled(server, club):
    seers = {label: server.person(f"Seer {label}") for label in ("3 to 9", "10 to 11", "12 to 18")}
    before = len(club.posts())
    for label, seer in seers.items():
        form = await club.press(seer, club.board(), "Predict")
        assert "You say" not in form.content
        assert f"You say: **{label}**" in (await club.press(seer, form, label)).content
    stale = await club.press(club.fan, await club.press(club.fan, club.board(), "Predict"), "Communists")
    assert "for spectators" in (await club.press(club.red, club.board(), "Predict")).content
    assert len(club.posts()) == before

    await server.restart()
    await club.order(club.red, "auto; auto; auto")
    total = (await club.game()).match.published.activation
    right = "3 to 9" if total <= 9 else "10 to 11" if total <= 11 else "12 to 18"
    assert f"1 of 3 spectators called the activation roll of {total}: Seer {right}." in words(club.posts()[-1])
    assert "too late" in (await club.press(club.fan, stale, right)).content
    await club.order(club.blue, "resign")
    table = await club.press(club.fan, await club.say(club.fan, "ratings"), "Forecasters")
    assert table.content.splitlines()[1:3] == [
        r"1\. Fan **3** · 1 right of 1",
        rf"2\. Seer {right} **1** · 1 right of 1",
    ]


@pytest.mark.parametrize("scenario", ["duc-co", pytest.param("tet-1968", marks=pytest.mark.soak)])
async def test_anybody_can_play_on_from_a_finished_game_and_its_record_verifies(server, scenario):
    club = await Club(server).start(scenario=scenario)
    await play_until(club, "3.")
    then = (await club.game()).match.published
    await club.order(club.red, "resign")
    page = await club.say(club.fan, "catchup", since=3)
    await club.press(club.fan, page, "Play turn 3 on as the Allies")
    club.thread, club.blue = server.channel.threads[-1], club.fan
    assert any("unrated" in words(each) for each in club.posts())
    await server.restart()
    assert "Dispatch: turn 2" in (await club.say(club.fan, "catchup", since=2)).content
    await play_until(club, "never")
    assert "Dice or decisions" in words(club.posts()[-1])

    game = await club.game()
    written = record.read((await server.bot.referee.record(game.id)).to_json())
    verdict = audit.verify(written)
    assert len(verdict.checked) == 3 and "played on from" in verdict.unchecked[0] and written.draws[0].n == 1
    began = game.match.rules.recall(written.chapters()[0], "umpire")
    assert {each.id: each.hex for each in began.counters if each.hex} == {
        id: each.hex for id, each in then.pieces.items()
    }
    for forged in (None, structs.replace(written.origin, orders=written.origin.orders[:-1])):
        with pytest.raises(audit.Fault):
            audit.verify(structs.replace(written, origin=forged))
    deep = reduce(lambda inner, _: structs.replace(inner, origin=inner), range(5), written.origin)
    with pytest.raises(Illegal, match="5 others at most"):
        origins.begin(game.match.edition, game.match.identity, deep)
    assert "Against the computer" in (await club.say(club.fan, "ratings", person=club.fan)).content

    await club.press(club.red, await club.say(club.red, "catchup", since=4), "Play turn 4 on as the Communists")
    club.thread = server.channel.threads[-1]
    await club.order(club.red, "resign")
    assert len(audit.verify(await server.bot.referee.record((await club.game()).id)).checked) == 3
