"""Where things stand, as plain text: for /status and the terminal, and as the text equivalent of a map."""

from collections import Counter as Tally
from itertools import groupby

from msgspec import structs

from engine.core.geometry.hexes import Hex
from engine.core.scenario import OFF_THE_MAP, Scenario, describe_zone
from engine.core.setup import Setup, Unit
from engine.core.sides import SIDES
from engine.core.text import counted, listed, number
from engine.core.views import Counter, LedgerLine, View, gain


def counter(each: Counter) -> str:
    notes = [*each.notes, *(["face down"] if each.concealed else [])]
    return f"{each.id.upper()} {each.values}" + (f" ({', '.join(notes)})" if notes else "")


def face_down(each: Counter) -> str:
    kind = (each.values or "counter") if each.symbol == "unknown" else f"{each.symbol} counter"
    return f"face-down {kind}"


def stack(scenario: Scenario, view: View, hex: Hex) -> str:
    counters = view.stack(hex)
    unseen = Tally(face_down(each) for each in counters if not each.id)
    parts = [counter(each) for each in counters if each.id]
    parts += [counted(count, kind) for kind, count in unseen.items()]
    markers, invader = [marker for marker in view.markers if marker.hex == hex], view.conventions.invader
    for marker in markers:
        if marker.defence:
            parts.append(f"garrison {marker.defence}")
        elif marker.is_held_by(invader):
            parts.append(f"{view.names.adjective(invader)}-held")
    parts += [marker.note for marker in markers if marker.note]
    return f"{scenario.board.whereabouts(hex)}: {', '.join(parts) or 'empty'}"


def score(view: View) -> str:
    return view.score.headline + (f" ({view.score.split})" if view.score.split else "")


def holdings(scenario: Scenario, view: View) -> str:
    held = [scenario.board.name(hex) for hex in view.seized()]
    return f"The {view.names.people(view.conventions.invader)} hold {listed(held)}." if held else ""


def overview(scenario: Scenario, view: View) -> str:
    return f"{score(view)}. {holdings(scenario, view)}".strip()


def tracks(view: View) -> str:
    return " · ".join(f"{track.left} of {track.total} {track.name} left" for track in view.tracks)


def off_the_map(scenario: Scenario, view: View) -> dict[str, list[Counter]]:
    """The viewer's counters that wait, by where they may enter."""
    # Every group is listed first, so that none changes its place as its counters leave.
    groups: dict[str, list[Counter]] = {_entry(unit, view.turn): [] for unit in scenario.units.values()}
    for each in view.counters:
        if each.hex is None and each.side == view.viewer:
            groups[_entry(scenario.units[each.id], view.turn)].append(each)
    return {where: counters for where, counters in groups.items() if counters}


def waiting(scenario: Scenario, view: View) -> list[str]:
    return [
        f"{where}: {', '.join(f'{each.id.upper()} {each.values}' for each in counters)}"
        for where, counters in off_the_map(scenario, view).items()
    ]


def _entry(unit: Unit, turn: int) -> str:
    if unit.zone and not turn:
        return f"To set up {describe_zone(unit.zone)}"
    return f"Arriving on turn {unit.turn}" if unit.turn > turn else OFF_THE_MAP


def _aside(scenario: Scenario, view: View) -> list[str]:
    """Each counter off the map, once: in its tray, unless it is the viewer's and has a zone to set up in."""
    in_trays = {each.id for tray in view.trays for each in tray.counters} - set(() if view.turn else scenario.zones)
    rest = structs.replace(view, counters=tuple(each for each in view.counters if each.id not in in_trays))
    told = {each.id for counters in off_the_map(scenario, rest).values() for each in counters}
    lines = waiting(scenario, rest)
    for tray in view.trays:
        lines += [] if tray.counters else [tray.name]
        for side in SIDES:
            if own := [each for each in tray.counters if each.side == side and each.id not in told]:
                whose = "" if side == view.viewer else f" ({view.names.adjective(side)})"
                lines.append(f"{tray.name}{whose}: {', '.join(map(counter, own))}")
    return lines


def map_as_text(scenario: Scenario, view: View, heading: str = "") -> str:
    """Everything that the map shows of play, area by area."""
    board = scenario.board
    hexes = {each.hex for each in view.counters if each.hex} | {marker.hex for marker in view.markers}
    areas: dict[str, list[str]] = {}
    for hex in sorted(hexes, key=lambda hex: (hex[2:], hex)):
        areas.setdefault(board.area[hex].name, []).append(f"  {stack(scenario, view, hex)}")
    lines = [f"{scenario.setup.title}. {heading or view.heading}. {overview(scenario, view)}", *_aside(scenario, view)]
    for area, stacks in areas.items():
        lines += ["", area, *stacks]
    return "\n".join(lines) + "\n"


def ledger(view: View) -> list[str]:
    """What has been scored, turn by turn, and then what the end of the game would add."""
    score, lines = view.score, []
    parts = {f"Turn {turn}": list(own) for turn, own in groupby(sorted(score.ledger, key=_turn), _turn)}
    parts |= {"Certain at the end": list(score.assured), "At stake": list(score.at_stake)}
    for title, entries in parts.items():
        if entries:
            lines.append(f"{title}: {_points(view, sum(line.points for line in entries))}")
            lines += [f"  {_points(view, line.points)} {line.reason}" for line in entries]
    return lines


def _turn(line: LedgerLine) -> int:
    return line.turn


def _points(view: View, points: float) -> str:
    return gain(points, view.names) if view.score.two_sided else number(points, signed=True)


def goals(view: View, *, held_only: bool = False) -> list[str]:
    """The aims that can end the game early. A star marks those that the viewer knows to have been drawn."""
    lines = []
    for side in SIDES:
        if own := [each for each in view.score.goals if each.side == side and (each.held or not held_only)]:
            lines.append(f"{view.names.adjective(side)} {view.conventions.goals}{', as drawn' if held_only else ''}:")
            for each in own:
                star = " ★" if each.held and not held_only else ""
                lines.append(f"{'✓' if each.met else '○'} {each.text}{star}")
    return lines


def changes(setup: Setup, most: int) -> list[str]:
    """How a game differs from a built-in one."""
    lines = ["🛠️ This is a user's scenario."] if setup.custom else []
    if setup.changes:
        lines += [f"🛠️ {counted(len(setup.changes), 'built-in value is', 'built-in values are')} changed:"]
        lines += [f"• {each}" for each in setup.changes[:most]]
    if len(setup.changes) > most:
        lines.append("• … /scenario changes lists them all.")
    return lines
