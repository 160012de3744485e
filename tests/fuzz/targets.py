"""Damaged input for the order parser, the scenario loader and the record reader. A seed gives one case.

A target may refuse its input. Any other exception is a finding, and so is a case that does not end.
"""

import copy
import json
import re
import signal
from contextlib import suppress
from functools import cache
from random import Random

from bot import rules_in_force
from bot.discord_messages import story
from bot.wording import situation
from engine.core.errors import UserError
from engine.core.language import order_lists
from engine.core.orders import TABLE_VERBS
from engine.table import authoring
from engine.table.catalogue import edition_of
from engine.table.matches.match import Match
from engine.table.records import audit, record
from tests.core.loading.test_files import BAYONET, CORRECTIONS, DIFFERENCE, EVERY_KEY, PRINTED, TET, VARIANT
from tests.games import finished, hot_seat
from tests.printed import SEVENTIES, indented, random_scenario, variant

ODD = [
    *[
        "",
        " ",
        "\n",
        "\t",
        "\0",
        "-1",
        "0",
        "1",
        "2",
        "64",
        "99",
        "0101",
        "0715",
        "9999",
        "1e999",
        "nan",
        "1.5",
        "9" * 5000,
    ],
    *[
        "²",
        "٣",
        "é",
        "🎲",
        "\u202e",
        "\ufeff",
        "null",
        "true",
        "[]",
        "{}",
        "[[]]",
        "{a: b}",
        '"\\n"',
        '"\\0"',
        "*a",
        "&a",
        "!!x",
    ],
    *["@everyone", "<script>", "../", "`", "**", ",", ";", "#", ":", "- ", '"', "'", "to", "with", "and", "x" * 500],
    *[
        "9999-12-31",
        "0 hexes N of 0101",
        "allied",
        "communist",
        "dummy",
        "supply",
        "artillery",
        "town",
        "village",
        "hospital",
    ],
]
VALUES = [None, True, False, 0, -1, 1, 2**70, 0.5, float("nan"), "", "x", "\ud800", "9" * 5000, [], {}, [[]], {"a": 1}]
HANG_SECONDS = 20


def mutated(text, rng, words=()):
    pieces = re.findall(r"[\w/.-]+|\s+|.", text, re.DOTALL)
    for _ in range(rng.choice([1, 1, 1, 2, 3, 6])):
        n, other = rng.randrange(len(pieces)), rng.choice(rng.choice([ODD, pieces, words or ODD]))
        pieces[n] = rng.choice([other, other, other, "", pieces[n] + other, pieces[n] * 2, pieces[n].upper()])
    return "".join(pieces)


@cache
def _positions():
    found = []
    for name in ("tet-1968", "duc-co", "nine-villages", "ia-drang"):
        edition = authoring.load(name)
        game, words = hot_seat(edition), [*edition.scenario.units, *edition.scenario.board.place_names]
        for _ in range(7):
            plan = edition.rules.decide(game.match.view(game.match.awaiting), (), "1")
            lines = [
                *map(edition.parser.write, plan),
                *(verb.example for verb in (*edition.rules.verbs, *TABLE_VERBS[:1])),
            ]
            found.append((game, game.match.dump(), lines, words))
            game.submit(order_lists.split("auto"))
    return found


def orders(rng):
    game, snapshot, lines, words = rng.choice(_positions())
    game.match = Match.load(game.match.edition, game.match.identity, snapshot)
    text = "\n".join(mutated(rng.choice(lines), rng, words) for _ in range(rng.choice([1, 1, 1, 3])))
    game.submit(order_lists.split(order_lists.decode(text.encode())))


CAMPAIGN = BAYONET.replace("tables.yaml]", "tables.yaml, bayonet/campaign.yaml]").replace(
    "a/66art]", "a/66art, hq66, d1]"
)
TWEAKS = [
    "stacking: 4", "fire: {shots: 2, gunship: 3, columns: {1: 1}}", "aviation: {missions: 2, air_turned_back: [4, 3]}",
    "road: {foot: 1, cm: 1}", "assault: {most_units: 4}", "terrain: {clear: {foot: 1, defence: 1, landing: true}}",
]  # fmt: skip
SEIZURES = TET.replace("taken: 2}", "taken: 2, each_turn: 2, citadel: -1}").replace("turns: 1", "turns: 3")
SEIZURES += "    seizure_by_turn: [1, 2]\n"
ALIASES = "units:\n  a: &one {name: A, force: us, kind: regiment, defence: 1, at: Hue}\n"
ALIASES += "  b: {<<: *one, turn: 2}\n  26mar: ~\n"
DESIGNS = [
    DIFFERENCE,
    *EVERY_KEY[:2],
    PRINTED.replace("corrects: tet", "id: mine\ntitle: Mine\ninclude: [i-corps.yaml]"),
    variant("duc-co", f"map: {{part: [1210, 2218]}}\ntables:\n  maneuver:\n{indented(SEVENTIES, 4)}"),
    variant("i-corps", ALIASES),
]


