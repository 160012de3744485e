"""Whole games on tables that we did not write."""

from random import Random

import pytest

from bot import rules_in_force
from bot.discord_messages import story
from engine.core.events import dice_of
from engine.core.orders import Order
from engine.core.sides import SIDES
from engine.table import players
from engine.table.records import audit, record
from tests.games import finished
from tests.printed import SEVENTIES, edition, indented, random_scenario, variant

GAMES = ["tet", "bayonet"]


def asking(player):
    """One who makes his own retreats and losses, and looks at the preview of each order."""

    def play(rules, view, history, seed):
        for choice in ("retreats", "losses"):
            if view.standing.get(choice) == "default" and view.turn:
                return [Order("standing", {"choice": choice, "answer": "ask"})]
        orders = player(rules, view, history, seed)
        assert rules.preview(view, orders[0]).summary
        return orders

    return play


def ends_cleanly(game, seed, levels):
    rng = Random(f"{game} {seed}")
    played = edition(random_scenario(rng, game))
    sides = [rng.choice([each, asking(each)]) for each in (players.PLAYERS[rng.choice(levels)] for _ in SIDES)]
    local = finished(played, str(seed), *sides)
    rules, events = played.rules, local.history("allied")
    assert story.told(rules, events) and all(rules_in_force.chapters(played).values())
    for each in filter(dice_of, events):
        assert rules.describe(each)
        rules.working(each), rules.fortune(each)
    assert audit.verify(record.read(local.record().to_json())).checked
    recalled, view = rules.recall(events, "allied"), local.match.view("allied")
    on_map = [
        {(each.id, each.hex) for each in shown.counters if each.side == "allied" and each.hex}
        for shown in (recalled, view)
    ]
    assert on_map[0] == on_map[1]
    limit = rules.theatre.stacking
    position = rules._position(local.match.view("umpire"))
    assert all(sum(map(position.weight, stack)) <= limit for side in SIDES for stack in position.stacks[side].values())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("games", [6, pytest.param(200, marks=pytest.mark.soak)])
def test_random_games_on_random_tables_end_cleanly(game, games):
    for seed in range(games):
        ends_cleanly(game, seed, ["random"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("games", [2, pytest.param(100, marks=pytest.mark.soak)])
def test_the_computer_plays_on_random_tables(game, games):
    for seed in range(1000, 1000 + games):
        ends_cleanly(game, seed, ["staff", "staff", "novice", "random"])


@pytest.mark.soak
@pytest.mark.parametrize("game", GAMES)
def test_the_general_plays_on_random_tables(game):
    for seed in range(2000, 2005):
        ends_cleanly(game, seed, ["general"])


@pytest.mark.parametrize(("base", "table"), [("i-corps", "combat"), ("duc-co", "maneuver")])
@pytest.mark.parametrize("level", ["novice", "staff"])
def test_the_computer_attacks_by_the_table_in_force(base, table, level):
    def attacks(effect):
        text = f"tables: {{{table}: {{dice: 1d2, columns: [1-1], results: [[X], [X]], effects: {{X: {effect}}}}}}}"
        events = finished(edition(variant(base, text)), "1", level, level).history("communist")
        return sum(each["type"] == "attack" and each["result"] == "X" for each in events)

    assert attacks("{attacker: {losses: all}}") == 0
    assert attacks("{defender: {losses: all}}") >= 2


@pytest.mark.parametrize(("base", "table"), [("i-corps", "combat"), ("duc-co", "maneuver")])
def test_a_record_of_two_dice_verifies_and_shows_its_working(base, table):
    played = edition(variant(base, f"tables:\n  {table}:\n{indented(SEVENTIES, 4)}"))
    game = finished(played, "3", "staff", "staff")
    assert audit.verify(record.read(game.record().to_json())).checked
    attacks = [each for each in game.history("allied") if each["type"] == "attack" and "dice" in each]
    heading, *rows = (line.split() for line in SEVENTIES.replace("3 to 1", "3:1").splitlines()[2:14])
    assert attacks
    for each in attacks:
        (one, other), added = each["dice"], sum(each.get("modifiers", {}).values())
        row = rows[min(12, max(2, one + other + added)) - 2]
        assert each["result"] == row[heading.index(each["column"].replace("-", ":"))]
        assert f"The dice are {one} + {other}, which makes" in " ".join(played.rules.working(each))
