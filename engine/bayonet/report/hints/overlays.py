"""What can be shaded on the map. This game has no supply: the reach of guns and helicopters takes its place."""

from collections import Counter

from engine.bayonet.model.position import Position
from engine.core.geometry.hexes import Hex
from engine.core.hints import Overlay, Shade
from engine.core.rules.advice import shaded, zones_of_control
from engine.core.sides import ALLIED, COMMUNIST, SIDES, Side
from engine.core.text import number


def of(position: Position) -> list[Overlay]:
    retreat = "A retreat into one costs a step, unless a friend is there."
    toll = number(position.tables.communist_zoc_cost)
    rule = {True: "stop on entering these hexes", False: f"pay {toll} more to enter these hexes"}
    effects: dict[Side, str] = {
        COMMUNIST: f"Allied units {rule[position.theatre.halts(ALLIED)]}. {retreat} Hidden units have none.",
        ALLIED: f"Communist units {rule[position.theatre.halts(COMMUNIST)]}. {retreat}",
    }
    found = [*zones_of_control(position, effects), *(_artillery(position, side) for side in SIDES)]
    if position.theatre.helicopters:
        found.append(_landings(position))
    if position.theatre.hiding:
        found.append(_patrols(position, position.theatre.hiding.patrol_range))
    return [*found, _worth(position)]


def _artillery(position: Position, side: Side) -> Overlay:
    theatre, points = position.theatre, Counter[Hex]()
    for id in theatre.guns.intersection(position.units(side)):
        ratings = theatre.units[id].ratings
        points.update(dict.fromkeys(position.board.grid.within(position.hex(id), ratings["range"]), ratings["fire"]))
    unseen = " Hidden batteries are not counted." if side == COMMUNIST and position.state.markers else ""
    return Overlay(
        f"{side.title()} artillery",
        f"The fire that batteries can bring on each hex, with one shot each.{unseen}",
        tuple(Shade(hex, side, str(points[hex])) for hex in sorted(points) if hex in position.board),
    )


def _landings(position: Position) -> Overlay:
    around, open = position.board.around, sorted(position.theatre.landings - position.barred(ALLIED))
    seen = frozenset(hex for hex, stack in position.stacks[COMMUNIST].items() if position.face_up(stack))
    risks = dict.fromkeys(around(position.markers), "?") | dict.fromkeys(around(seen), "hot")
    return Overlay(
        "Landing sites",
        "Where helicopters can land. A landing next to the enemy is hot, and one next to a marker (?) may be.",
        tuple(Shade(hex, COMMUNIST, risks[hex]) if hex in risks else Shade(hex, ALLIED) for hex in open),
    )


def _patrols(position: Position, reach: int) -> Overlay:
    posts = (position.hex(id) for id in position.units(ALLIED) if id in position.theatre.patrols)
    hexes = position.theatre.home.intersection(hex for post in posts for hex in position.board.grid.within(post, reach))
    return Overlay("Allied patrols", "Patrols search every marker in these hexes, each turn.", shaded(hexes, ALLIED))


def _worth(position: Position) -> Overlay:
    theatre = position.theatre
    if theatre.special.villages:
        help, labels = "Each counts if an Allied unit is in it at the end.", dict.fromkeys(theatre.objectives, "1")
    else:
        help = "The points for having a unit in each at the end."
        labels = {hex: str(theatre.prizes.get(hex, "aim")) for hex in theatre.objectives}
        help += " An aim scores none, but is on a victory chit." if "aim" in labels.values() else ""
    holders = {hex: side for side in SIDES for hex in position.stacks[side]}
    return Overlay("What places are worth", help, tuple(Shade(hex, holders.get(hex), n) for hex, n in labels.items()))
