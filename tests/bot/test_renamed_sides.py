"""Games whose sides have their own names, as people meet them."""

import json
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from msgspec import structs

from bot.cli import replay, review, simulate
from bot.cli.terminal import Terminal
from bot.simulator import simulated
from bot.wording import events
from engine.table.catalogue import edition_of
from render import situation, style
from render.pen import Pen
from tests.bot.board.player import order
from tests.bot.board.visitor import Site, site_over
from tests.bot.club import Club, everything_in, words
from tests.games import finished
from tests.renamed import GREEN, YELLOW, leftovers, renamed


@pytest.fixture
def lettering(monkeypatch):
    """All that is written on any picture."""
    written, write = set(), Pen.text
    # What an earlier test has drawn would not be written again.
    situation._drawn_key.cache_clear()
    situation._chips.cache_clear()

    def text(pen, at, words, *arguments, **options):
        written.add(words)
        return write(pen, at, words, *arguments, **options)

    monkeypatch.setattr(Pen, "text", text)
    return written


@asynccontextmanager
async def club_for(setup, **options):
    async with simulated({setup.id: setup}, seed="7") as server, AsyncExitStack() as stack:
        await server.serve_board()
        yield await Club(server).start(**options), Site(server.bot.board, stack)


async def shown_by(messages):
    texts = []
    for text, files, rows in [await everything_in(each) for each in messages]:
        texts += [text, json.dumps(rows), *(f"{name} {alt}" for name, alt, _ in files)]
        texts += [data.decode() for name, _, data in files if name.endswith(".txt")]
    return texts


async def play_through(setup):
    """All that two players and a spectator are shown, in Discord and on the board, and the thread's posts."""
    async with club_for(setup) as (club, site):
        id, people = (await club.game()).id, {"communist": club.red, "allied": club.blue}
        visitors = {side: await site.visitor(id, str(person.id)) for side, person in people.items()}
        replies, pages, steps = [club.board(), await club.press(club.fan, club.board(), "Predict")], [], set()

        async def look(visitor, *paths):
            answers = [await visitor.get(f"api/{path}") for path in paths]
            assert all(each.status == 200 for each in answers), answers
            pages.extend(each.body.decode() for each in answers)

        while side := (game := await club.game()).acting:
            if game.match.step not in steps:
                steps.add(game.match.step)
                await look(visitors[side], "state", "overlays")
                replies += [await club.say(people[side], name) for name in ("turn", "status")]
                other = club.blue if side == "communist" else club.red
                replies.append(await club.say(other, "orders", text="done"))
            if side == "allied":
                pages.append(json.dumps(await order(visitors[side], "auto")))
                await club.server.env.settle()
            else:
                replies.append(await club.order(people[side], "auto"))
        await look(visitors["allied"], "table", "state", "history", "phase/1", "chances", "review")
        replies += [await club.say(club.fan, name) for name in ("score", "chances", "catchup", "map", "status")]
        replies.append(await club.say(club.fan, "game list", finished=True))
        await club.server.env.settle()
        posts = club.posts()
        rolled = [each for each in posts if "Verify" in str((await everything_in(each))[2])]
        replies += [await club.press(club.fan, each, "Verify") for each in rolled[:3]]
        return [*await shown_by([*replies, club.board(), *posts]), *pages], posts


async def test_a_game_of_tet_never_shows_the_usual_names(lettering):
    texts, posts = await play_through(renamed("tutorial"))
    assert not leftovers([*texts, *lettering])
    assert {"Rebel units", "Royalist units", "Rebels", "Royalist victory"} <= lettering
    assert any("In commands, `communist` means the Rebels and `allied` means the Royalists." in each for each in texts)
    colours = {str(card.colour) for post in posts for card in post.embeds}
    assert {GREEN, YELLOW} <= colours and colours.isdisjoint(style.SIDE.values())


async def test_a_game_of_silver_bayonet_never_shows_the_usual_names(no_pictures):
    texts, _ = await play_through(renamed("duc-co", turns=1, **one_turn_of("duc-co")))
    assert not leftovers(texts)


def one_turn_of(scenario):
    setup = renamed(scenario)
    terms = setup.tables["scenario"] | {"air_points": [10], "recovery_turns": []}
    return {
        "units": tuple(each for each in setup.units if each.turn <= 1),
        "tables": setup.tables | {"scenario": terms},
    }


@pytest.mark.soak
@pytest.mark.parametrize("scenario", ["tet-1968", "duc-co", "plei-me"])
async def test_nor_does_a_whole_scenario_or_any_of_its_pictures(scenario, lettering):
    texts, _ = await play_through(renamed(scenario))
    assert not leftovers([*texts, *lettering])


