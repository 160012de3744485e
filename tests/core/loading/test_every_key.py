"""No key of the schema is accepted and then ignored.

Each field of each type that a file fills is watched while games are played, told and drawn. One that nothing reads,
but for the loader and the rules text, must be among those that a file is warned of.
"""

import sys
from functools import partial
from pathlib import Path

import msgspec
import pytest

from bot import setup_picture
from bot.discord_messages import story
from bot.simulator import simulated
from bot.wording import questions
from engine.core.loading import countermix, files
from engine.core.setup import Setup
from engine.table.catalogue import Edition
from engine.table.json_schema import scenario_schema
from engine.table.registry import rulesets
from render.maps import atlas
from tests.bot.club import Club
from tests.games import finished
from tests.printed import SEVENTIES, edition, indented, variant, warnings

IDLE = [
    ("i-corps", "custom: false", "`custom` is worked out"),
    ("i-corps", "changes: [none]", "`changes` is worked out"),
    ("i-corps", "timetable: true", "`timetable` is worked out"),
    ("i-corps", "units: {26mar: {traits: [elite]}}", "'elite' is not a trait"),
    ("i-corps", "units: {26mar: {ratings: {efficiency: 5}}}", "'efficiency' is not a rating"),
    ("i-corps", "units: {26mar: {kind: corps}}", "no kind 'corps'"),
    ("i-corps", "units: {26mar: {symbol: tank}}", "no symbol 'tank'"),
    ("i-corps", "units: {26mar: {entries: [Hue]}}", "`entries` have no effect"),
    ("i-corps", "units: {26mar: {turn: 4}}", "never arrives"),
    ("i-corps", "units: {320: {at: 1404, zone: {area: Laos}}}", "`zone` has no effect"),
    ("i-corps", "units: {324b: {turn: 2, entries: [1404], zone: {area: Laos}}}", "`zone` has no effect"),
    ("i-corps", "units: {324b: {zone: {within: 3}}}", "`within` has no effect"),
    ("i-corps", "units: {324b: {reserve: true}}", "only Allied units are reserves"),
    ("i-corps", "units: {324b: {traits: [air]}}", "only Allied units fly"),
    ("i-corps", "units: {s1: {attack: 2}}", "supply never fights"),
    ("i-corps", "options: {night: {help: Dark}}", "'night' is not an option"),
    ("i-corps", "commands: {north: {name: North, areas: [Quang Try]}}", "'Quang Try' is not an area"),
    ("i-corps", "commands: {north: {name: North, units: [99mar]}}", "'99mar' is not in play"),
    ("i-corps", "formation_aliases: {first: second}", "'second' is not a formation"),
    ("i-corps", "map: {art: {home: France}}", "'France' is not a country"),
    ("i-corps", "map: {art: {symbols: {fort: base}}}", "'fort' is not a kind of place"),
    ("i-corps", "map: {art: {trays_box: [1, 1, 5, 5]}}", "trays_box"),
    ("i-corps", "tables: {combat: {terrain_shifts: {jungle: -1}}}", "'jungle' is not a terrain"),
    ("i-corps", "tables: {movement: {terrain: {jungle: {communist: 1, allied: 2}}}}", "'jungle' is not a terrain"),
    ("i-corps", "tables: {combat: {effects: {Zz: {}}}}", "No cell of the combat table has the result Zz"),
    ("i-corps", "tables: {combat: {columns: {2: 1-3}}}", "Columns should rise"),
    ("i-corps", "tables: {surprise: {infiltrators: vc}}", "'vc' is not a force"),
    ("i-corps", "tables: {supply: {foragers: vc}}", "'vc' is not a force"),
    ("i-corps", "tables: {victory: {capital: Hanoi}}", "'Hanoi' is not an area"),
    ("i-corps", "tables: {offensive: [[Hue]]}", "`offensive` has no effect"),
    ("i-corps", "tables: {stacking_strength: 12, movement: {stacking: 2}}", "`stacking` has no effect"),
    ("i-corps", "tables: {surprise: {activation_dice: [1, 1, 1, 1]}}", "The game ends with turn 3"),
    ("i-corps", "lessons: [{phase: combat, text: Go}]", "'combat' is not a phase"),
    ("i-corps", "lessons: [{phase: any, text: Go, until: fight}]", "'fight' is not a kind of mark"),
    ("i-corps", "lessons: [{phase: any, text: Go, offers: lift}]", "'lift' is not an order"),
    ("i-corps", "map: {art: {credit: Mine}}", "without a `legend_box`"),
    ("duc-co", "units: {1/42: {defence: 9}}", "`defence` has no effect"),
    ("duc-co", "units: {1/42: {traits: [air]}}", "'air' is not a trait"),
    ("duc-co", "units: {1/42: {kind: brigade}}", "no kind 'brigade'"),
    ("duc-co", "units: {1/42: {ratings: {fire: 2}}}", "only the kind `artillery` has `fire`"),
    ("duc-co", "options: {solitaire: {help: Alone}}", "'solitaire' is not an option"),
    ("duc-co", "tables: {road: {maneuver: 1}}", "has no effect"),
    ("duc-co", "tables: {river: {landing: true}}", "has no effect"),
    ("duc-co", "tables: {terrain: {swamp: {foot: 3}}}", "'swamp' is not a terrain"),
    ("duc-co", "tables: {zones_of_control: rigid, communist_zoc_cost: 2}", "Nobody pays"),
    ("duc-co", "tables: {scenario: {points: {forces: {rok: 2}}}}", "'rok' is not a force"),
    ("duc-co", "tables: {scenario: {helicopters: {observer: 1}}}", "Observers have no effect"),
    ("duc-co", "tables: {scenario: {air_points: [1, 2, 3, 4, 5]}}", "The game ends with turn 4"),
    ("duc-co", "types: {us-rifle: {attack: 5}}", "No counter of this type is in play"),
    ("duc-co", "countermix: {a/1/7: {attack: 5}}", "is not in play"),
]


