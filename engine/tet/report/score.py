"""How the game would end if this turn were the last and nothing more happened, and why."""

import re
from collections.abc import Iterable
from functools import lru_cache

from engine.caching import Latest, last_answer
from engine.core.geometry.hexes import Hex
from engine.core.geometry.paths import spread
from engine.core.sides import ALLIED, COMMUNIST
from engine.core.text import listed, number
from engine.core.views import LedgerLine, Score
from engine.tet import victory
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.position import Position
from engine.tet.model.tables import Level, Prize, Victory
from engine.tet.report import places

PLACES = "places"
_KINDS = {
    "places seized": r" seized$",
    PLACES: r" (held at the end|taken|taken, and lost again|region held)$",
    "holding towns in past turns": r" held this turn$",
    "holding towns through this turn": r" held this turn, if so$",
    "isolating the capital": r" isolated$",
    "attacks": r"^Attack on ",
    "Allied reserves called in": r" called in$",
    "towns bombarded": r" bombarded$",
    "their own losses": r" (reduced|eliminated)$",
    "divisions brought in from abroad": r" enters ",
}
"""What the Communists score for, by the words of its lines in the ledger."""
_ISOLATION = Latest[bool]()
_final_awards = last_answer(victory.final_awards)


def score(position: Position) -> Score:
    state = position.state
    isolated = bool(state.turn) and _capital_is_isolated(position)
    lines, is_over = victory.lines(state), bool(state.result)
    found = _score(position.theatre, state.turn, lines, state.held, state.taken, isolated, is_over)
    return found.settled(state.result)


def _capital_is_isolated(position: Position) -> bool:
    """Every view asks, so the rule is put again only when something has changed on the roads out of the capital."""
    theatre, census, pieces = position.theatre, position.census, position.state.pieces
    roads, enemy = _approaches(theatre), census[COMMUNIST]
    zone = enemy.zone & roads
    seen = {hex for hex in roads.intersection(enemy.stacks) for id in enemy.stacks[hex] if not pieces[id].hidden}
    grounds = theatre, position.state.held, seen, zone and zone.difference(census[ALLIED].stacks)
    return _ISOLATION.answer(grounds, victory.capital_is_isolated, position)


@lru_cache(maxsize=16)
def _approaches(theatre: IndexedScenario) -> frozenset[Hex]:
    """The capital, and its roads as far as the first town on each."""
    roads = spread(theatre.capital, theatre.home_roads, theatre.towns)
    return frozenset(roads).union(*(theatre.home_roads.get(hex, ()) for hex in roads))


@lru_cache(maxsize=16)
def _score(
    theatre: IndexedScenario,
    turn: int,
    lines: tuple[LedgerLine, ...],
    held: frozenset[Hex],
    taken: frozenset[Hex],
    isolated: bool,
    is_over: bool,
) -> Score:
    table, ledger = theatre.tables.victory, victory.in_order(lines)
    scored = {line.reason for line in ledger if line.turn == turn}
    awards = [*victory.turn_awards(theatre, held, isolated), *_final_awards(theatre, held, taken)]
    due = [award for award in awards if award.reason not in scored]
    assured = tuple(LedgerLine(turn, f"{theatre.board.name(a.place)} taken", a.assured) for a in due if a.assured)
    at_stake = tuple(LedgerLine(turn, a.reason, a.points - a.assured) for a in due if a.points != a.assured)
    certain, stake = _total([*ledger, *assured]), _total(at_stake)
    points = certain + stake
    level = victory.level(table, points)
    coming = ((line.reason + ", if so" * line.reason.endswith("this turn"), line.points) for line in at_stake)
    sources = by_kind([*((line.reason, line.points) for line in (*ledger, *assured)), *coming])
    reasons = (
        f"Only the Communists score. They have {places.points(points)}"
        + (f": {itemised(_named(theatre, sources))}." if sources else "."),
        *_scale(table, level, is_over=is_over),
    )
    return Score(
        "Communist points",
        points,
        level.name,
        ledger,
        tuple((each.name, each.up_to) for each in table.levels),
        assured=assured,
        at_stake=at_stake,
        leader=level.winner,
        lead=_lead(level, points, "lead", "Level"),
        win=_lead(level, points, "win", "Drawn"),
        split=f"{number(certain)} so far, {number(stake)} at stake" if at_stake else "",
        reasons=reasons,
    )


