"""Numbers, truth values, nulls and anchors, as YAML has them and as people type them."""

import pytest

from engine.core.errors import ScenarioError
from engine.core.loading import files
from engine.core.loading.documents import parse
from tests.printed import edition, variant


def tet(text):
    return edition(variant("i-corps", text))


@pytest.mark.parametrize(("written", "meant"), [("+2", 2), ("02", 2), ("08", 8), ("−1", -1), ("2.0", 2), ("'+3'", 3)])
def test_whole_numbers(written, meant):
    assert tet(f"tables: {{surprise: {{shift: {written}}}}}").rules.theatre.tables.surprise.shift == meant


@pytest.mark.parametrize("written", [".5", "0.50", "+.5", "1/2", "½"])
def test_halves(written):
    played = tet(f"tables: {{movement: {{road: {{communist: {written}}}}}}}")
    assert played.rules.theatre.tables.movement.road.communist == 0.5


def test_a_leading_nought_is_not_octal_and_a_hex_keeps_it():
    played = edition(variant("duc-co", "turns: 010\nunits: {1/42: {at: 0715, movement: 06}}"))
    assert (played.setup.turns, played.scenario.fixed["1/42"], played.scenario.units["1/42"].movement) == (
        10,
        "0715",
        6,
    )


def test_another_spelling_of_our_value_is_no_change():
    assert tet("tables: {surprise: {shift: +2}, combat: {columns: {1: 1 to 3}}}").setup.changes == ()


@pytest.mark.parametrize(
    ("written", "meant"), [("yes", True), ("On", True), ("TRUE", True), ("no", False), ("off", False)]
)
def test_truth_values(written, meant):
    assert tet(f"merge_reports: {written}").setup.merge_reports is meant


def test_text_that_looks_like_something_else_stays_text():
    assert tet("briefing: no\nunits: {26mar: {name: 1.10}}").scenario.units["26mar"].name == "1.10"
    assert [tet(f"briefing: {each}").setup.briefing for each in ("no", "'null'")] == ["no", "null"]
    assert tet("units: {26mar: {name: Null}}").scenario.units["26mar"].name == "Null"


@pytest.mark.parametrize("written", ["null", "~", "", "NULL"])
def test_a_null_briefing_is_none(written):
    assert tet(f"briefing: {written}").setup.briefing == ""


def test_an_empty_key_says_nothing_and_a_tilde_takes_away():
    whole = files.load("tet-1968")
    empty = edition(
        variant("tet-1968", "options:\nunits:\ntables:\n  combat:\nlessons:\nredeploy:\nsolitaire:\n")
    ).setup
    assert (empty.options, empty.units, empty.tables, empty.changes) == (whole.options, whole.units, whole.tables, ())
    text = (
        "options: {historical: ~}\ncommands: ~\ntables: {combat: {terrain_shifts: {rough: ~}}}\nmap: {rivers: {1: ~}}"
    )
    taken = edition(variant("tet-1968", text)).setup
    assert (list(taken.options), taken.commands, taken.tables["combat"]["terrain_shifts"]) == (
        ["lasting-supply"],
        {},
        {},
    )
    assert taken.map.rivers == whole.map.rivers[1:]


def test_a_tilde_is_still_a_letter_for_a_terrain():
    played = tet("map: {terrain: {~: {name: sea, colour: '#0000ff', in_play: no}}, terrain_at: {1411: ~}}")
    assert "1411" not in played.scenario.board


def test_a_value_that_is_needed_cannot_be_null():
    with pytest.raises(ScenarioError, match="line 5: `turns` is empty, and should be a whole number"):
        tet("turns: ~")


def test_anchors_aliases_and_merge_keys():
    played = tet("""\
units:
  a: &regiment {name: A, force: nlf, kind: regiment, attack: 2, defence: 1, movement: 6, zone: &here {next_to: Hue}}
  b: {<<: *regiment, name: B, attack: 3}
  c: {attack: 4, <<: [{defence: 2}, *regiment]}
  416: {zone: *here}
""")
    a, b, c = (played.scenario.units[id] for id in "abc")
    assert [(each.name, each.attack, each.defence) for each in (a, b, c)] == [("A", 2, 1), ("B", 3, 1), ("A", 4, 2)]
    assert played.scenario.units["416"].zone.next_to == c.zone.next_to == "Hue"


def test_a_mistake_under_an_alias_is_named_where_it_is_written():
    with pytest.raises(ScenarioError, match=r"^mine.yaml, line 7: `attack` is 'x'"):
        tet("units:\n  26mar: &same\n    attack: x\n  1mar: *same\n")


def bomb(levels, first="[x, x, x, x, x, x, x, x, x, x]", form="[{}]"):
    copies = (f"a{n}: &a{n} {form.format(', '.join([f'*a{n - 1}'] * 10))}" for n in range(1, levels))
    return "\n".join([f"a0: &a0 {first}", *copies])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (bomb(9), "line 5: a file is limited to 50,000 keys and values. An alias counts"),
        (bomb(9, "{k: v}", "{{<<: [{}]}}"), "a file is limited to 50,000 keys and values"),
        (bomb(3, "x" * 20_000), "line 3: a file is limited to 1,000,000 characters"),
        ("a: &a [[[[[[x]]]]]]\nb: [[[[[[*a]]]]]]", "line 2: nested more than 12 deep"),
        ("a: &a [*a]", r"line 1: \*a needs a whole value marked &a above it"),
        ("briefing: *bold* words", "line 1"),
        ("a: {<<: text}", "line 1: expected a mapping or list of mappings for merging"),
        ("a: " + "[" * 50, "nested more than 12 deep"),
    ],
    ids=range(8),
)
def test_an_alias_counts_at_its_full_size(text, cause):
    with pytest.raises(ScenarioError, match=cause):
        parse("mine.yaml", text.encode())


def test_an_anchor_may_be_given_again():
    assert parse("mine.yaml", b"a: &x 1\nb: &x 2\nc: *x").plain() == {"a": "1", "b": "2", "c": "2"}
