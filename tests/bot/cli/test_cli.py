import asyncio
import json
import os
import re
import subprocess
import sys

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cli.run import serve
from bot.client import Umpire
from engine.core.errors import UserError
from engine.core.language.order_lists import split
from render.background import ground_store
from tests.bot.cli.test_running import until
from tests.folders import ROOT
from tests.games import hot_seat


def hexumpire(*arguments, stdin=b"", **environment):
    clean = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    done = subprocess.run(
        [sys.executable, "-m", "bot", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=ROOT,
        env=clean | environment,
    )
    assert b"Traceback" not in done.stderr and b"fault in the program" not in done.stderr, done.stderr.decode()
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_check_prints_the_set_up():
    status, out, _ = hexumpire("check", "tet-1968", "--json")
    document = json.loads(out)
    reserve = next(unit for unit in document["units"] if unit["id"] == "3/82")
    assert (status, document["scenario"], document["turns"]) == (0, "tet-1968", 5)
    assert (
        reserve.items()
        >= {"side": "allied", "force": "us", "attack": 4, "hex": None, "turn": 0, "reserve": True}.items()
    )
    assert {"name": "Khe Sanh", "hex": "1408", "kind": "base"} in document["places"]


def test_play_answers_each_line_with_one_line():
    lines = b"\xef\xbb\xbffly 173 to da nang\r\n\r\nnonsense\n\xff\nauto; auto; auto\n"
    status, out, _ = hexumpire(
        "play", "tet-1968", "--as", "allied", "--seed", 7, "--level", "Novice", "--json", stdin=lines
    )
    replies = [json.loads(line) for line in out.splitlines()]
    assert (status, [each["ok"] for each in replies]) == (0, [True, True, False, False, True])
    assert replies[0]["events"][-1].items() >= {"type": "moved", "unit": "173", "from": "2125", "to": "2212"}.items()
    assert (replies[-1]["turn"], replies[-1]["phase"], replies[-1]["events"][-1]["type"]) == (
        2,
        "allied-movement",
        "activation",
    )
    assert not any(event.get("audience") == "communist" for each in replies for event in each["events"])


@pytest.mark.parametrize("scenario", ["duc-co", pytest.param("tet-1968", marks=pytest.mark.soak)])
def test_one_seed_gives_one_record_whatever_the_hash_seed_or_the_jobs(tmp_path, scenario):
    for name, jobs in (("1", 1), ("2", 2)):
        arguments = (
            "--games",
            2,
            "--seed",
            5,
            "--allied",
            "random",
            "--jobs",
            jobs,
            "--records",
            tmp_path / name,
            "--json",
        )
        summary = json.loads(hexumpire("simulate", scenario, *arguments, PYTHONHASHSEED=name)[1])
        assert sum(summary["wins"].values()) == sum(summary["levels"].values()) == summary["games"] == 2
    one, other = ({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in "12")
    assert one == other and [name.partition("-")[2] for name in sorted(one)] == ["5.json", "6.json"]


def test_simulate_gives_intervals_and_draws_where_places_fell(tmp_path):
    summary = json.loads(
        hexumpire(
            "simulate", "tutorial", "--games", 10, "--communist", "idle", "--jobs", 1, "--plots", tmp_path, "--json"
        )[1]
    )
    assert summary["falls"] == {"Hue": 0} and summary["intervals"]["allied"] == [0.722, 1]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["places.png", "scores.png"]


def test_play_gives_the_score_on_which_the_game_would_end_and_skips_a_comment_of_many_lines():
    lines = b"/*\nresign\n*/\nauto; auto; auto\nresign\n"
    _, out, _ = hexumpire("play", "tutorial", "--as", "both", "--seed", 7, "--json", stdin=lines)
    *_, inside, _, playing, ended = map(json.loads, out.splitlines())
    assert "result" not in inside and inside["score"]["points"] == 0
    # One attack, and Hue: 8 at the end, and 1 for this turn.
    assert any(each["type"] == "captured" for each in playing["events"])
    assert (playing["score"]["points"], playing["score"]["standing"]) == (9.5, "Communist victory")
    assert ended["result"]["points"] == ended["score"]["points"] == 9.5


def test_verify_exits_0_1_or_2(played, tmp_path):
    record, path = played.record(), tmp_path / "record.json"
    path.write_bytes(record.to_json())
    status, out, _ = hexumpire("verify", path, "--seal", record.seals[3].upper())
    assert status == 0 and record.dice.commitment in out and record.seals[-1] in out
    assert hexumpire("verify", path, "--seal", "0" * 64)[0] == 1
    path.write_text("not a record")
    assert hexumpire("verify", path)[0] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "tet-1986"], "tet-1968"),
        (["run"], "DISCORD_TOKEN is not set"),
        (["simulate", "tet-1968", "--games", "1", "--seed", "../x"], "A seed is"),
        (["play", "tet-1968", "--as", "martian"], "martian"),
    ],
)
def test_bad_usage_exits_2_with_its_cause(arguments, cause):
    status, _, err = hexumpire(*arguments)
    assert status == 2 and cause in err


