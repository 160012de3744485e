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

from bot.balance import interval as interval
from engine.core.sides import ALLIED, COMMUNIST, SPECTATOR
from engine.core.text import counted
from engine.table.catalogue import edition_from
from engine.table.local import LocalGame
from engine.table.matches.log import Identity
from engine.table.players import PLAYERS
from engine.table.runtime.planning import process_pool


@dataclass(frozen=True)
class Series:
    setup: str
    communist: str
    allied: str
    records: Path | None

    def play(self, seed: str) -> dict[str, Any]:
        """One game's result, with its count of orders and the places that fell in it."""
        edition = edition_from(self.setup)
        identity = Identity.from_seed(edition.setup.game, seed)
        game = LocalGame(edition, identity, {COMMUNIST: PLAYERS[self.communist], ALLIED: PLAYERS[self.allied]})
        game.run_computers()
        record = game.record()
        if self.records:
            (self.records / f"{record.game}.json").write_bytes(record.to_json())
        start, *later = (post.view.markers for post in game.match.posts if post.view)
        holders = {marker.hex: marker.side for marker in start}
        fallen = {marker.hex for markers in later for marker in markers if marker.side != holders.get(marker.hex)}
        return {**(record.result or {}), "orders": len(record.orders), "fallen": fallen}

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


def report(series: Series, seed: str, games: int, jobs: int | None, as_json: bool, plots: Path | None = None) -> None:
    for folder in filter(None, (series.records, plots)):
        folder.mkdir(parents=True, exist_ok=True)
    start, console = time.perf_counter(), Console(stderr=True)
    played = series.results(seed, games, jobs)
    results = list(track(played, "Playing", games, console=console, transient=True, disable=not sys.stderr.isatty()))
    winners, levels = Counter(each["winner"] for each in results), Counter(each["level"] for each in results)
    wins = {name: winners[name] for name in (COMMUNIST, ALLIED, "draw")}
    orders, seconds = sum(each["orders"] for each in results), round(time.perf_counter() - start, 2)
    points, edition = [each["points"] for each in results], edition_from(series.setup)
    opening = edition.rules.view(edition.rules.start("").state, SPECTATOR)
    falls = {marker.hex: sum(marker.hex in each["fallen"] for each in results) for marker in opening.markers}
    mean, name = round(sum(points) / games, 2), edition.scenario.board.name
    if plots:
        from render import statistics
        from render.maps import atlas

        shares = {hex: count / games for hex, count in falls.items()}
        statistics.score_plot(opening.score, points).save(plots / "scores.png")
        statistics.places_map(atlas(edition.scenario), opening, shares).save(plots / "places.png")
    if as_json:
        summary = {"games": games, "wins": wins, "levels": dict(sorted(levels.items())), "orders": orders}
        intervals = {winner: interval(count, games) for winner, count in wins.items()}
        by_name = {name(hex): count for hex, count in falls.items()}
        print(json.dumps(summary | {"seconds": seconds, "mean_points": mean, "intervals": intervals, "falls": by_name}))
        return
    called = {COMMUNIST: edition.names.adjective(COMMUNIST), ALLIED: edition.names.adjective(ALLIED), "draw": "Draw"}
    width = max(10, *map(len, called.values()))
    print(f"{counted(games, 'game')}: {called[COMMUNIST]} {series.communist} against {called[ALLIED]} {series.allied}")
    for winner, count in wins.items():
        low, high = interval(count, games)
        print(f"{count:7}  {count / games:4.0%}  {called[winner]:{width}} (95% interval: {low:.0%} to {high:.0%})")
    print("By level:")
    for level, count in levels.most_common():
        print(f"{count:7}  {count / games:4.0%}  {edition.names.reword(level)}")
    if fell := [f"{name(hex)} {count / games:.0%}" for hex, count in Counter(falls).most_common(8) if count]:
        print(f"Fell most often: {', '.join(fell)}.")
    whose = f"the {edition.names.possessive(COMMUNIST)} {'lead' if opening.score.two_sided else 'points'}"
    meaning = "" if edition.setup.solitaire else f", as {whose}"
    print(f"Mean score {mean:g}{meaning}. {orders:,} orders in {seconds:g} s.")
