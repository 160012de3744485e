"""From strengths to a column of the combat results table."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from engine.core.geometry.hexes import Hex
from engine.core.rules.tables import odds_column, ratios, within
from engine.core.sides import ALLIED, COMMUNIST, Side, opponent
from engine.tet import supply
from engine.tet.model.position import Position
from engine.tet.model.tables import Combat


class Odds(Struct, frozen=True):
    attack: float
    defence: float
    base: int
    shifts: dict[str, int]
    column: int
    modifiers: dict[str, int] = {}

    @property
    def modifier(self) -> int:
        return sum(self.modifiers.values())


def garrison(position: Position, hex: Hex) -> int:
    return position.theatre.places[hex].defence if hex in position.garrisoned else 0


def defence(position: Position, side: Side, hex: Hex) -> float:
    """The strength with which a side's known units defend a hex."""
    pieces, turn = position.state.pieces, position.state.turn
    total = sum(
        position.defence(id) / (2 if pieces[id].disrupted == turn else 1) for id in position.fighters(side, hex)
    )
    if side == ALLIED:
        return total + garrison(position, hex)
    return total * (position.tables.combat.town_multiplier if hex in position.theatre.towns else 1)


def shifts(position: Position, side: Side, hex: Hex, origins: Iterable[Hex]) -> dict[str, int]:
    table, terrain = position.tables.combat, position.board.terrain[hex].name
    found = {}
    if side == COMMUNIST and position.state.turn == 1 and hex in position.garrisoned:
        found["surprise"] = position.tables.surprise.shift
    if terrain in table.terrain_shifts and hex not in position.theatre.towns:
        found[terrain] = table.terrain_shifts[terrain]
    if side == ALLIED and (prize := position.theatre.places.get(hex)) and prize.citadel:
        found["citadel"] = prize.citadel
    if position.board.is_across_river(hex, origins):
        found["river"] = table.river_shift
    return found


def ground(position: Position, hex: Hex) -> list[str]:
    """What a hex counts as, for a table's `modifiers`. A town hides the terrain under it."""
    kind = [position.board.places[hex].kind] if hex in position.theatre.places else []
    return kind if hex in position.theatre.towns else [position.board.terrain[hex].name, *kind]


def modifiers(position: Position, side: Side, hex: Hex, origins: Iterable[Hex]) -> dict[str, int]:
    """What is added to the roll for an attack."""
    if not (table := position.tables.combat.modifiers):
        return {}
    surprised = side == COMMUNIST and position.state.turn == 1 and hex in position.garrisoned
    holds = {"surprise": surprised, "river": position.board.is_across_river(hex, origins)}
    causes = *ground(position, hex), *filter(holds.__getitem__, holds)
    return {cause: table[cause] for cause in causes if table.get(cause)}


def on_table(table: Combat, attack: float, defence: float, shifts: dict[str, int]) -> Odds:
    """Round for the defender, hold within the table, shift, and hold again."""
    base = odds_column(ratios(table.columns), attack, defence)
    return Odds(attack, defence, base, shifts, within(table.columns, base + sum(shifts.values())))


def of_attack(position: Position, hex: Hex, ids: Sequence[str], using: str = "") -> Odds:
    side = position.theatre.side_of[ids[0]]
    attack = sum(position.attack(id) * supply.attack_share(position, id, using) for id in ids)
    table, origins = position.tables.combat, [position.state.pieces[id].hex for id in ids]
    found = on_table(table, attack, defence(position, opponent(side), hex), shifts(position, side, hex, origins))
    return structs.replace(found, modifiers=modifiers(position, side, hex, origins)) if table.modifiers else found


def chances(results: Sequence[Sequence[str]], column: int) -> tuple[tuple[str, float], ...]:
    """The chance of each result in a column of a table that has one die and no modifier."""
    return tuple((result, faces / len(results)) for result, faces in Counter(row[column] for row in results).items())
