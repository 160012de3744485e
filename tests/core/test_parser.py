import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core import script
from engine.core.errors import Ambiguous, Malformed, OrderError
from tests.games import hot_seat


@pytest.fixture(scope="module")
def read(tet):
    match = hot_seat(tet, "auto; auto; auto").match

    def read(text, side="allied"):
        return [tet.parser.write(tet.parser.parse(each, side, match.view(side))) for each in script.split(text)]

    return read


@pytest.mark.parametrize(
    "typed",
    [
        "MOVE 1/1CAV TO HUẾ",
        "move 1/1 Cav. to hué",
        "move 1st Brigade, 1st Cavalry to Hue",
        "move 1/1cav -> hue",
        "move 1/1cav>hue",
        "move 1/1cav —> “Hue”",
        "move 1/1cav → 1909",
        "move 1/1cav hue",
        "  • Move 1/1cav to Hue.  # now",
        "1. move 1/1cav to hue",
        "- [ ] **move** `1/1cav` to hue",
        "```text\r\nmove 1/1cav to hue\r\n\r\n```",
        "\ufeffmove\u00a01/1cav\u200b\tto \uff11\uff19\uff10\uff19;",
        "/move 1/1cav to Hue\u0302\u0301",
    ],
)
def test_an_order_as_people_type_it(read, typed):
    assert read(typed) == ["move 1/1cav to 1909"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("fly 173 to Dak To", "fly 173 to 2021"),
        ("fly 173 to Buôn Ma Thuột", "fly 173 to 2133"),
        ("fly 173 to Danang", "fly 173 to 2212"),
        ("move 7arvn to 948", "move 7arvn to 0948"),
        ("move 196 and 198 to 2213 via 2313 2212", "move 196, 198 to 2213 via 2313, 2212"),
        ("move 2125 to 2127", "move 3/4, 173, 2sf to 2127"),
        ("reserve 3/82 at saigon east", "reserve 3/82 at 1445"),
        ("bombard 1909 with 6 air, 1 naval", "bombard 1909 with 6 air, 1 naval"),
        ("bomb hue 1 naval and 6 air points", "bombard 1909 with 6 air, 1 naval"),
        ("attack hue with 196 198 no advance", "attack 1909 with 196, 198 no advance"),
        ("End phase", "done"),
    ],
)
def test_the_order_language(read, typed, written):
    assert read(typed) == read(written) == [written]


def test_a_units_id_wins_over_a_hex_number(read):
    assert read("attack 416 with 416 using s1", "communist") == ["attack 0416 with 416 using s1"]


@pytest.mark.parametrize(
    ("typed", "kind", "words"),
    [
        ("mvoe 196 to hue", Malformed, "Did you mean move?"),
        ("move 196 to heu", Malformed, "Did you mean Hue?"),
        ("move 1/1cab to hue", Malformed, "Did you mean 1/1cav"),
        ("move 196", Malformed, "where to go"),
        ("move 196 to 9999", Malformed, "0101 to 2960"),
        ("move 196 to saigon", Ambiguous, "Saigon East or Saigon West"),
        ("bombard hue with -3 air", Malformed, "whole number"),
        ("bombard hue with 2.5 air", Malformed, "whole number"),
        ("move " + "196 " * 200, Malformed, "limited to 400"),
        ("done\n" * 201, Malformed, "limit is 200"),
        ("#" * 32_001, Malformed, "limited to 32,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_order_names_its_cause(read, typed, kind, words):
    with pytest.raises(kind) as caught:
        read(typed)
    assert words in str(caught.value)


def test_a_file_that_is_not_utf_8_is_named():
    assert script.decode(b"\xef\xbb\xbfdone\r\n") == "done\r\n"
    with pytest.raises(Malformed, match="UTF-8"):
        script.decode("done".encode("utf-16"))


WORDS = st.sampled_from(
    ["move", "attack", "bombard", "to", "with", "via", ",", "and", "196", "hue", "2125", "6", "air"]
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(WORDS | st.text(max_size=4), max_size=12).map(" ".join))
def test_any_text_is_refused_or_read_as_an_order_that_reads_back_the_same(read, text):
    try:
        orders = read(text)
    except OrderError:
        return
    assert read("\n".join(orders)) == orders
