import asyncio

import pytest

from bot.simulator import simulated
from tests.bot.club import Club


@pytest.fixture
async def server():
    """The simulator must open and close in one task, and a fixture's set-up and teardown run in two."""
    opened, finished = asyncio.Future(), asyncio.Event()

    async def host():
        async with simulated(seed="7") as server:
            opened.set_result(server)
            await finished.wait()

    task = asyncio.create_task(host())
    await asyncio.wait([opened, task], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else task.result()
    finished.set()
    await task


@pytest.fixture
async def club(server):
    """A Tet game at its set-up, with two players and a spectator."""
    return await Club(server).start()
