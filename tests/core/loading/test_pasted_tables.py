"""A table as a block of text, and what is said of one that does not fit its dice."""

import pytest

from engine.core.errors import ScenarioError
from engine.table import authoring
from tests.printed import SEVENTIES, edition, indented, variant, warnings

COLUMNS, RESULTS = ("1-2", "1-1", "3-2"), (("Ae", "Ar", "-"), ("Ar", "-", "Dr"), ("-", "Dr", "De"))


def pasted(block, dice="1d3", name="combat", base="i-corps"):
    dice = f"    dice: {dice}\n" if dice else ""
    return variant(base, f"tables:\n  {name}:\n{dice}    table: |\n{indented(block, 6)}")


@pytest.mark.parametrize(
    "block",
    [
        "Roll 1-2 1-1 3-2\n1 Ae Ar -\n2 Ar - Dr\n3 - Dr De\n",
        "Die roll  1 to 2  1 : 1  3:2+\n\n3 or more  —  Dr  De\n2  Ar  •  Dr\n1 or less  Ae  Ar  –\n",
        "     1:2  1:1  3:2\n  1  Ae   Ar   -\n  2  Ar   -    Dr\n  3  -    Dr   De\n",
        "\t1:2\t1:1\t3:2\t\n1\tAe\tAr\t\t\n2\tAr\t\tDr\t\n3\t\tDr\tDe\t\n",
        "\t01:02\t01:01\t03:02\n1\tAe\tAr\t\n2\tAr\t\tDr\n3\t\tDr\tDe\n\t\t\t\n",
        'd3,"1–2",1–1,3–2\n1,Ae,Ar,-\n2,Ar,-,Dr\n3,-,Dr,De\n',
        "1d3; 1/2; 1/1; 3/2\n1; Ae; Ar; -\n2; Ar; -; Dr\n3; -; Dr; De\n",
        "|Roll|1-2|1-1|3-2|\n|---|---|---|---|\n| 1 | Ae | Ar | - |\n| 2 | Ar | - | Dr |\n| 3 | - | Dr | De |\n",
        "1-2\xa01-1\xa03-2\nAe Ar -\nAr - Dr\n- Dr De\n",
        "Combat Results Table\nRoll 1-2 1-1 3-2\n1 Ae Ar -\n2 Ar - Dr\n3 - Dr De\n",
    ],
    ids=range(10),
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_way_of_writing_a_table_gives_the_same(block, line_end):
    table = edition(pasted(block).replace("\n", line_end)).rules.theatre.tables.combat
    assert (table.columns, table.results, table.first) == (COLUMNS, RESULTS, 1)


def test_codes_are_found_in_any_case_and_shown_as_printed():
    table = edition(pasted("Roll 1-1\n1 AE\n2 dr\n3 EX\n")).rules.theatre.tables.combat
    assert table.results == (("AE",), ("dr",), ("EX",)) and table.effect("EX") == table.effect("Ex")


def test_rows_for_several_rolls_and_for_modified_ones():
    table = edition(pasted("Roll 1-1\n≤ 0 Ae\n1-6 Ar\n7 to 12 Dr\n13+ De\n", "2d6")).rules.theatre.tables.combat
    assert [table.row(roll)[0] for roll in (-5, 0, 1, 6, 7, 12, 13, 20)] == [
        "Ae",
        "Ae",
        "Ar",
        "Ar",
        "Dr",
        "Dr",
        "De",
        "De",
    ]


def test_columns_of_strength_are_named_by_their_ranges():
    table = edition(pasted("Roll 1 2-4 5+\n1-3 - D L\n", name="bombardment")).rules.theatre.tables.bombardment
    assert table.columns == (1, 2, 5)


@pytest.mark.parametrize(
    ("block", "dice", "cause"),
    [
        (
            "Roll 1-1 2-1\n1 Ar Dr\n2 Ar\n3 Ar Dr\n",
            "1d3",
            "line 11: This row has 1 result after its roll, and there are 2",
        ),
        ("Roll\t1-1\t2-1\n1-2\t\tAr\n3\tDr\n", "1d3", "line 11: This row has 1 result after its roll"),
        ("Roll 1-1\n1 Ar\n2 Xx\n3 Dr\n", "1d3", "line 11: 'Xx' is not a result of the combat table. Define it under"),
        ("Roll 1-1\n1 Ar\n3 Dr\n", "1d3", "line 10: This row is for 1, and there is none for 2"),
        ("Roll 1-1\n1 Ar\n1-3 Dr\n", "1d3", "line 11: A roll of 1 has a row already, on line 10"),
        ("Roll 1-1\n1 Ar\ntwo Dr\n", "1d3", "line 11: A row starts with its roll"),
        ("Roll 1-1 2-Jan\n1-3 Ar Dr\n", "1d3", "line 9: The heading of column 2 is '2-Jan', and should be odds"),
        ("Roll 1-1\n", "1d3", "line 8: `table: |` needs a row of headings"),
        (
            "Roll 1-1\n1-6 Ar\n",
            "2d6",
            "line 10: The combat table has 6 rows, for rolls of 1 to 6, and 2d6 rolls 2 to 12. It has no row for 7, 8",
        ),
        ("Roll 1-1\n2-12 Ar\n", "", "line 9: The combat table has 11 rows, for rolls of 2 to 12, .* `dice: 2d6`"),
        ("1-1\nAr\nDr\n", "2d6", "line 7: The combat table has 2 rows, and 2d6 needs 11, for 2 to 12"),
        ("Roll 1-1\n1-3 Ar\n", "4d6", "line 7: `dice` is '4d6', and should be one die of up to 20 sides"),
        ("Roll 1-1\n1-99 Ar\n", "1d6", "has 99 items, and the limit is 30"),
    ],
    ids=range(13),
)
def test_a_mistake_is_named_with_its_line(block, dice, cause):
    with pytest.raises(ScenarioError, match=cause.replace("|", r"\|")):
        edition(pasted(block, dice))


def test_an_exchange_needs_the_defenders_loss():
    with pytest.raises(ScenarioError, match="line 5: An `exchange` needs `defender: "):
        edition(variant("i-corps", "tables: {combat: {effects: {X: {exchange: 1}}}}"))


def test_eleven_rows_with_no_dice_keep_their_one_die_and_are_warned_of():
    text = variant("i-corps", f"tables:\n  combat:\n    columns: [1-1]\n    results: {[['Dr']] * 11}")
    assert edition(text).rules.theatre.tables.combat.throw[:2] == (1, 11)
    assert warnings(text) == [
        "mine.yaml, line 8: The combat table has 11 rows, so it is rolled on one die with 11 sides."
        " If it has other dice, name them, as in `dice: 2d6`."
    ]


@pytest.mark.parametrize(("game", "name", "id"), [("tet", "combat", "tet-1968"), ("bayonet", "maneuver", "pleiku")])
def test_a_correction_can_bring_a_whole_table_and_choices_of_rule(game, name, id):
    text = f"format: 1\ncorrects: {game}\ntables:\n  attacks: Compulsory\n  {name}:\n{indented(SEVENTIES, 4)}"
    text += "    best_roll: high\n" if game == "bayonet" else ""
    receipt = authoring.receive("mine.yaml", text.encode(), [])
    tables = authoring.for_guild(id, [receipt.upload]).tables
    assert (tables["attacks"], tables[name]["dice"], len(tables[name]["results"])) == ("compulsory", "2d6", 11)
    assert {f"tables.{name}.dice: 2d6 (new)", "tables.attacks: compulsory (new)"} <= set(receipt.changes)
    assert not receipt.warnings


@pytest.mark.parametrize(
    ("name", "rows"), [("maneuver", "Roll 1-1\n1 A1\n2-3 D1R\n"), ("assault", "Roll 1\n1 0\n2-3 1\n")]
)
def test_a_table_that_wants_high_rolls_must_say_so(name, rows):
    text = pasted(rows, name=name, base="duc-co")
    assert [each.endswith("Say `best_roll: high`.") for each in warnings(text)] == [True]
    assert not warnings(text.replace("    dice:", "    best_roll: high\n    dice:"))
