"""When the bot could not be played, so that the time is on nobody's clock."""

from collections.abc import Callable

from engine.table.people.timekeeping import Outage
from engine.table.storage.database import Database, Statement

_KEPT = 100 * 86400
"""Seconds. Every game whose time is running is looked at sooner than that."""


class Uptime:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock
        self._alive, self._connected, self._was_down = 0.0, True, False
        self.longest_gap = float("inf")
        """Seconds without a `note` after which the bot must have been stopped, as on a machine that slept."""

    async def start(self) -> None:
        """All the time since the last sign of life was an outage."""
        rows = await self._database.read("SELECT value FROM settings WHERE name = 'alive'")
        self._alive, self._was_down = next((float(value) for (value,) in rows), self._clock()), True
        await self.note(True)

    def ongoing(self) -> list[Outage]:
        now = self._clock()
        return [(self._alive, now)] if self._was_down or now - self._alive > self.longest_gap else []

    async def lost_since(self, since: float) -> float:
        """The seconds in which no game could be played."""
        stored = await self._database.read("SELECT since, until FROM outages WHERE game IS NULL AND until > ?", since)
        return sum(max(0.0, until - max(start, since)) for start, until in (*stored, *self.ongoing()))

    async def note(self, connected: bool | None = None) -> None:
        """A sign of life, unless Discord is out of reach. One that cannot be stored begins an outage too."""
        self._connected = self._connected if connected is None else connected
        now, outages = self._clock(), self.ongoing()
        if not self._connected:
            self._was_down = True
            return
        changes: list[Statement] = [("INSERT OR REPLACE INTO settings VALUES ('alive', ?)", (str(now),))]
        for since, until in (each for each in outages if each[0] < each[1]):
            changes.append(("INSERT INTO outages VALUES (NULL, ?, ?)", (since, until)))
            changes.append(("DELETE FROM outages WHERE until < ?", (now - _KEPT,)))
        try:
            await self._database.write(*changes)
        except Exception:
            self._was_down = True
            raise
        self._alive, self._was_down = now, False
