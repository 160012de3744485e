from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.table.referee import open_table


@pytest.fixture
def table(tmp_path):
    """Opens the same database each time that it is called, as a restart does."""
    with ThreadPoolExecutor(1) as planners:
        yield lambda **more: open_table(tmp_path / "games.db", planners, **more)