def _total(lines: Iterable[LedgerLine]) -> float:
    return float(sum(line.points for line in lines))


def _lead(level: Level, points: float, verb: str, even: str) -> str:
    if level.winner == COMMUNIST:
        return f"Communists {verb} with {places.points(points)}"
    return f"{f'Allies {verb}' if level.winner == ALLIED else even}: Communists have {places.points(points)}"


def _scale(table: Victory, level: Level, *, is_over: bool) -> list[str]:
    """The points that earn this level and, for a side that it does not favour, those that would win."""
    floors = dict(zip(table.levels[1:], (each.up_to for each in table.levels), strict=False))
    floor, bounds = floors.get(level), []
    if floor is not None:
        bounds.append(f"more than {number(floor)}")
    if level.up_to is not None:
        bounds.append(f"no more than {number(level.up_to)}")
    lines = [f"With {listed(bounds) or 'any score'}, the result is: {level.name}."]
    needed = next((floor for each, floor in floors.items() if each.winner == COMMUNIST), None)
    if level.winner != COMMUNIST and needed is not None:
        lines.append(f"To win, the Communists {'needed' if is_over else 'need'} more than {number(needed)}.")
    allowed = [each.up_to for each in table.levels if each.winner == ALLIED and each.up_to is not None]
    if level.winner != ALLIED and allowed:
        lines.append(f"To win, the Allies {'had to' if is_over else 'must'} bring that down to {number(max(allowed))}.")
    return lines


@lru_cache(maxsize=1024)
def _kind(reason: str) -> str:
    return next((kind for kind, words in _KINDS.items() if re.search(words, reason)), reason)


def by_kind(lines: Iterable[tuple[str, float]]) -> dict[str, float]:
    sums = dict.fromkeys(_KINDS, 0.0)
    for reason, points in lines:
        kind = _kind(reason)
        sums[kind] = sums.get(kind, 0) + points
    return {kind: points for kind, points in sums.items() if points}


def _named(theatre: IndexedScenario, sums: dict[str, float]) -> dict[str, float]:
    """Not only towns pay by the turn if a base has a rent, and seizures leave a place only its end to score."""
    held = (
        "places" if any(victory.rent(theatre, hex) for hex in theatre.places if hex not in theatre.towns) else "towns"
    )
    names = {PLACES: "places held at the end"} if theatre.tables.victory.seizure_by_turn else {}
    names |= {kind: kind.replace("towns", held) for kind in sums if kind.startswith("holding towns")}
    return {names.get(kind, kind): points for kind, points in sums.items()}


def of_a_phase(theatre: IndexedScenario, lines: Iterable[tuple[str, float]]) -> str:
    """What places score at the end is left out: each capture has told it, and it has been in the total since."""
    sums = {kind.removesuffix(" in past turns"): points for kind, points in by_kind(lines).items() if kind != PLACES}
    return itemised(_named(theatre, sums))


def itemised(sums: dict[str, float]) -> str:
    """
    >>> itemised(by_kind([("Attack on Hue", 0.5), ("Attack on 1810", 0.5), ("NVA 2nd Division reduced", -3)]))
    '+1 for attacks and −3 for their own losses'
    """
    return listed(f"{number(points, signed=True)} for {kind}" for kind, points in sums.items())


def on_marker(theatre: IndexedScenario, hex: Hex, turn: int, *, held: bool, taken: bool) -> str:
    """What a place is still worth, in a few words. `turn` is the one in which the Communist could next seize it."""
    prize = theatre.places[hex]
    if not theatre.tables.victory.seizure_by_turn:
        return worth(prize, taken) + (f", {number(prize.each_turn)} a turn" if prize.each_turn else "")
    more = places.holding(theatre, hex)
    if held:
        return f"scores {more or 'no more'} if Communist"
    return f"{number(victory.seizure(theatre, hex, turn))} if seized on turn {turn}" + (
        f", then {more}" if more else ""
    )


def worth(prize: Prize, taken: bool) -> str:
    """Of a place that has been taken, only the points for holding it are still to play for."""
    if taken:
        return f"{number(prize.held - prize.taken)} more if Communist at the end"
    return f"worth {number(prize.taken)} taken, {number(prize.held)} held"
