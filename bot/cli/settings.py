"""A host's settings, from the environment."""

import re
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from engine.core.errors import UserError

_RELAYS = ("https://api.drand.sh", "https://api2.drand.sh", "https://api3.drand.sh", "https://drand.cloudflare.com")
WHERE = "In the Discord Developer Portal, open your application, then Bot, then Reset Token."


def database_path(environment: Mapping[str, str]) -> Path:
    return Path(environment.get("HEXUMPIRE_DB") or platformdirs.user_data_path("hexumpire") / "games.db").expanduser()


def token(environment: Mapping[str, str]) -> str:
    found = environment.get("DISCORD_TOKEN", "").strip().strip("\"'")
    if not found:
        raise UserError(f"DISCORD_TOKEN is not set. {WHERE} To play with no token, use `hexumpire try`.")
    if not (found.isascii() and found.isprintable()) or " " in found:
        raise UserError(f"DISCORD_TOKEN holds spaces or odd characters. Copy the token alone. {WHERE}")
    return found


def number(environment: Mapping[str, str], name: str, default: int, least: int = 1) -> int:
    text = environment.get(name, "").strip() or str(default)
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) < least:
        raise UserError(f"{name} should be a whole number, {least} or more.")
    return int(text)


def shards(environment: Mapping[str, str]) -> tuple[list[int], int] | None:
    """
    >>> shards({"HEXUMPIRE_SHARDS": "2-3/4"}), shards({"HEXUMPIRE_SHARDS": "2"})
    (([2, 3], 4), ([0, 1], 2))
    """
    if not (text := "".join(environment.get("HEXUMPIRE_SHARDS", "").split())):
        return None
    if found := re.fullmatch(r"(?:([0-9]{1,4})(?:-([0-9]{1,4}))?/)?([0-9]{1,4})", text):
        count = int(found[3])
        first, last = (int(found[1]), int(found[2] or found[1])) if found[1] else (0, count - 1)
        if first <= last < count:
            return list(range(first, last + 1)), count
    raise UserError("HEXUMPIRE_SHARDS should be a count, as in 4, or this process's share of one, as in 0-1/4.")


def beacon_relays(environment: Mapping[str, str]) -> list[str]:
    urls = environment.get("HEXUMPIRE_RELAYS", "").replace(",", " ").split() or list(_RELAYS)
    if not all(url.startswith(("http://", "https://")) for url in urls):
        raise UserError("HEXUMPIRE_RELAYS should be the addresses of drand relays, split by commas.")
    return urls