def test_a_file_past_the_limits_fails_the_check_and_still_plays_on_ones_own_machine(tmp_path):
    file = tmp_path / "old.yaml"
    file.write_text("format: 1\nid: old\ninclude: [duc-co]\nmap: {art: {legend_box: [90, 90, 99, 99]}}\n")
    status, _, err = hexumpire("check", file)
    assert status == 2 and "legend_box" in err
    assert hexumpire("simulate", file, "--games", 1, "--jobs", 1, "--communist", "idle", "--allied", "idle")[0] == 0


@pytest.fixture
def in_this_process():
    """`run` says where ground is kept, for as long as the process lives."""
    before = ground_store.folder()
    yield
    ground_store.keep_in(before)


async def test_a_bad_token_is_named(monkeypatch, tmp_path, in_this_process):
    async def refuse(request):
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    app = web.Application()
    app.router.add_get("/users/@me", refuse)
    async with TestServer(app, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")).rstrip("/"))
        with pytest.raises(UserError, match=r"refused DISCORD_TOKEN.*Reset Token"):
            await serve({"DISCORD_TOKEN": "wrong", "HEXUMPIRE_DB": str(tmp_path / "games.db")})


async def test_run_registers_its_commands_and_prints_the_invite_link(monkeypatch, tmp_path, capsys, in_this_process):
    user = {"id": "1", "username": "hexumpire", "discriminator": "0", "avatar": None}
    application = {"id": "42", "name": "h", "description": "", "icon": None, "owner": user, "verify_key": ""}
    replies = {
        "/users/@me": user,
        "/oauth2/applications/@me": application | {"bot_public": True, "bot_require_code_grant": False},
    }
    registered = []

    async def answer(request):
        if request.method == "PUT":
            registered.extend(command["name"] for command in await request.json())
        return web.Response(
            body=json.dumps(replies.get(request.path, [])), headers={"Content-Type": "application/json"}
        )

    async def no_gateway(bot):
        await until(lambda: registered)
        raise asyncio.CancelledError

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    monkeypatch.setattr(Umpire, "connect", no_gateway)
    async with TestServer(app, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")).rstrip("/"))
        await serve({"DISCORD_TOKEN": ' "made.up.token"\n', "HEXUMPIRE_DB": str(tmp_path / "new" / "games.db")})
    out = capsys.readouterr().out
    assert "client_id=42" in out and "permissions=377957239808" in out
    assert {"game", "turn", "attack", "raid"} <= set(registered) and len(registered) <= 100


def test_replay_writes_one_self_contained_page(tet, tmp_path):
    game = hot_seat(tet, "auto; done")
    (tmp_path / "record.json").write_bytes(game.record().to_json())
    assert "not over" in hexumpire("replay", tmp_path / "record.json", "--as", "allied", "--out", tmp_path)[2]
    game.submit(split("resign"))
    (tmp_path / "record.json").write_bytes(game.record().to_json())
    assert hexumpire("replay", tmp_path / "record.json", "--as", "allied", "--out", tmp_path)[0] == 0
    page = re.sub(r'"data:[^"]*"', "", (tmp_path / "index.html").read_text())
    assert page.count("<section") == 4 and not re.search(r'(src|href)="', page)
    assert "face-down" in page and "324B" not in page
    assert (tmp_path / "replay.gif").read_bytes().startswith(b"GIF89a")


def test_the_solitaire_is_played_only_as_the_allies():
    assert "--as allied" in hexumpire("play", "nine-villages", "--as", "communist")[2]
    out = hexumpire("play", "nine-villages", "--as", "both", "--json", stdin=b"done; done\n")[1]
    reply = json.loads(out)
    assert (reply["turn"], reply["phase"]) == (2, "allied-movement")
    assert "hq32" not in out and "scripted" in {event["type"] for event in reply["events"]}
