from random import Random

import msgspec
import pytest
from msgspec import structs

from engine.core.errors import Illegal, ScenarioError
from engine.core.hints import adviser_of
from engine.core.loading import files
from engine.core.orders import Order
from engine.core.rules.editing import editor_of
from engine.core.setup import SideStyle
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import SIDES, SPECTATOR
from engine.table.catalogue import edition_of
from engine.table.records import audit
from tests.games import finished
from tests.renamed import GREEN, leftovers, renamed


def names(**sides):
    return SideNames.of(renamed("tutorial", sides={side: SideStyle(*style) for side, style in sides.items()}))


@pytest.mark.parametrize(
    ("usual", "own"),
    [
        ("An Allied unit stops an Allied move.", "A Royalist unit stops a Royalist move."),
        ("The Communists score, and the Allies' chance falls.", "The Rebels score, and the Royalists' chance falls."),
        ("The Communist scores 2, to the Communist's score", "The Rebel player scores 2, to the Rebel player's score"),
        ("The Communist attack on Communist-held Hue fails", "The Rebel attack on Rebel-held Hue fails"),
        ("The NVA follows its script, with the NVA 32nd", "The Rebel side follows its script, with the NVA 32nd"),
        ("side: allied, in communist-movement", "side: allied, in communist-movement"),
    ],
)
def test_rewording_keeps_the_grammar(usual, own):
    assert SideNames.of(renamed("tutorial")).reword(usual) == own


@pytest.mark.parametrize(
    "phrase", ["an Imperial", "a Union", "a US", "an NLF", "a European", "an Umayyad", "an Évian", "a NATO", "a Red"]
)
def test_the_article_goes_by_sound(phrase):
    assert names(communist=("Troops", phrase.split()[1])).reword("a Communist unit") == f"{phrase} unit"


def test_what_is_left_out_is_as_usual():
    some = names(communist=(None, None, GREEN), allied=("French",))
    assert (some.people("communist"), some.adjective("communist"), some.colour("allied")) == (
        "Communists",
        "Communist",
        USUAL.colour("allied"),
    )
    assert some.reword("The Communist scores the Allies' loss") == "The Communist scores the French's loss"
    assert some.key == "In commands, `allied` means the French."
    assert [some.side_called(each) for each in ("french", "allied", "Communists", "both")] == [
        "allied",
        "allied",
        "communist",
        None,
    ]


def test_rewording_twice_changes_nothing():
    own = names(communist=("Reds",), allied=("Anti-Communists",))
    once = own.reword("The Allies' turn: an Allied unit meets the Communists")
    assert once == own.reword(once) == "The Anti-Communists' turn: an Anti-Communist unit meets the Reds"


@pytest.mark.parametrize(
    ("communist", "allied", "route"),
    [
        (("Reds",), ("reds",), ("allied", "name")),
        (("Reds", "Royal"), ("Blues", "Royal"), ("communist", "adjective")),
        ((None, None, "#ABCDEF"), (None, None, "#abcdef"), ("communist", "colour")),
        ((None, None, USUAL.colour("allied")), (), ("communist", "colour")),
        (("Allies",), (), ("communist", "name")),
        (("Allies",), ("Axis",), ("communist", "name")),
    ],
)
def test_sides_that_cannot_be_told_apart_are_a_mistake(communist, allied, route):
    sides = {"communist": SideStyle(*communist), "allied": SideStyle(*allied)}
    with pytest.raises(ScenarioError) as raised:
        edition_of(renamed("tutorial", sides=sides))
    (mistake,) = raised.value.mistakes
    assert mistake.route[::2] == ("sides", route[1]) and sides[mistake.route[1]] != SideStyle()


def test_a_scenario_without_sides_has_its_rules_unwrapped():
    edition = edition_of(files.load("tutorial"))
    view = edition.rules.view(edition.rules.start("").state, SPECTATOR)
    assert edition.names is USUAL and type(edition.rules).__name__ == "Rules"
    assert b"names" not in msgspec.json.encode(view.picture(()))


@pytest.mark.parametrize("scenario", ["tutorial", "duc-co"])
def test_names_change_nothing_that_is_played_or_recorded(scenario):
    usual, own = (finished(edition_of(setup), "3").record() for setup in (files.load(scenario), renamed(scenario)))
    assert (own.orders, own.events, own.result) == (usual.orders, usual.events, usual.result)
    audit.verify(own)


@pytest.mark.parametrize("scenario", ["tet-1968", "pleiku", "nine-villages"])
def test_the_rules_adviser_and_editor_use_the_names(scenario):
    rules = edition_of(renamed(scenario)).rules
    state, said = rules.start("").state, [rules.verbs, editor_of(rules).phases]
    for side in SIDES:
        view = rules.view(state, side)
        said += [view.picture(()), adviser_of(rules).overlays(view), rules.refusal(view, Order("done"))]
        said += [rules.explain_hex(view, hex) for hex in rules.scenario.board.places]
        said += [editor_of(rules).fork(view, Random(1)).caveats]
    with pytest.raises(Illegal) as raised:
        rules.apply(state, next(side for side in SIDES if side != rules.awaiting(state)), Order("done"))
    assert not leftovers([msgspec.json.encode(said).decode(), str(raised.value)])


def test_an_automatic_victory_is_still_seen_by_the_chances():
    usual, own = (edition_of(setup).rules for setup in (files.load("pleiku"), renamed("pleiku")))

    def reading(rules, standing):
        view = rules.view(rules.start("").state, SPECTATOR)
        return rules.reading(structs.replace(view, score=structs.replace(view.score, standing=standing)))

    assert reading(own, "Royalist automatic victory") == reading(usual, "Allied automatic victory")
    assert reading(own, "Royalist automatic victory") != reading(own, "Draw")
