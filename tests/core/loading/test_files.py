import json
import re

import jsonschema
import pytest
import yaml

from engine.core.errors import ScenarioError
from engine.core.loading import files
from engine.core.loading.documents import parse
from engine.table import authoring
from engine.table.catalogue import edition_of
from engine.table.json_schema import scenario_schema
from engine.table.records import audit
from tests.folders import ROOT
from tests.games import finished

FIXTURE = ROOT / "tests" / "fixtures" / "scenario-1.yaml"


def examples(page):
    return re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


DIFFERENCE, BAYONET, TET = examples("scenarios.md")
PRINTED, CHOICES, CORRECTIONS = examples("tables.md")
EVERY_KEY = examples("scenario-keys.md")
VARIANT = """\
format: 1
id: duc-co-longer
title: Duc Co, with a fifth day
turns: 5
include: [duc-co.yaml]
redeploy:
  - {units: [rangers], turn: 4, entries: [LZ Falcon]}
countermix:
  delta: {attack: 4}
"""


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
    return authoring.load(str(tmp_path / "mine.yaml"))


def mistakes(tmp_path, text, encoding="utf-8"):
    with pytest.raises(ScenarioError) as caught:
        load(tmp_path, text, encoding)
    return str(caught.value).splitlines()


def test_a_format_1_file_can_change_one_value_of_what_it_includes():
    edition = authoring.load(str(FIXTURE))
    bombardment = edition.rules.theatre.tables.bombardment
    assert (edition.setup.turns, bombardment.air_points, bombardment.naval_counters) == (2, 10, 2)
    assert edition.setup.changes == ("tables.bombardment.air_points: 10 (was 15)",)


@pytest.mark.parametrize("text", [BAYONET, TET, VARIANT], ids=["bayonet", "tet", "variant"])
def test_the_manuals_examples_are_checked_played_and_verified(tmp_path, text):
    record = finished(load(tmp_path, text), "1").record()
    assert any(each["type"] == "attack" for each in record.events) and record.result
    assert not audit.verify(record).unchecked


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("seizure_by_turn: [1, -2]", "An item of `seizure_by_turn` is '-2', and should be a whole number, 0 to 9."),
        ("seizure_by_turn: [50]", "An item of `seizure_by_turn` is '50', and should be a whole number, 0 to 9."),
        ("seizure_by_turn: 2", "`seizure_by_turn` is '2', and should be a list"),
        ("places: {Hue: {each_turn: -1}}", "`each_turn` is '-1', and should be a number, 0 to 99, in steps of 0.5."),
        (
            "places: {Hue: {citadel: 1}}",
            "`citadel` is '1', and should be 0 to -9, since a shift that helps the defender",
        ),
    ],
)
def test_absurd_ways_of_scoring_are_refused(tmp_path, key, cause):
    (found,) = mistakes(tmp_path, f"format: 1\nid: mine\ninclude: [tet-1968.yaml]\ntables:\n  victory:\n    {key}")
    assert found.startswith(f"mine.yaml, line 6: {cause}")


def test_an_unquoted_hex_is_not_octal(tmp_path):
    assert load(tmp_path, BAYONET).scenario.fixed["1/42"] == "0715"


def test_a_variant_changes_single_items_and_says_so(tmp_path):
    edition = load(tmp_path, VARIANT)
    units = edition.scenario.units
    assert (units["delta"].attack, units["sf1"].attack, units["rgr1"].turn, len(units)) == (4, 3, 4, 22)
    assert set(edition.setup.changes) == {
        "turns: 5 (was 4)",
        "countermix.delta.attack: 4 (new)",
        "redeploy: some units are added or moved",
    }


