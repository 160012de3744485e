"""What a hosted bot does besides play: its log, its sign of life, its daily backup, and its care at start-up."""

import asyncio
import json
import logging
import re
from collections.abc import Callable
from pathlib import Path
from time import time

from engine.core.errors import UserError
from engine.table import backups
from engine.table.store import Store

logger = logging.getLogger(__name__)

BEAT, STALE = 30, 120
_FREE_STARTS, _PAUSE = 5, 120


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


def complaint(path: Path, now: float) -> str | None:
    """Why the bot on a database is not healthy."""
    if not pulse_file(path).exists():
        return f"No bot is running on {path}, or it has yet to connect."
    if (age := now - pulse_file(path).stat().st_mtime) > STALE:
        return f"For {age:.0f} s the bot has been stuck, cut off from Discord, or unable to write its database."
    return None


async def keep_up(path: Path, store: Store, is_connected: Callable[[], bool], kept: int) -> None:
    next_backup = 0.0
    try:
        while True:
            try:
                await store.set_setting("alive", str(time()))
                if is_connected():
                    await asyncio.to_thread(pulse_file(path).touch)
                if time() >= next_backup:
                    next_backup = time() + 3600
                    if copy := await asyncio.to_thread(backups.daily, path, kept, time()):
                        logger.info("Backed up to %s.", copy)
            except (UserError, OSError) as error:
                logger.error("Upkeep failed: %s", error)
            await asyncio.sleep(BEAT if is_connected() else 2)
    finally:
        pulse_file(path).unlink(missing_ok=True)


async def pause_before_login(store: Store) -> int:
    """Discord resets a token that logs in 1,000 times in a day. In a crash loop, this keeps it to 720."""
    now = store.clock()
    starts = [each for each in json.loads(await store.setting("starts") or "[]") if each > now - 3600]
    await store.set_setting("starts", json.dumps([*starts, now]))
    return _PAUSE if len(starts) >= _FREE_STARTS else 0
