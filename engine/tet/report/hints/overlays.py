"""What can be shaded on the map."""

from engine.core.hints import Overlay, Shade
from engine.core.rules.advice import shaded, zones_of_control
from engine.core.sides import ALLIED, COMMUNIST, UMPIRE, Side, Viewer
from engine.core.text import number
from engine.tet import supply, victory
from engine.tet.model.position import Position
from engine.tet.report import places


def of(position: Position, viewer: Viewer) -> list[Overlay]:
    theatre, table = position.theatre, position.tables.movement
    toll = f"pay {number(table.enter_zoc)} more to enter these hexes and {number(table.leave_zoc)} to leave"
    if position.tables.zones_of_control == "rigid":
        toll = f"must stop on entering these hexes, {toll.replace(' these hexes', '')}"
    effects: dict[Side, str] = {
        COMMUNIST: f"Allied units {toll}, and retreat into them only to join a friend. Face-down counters have none.",
        ALLIED: f"Communist units {toll}, and do not turn face down in them.",
    }
    allied = "An Allied unit outside these hexes attacks and moves at half, and cannot fly."
    found = [
        *zones_of_control(position, effects),
        _communist_supply(position, viewer),
        Overlay("Allied supply", allied, shaded(supply.allied_lines(position), ALLIED)),
        _worth(position),
    ]
    if position.tables.bombardment.naval_counters:
        coast = shaded(theatre.coast & theatre.home, ALLIED)
        found.append(Overlay("Naval guns", "The hexes that naval counters can bombard.", coast))
    return found


def _communist_supply(position: Position, viewer: Viewer) -> Overlay:
    spendable = supply.lines(position, supply.depot_hexes(position), position.tables.supply.attack_range)
    labels = (
        dict.fromkeys(supply.general_lines(position), "½")
        | dict.fromkeys(spendable, "S")
        | dict.fromkeys(supply.attack_lines(position), "A")
    )
    help = (
        "A: attacks at full strength. S: at full if a supply unit is spent, and otherwise at half. ½: at half. "
        f"Elsewhere, only {position.tables.supply.foragers.upper()} regiments attack, at half."
    )
    if supply.is_free(position):
        help = f"For now every unit attacks at full strength, wherever it is. These are the lines otherwise. {help}"
    if viewer not in (COMMUNIST, UMPIRE):
        help += " Face-down counters are not counted, so it may reach farther."
    return Overlay("Communist supply", help, tuple(Shade(hex, COMMUNIST, labels[hex]) for hex in sorted(labels)))


def _worth(position: Position) -> Overlay:
    theatre, held = position.theatre, position.state.held
    help = "What the Communist scores for holding each at the end."
    labels = {hex: number(prize.held) for hex, prize in theatre.places.items()}
    if position.tables.victory.seizure_by_turn:
        turn = places.his_next_turn(theatre, position.state)
        help = f"What the Communist scores for seizing each on turn {turn}. A + is for holding it to the end."
        labels = {
            hex: number(prize.held - prize.taken, signed=True)
            if hex in held
            else number(victory.seizure(theatre, hex, turn))
            for hex, prize in theatre.places.items()
        }
    shades = tuple(Shade(hex, COMMUNIST if hex in held else ALLIED, label) for hex, label in labels.items())
    return Overlay("What places are worth", f"{help} {places.rents(theatre)}", shades)