def test_corrections_reach_every_scenario_of_their_game_but_not_its_own_special_rules():
    text = CORRECTIONS.replace("tables:\n", "tables:\n  road: {foot: 3}\n")
    editions = {each.setup.id: each for each in authoring.corrected(parse("mine.yaml", text.encode()))}
    assert set(editions) == {"duc-co", "nine-villages", "plei-me", "ia-drang", "pleiku", "pleiku-free"}
    theatre = editions["pleiku"].rules.theatre
    assert theatre.tables.terrain["heavy jungle"].foot == 4 and theatre.tables.maneuver.results[0][3] == "D3R"
    assert theatre.units["a/1/7"].ratings == {"reduced": 2, "efficiency": 6, "leaves": 34}
    assert theatre.board.terrain["0715"].name == "light jungle"
    assert (theatre.tables.road.foot, editions["nine-villages"].rules.theatre.tables.road.foot) == (3, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("corrects: tet\ntables:\n  victory:\n    places:\n      Hew: {held: 9}", "line 6: The files that"),
        ("corrects: bayonet\ntables:\n  stackin: 3", "line 4: There is no key 'stackin'"),
        ("corrects: chess", "line 2: `corrects` should be bayonet, tet"),
        ("corrects: duc-co\ncountermix:\n  nobody: {attack: 1}", "line 4: countermix has no item"),
    ],
)
def test_a_correction_that_would_do_nothing_is_refused(text, cause):
    with pytest.raises(ScenarioError, match=cause):
        authoring.corrected(parse("mine.yaml", f"format: 1\n{text}".encode()))


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r"), ("utf-8", "  \n")]
)
def test_a_file_saved_on_windows_loads_the_same(tmp_path, encoding, ending):
    text = BAYONET.replace("Dawn at Plei Mok Den", "Đức Cơ")
    saved = "\n" + text.replace("bayonet/map", "Bayonet\\Map").rstrip()
    assert load(tmp_path, saved.replace("\n", ending), encoding).setup == load(tmp_path, text).setup


def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path):
    assert "Save it as UTF-8" in mistakes(tmp_path, BAYONET.replace("Dawn", "Aubé"), "cp1252")[0]
    assert re.search("line 9: .*never tabs", mistakes(tmp_path, BAYONET.replace("\n  -", "\n\t-"))[0])


def test_every_mistake_in_the_values_is_named_with_its_line(tmp_path):
    text = BAYONET.replace("turns: 1", "Turns: 1").replace("within: 3", "within: three").replace("[6]", "[6, -1]")
    assert mistakes(tmp_path, text) == [
        "mine.yaml, line 5: There is no key 'Turns' in the file. Did you mean `turns`?",
        "mine.yaml, line 11: `within` is 'three', and should be a whole number, 1 to 20.",
        "mine.yaml, line 16: An item of `air_points` is '-1', and should be a whole number, 0 to 99.",
    ]


def test_every_misplaced_unit_is_named_with_its_line(tmp_path):
    text = BAYONET.replace("at: Plei Mok Den", "at: Plei Mok").replace("0715", "715")
    assert mistakes(tmp_path, text) == [
        "mine.yaml, line 9: Unit rgr1: There is no place called 'Plei Mok' on the map.",
        "mine.yaml, line 10: Unit 1/42: '715' is not a hex in play. A hex has four digits, as in 0715.",
    ]


