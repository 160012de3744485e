"""`hexumpire run` as a real process. Its HTTP goes to loopback, and its gateway is left out."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from bot.cli import upkeep
from tests.loopback import Discord, serving

MAIN = """
import asyncio, sys, discord
from bot.client import Umpire
from bot.cli.main import main
discord.http.Route.BASE = sys.argv.pop(1)
Umpire.connect, Umpire.is_connected = lambda bot: asyncio.Future(), lambda bot: True
main()
"""


async def test_it_reports_its_health_backs_up_refuses_a_twin_and_stops_cleanly(tmp_path):
    path = tmp_path / "games.db"
    environment = os.environ | {"DISCORD_TOKEN": "my.secret.token", "HEXUMPIRE_DB": str(path)}
    async with serving(Discord()) as service:

        async def launch(*arguments):
            where = {"cwd": Path(__file__).parents[2], "env": environment | {"HEXUMPIRE_RELAYS": service.url}}
            pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
            return await asyncio.create_subprocess_exec(
                sys.executable, "-c", MAIN, service.url, *arguments, **where, **pipes
            )

        async def ended(process):
            return (await process.communicate())[0].decode(), process.returncode

        bot, log = await launch("run"), ""
        try:
            while "Invite the bot" not in log or "Backed up" not in log:
                log += (line := (await bot.stdout.readline()).decode())
                assert line, log
            commands = [await launch(*each) for each in (["health"], ["run"], ["backup", str(tmp_path / "copy.db")])]
            health, twin, backup = [await ended(each) for each in commands]
        finally:
            bot.send_signal(signal.SIGTERM)
        rest, status = await ended(bot)
    assert health == ("Healthy.\n", 0) and backup[1] == 0 and twin[1] == 2 and "Another hexumpire" in twin[0]
    assert status == 0 and "Stopped" in rest and "Traceback" not in rest and "my.secret.token" not in log + rest
    assert "No bot is running" in upkeep.complaint(path, 0) and not (tmp_path / "games.db-wal").exists()
    upkeep.pulse_file(path).touch()
    assert "stuck" in upkeep.complaint(path, path.stat().st_mtime + 200)
