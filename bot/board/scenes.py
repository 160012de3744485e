"""A view, as the page draws it."""

from collections import Counter as Tally
from collections.abc import Callable, Iterable, Sequence

from bot.board import art
from bot.board.protocol import Box, Look, Passage, Piece, Scene, Standing, Story, Table
from bot.wording import situation, stories
from engine.core.events import Event, place_of, typed
from engine.core.geometry.hexes import Point
from engine.core.ruleset import Ruleset
from engine.core.scenario import Scenario
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import SIDES, Side
from engine.core.text import counted
from engine.core.views import Counter, View
from engine.table.game import Game
from render import style
from render.background.geography import bounds_of


def table(game: Game) -> Table:
    edition = game.match.edition
    board, grid = edition.scenario.board, edition.scenario.board.grid
    (x, y), bounds = grid.centre(grid.hexes[0]), bounds_of(grid, board.hexes)
    return Table(
        game=game.id,
        title=game.venue.title,
        briefing=edition.setup.briefing,
        key=_key(edition.scenario),
        turns=edition.setup.turns,
        size=_rounded(bounds[2:]),
        centres={hex: _rounded(grid.centre(hex)) for hex in board.hexes},
        corners=[_rounded((cx - x, cy - y)) for cx, cy in grid.corners(grid.hexes[0])],
        places={hex: board.name(hex) for hex in board.places},
        tiles=art.tiles(edition.scenario),
        sprite_scales=list(art.SPRITE_SCALES),
        colours={side: edition.names.colour(side) for side in SIDES},
        verbs=list(edition.parser.verbs.values()),
        sides={side: _look(edition.names, side) for side in SIDES} if edition.setup.sides else {},
        corner=_rounded(bounds[:2]) if board.map.part else None,
    )


def _look(names: SideNames, side: Side) -> Look:
    colour = names.colour(side)
    return Look(names.adjective(side), style.ink_on(colour), style.on_paper(colour))


def scene(scenario: Scenario, view: View, commanded: frozenset[str] | None = None) -> Scene:
    """`view` has its marks. `commanded` are the units that this person may order, if not all of their side's."""

    def piece(counter: Counter) -> Piece:
        name = scenario.units[counter.id].name if counter.id in scenario.units else ""
        label = situation.counter(counter) if counter.id else situation.face_down(counter)
        ready = counter.ready and (commanded is None or counter.id in commanded)
        return Piece(
            counter.id, counter.side, counter.hex, label, name, ready, art.counter_src(scenario, counter, view.names)
        )

    return Scene(
        heading=view.heading,
        date=view.date,
        turn=view.turn,
        pieces=[piece(each) for each in view.counters if each.hex],
        boxes=[Box(name, list(map(piece, counters))) for name, counters in _boxes(scenario, view)],
        sprites=art.sprites(scenario, view),
        seized=dict.fromkeys(view.seized(), view.conventions.invader),
        marks=list(dict.fromkeys(view.marks)),
        tracks=list(view.tracks),
        score=_standing(view),
    )


def _boxes(scenario: Scenario, view: View) -> list[tuple[str, Sequence[Counter]]]:
    """A counter that waits to enter is shown once, in the box that says where."""
    waiting = situation.off_the_map(scenario, view)
    shown = {each.id for counters in waiting.values() for each in counters}
    boxes: list[tuple[str, Sequence[Counter]]] = list(waiting.items())
    for tray in view.trays:
        rest = [each for each in tray.counters if each.id not in shown]
        if rest or not tray.counters:
            boxes.append((tray.name, rest))
    return boxes


def told_as_stories(rules: Ruleset, events: Iterable[Event], chapter_of: Callable[[Event], int]) -> list[Story]:
    return [
        Story(
            typed(story[0].event)["side"],
            next(filter(None, (place_of(each.event) for each in story)), None),
            max(chapter_of(each.event) for each in story),
            [Passage(each.role, stories.punctuated(each), each.icon) for each in story],
        )
        for story in stories.stories(rules, events)
    ]


def moves_in_brief(
    events: Sequence[Event], chapter_of: Callable[[Event], int], names: SideNames = USUAL
) -> list[Story]:
    """For a phase whose moves are too many to be told one by one."""
    moves = [each for each in map(typed, events) if each["type"] == "moved"]
    found = []
    for side in SIDES:
        if own := [each for each in moves if each["side"] == side]:
            words = f"The {names.people(side)} make {counted(len(own), 'move')}, shown by the arrows."
            busiest, _ = Tally(each["to"] for each in own).most_common(1)[0]
            found.append(Story(side, busiest, chapter_of(own[-1]), [Passage("routine", words, "")]))
    return found


def _key(scenario: Scenario) -> list[str]:
    printed = scenario.board.map.art
    lines = [
        printed.key,
        "A white corner means that the enemy sees only the counter's back.",
        "A letter on a yellow flag is a condition, such as D for disrupted. Tap the hex to have it spelled out.",
        "The number by a place's name is its garrison, which defends it with no unit there."
        if printed.garrisons
        else "",
        "Odds give the two strengths, the column of the combat table that they earn after any shifts, the chance, and "
        "how much more strength would earn the next column.",
        "/rules, in the game's thread, has the rules and the tables' result codes.",
    ]
    return list(filter(None, lines))


def _standing(view: View) -> Standing:
    score = view.score
    reasons, goals = list(score.reasons), list(score.goals)
    return Standing(score.headline, score.split, score.standing, score.leader, reasons, goals, situation.ledger(view))


def _rounded(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)
