"""A program written against the first release still works."""

import json
from pathlib import Path

import pytest

from bot.message import Button, Choice, Menu, Message
from bot.presses import HANDLERS
from tests import surface
from tests.bot.club import Club, words

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures" / "release-1" / "surface.json").read_text())


def test_every_name_imports_by_its_old_path_and_takes_its_old_arguments():
    broken = []
    for name, parameters in RELEASED["python"].items():
        try:
            found = surface.find(name)
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
            continue
        if parameters is not None and not surface.accepts(found, parameters):
            broken.append(f"{name} took ({parameters}), and takes ({surface.parameters(found)})")
    assert broken == []


def assert_still_taken(released, present):
    for command, old in released.items():
        options = present[command]
        assert {name for name in options if options[name]["required"]} <= {
            name for name in old if old[name]["required"]
        }
        for name, option in old.items():
            assert set(option["choices"]) <= set(options[name]["choices"]), (command, name)
            assert option.get("type") == options[name].get("type"), (command, name)


def test_every_flag_is_still_taken():
    assert_still_taken(RELEASED["flags"], surface.flags())


async def test_every_slash_command_and_option_is_still_taken(server):
    assert_still_taken(RELEASED["slash"], surface.slash_commands(server.bot))


@pytest.mark.parametrize("scenario", RELEASED["buttons"])
async def test_every_button_on_an_old_message_is_understood(server, no_pictures, scenario):
    """Most belong to another phase, and are rightly refused. None may be taken for nonsense, or fail."""

    async def press(id, *values):
        row = Menu("Old", id, [Choice("Old", *values)]) if values else [Button("Old", id)]
        await server.bot.get_channel(club.thread.id).send(**Message("An old message", rows=[row]).for_discord())
        old = club.thread.history(viewer=club.red)[-1]
        result = await (club.red.select(old, values, custom_id=id) if values else club.red.click(old, label="Old"))
        return "".join(words(each) for each in (result.response, *result.followups) if each) or "a form"

    assert set(RELEASED["actions"]) <= set(HANDLERS)
    club = await Club(server).start(scenario=scenario)
    game = (await club.game()).id
    assert "another release" in await press(f"hx:panel:{game}:dance|0,0")
    for id, *values in RELEASED["buttons"][scenario]:
        reply = await press(id.replace("GAME", game), *values)
        assert "another release" not in reply and "went wrong" not in reply, (id, reply)
