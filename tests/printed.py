"""Made-up tables in the style of the 1970s, and small scenarios with random ones."""

import json

from msgspec import structs

from engine.core.loading.documents import parse
from engine.table import authoring
from engine.table.catalogue import Edition, edition_of

SEVENTIES = """\
dice: 2d6
table: |
  Roll  1:2   1:1   3:2   2:1   3 to 1
  2     Ae    Ae    Ar2   Ar    -
  3     Ae    Ar2   Ar    -     Dr
  4     Ar2   Ar    -     -     Dr
  5     Ar    Ar    -     Dr    Dr2
  6     Ar    -     DD    Dr    Dr2
  7     -     -     Dr    Dr2   HEx
  8     -     DD    Dr    Dr2   HEx
  9     -     Dr    Dr2   HEx   D2
  10    DD    Dr    HEx   HEx   DE
  11    Dr    Dr2   HEx   D2    DE
  12    Dr    HEx   D2    DE    DE
effects:
  Ae: {attacker: {losses: all}}
  Ar: {attacker: {retreat: 1}}
  Ar2: {attacker: {retreat: 2, disrupted: true}}
  Dr: {defender: {retreat: 1}}
  Dr2: {defender: {retreat: 2}}
  DD: {defender: {disrupted: true}}
  D2: {defender: {losses: 2}}
  HEx: {name: half exchange, defender: {losses: all}, exchange: 1/2}
  DE: {defender: {losses: all}}
"""


def indented(text, spaces=2):
    return "".join(" " * spaces + line for line in text.splitlines(keepends=True))


def variant(base, text="", id="mine"):
    return f"format: 1\nid: {id}\ntitle: Mine\ninclude: [{base}.yaml]\n{text}"


def edition(text):
    upload, _ = authoring.vet("mine.yaml", text.encode(), [])
    return edition_of(authoring.for_guild(upload.name, [upload]))


def warnings(text):
    return list(authoring.receive("mine.yaml", text.encode(), []).warnings)


def with_table(lab, name, text, **choices):
    """Put a table, as a file would give it, and any rule choices into a lab's game."""
    setup = lab.edition.setup
    base = "i-corps" if setup.game == "tet" else "duc-co"
    given = edition(variant(base, f"tables:\n  {name}:\n{indented(text, 4)}")).setup.tables[name]
    keys = {*parse("table", text.encode()).entries, "columns", "results", "first_roll"}
    table = setup.tables[name] | {key: value for key, value in given.items() if key in keys}
    return with_choices(lab, **{name: table}, **choices)


def with_choices(lab, **tables):
    lab.edition = Edition(structs.replace(lab.edition.setup, tables=lab.edition.setup.tables | tables))
    lab.rules = lab.edition.rules
    return lab


def _harm(rng):
    keys = {"losses": rng.choice([1, 2, 3, "each", "all"]), "retreat": rng.randint(1, 3), "disrupted": True}
    return {key: value for key, value in keys.items() if rng.random() < 0.35}


def _effects(rng, attacker=True):
    found = {}
    for n in range(rng.randint(2, 6)):
        effect = {"defender": _harm(rng), **({"attacker": _harm(rng)} if attacker and rng.random() < 0.5 else {})}
        if attacker and effect["defender"].get("losses") in ("each", "all") and rng.random() < 0.6:
            effect["exchange"] = rng.choice([0.25, 0.5, 1, 1.5, 2])
        found[f"X{n}"] = effect
    return found


def _table(rng, columns, cells, **more):
    count, sides = rng.choice([(1, 6), (1, 8), (1, 10), (2, 6), (2, 6), (2, 4), (3, 6)])
    below, above = rng.choice([(0, 0), (0, 0), (2, 1)])
    columns = sorted(rng.sample(columns, rng.randint(2, len(columns))), key=columns.index)
    rows = [[rng.choice(cells) for _ in columns] for _ in range(count - below, count * sides + above + 1)]
    return {"dice": f"{count}d{sides}", "first_roll": count - below, "columns": columns, "results": rows, **more}


def _adjustments(rng, causes):
    return {cause: rng.randint(-2, 2) for cause in causes if rng.random() < 0.5}


def random_tables(rng, game):
    odds, strengths = ["1:3", "1:2", "2:3", "1:1", "3:2", "2:1", "3:1", "5:1"], [1, 2, 4, 7, 10]
    own, choices = _effects(rng), {"attacks": rng.choice(["voluntary", "compulsory"])}
    choices |= rng.choice([{}, {"zones_of_control": "rigid"}, {"zones_of_control": "fluid"}])
    choices |= rng.choice([{}, {"stacking_strength": rng.randint(10, 14)}])
    if game == "tet":
        strikes, causes = _effects(rng, attacker=False), ["rough", "town", "base"]
        added = _adjustments(rng, [*causes, "river", "surprise"])
        return choices | {
            "combat": _table(rng, odds, [*own, *own, "-", "Ar", "Dr", "Ex", "De"], effects=own, modifiers=added),
            "bombardment": _table(
                rng, strengths, [*strikes, "-", "D", "L"], effects=strikes, modifiers=_adjustments(rng, causes)
            ),
        }
    best, shifts = rng.choice(["low", "high"]), _adjustments(rng, ["light jungle", "camp", "river"])
    cells = [*own, *own, "-", "BF", "D2R", "A1F2"]
    return choices | {
        "maneuver": _table(rng, odds, cells, effects=own, best_roll=best, shifts=shifts),
        "fire": _table(rng, strengths, ["-", "1", "2F", "4"]),
        "assault": _table(rng, strengths, ["-", 0, 1, 2], best_roll=best),
    }


_CHANGES = {
    "tet": [
        "3/82: {turn: 2}",
        "5mar: {turn: 2}",
        "324b: {turn: 2}",
        "320: {turn: 3}",
        "1arvn: {turn: 2, entries: [Hue, Quang Tri]}",
        "27mar: {entries: [2010]}",
        "s6: {entries: [1509]}",
        "26mar: ~",
        "new: {name: New, force: nlf, kind: regiment, attack: 3, defence: 1, movement: 6, turn: 1, entries: [Hue]}",
    ],
    "bayonet": [
        "1/42: {turn: 2}",
        "635/32: {turn: 2}",
        "delta: ~",
        "rgr1: {at: LZ Falcon}",
        "2/42: {turn: 0, at: 0715}",
    ],
}


def random_scenario(rng, game):
    """The text of a file with random tables, rule choices and changes to its units."""
    units = "".join(f"  {each}\n" for each in _CHANGES[game] if rng.random() < 0.3)
    tables = json.dumps(random_tables(rng, game))
    return variant("i-corps" if game == "tet" else "duc-co", f"units:\n{units}tables: {tables}\n")
