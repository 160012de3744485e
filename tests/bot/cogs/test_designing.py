"""What an owner or a designer is shown: the set-up, warnings, a test of balance, and the rules in force."""

import re
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image

from bot import balance, manual, rules_in_force, setup_picture
from bot.wording.balance import report
from engine.core.loading import files
from engine.core.rules.passages import CHAPTER
from engine.core.views import Result
from engine.table.catalogue import edition_of
from render import setup_map
from tests.bot.club import Club, words
from tests.bot.test_campaign import upload
from tests.core.loading.test_files import EVERY_KEY, PRINTED, TET
from tests.games import finished
from tests.printed import edition, variant


async def test_an_upload_is_answered_with_its_set_up_and_its_warnings(server):
    reply = await upload(Club(server), TET.replace("kind: dummy,", "kind: dummy, traits: [shy],"))
    assert "is kept" in reply.content and re.search(r"⚠ mine.yaml, line \d+: 'shy' is not a trait", reply.content)
    (picture,) = reply.attachments
    assert Image.open(BytesIO(await picture.read())).width >= 780
    assert "A, 502: next to Sa Dec. B, D1: in The Delta." in picture.description


async def test_a_servers_own_i_corps_goes_before_ours(server, no_pictures):
    club = Club(server)
    assert "is kept" in (await upload(club, TET.replace("id: river-town", "id: i-corps"))).content
    assert (await server.command(club.red, server.channel, "scenario list")).content.count("`i-corps`") == 1
    club.thread = await server.new_game(club.red, scenario="i-corps")
    assert (await club.game()).match.edition.setup.title == "The River Town"


def test_the_set_up_has_each_zone_and_entry():
    played = edition(variant("i-corps", "units: {5mar: {turn: 2, entries: [2110, 2211]}}"))
    starts = {each.words: each for each in setup_map.starts(played.scenario, played.rules.entries())}
    assert starts["5MAR: turn 2, at 2110 or 2211"].hexes == ("2110", "2211")
    assert starts["3/82, 27MAR: in reserve"].hexes == ("1707", "2212") and starts["S6: turn 2"].hexes == ("1404",)
    assert starts["325C, 304: in Quang Tri, next to Khe Sanh"].hexes == played.scenario.zones["304"]
    assert setup_picture.of(played)[0]().width == 780


async def test_a_test_of_balance_counts_the_games_that_simulate_would_play(server, no_pictures):
    club = Club(server)
    await upload(club, TET)
    ask = {"scenario": "river-town", "games": 4}
    assert "Manage Threads" in (await server.command(club.red, server.channel, "scenario test", **ask)).content
    reply = await server.command(club.moderator, server.channel, "scenario test", **ask)
    wins = Counter(
        finished(edition(TET), str(seed), "staff", "staff").record().result["winner"] for seed in range(1, 5)
    )
    assert f"In 4 games: Communists won {wins['communist']} and Allies won {wins['allied']}." in reply.content


async def test_a_test_of_balance_stops_at_its_limit():
    ticks = iter(range(0, 1000, 50))

    async def offload(work, setup, seed):
        return Result("allied", "Allied victory", 0)

    trial = await balance.trial("", 100, offload, lambda: next(ticks))
    assert len(trial.results) == 2 and "limit of 2 minutes" in report(files.load("duc-co"), trial)[-2]


@pytest.mark.parametrize(
    ("allied", "communist", "verdict"),
    [(18, 2, "It favours the Allies."), (3, 7, "It may favour the Communists"), (11, 9, "It looks even, as far as")],
)
def test_the_verdict_says_how_sure_it_is(allied, communist, verdict):
    results = [Result("allied", "Won", 0)] * allied + [Result("communist", "Lost", 9)] * communist
    assert report(files.load("duc-co"), balance.Trial(results, False))[0].startswith(verdict)


@pytest.mark.parametrize("id", ["tet-1968", "pleiku"])
def test_the_rules_text_states_our_values_word_for_word(id):
    played = edition_of(files.load(id))
    text = "\n".join(manual.chapters(played.setup.game).values())
    stated = {key: each for key, each in played.rules.passages().items() if not key.startswith(CHAPTER)}
    assert [key for key, each in stated.items() if len(rules_in_force.pattern(each).findall(text)) != 1] == []
    assert rules_in_force.chapters(played) == manual.chapters(played.setup.game)


async def test_rules_shows_the_servers_table_and_an_old_game_its_own(server, no_pictures):
    old = await Club(server).start(scenario="i-corps")
    await upload(old, PRINTED.replace("tables:", "tables:\n  movement: {stacking: 2}"))
    text = words(await server.command(old.fan, server.channel, "rules", topic="HEx"))
    assert "2d6 1-2 1-1 3-2 2-1 3-1" in " ".join(text.split()) and "6-1" not in text
    assert "half exchange: defenders are eliminated; attackers lose 50% as much strength" in text
    assert "Add to the roll: −1 for river and −2 for rough" in text
    assert "a hex holds 2 combat" in words(await server.command(old.fan, server.channel, "rules", topic="stacking"))
    assert "6-1" in words(await old.say(old.fan, "rules", topic="combat"))
    assert "lasts three turns" in words(await old.say(old.fan, "rules", topic="sequence"))


def test_a_designers_words_stay_text_in_the_rules():
    found = rules_in_force.chapters(
        edition(EVERY_KEY[0].replace("Fort Ash", "Fort *Ash* <@1>").replace("rough", "a|b```"))
    )
    assert r"Fort \*Ash\* \<\@1> (base) 2, 2/1" in found["Places and regions"]
    assert manual.for_discord(found["Movement"]).count("```") == 2 and "| Rebel | Royalist |" in found["Movement"]
