"""What a hosted bot does besides play: its log, its sign of life, its daily backup, and its care at start-up."""

import asyncio
import json
import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from time import time

import msgspec
from msgspec import Struct

from engine.table.runtime.supervisor import Supervisor
from engine.table.runtime.workers import Workers
from engine.table.storage import backups
from engine.table.storage.store import Store

logger = logging.getLogger(__name__)

BEAT, STALE = 30, 120
_GLANCE = 1.0
_FREE_STARTS, _PAUSE = 5, 120
_BACKING_UP = "Backing up"


class Discreet(logging.Formatter):
    """Nothing is meant to log a secret. This catches any that rides in on an exception."""

    _SECRETS = re.compile(r"[0-9a-f]{64,}|(?<=/webhooks/)\S+|(?<=/interactions/)\S+")

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return self._SECRETS.sub("[withheld]", super().format(record).replace(self._token, "[withheld]"))


def start_log(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])


def pulse_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.alive")


class Report(Struct, frozen=True):
    """What a running bot has to tell `health`."""

    faults: list[str] = []
    notes: list[str] = []
    """Single games that are held up by something outside the bot, such as a locked thread."""


def _report_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.health")


def last_report(path: Path) -> Report:
    try:
        return msgspec.json.decode(_report_file(path).read_bytes(), type=Report)
    except (FileNotFoundError, msgspec.DecodeError):
        return Report()


def complaint(path: Path, now: float) -> str | None:
    """Why the bot on a database is not healthy."""
    lines = []
    if not pulse_file(path).exists():
        lines.append(f"No bot is running on {path}, or it has yet to connect.")
    elif (age := now - pulse_file(path).stat().st_mtime) > STALE:
        lines.append(f"For {age:.0f} s the bot has been stuck, cut off from Discord, or unable to write its database.")
    return "\n".join([*lines, *last_report(path).faults]) or None


def _report(store: Store, supervisor: Supervisor, chores: Sequence[Workers]) -> Report:
    report = Report([f"{name} is held up. {setback.cause}" for name, setback in supervisor.setbacks.items()])
    if store.database.is_damaged and _BACKING_UP not in supervisor.setbacks:
        report.faults.append("The database has damaged pages. `hexumpire backup FILE` says what can be saved.")
    for name, setback in ((f"{each.noun} {id}", why) for each in chores for id, why in each.setbacks.items()):
        (report.faults if setback.is_fault else report.notes).append(f"{name} is held up. {setback.cause}")
    return report


async def keep_up(
    path: Path,
    store: Store,
    is_connected: Callable[[], bool],
    kept: int,
    supervisor: Supervisor | None = None,
    chores: Sequence[Workers] = (),
) -> None:
    """Beat, back up, and report on both and on the bot's other work, until cancelled."""
    supervisor, connected = supervisor or Supervisor(), False

    async def beat() -> None:
        nonlocal connected
        connected = is_connected()
        await store.uptime.note(connected)
        if connected:
            await asyncio.to_thread(pulse_file(path).touch)

    async def back_up() -> None:
        if copy := await asyncio.to_thread(backups.daily, path, kept, time()):
            logger.info("Backed up to %s.", copy)

    async def report() -> None:
        if (latest := _report(store, supervisor, chores)) != await asyncio.to_thread(last_report, path):
            await asyncio.to_thread(_publish, path, latest)

    async def await_beat() -> None:
        """Losing the connection, or getting it back, brings the beat forward."""
        for _ in range(BEAT):
            await asyncio.sleep(_GLANCE)
            if is_connected() != connected:
                return

    _report_file(path).unlink(missing_ok=True)
    try:
        await asyncio.gather(
            supervisor.every("Writing the database", beat, await_beat, at_once=True, retries=(2, BEAT)),
            supervisor.every(_BACKING_UP, back_up, lambda: asyncio.sleep(3600), at_once=True, retries=(300, 3600)),
            supervisor.every("Reporting its health", report, lambda: asyncio.sleep(_GLANCE), retries=(2, BEAT)),
        )
    finally:
        pulse_file(path).unlink(missing_ok=True)
        _report_file(path).unlink(missing_ok=True)


def _publish(path: Path, report: Report) -> None:
    draft = Path(f"{_report_file(path)}.partial")
    draft.write_bytes(msgspec.json.encode(report))
    draft.replace(_report_file(path))


async def pause_before_login(store: Store) -> int:
    """Discord resets a token that logs in 1,000 times in a day. In a crash loop, this keeps it to 720."""
    now = store.clock()
    starts = [each for each in json.loads(await store.setting("starts") or "[]") if each > now - 3600]
    await store.set_setting("starts", json.dumps([*starts, now]))
    return _PAUSE if len(starts) >= _FREE_STARTS else 0
