"""A real client sends a choice's name once the user types on, so every name must do what its value does."""

import pytest
from discord import app_commands
from msgspec import structs

from bot.interactions import autocomplete
from engine.core.language.order_lists import Typed
from engine.core.loading import files
from engine.core.orders import SUGGEST, UNDO
from engine.core.text import without_notes
from engine.table.registry import rulesets
from tests.bot.club import Club, words
from tests.games import hot_seat

pytestmark = pytest.mark.usefixtures("no_pictures")


class Typist:
    """Someone who picks from the lists, and whose client always sends the name."""

    def __init__(self, club, person):
        self.club, self.person, self.tried = club, person, set()

    async def offers(self, command, option, typed="", /, **filled):
        found = await self.person.autocomplete(self.club.thread, command, option, typed, **filled)
        assert len(found) <= 25 and all(0 < len(each[key]) <= 100 for each in found for key in ("name", "value"))
        if found:
            self.tried.add((command, option))
        return {each["name"]: each["value"] for each in found}

    async def values(self, command, option, typed="", /, **filled):
        return list((await self.offers(command, option, typed, **filled)).values())

    async def names(self, command, option, typed="", /, **filled):
        """Each is offered again when it stands in the box."""
        found = await self.offers(command, option, typed, **filled)
        for name in list(found)[-1:]:
            assert (await self.values(command, option, name, **filled))[0] == found[name]
        return list(found)

    async def send(self, command, /, **options):
        reply = words(await self.club.say(self.person, command, **options))
        assert "✗" not in reply, (command, options, reply)
        return reply

    async def walk_orders(self):
        """Fill in each verb's command by names, and read every name on the way as its value is read."""
        game = await self.club.game()
        parser, rules, side = game.match.edition.parser, game.match.rules, game.side_of(str(self.person.id))
        view, options = game.match.view(side), completed_options(self.club.server)

        def read(verb, fields):
            return parser.partial(verb.name, fields, side, view)

        for verb in (parser.verbs[name] for name in (*rules.open_verbs(view), UNDO.name, SUGGEST.name)):
            filled = {}
            slots = [slot for slot in verb.slots if (verb.name, slot.name) in options]
            counts = any(slot.kind == "number" for slot in verb.slots)
            for slot in slots:
                found = await self.offers(verb.name, slot.name, **filled)
                longer = {}
                if found and slot.is_list:
                    longer = await self.offers(verb.name, slot.name, f"{list(found)[-1]}, ", **filled)
                    typed_on = {
                        f"{list(found)[-1]}, {name}": f"{found[list(found)[-1]]}, {found[name]}" for name in found
                    }
                    longer |= typed_on
                for name, value in (found | longer).items():
                    order = read(verb, filled | {slot.name: name})
                    assert slot.name in order.args and order == read(verb, filled | {slot.name: value}), name
                last = all(each.optional for each in verb.slots[verb.slots.index(slot) + 1 :])
                if last and not slot.rare and (slot.name, counts) != ("target", True) and verb in rules.verbs:
                    for name in found:
                        order = parser.parse(Typed(verb.name, fields=filled | {slot.name: name}), side, view)
                        assert rules.refusal(view, order) is None, parser.write(order)
                if not slot.optional and not found:
                    assert not filled, f"{verb.name} {filled} leads nowhere"
                    break
                if not slot.optional:
                    filled[slot.name] = list(found)[-1]

    async def walk_questions(self, most):
        for command, option in (("unit", "unit"), ("hex", "hex"), ("map", "around"), ("rules", "topic")):
            found = await self.offers(command, option) | await self.offers(command, option, "1")
            for name, value in list(found.items())[:: max(1, len(found) // most)]:
                assert await self.send(command, **{option: name}) == await self.send(command, **{option: value})


def completed_options(server):
    commands = (each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command))
    return {
        (each.qualified_name, option.name) for each in commands for option in each.parameters if option.autocomplete
    }


async def walk(server, scenario, phases, most):
    club = Club(server)
    solitaire = files.load(scenario).solitaire
    club.thread = await server.new_game(club.red, scenario=scenario, side=solitaire or "both")
    typist = Typist(club, club.red)
    for _ in range(phases):
        if not (await club.game()).acting:
            break
        await typist.walk_orders()
        await club.order(club.red, "auto")
    await typist.walk_questions(most)
    return typist.tried


@pytest.mark.parametrize(
    ("scenario", "phases"), [("tet-1968", 6), ("duc-co", 3), ("nine-villages", 2), ("ia-drang", 5)]
)
async def test_every_name_reads_as_its_value(server, scenario, phases):
    assert {("move", "units"), ("move", "to"), ("unit", "unit")} <= await walk(server, scenario, phases, 2)


@pytest.mark.soak
@pytest.mark.parametrize("scenario", files.built_in())
async def test_every_name_reads_as_its_value_in_every_scenario(server, scenario):
    assert ("move", "to") in await walk(server, scenario, 12, 50)


async def test_units_are_picked_one_after_another_and_placed(club):
    red = Typist(club, club.red)
    (first,) = await red.names("place", "units", "324")
    (second,) = await red.names("place", "units", "416")
    for typed in (f"{first}, 41", f"{first} 41", f"{first},{second}"):
        assert await red.values("place", "units", typed) == ["324B, 416"]
    assert await red.values("place", "units", first[:-9]) == ["324b"]
    (hex,) = await red.names("place", "at", "1809", units=f"{first}, {second}")
    await red.send("place", units=f"{first}, {second}", at=hex)
    assert [each.id for each in (await club.game()).match.view("communist").stack("1809")] == ["324b", "416"]
    (name,) = await red.names("undo", "units", "416")
    await red.send("undo", units=name)
    await red.send("suggest", area=(await red.names("suggest", "area", "delta, w"))[0])


async def test_a_long_list_loses_its_notes_and_never_a_unit(club):
    red, typed, ids = Typist(club, club.red), "", []
    while found := await red.offers("team lend", "units", typed):
        name = list(found)[-1]
        assert without_notes(name).lower() == found[name].lower()
        typed, ids = f"{name}, ", found[name].upper().split(", ")
    assert len(ids) == len(set(ids)) > 10
    assert ", ".join(ids) in await red.send("team lend", units=typed, to="chief")


async def test_the_names_of_every_other_command(server):
    club = await Club(server).start(teams=True)
    red, fan, mod = (Typist(club, each) for each in (club.red, club.fan, club.moderator))
    for title, id in (("A study (draft)?", "one"), ("Twins", "two"), ("Twins", "three")):
        text = f"include: [tutorial]\nid: {id}\ntitle: {title}\n"
        await mod.send("scenario upload", file=(f"{id}.yaml", text.encode()))
    for name, id in (await fan.offers("scenario download", "name")).items():
        assert (await club.say(club.fan, "scenario download", name=name)).attachments[0].filename == f"{id}.yaml"
    assert "struck through" in (await club.say(club.moderator, "scenario remove", name="~~two~~")).content
    assert await fan.names("scenario remove", "name") == await fan.names("game move", "game") == []
    await mod.send("scenario test", scenario=(await mod.names("scenario test", "scenario", "study"))[0], games=2)
    await mod.send("scenario remove", name=(await mod.names("scenario remove", "name", "study"))[0])

    await fan.send("game join", side="communist", command=(await fan.names("game join", "command", "iv"))[0])
    assert "iv-corps" not in await mod.values("game join", "command", side="communist")
    assert await red.values("team assign", "command") == ["i-corps", "ii-corps", "iii-corps"]
    assert await fan.names("team assign", "command") == await fan.names("team transfer", "units") == []
    assert await fan.names("team transfer", "to") == await fan.names("team share", "command") == []
    (chief,) = await red.names("team assign", "command", "chief", person=club.moderator)
    await red.send("team assign", command=chief, person=club.moderator)
    for command in ("team lend", "team transfer"):
        assert await red.values(command, "to") == ["chief", "iv-corps"]
        for to in await red.names(command, "to"):
            await red.send(command, units=(await red.names(command, "units"))[0], to=to)
    assert await Typist(club, club.blue).names("team share", "what") == []
    await fan.send("seat leave")
    await club.order(club.red, "auto; done; done")
    blue = Typist(club, club.blue)
    for what in await blue.names("team share", "what"):
        await blue.send("team share", command=(await blue.names("team share", "command"))[0], what=what, amount=1)

    await mod.send("game move", game=(await mod.names("game move", "game"))[0], channel=server.channel)
    (scenario,) = await red.names("game new", "scenario", "tet")
    option, other = sorted(await red.names("game new", "options", scenario=scenario), reverse=True)
    assert await red.names("game new", "options", f"{option}, ", scenario=scenario) == [f"lasting-supply, {other}"]
    assert "“-”" in (await club.say(club.red, "game new", options="-lasting-supply")).content
    club.thread = await server.new_game(club.red, scenario=scenario, options=option)
    assert (await club.game()).match.edition.scenario.option("lasting-supply")

    (scenario,) = await red.names("event new", "scenario", "tet")
    options = (await red.names("event new", "options", scenario=scenario))[0]
    await red.send("event new", title="A cup (1st)?", format="swiss", scenario=scenario, options=options)
    for command, more in [
        *(("add", {"player": each}) for each in (club.red, club.blue, club.fan)),
        ("withdraw", {"player": club.fan}),
        ("extend", {"days": 1}),
        ("start", {}),
        ("correct", {"player": club.red, "result": "win"}),
        ("show", {}),
        ("cancel", {}),
    ]:
        await red.send(f"event {command}", event=(await red.names(f"event {command}", "event", "cup"))[0], **more)

    verbs = {verb.name for rules in rulesets().values() for verb in (*rules.verbs, UNDO, SUGGEST)}
    walked = {*verbs, "unit", "hex", "map", "rules"}
    others = {each for each in completed_options(server) if each[0] not in walked}
    assert others == red.tried | blue.tried | fan.tried | mod.tried


async def test_unit_offers_no_place_and_rules_offers_what_a_word_finds(club):
    fan = Typist(club, club.fan)
    assert await fan.values("unit", "unit", "hue") == []
    assert (await fan.values("hex", "hex", "hue"))[0] == "Hue"
    assert (await fan.values("rules", "topic", "zoc"))[0] == "Movement"
    assert "Zones of control" in await fan.send("rules", topic="zoc")


def test_a_target_shows_its_worth_first(tet):
    view, slot = hot_seat(tet).match.view("communist"), tet.parser.verbs["attack"].slot("target")
    markers = tuple(structs.replace(each, worth="worth 12") for each in view.markers)
    view = structs.replace(view, markers=markers)
    assert autocomplete.labelled(tet.scenario, view, slot, "1909").note.startswith("worth 12 · ")
    (choice,) = autocomplete.offered(autocomplete.typable(tet.scenario, view, slot, ["1909"]))
    assert choice.name.startswith("Hue (1909) ‹worth 12 · ")