def scenario(rng):
    """Whatever is accepted must also play to its end, and be put into words."""
    text = rng.choice(
        [BAYONET, BAYONET, TET, TET, SEIZURES, SEIZURES, CAMPAIGN, VARIANT, CORRECTIONS[: CORRECTIONS.index("map:")]]
    )
    if rng.random() < 0.5:
        text = rng.choice([*DESIGNS, *DESIGNS, random_scenario(rng, "tet"), random_scenario(rng, "bayonet")])
    if text in (BAYONET, CAMPAIGN):
        text += f"    helicopters: {{huey: 1, gunship: 1}}\n    air_defence: true\n  {rng.choice(TWEAKS)}\n"
    text = text.replace("corrects: bayonet", "corrects: duc-co")
    lines = text.splitlines(keepends=True)
    if rng.random() < 0.2:
        del lines[rng.randrange(len(lines))]
        text = "".join(lines)
    elif rng.random() < 0.7:
        value = rng.choice(list(re.finditer(r"(?<=: )[\w/ .-]+|(?<=\[)[\w/ .-]+", text)))
        text = text[: value.start()] + rng.choice(ODD) + text[value.end() :]
    else:
        text = mutated(text, rng)
    upload = authoring.receive("fuzz.yaml", text.encode(), []).upload
    if not upload.is_correction and (edition := edition_of(authoring.for_guild(upload.name, [upload]))).setup.turns < 6:
        players = rng.choices(["staff", "staff", "novice", "random"], k=2)
        game = finished(edition, "1", *players)
        story.told(edition.rules, game.history("allied"))
        rules_in_force.chapters(edition)
        situation.map_as_text(edition.scenario, game.match.view("umpire"))


@cache
def finished_records():
    """Of both games, with hidden placements and secret chits."""
    texts = (TET, CAMPAIGN, VARIANT)
    setups = [
        authoring.for_guild(each.name, [each]) for each, _ in (authoring.vet("a", text.encode(), []) for text in texts)
    ]
    setups.append(authoring.load("tet-1968").setup)
    return [finished(edition_of(setup), "1").record().to_json() for setup in setups]


def edited(document, rng, values):
    """One value changed, dropped, repeated or swapped with its neighbour. Returns where."""
    parent, key = document, rng.choice([*document, *["orders", "draws", "events"] * 3])
    route = [key]
    while isinstance(parent[key], (dict, list)) and parent[key] and rng.random() < 0.9:
        parent = parent[key]
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        route.append(key)
    value, how = parent[key], rng.random()
    if how < 0.15:
        del parent[key]
    elif how < 0.3 and isinstance(parent, list):
        parent.insert(key, value) if how < 0.22 else parent.insert(key + 1, parent.pop(key))
    elif how < 0.8 and isinstance(value, (int, float)) and not isinstance(value, bool):
        parent[key] += rng.choice([-1, 1])
    elif how < 0.8 and isinstance(value, str) and value:
        n = rng.randrange(len(value))
        parent[key] = value[:n] + rng.choice("0123456789abcdef") + value[n + 1 :]
    else:
        parent[key] = copy.deepcopy(rng.choice(values))
    return route


def records(rng):
    data = rng.choice(finished_records()[:3])
    if rng.random() < 0.2:
        n = rng.randrange(len(data))
        data = data[:n] + rng.randbytes(rng.randrange(3)) + data[n + rng.choice([0, 1, 50, len(data)]) :]
    else:
        document = json.loads(data)
        for _ in range(rng.choice([1, 1, 2, 5])):
            with suppress(KeyError):
                edited(document, rng, VALUES)
        data = json.dumps(document).encode()
    audit.verify(record.read(data))


TARGETS = {"orders": orders, "scenario": scenario, "records": records}


def run(name, seed):
    def hung(*_):
        raise TimeoutError(f"{name} case {seed} did not end")

    before = signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        TARGETS[name](Random(seed))
        return "accepted"
    except (UserError, audit.Fault):
        return "refused"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
