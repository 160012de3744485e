"""What a place is worth, in words that follow the victory table in force."""

from engine.core.geometry.hexes import Hex
from engine.core.text import listed, number
from engine.tet import victory
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.state import COMMUNIST_COMBAT, COMMUNIST_MOVEMENT, SETUP, State

HIS_PHASES = SETUP, COMMUNIST_MOVEMENT, COMMUNIST_COMBAT
_MOST_NAMED = 6


def his_turns(theatre: IndexedScenario, state: State) -> range:
    """The turns in which the Communist has yet to move or attack."""
    return range(max(1, state.turn) + (state.phase not in HIS_PHASES), theatre.scenario.setup.turns + 1)


def his_next_turn(theatre: IndexedScenario, state: State) -> int:
    """Once he has had his last, it is still that one: he may yet retreat into a place."""
    return min(his_turns(theatre, state).start, theatre.scenario.setup.turns)


def points(points: float) -> str:
    return f"{number(points)} {'point' if 0 < abs(points) <= 1 else 'points'}"


def holding(theatre: IndexedScenario, hex: Hex) -> str:
    """What a place adds to its seizure, as in `2 a turn and 5 at the end`. Empty if nothing."""
    prize = theatre.places[hex]
    sums = (victory.rent(theatre, hex), "a turn"), (prize.held - prize.taken, "at the end")
    return listed(f"{number(points)} {when}" for points, when in sums if points)


def when_seized(theatre: IndexedScenario, hex: Hex, turn: int) -> str:
    prize, each_turn = theatre.places[hex], victory.rent(theatre, hex)
    if not theatre.tables.victory.seizure_by_turn:
        rent = f", and {number(each_turn)} a turn" if each_turn else ""
        return f"It is worth {number(prize.taken)}, or {number(prize.held)} if held to the end{rent}"
    times = victory.multiple(theatre.tables.victory, turn)
    how = f" ({number(prize.taken)} × {times} on turn {turn})" if times != 1 else ""
    later = f". Holding it adds {more}" if (more := holding(theatre, hex)) else ""
    return f"{theatre.board.name(hex)} scores {points(victory.seizure(theatre, hex, turn))} now{how}{later}"


def when_retaken(theatre: IndexedScenario, hex: Hex, turn: int) -> str:
    prize = theatre.places[hex]
    if not theatre.tables.victory.seizure_by_turn:
        return f"The Communists keep {number(prize.taken)} of its {number(prize.held)} points"
    again = victory.seizure(theatre, hex, turn + 1) if turn < theatre.scenario.setup.turns else 0
    threat = f", and get {number(again)} more if they seize it again next turn" if again else ""
    return f"The Communists keep their points for {theatre.board.name(hex)}{threat}"


def in_full(theatre: IndexedScenario, hex: Hex, turn: int) -> list[str]:
    """For a player who asks about a place. Turns before this one are left out."""
    prize = theatre.places[hex]
    if theatre.tables.victory.seizure_by_turn:
        lines = [f"Each time the Communist seizes it, he scores {_by_turn(theatre, hex, turn)}."]
        lines += [f"Holding it adds {more}."] if (more := holding(theatre, hex)) else []
    else:
        lines = [
            f"The Communist scores {number(prize.held)} if it is held at the end, else {number(prize.taken)} if taken."
        ]
        lines += [f"Holding it also scores {number(prize.each_turn)} a turn."] if prize.each_turn else []
    if prize.citadel:
        lines.append(f"It is a citadel: Allied attacks on it shift {number(prize.citadel, signed=True)}.")
    return lines


def _by_turn(theatre: IndexedScenario, hex: Hex, first: int) -> str:
    turns = range(first, theatre.scenario.setup.turns + 1)
    worths = {turn: victory.seizure(theatre, hex, turn) for turn in turns}
    changes = [turn for turn in turns[1:] if worths[turn] != worths[turn - 1]]
    if not changes:
        return points(worths[first])
    later = (f"{number(worths[turn])} from turn {turn}" for turn in changes[:_MOST_NAMED])
    return f"{points(worths[first])} on turn {first}, then {listed(later)}"


def rents(theatre: IndexedScenario) -> str:
    """A sentence on what every place scores a turn."""
    usual = theatre.tables.victory.town_each_turn
    own = {hex: victory.rent(theatre, hex) for hex in theatre.places}
    odd = [f"{theatre.board.name(hex)} {number(n)}" for hex, n in own.items() if n != usual * (hex in theatre.towns)]
    others = f"; {listed(odd)}" if len(odd) <= _MOST_NAMED else ", but some places have a rate of their own"
    return f"A town held also scores {number(usual)} a turn{others if odd else ''}."
