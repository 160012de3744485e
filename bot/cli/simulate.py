"""`hexumpire simulate`."""

import json
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from engine.core.sides import ALLIED, COMMUNIST
from engine.core.text import counted
from engine.table.catalogue import edition_from
from engine.table.local import LocalGame
from engine.table.log import Identity
from engine.table.planning import process_pool
from engine.table.players import PLAYERS


@dataclass(frozen=True)
class Series:
    setup: str
    communist: str
    allied: str
    records: Path | None

    def play(self, seed: str) -> dict[str, Any]:
        """One game's result, with its count of orders."""
        edition = edition_from(self.setup)
        identity = Identity.from_seed(edition.setup.game, seed)
        game = LocalGame(edition, identity, {COMMUNIST: PLAYERS[self.communist], ALLIED: PLAYERS[self.allied]})
        game.run_computers()
        record = game.record()
        if self.records:
            (self.records / f"{record.game}.json").write_bytes(record.to_json())
        return {**(record.result or {}), "orders": len(record.orders)}

    def results(self, seed: str, games: int, jobs: int | None) -> Iterator[dict[str, Any]]:
        counts = seed.isascii() and seed.isdigit() and len(seed) < 30
        seeds = [seed, *(str(int(seed) + n) if counts else f"{seed}-{n}" for n in range(1, games))]
        jobs = min(games, jobs or os.cpu_count() or 1)
        if jobs == 1:
            yield from map(self.play, seeds)
            return
        pool = process_pool(jobs)
        try:
            yield from pool.map(self.play, seeds)
        finally:
            pool.shutdown(cancel_futures=True)


def report(series: Series, seed: str, games: int, jobs: int | None, as_json: bool) -> None:
    if series.records:
        series.records.mkdir(parents=True, exist_ok=True)
    start, console = time.perf_counter(), Console(stderr=True)
    played = series.results(seed, games, jobs)
    results = list(track(played, "Playing", games, console=console, transient=True, disable=not sys.stderr.isatty()))
    winners, levels = Counter(each["winner"] for each in results), Counter(each["level"] for each in results)
    wins = {name: winners[name] for name in (COMMUNIST, ALLIED, "draw")}
    orders, seconds = sum(each["orders"] for each in results), round(time.perf_counter() - start, 2)
    mean = round(sum(each["points"] for each in results) / games, 2)
    if as_json:
        summary = {
            "games": games,
            "wins": wins,
            "levels": dict(sorted(levels.items())),
            "orders": orders,
            "seconds": seconds,
        }
        print(json.dumps(summary | {"mean_points": mean}))
        return
    print(f"{counted(games, 'game')}: Communist {series.communist} against Allied {series.allied}")
    for level, count in levels.most_common():
        print(f"{count:7}  {count / games:4.0%}  {level}")
    print(f"Mean score {mean:g}. {orders:,} orders in {seconds:g} s.")
