import gzip

import msgspec
import pytest
from msgspec import structs

from bot.wording.review import sections
from engine.core.computer.outlook import outlook
from engine.core.dice import Draw, Roll
from engine.core.language.order_lists import split
from engine.core.loading import files
from engine.core.ruleset import DRAW
from engine.core.setup import Setup
from engine.core.sides import SIDES
from engine.table.authoring import load
from engine.table.catalogue import edition_of
from engine.table.players import PLAYERS
from engine.table.records import record
from engine.table.review import luck, phases, second_opinion, trend, turning_points
from engine.table.review.report import review
from tests.folders import ROOT
from tests.games import finished, hot_seat


@pytest.fixture(scope="module")
def duc_co():
    return finished(load("duc-co"), "7")


def reviewed(game, people=()):
    return review(game.match.edition, game.record(), people)


def words(game, people=()):
    found = sections(game.match.edition.scenario, reviewed(game, people))
    return "\n".join(line for section in found for line in (section.title, *section.lines))


@pytest.mark.parametrize("name", ["played", "duc_co"])
def test_the_chances_recalled_from_events_are_those_that_were_posted(name, request):
    match = request.getfixturevalue(name).match
    chapters = [chapter.events for chapter in match.chapters]
    points = trend.so_far(match.rules, chapters, "spectator", match.view("spectator").result)
    posted = [post.chances for post in match.posts if post.chances]
    assert [each.outlook.communist for each in points[1:-1]] == pytest.approx([each.communist for each in posted])
    times = [each.time for each in points[1:]]
    assert times == sorted(set(times)) and (times[0], times[-1]) == (0, match.edition.setup.turns)


@pytest.mark.parametrize("name", [pytest.param("played", marks=pytest.mark.soak), "duc_co"])
def test_dice_and_orders_account_for_the_whole_result(name, request):
    game = request.getfixturevalue(name)
    found = reviewed(game)
    first, last = found.start.outlook, found.phases[-1].outlook
    assert last == outlook(game.match.rules, game.match.view("umpire"))
    moved = found.split.dice + sum(found.split.orders.values())
    assert moved == pytest.approx(last.share("communist") - first.share("communist"))
    assert 0 < found.split.share_of_dice < 1
    assert all(each.dice == 0 for each in found.phases if each.steps[0][1] in ("setup", "communist-movement"))
    chosen = [each.index for each in found.turning_points]
    others = [abs(each.swing) for n, each in enumerate(found.phases) if n not in chosen and each.steps[0][0]]
    assert len(chosen) == 3 and chosen == sorted(chosen)
    assert min(abs(found.phases[n].swing) for n in chosen) >= max(others)


def test_luck_sums_to_nothing_over_the_faces_of_a_die():
    game = hot_seat(load("tutorial"), "done; approach hue with 324b, 416; done")
    match = game.match
    match.give(
        "communist", match.edition.parser.parse("attack hue with 324b, 416", "communist", match.view("communist"))
    )
    assert match.awaiting == DRAW
    before, gains = match.published, {}
    for key in map(str, range(60)):
        twin = match.copy()
        after = twin.draw(key).state
        (face,) = twin.progress.chapter.draws[-1].rolls[0].dice
        gains[face] = luck.of_draw(match.rules, before, after, Draw(1, key, "0", (Roll("", 6, (face,)),)), 0).gain
    assert len(gains) == 6 and sum(gains.values()) == pytest.approx(0) and gains[6] > 0 > gains[1]


def test_a_player_who_does_nothing_is_shown_a_better_plan():
    game = finished(load("tutorial"), "7", "idle", "idle")
    opinion = reviewed(game, ["communist"]).opinions["communist"]
    assert opinion.step == "1.communist-movement" and opinion.gain > 0
    assert opinion.played.deeds == [] and not opinion.played.picture.marks
    assert {mark.kind for mark in opinion.advised.picture.marks} == {"move"}
    assert any(deed.startswith("Move") and "324B" in deed for deed in opinion.advised.deeds)


def test_the_adviser_finds_no_fault_with_its_own_play():
    own = PLAYERS[second_opinion.ADVISER]
    game = finished(load("tutorial"), "7", own, own)
    assert reviewed(game, SIDES).opinions == dict.fromkeys(SIDES)
    assert "would have done the same" in words(game, SIDES)


def test_a_resignation_is_no_turning_point_and_a_phase_taken_back_is_told_once():
    game = hot_seat(load("tutorial"), "done; done")
    game.match.take_back()
    game.match.seal()
    game.submit(split("approach hue with 324b, 416; done; resign"))
    found = reviewed(game, ["communist"])
    assert [each.steps[0][1] for each in found.phases] == ["setup", "communist-movement", "communist-combat"]
    assert (found.phases[-1].outlook.allied, found.phases[-1].swing) == (1, 0)
    assert "When it was cut short: Communists" in words(game)


def test_changed_values_are_reviewed_by_the_score():
    game = finished(edition_of(structs.replace(files.load("duc-co"), turns=2)), "7")
    found = reviewed(game)
    assert not found.trend and found.turning_points
    moved = found.split.dice + sum(found.split.orders.values())
    assert moved == pytest.approx(found.result.points - found.start.points)
    told = words(game)
    assert "no figure for the chance of winning" in told and "Communist lead went from" in told


def test_a_game_under_older_rules_gets_what_its_events_can_tell():
    old = record.read(gzip.decompress((ROOT / "tests/fixtures/release-1/duc-co.json.gz").read_bytes()))
    found = review(edition_of(msgspec.convert(old.setup, Setup)), old, SIDES)
    assert (found.is_retraced, found.split, found.opinions) == (False, None, {}) and found.turning_points


def test_a_phase_with_no_fight_is_placed_where_its_news_is(played):
    rules, board = played.match.rules, played.match.edition.scenario.board
    hex = board.place("Ban Me Thuot").hex
    events = [{"turn": 2, "type": "captured", "side": "communist", "hex": hex}]
    assert turning_points.account(rules, [], events, 0.3) == ([hex], ["Ban Me Thuot falls to the Communists"], "")


def test_a_turning_point_also_tells_the_fight_that_went_the_other_way(played):
    rules, chapters = played.match.rules, [chapter.events for chapter in played.match.chapters]
    ends = list(phases.phase_ends(rules, chapters, "umpire", None))
    n = next(n for n, end in enumerate(ends) if end.steps[0] == (1, "communist-combat"))
    earlier = [*chapters[0], *(each for end in ends[:n] for each in end.events)]
    good, bad = (turning_points.account(rules, earlier, ends[n].events, swing) for swing in (1, -1))
    assert (good.exception, bad.exception) in {(bad.headlines[0], good.headlines[0]), ("", good.headlines[0])}
    assert not set(good.hexes) & set(bad.hexes)
