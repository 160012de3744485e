"""Each side's chance of winning, in words."""

from collections.abc import Sequence
from math import ceil

from engine.core.chances import percent
from engine.core.computer.models import model_for, variants
from engine.core.computer.outlook import Outlook
from engine.core.scenario import Scenario
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import SIDES, UMPIRE, Viewer
from engine.core.text import counted, listed
from engine.core.views import View
from engine.table.review.trend import Point

_MOST_TURNS = 10
_UNDERDOG = 0.45


def figures(outlook: Outlook, names: SideNames = USUAL) -> str:
    """
    >>> figures(Outlook(0.41, 0.47, 0.12, 13)), figures(Outlook(0.3, 0.7, 0.001, -4))
    ('Communists 41% · draw 12% · Allies 47%', 'Communists 30% · Allies 70%')
    """
    first, second = map(names.people, SIDES)
    draw = f" · draw {percent(outlook.draw)}" if outlook.draw >= 0.01 else ""
    return f"{first} {percent(outlook.communist)}{draw} · {second} {percent(outlook.allied)}"


def against_the_score(outlook: Outlook, view: View) -> str:
    """Why the side that leads is not the favourite, or nothing if it is."""
    leader = next((side for side in SIDES if side == view.score.leader), None)
    if view.result or not leader or outlook.share(leader) >= _UNDERDOG:
        return ""
    return (
        f"The {view.names.people(leader)} would win if the game ended now. But from such a position, with these forces"
        " left, that lead is more often lost than kept."
    )


def missing(scenario: Scenario) -> str:
    """Why a scenario has no chances, or nothing if it has."""
    if model_for(scenario):
        return ""
    setup = scenario.setup
    if setup.is_built_in and (options := variants(setup)):
        why = f"it is played with {listed(options)}, which changes the odds"
    elif setup.custom:
        why = "those are worked out only for the built-in scenarios, with their own values"
    else:
        why = "its values are not those that the figure was worked out for"
    return f"This game has no figure for the chance of winning: {why}."


def basis(scenario: Scenario, viewer: Viewer) -> str:
    model = model_for(scenario)
    known = (
        f"what the {SideNames.of(scenario.setup).people(viewer)} know" if viewer in SIDES else "what both sides know"
    )
    games = f"{counted(model.games if model else 0, 'game')} that the computer played against itself"
    if viewer == UMPIRE:
        return f"An estimate, with nothing hidden, from {games}."
    return f"An estimate from {known}, and from {games}. It moves as each phase ends."


def by_turn(points: Sequence[Point], names: SideNames = USUAL) -> list[str]:
    """At the start, and as turns ended."""
    ends = {ceil(point.time): point for point in points}
    kept = sorted(ends)[:: -ceil(len(ends) / _MOST_TURNS)][::-1]

    def when(turn: int) -> str:
        if not turn:
            return "At the start" if ends[0] is points[0] else "After the set-up"
        return f"{'After' if ends[turn].time == turn else 'In'} turn {turn}"

    return [f"{when(turn)}: {figures(ends[turn].outlook, names)}" for turn in kept]