def test_a_mistake_in_an_included_file_names_that_file(tmp_path):
    (tmp_path / "part.yaml").write_text("tables:\n  stacking: 0\n")
    (found,) = mistakes(tmp_path, BAYONET.replace("tables.yaml]", "tables.yaml, part.yaml]"))
    assert found.startswith("part.yaml, line 2: `stacking`")


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join([f'*{a}'] * 9)}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("game: bayonet", "game: chess", "line 4: There are no rules for a game called 'chess'"),
        ("turns: 1\n", "", "line 1: `turns` must be given"),
        ("turns: 1", "turns: 1\nturns: 2", "line 6: `turns` is given twice: it is also on line 5"),
        ("id: mok-den", "id: Mok Den", "line 2: `id` is 'Mok Den', and should be an id"),
        ("[rangers]", "[rangrs]", "line 9: The countermix has no id or formation 'rangrs'"),
        ("[1/42]", "[1/42, rgr1]", "line 10: rgr1 is deployed twice: also on line 9"),
        ("[rangers]", "[rangers, airborne]", "line 9: Unit .*a hex holds 4 units"),
        ("at: 0715", "at: 0115", "line 10: Unit 1/42: Allied units never leave"),
        ("within: 3}", "within: 1, north_of: 1017, area: Cambodia}", "line 11: Unit a/7/66: No hex lies"),
        ("within: 3}", "within: 1, north_of: 1017}", "line 11: The set-up cannot be finished"),
        ("within: 3}}", "within: 1, north_of: 1017}}\nsolitaire: allied", "line 11: .*its zone has no room"),
        ("1965-11-03", "9999-12-31", "line 14: That date leaves no room"),
        ("Den: 3}", "Din: 3}", "line 17: There is no place called 'Plei Mok Din'"),
        ("bayonet/map.yaml", "bayonet/mop.yaml", "line 7: 'bayonet/mop.yaml' is neither"),
        ("bayonet/map.yaml", "mine.yaml", "include itself"),
        ("tables:\n", "tables:\n  fire: {results: {2: [1]}}\n", "line 13: Each row of the fire table needs 6"),
        ("tables:\n", "map: {rows: 35}\ntables:\n", "35 rows"),
        ("tables:\n", "map: {roads: {1: {hexes: 0101 0909}}}\ntables:\n", "line 12: .*not neighbours"),
        ("tables:\n", "map: {art: {land: [oops]}}\ntables:\n", "line 12: An outline"),
        ("tables:\n", BOMB, "line 16: a file is limited to 50,000 keys and values. An alias counts"),
        ("tables:\n", "a: " + "[" * 50, "line 12: nested more than 12"),
        ("tables:\n", "a: [" + "1," * 60_000, "50,000 keys and values"),
        ("tables:\n", "#" * 1_000_000, "over the limit"),
        ("tables:\n", "---\ntables:\n", "must be one YAML mapping"),
        ("Dawn at", "Dawn: at", "line 3: mapping values are not allowed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(tmp_path, old, new, cause):
    text = BAYONET.replace(old, new, 1)
    if "north_of: 1017}" in new:
        text = text.replace("[7/66, a/66art]", "[7/66, 8/66]")
    assert re.search(cause, "\n".join(mistakes(tmp_path, text)))


def test_tet_too_refuses_a_date_that_its_turns_would_run_past(tmp_path):
    assert "That date leaves no room" in mistakes(tmp_path, TET + "  first_day: 9999-12-31\n")[0]


def test_an_upload_includes_nothing_but_what_is_built_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "part.yaml").write_text("turns: 2")
    for name in ("part.yaml", str(tmp_path / "part.yaml"), "../scenarios/duc-co.yaml"):
        with pytest.raises(ScenarioError, match="is not built in"):
            authoring.vet("mine.yaml", VARIANT.replace("duc-co.yaml", name).encode(), [])


def test_the_published_schema_is_current_and_tells_good_files_from_bad():
    schema = json.loads((ROOT / "docs" / "scenario.schema.json").read_text())
    assert schema == json.loads(json.dumps(scenario_schema())), "run: hexumpire schema > docs/scenario.schema.json"
    validator = jsonschema.Draft202012Validator(schema)

    def is_valid(text):
        text = text.replace(" on: ", ' "on": ')  # An editor reads YAML 1.2, in which that key is not true.
        return validator.is_valid(json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str)))

    texts = [BAYONET, TET, VARIANT, CORRECTIONS, DIFFERENCE, PRINTED, CHOICES, *EVERY_KEY]
    texts += [*(file.read_text() for file in (ROOT / "scenarios").rglob("*.yaml"))]
    assert [text[:60] for text in texts if not is_valid(text)] == []
    for old, new in (("turns: 1", "turns: 100"), ("within", "inside"), ("first_side: communist", "first_side: red")):
        assert not is_valid(BAYONET.replace(old, new))
    for old, new in (
        ("2d6", "9d6"),
        ("retreat: 2", "retreat: far"),
        ("losses: all", "losses: most"),
        ("1/2}", "half}"),
    ):
        assert not is_valid(PRINTED.replace(old, new))
    assert not is_valid(CHOICES.replace("rigid", "sticky")) and not is_valid(DIFFERENCE.replace("turn: 2", "tern: 2"))


@pytest.mark.parametrize("text", [DIFFERENCE, BAYONET, TET, PRINTED, CHOICES, CORRECTIONS, *EVERY_KEY], ids=range(9))
def test_the_manuals_examples_load_with_no_warning_and_play(text):
    receipt = authoring.receive("mine.yaml", text.encode(), [])
    assert receipt.warnings == ()
    if not receipt.upload.is_correction:
        assert audit.verify(finished(edition_of(receipt.setup), "1").record()).checked


def test_the_manual_has_an_example_of_every_key():
    schema, text = scenario_schema(), "\n".join(EVERY_KEY)
    keys = {key for each in (schema, *schema["$defs"].values()) for key in each["properties"]}
    assert {key for key in keys if not re.search(rf"\b{key}: ?\s", text)} == set()


def test_a_built_in_scenario_has_no_changes_to_show():
    assert all(not (each.changes or each.custom) for each in map(files.load, files.built_in()))