async def test_what_people_wrote_is_not_reworded(no_pictures):
    setup = renamed("tutorial", title="Allied folly", briefing="The Allies are elsewhere.")
    units = tuple(structs.replace(each, name="Allied HQ") if each.id == "5mar" else each for each in setup.units)
    places = tuple(structs.replace(each, name="Communist Hill") for each in setup.map.places)
    victory = setup.tables["victory"] | {"places": {"Communist Hill": setup.tables["victory"]["places"]["Hue"]}}
    setup = structs.replace(
        setup, units=units, map=structs.replace(setup.map, places=places), tables=setup.tables | {"victory": victory}
    )
    reword = edition_of(setup).names.reword
    assert reword("An Allied HQ joins an Allied unit") == "An Allied HQ joins a Royalist unit"
    async with club_for(setup) as (club, _):
        assert "Tell the Communists" in words(await club.say(club.red, "team note", text="Tell the Communists"))
        assert "Allied HQ" in words(await club.say(club.red, "unit", unit="5mar"))
        while side := (await club.game()).acting:
            await club.order(club.red if side == "communist" else club.blue, "auto")
        told = "\n".join(map(words, club.posts()))
    assert all(each in told for each in ("Allied folly", "The Allies are elsewhere.", "Communist Hill"))
    assert "Rebel Hill" not in told and "Royalist HQ" not in told


async def test_seats_offers_and_a_resignation_use_the_names(no_pictures):
    async with club_for(renamed("tutorial")) as (club, _):
        replies = [await club.say(club.red, "game join", side="allied"), await club.say(club.red, "offer", what="draw")]
        await club.press(club.red, await club.say(club.red, "game resign"), "Resign")
        replies.append(await club.say(club.fan, "game list", finished=True))
        texts = await shown_by([*replies, club.board(), *club.posts()])
        assert (await club.game()).match.view("allied").result.level == "Allied victory by resignation"
    assert not leftovers(texts)
    assert "Royalist victory by resignation" in replies[-1].content and "the Rebel side's secrets" in texts[0]


async def test_an_event_uses_the_names(no_pictures):
    setup = renamed("tutorial")
    async with simulated({setup.id: setup}) as server:
        await server.command(server.person("Red"), server.channel, "event new", title="Cup", format="solitaire")
        (listing,) = await server.bot.referee.store.tournaments.listings(str(server.guild.id))
        event = await server.bot.referee.store.tournaments.load(listing.id)
    assert "as the Rebel side" in events.rules(event)[0][1]


async def test_the_board_has_the_colours_and_sprites_of_its_own(table):
    async def seen(setup):
        visitor = await site.visitor(await site.start(edition_of(setup)), "1")
        sprites = (await visitor.get("api/state")).json["scene"]["sprites"]
        (plate,) = (each["src"].format(scale=72) for each in sprites if each["kind"] == "name")
        return (await visitor.get("api/table")).json, (await visitor.get(plate)).body

    async with table() as referee, site_over(referee) as site:
        usual, usual_plate = await seen(renamed("tutorial", sides={}))
        own, own_plate = await seen(renamed("tutorial"))
    assert "sides" not in usual and own["colours"] == {"communist": GREEN, "allied": YELLOW}
    assert [own["sides"][side]["ink"] for side in ("communist", "allied")] == [style.WHITE, style.INK]
    assert own_plate.startswith(b"RIFF") and own_plate != usual_plate


def test_the_terminal_and_a_replay_use_the_names(tmp_path, capsys):
    edition, record = edition_of(renamed("tutorial")), tmp_path / "game.json"
    Terminal(edition, "both", "7", False).run([b"help", b"map", b"score", b"chances", *[b"auto"] * 20], None)
    record.write_bytes(finished(edition, "7").record().to_json())
    simulate.report(simulate.Series(edition.text, "novice", "novice", None), "7", 1, 1, False)
    review.print_review(record, ["communist"], False, None)
    replay.write_replay(record, "allied", tmp_path)
    printed, page = capsys.readouterr().out, (tmp_path / "index.html").read_text()
    assert not leftovers([printed, *(line[:2000] for line in page.splitlines())])
    assert "Rebel novice against Royalist novice" in printed and "as the Royalist side saw it" in page


@pytest.mark.parametrize("colour", ["#ffffff", "#000000", "#808080", "#00ff00", "#ff0000", GREEN, YELLOW])
def test_lettering_can_be_read_in_any_colour(colour):
    assert style.contrast(colour, style.ink_on(colour)) >= 4
    assert style.contrast(style.on_paper(colour), style.PAPER) >= 4