@pytest.mark.parametrize(("base", "text", "warning"), IDLE, ids=[each[1][:50] for each in IDLE])
def test_a_value_that_can_have_no_effect_is_warned_of_with_its_line(base, text, warning):
    found = warnings(variant(base, text))
    assert found and all(each.startswith("mine.yaml, line 5: ") for each in found) and warning in found[0]


@pytest.mark.parametrize("id", files.built_in())
def test_a_built_in_scenario_gives_no_warning(id):
    assert warnings(variant(id)) == []


def types_under(shape, found):
    info = msgspec.inspect.type_info(shape) if isinstance(shape, type) else shape
    if isinstance(info, msgspec.inspect.StructType) and info.cls not in found:
        found.append(info.cls)
        for each in info.fields:
            types_under(each.type, found)
    for key in ("type", "item_type", "value_type"):
        if inner := getattr(info, key, None):
            types_under(inner, found)
    for inner in getattr(info, "types", ()):
        types_under(inner, found)
    return found


def watch(monkeypatch, types):
    """The fields that have yet to be read. Each stops being watched once it has been."""
    unread, spared = set(), ("loading", "doubts.py", "validation.py", "passages.py", "models.py", "rules_in_force.py")

    def read(kind, name, slot, value):
        caller = Path(sys._getframe(1).f_code.co_filename)
        if "tests" not in caller.parts and set(spared).isdisjoint(caller.parts[-2:]):
            unread.discard(f"{kind.__name__}.{name}")
            setattr(kind, name, slot)
        return slot.__get__(value)

    for kind in types:
        for name in kind.__struct_fields__:
            unread.add(f"{kind.__name__}.{name}")
            monkeypatch.setattr(kind, name, property(partial(read, kind, name, getattr(kind, name))), raising=False)
    return unread


def schema_keys(game):
    """Each as `Type.key`."""
    schema = scenario_schema()
    types = {
        name.removeprefix(f"{game}-"): each
        for name, each in schema["$defs"].items()
        if name.startswith(f"{game}-") or "-" not in name
    }
    return {f"{name}.{key}" for name, each in (types | {"Setup": schema}).items() for key in each["properties"]}


async def exercise(played, seeds):
    setup_picture.of(played)[0]()
    for seed in seeds:
        game = finished(played, seed, *["staff" if seed == "1" else "random"] * 2)
        story.told(played.rules, game.history("allied"))
    view = game.match.view("umpire")
    atlas(played.scenario).whole(view)
    questions.on_hex(played, view, next(iter(played.scenario.board.places)))
    async with simulated(seed="7", scenarios={played.setup.id: played.setup}) as server:
        side = played.setup.solitaire or "communist"
        club = await Club(server).start(scenario=played.setup.id, side=side, opponent="computer", teams=True)
        for command in list(played.setup.commands.values())[:1]:
            await club.say(club.blue, "game join", side=side, command=command.name)
            await club.say(club.blue, "turn")
            await club.say(club.blue, "seat leave")
        for _ in range(2):
            first, *_ = await server.bot.referee.plan(await club.game(), side, level="novice")
            await club.say(club.red, "orders", text=played.parser.write(first))
            await club.say(club.red, "turn")
            await club.say(club.red, "orders", text="auto")
        await club.say(club.moderator, "moderate end", winner=side)


SCENARIOS = {
    "tet": lambda: [
        files.with_options(files.load("tet-1968"), ["historical"]),
        files.load("tutorial"),
        edition(variant("i-corps", f"{NAMED}tables:\n  combat:\n{indented(SEVENTIES, 4)}")).setup,
    ],
    "bayonet": lambda: [
        *map(files.load, ["nine-villages", "ia-drang"]),
        files.with_options(files.load("plei-me"), ["solitaire"]),
        edition(variant("duc-co", f"{NAMED}{LESSON}tables:\n  maneuver:\n{indented(SEVENTIES, 4)}")).setup,
    ],
}
NAMED = "sides: {allied: {name: Blues, adjective: Blue, colour: '#0000ff'}}\n"
LESSON = """\
lessons: [{phase: any, text: Go, until: move, offers: lift}, {phase: any, text: Go on}]
commands: {all: {name: All, areas: [Cambodia]}}
"""
OF_THE_LOADER = {
    *(f"Setup.{key}" for key in ("format", "include", "corrects", *countermix.KEYS)),
    *(f"{table}.table" for table in ("Combat", "Bombardment", "Fire", "Maneuver", "Assault")),
}
"""They are made into other keys, which the tests of this folder check."""
OF_THE_OTHER_GAME = {"tet": {"Unit.ratings"}, "bayonet": {"Unit.defence"}}
"""A file that has them is warned, as `IDLE` shows."""


@pytest.mark.soak
@pytest.mark.parametrize("game", SCENARIOS)
async def test_every_key_of_the_schema_is_read_by_the_game(game, monkeypatch):
    setups = SCENARIOS[game]()
    unread = watch(monkeypatch, types_under(rulesets()[game].tables_type, types_under(Setup, [])))
    watched = set(unread)
    for setup in setups:
        await exercise(Edition(setup), ["1", "2", "3"])
    keys = {each for each in schema_keys(game) if each.split(".")[0] not in ("Counter", "Entry")} - OF_THE_LOADER
    assert (keys - watched, keys & unread) == (set(), OF_THE_OTHER_GAME[game])
