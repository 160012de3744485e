"""Background work, one task for each game, so that a slow or broken game holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from engine.core.errors import UserError

logger = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 2.0, 600.0


@dataclass(frozen=True)
class Setback:
    """Why some work failed at its last try."""

    cause: str
    is_fault: bool
    """It was not foreseen, as a locked thread is."""

    @classmethod
    def logged(cls, error: Exception, what: str, delay: float) -> "Setback":
        if isinstance(error, UserError):
            logger.warning("%s is held up. %s The next try is in %.0f s.", what, error, delay)
            return cls(str(error), False)
        logger.error("%s is held up. The next try is in %.0f s.", what, delay, exc_info=error)
        return cls(f"It met {type(error).__name__}, which is in the log.", True)


class Workers:
    def __init__(self, work: Callable[[str], Awaitable[None]], noun: str = "Game") -> None:
        """`noun` is what the work is for, if that is not a game."""
        self._work, self.noun = work, noun
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._pauses: dict[str, asyncio.Task[None]] = {}
        self._again: set[str] = set()
        self.setbacks: dict[str, Setback] = {}
        """The games whose work is failing."""

    def wake(self, game: str) -> None:
        """Do a game's work soon, or once more if it is being done now."""
        self._again.add(game)
        if game not in self._tasks:
            self._tasks[game] = asyncio.create_task(self._run(game))

    def hurry(self, game: str) -> None:
        """Wake it, and cut short any pause after a failure."""
        self.wake(game)
        if pause := self._pauses.get(game):
            pause.cancel()

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    async def close(self) -> None:
        tasks = [*self._tasks.values(), *self._pauses.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, game: str) -> None:
        delay = FIRST_RETRY
        try:
            while game in self._again:
                self._again.discard(game)
                try:
                    await self._work(game)
                    self.setbacks.pop(game, None)
                    delay = FIRST_RETRY
                    continue
                except Exception as error:
                    self.setbacks[game] = Setback.logged(error, f"{self.noun} {game}", delay)
                self._again.add(game)
                self._pauses[game] = asyncio.create_task(asyncio.sleep(delay))
                await asyncio.wait([self._pauses[game]])
                delay = min(2 * delay, LONGEST_RETRY)
        finally:
            del self._tasks[game]
            self._pauses.pop(game, None)
