"""The sentences and tables of scenarios/tet/rules.md that state a value, with a scenario's own values in them."""

from engine.core.rules import passages as words
from engine.core.rules.passages import CHAPTER, grouped, in_words, literal, shift, signed
from engine.core.text import counted, listed, number
from engine.core.views import dated
from engine.tet import victory
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.model.tables import Costs


def of(theatre: IndexedScenario) -> dict[str, str]:
    setup, tables = theatre.scenario.setup, theatre.tables
    length = "a week" if tables.days_a_turn == 7 else counted(tables.days_a_turn, "day")
    starts = f"It has {counted(len(theatre.units), 'counter')}. `/map` shows where they are, and `/unit` their values."
    return {
        "turns": f"The game lasts {in_words(setup.turns, 'turn')}.",
        "dates": f"A turn is {length}, from {dated(tables.first_day, 0)}.",
        **_movement(theatre),
        **_surprise_and_supply(theatre),
        **_combat(theatre),
        **_bombardment(theatre),
        **_points(theatre),
        **_places(theatre),
        f"{CHAPTER}This scenario": "\n".join([starts, "", *words.arrivals(theatre.scenario)]).strip(),
    }


def _movement(theatre: IndexedScenario) -> dict[str, str]:
    table = theatre.tables.movement

    def row(entering: str, costs: Costs, sign: str = "") -> list[str]:
        return [entering, sign + number(costs.communist), sign + number(costs.allied)]

    like_places = next((each for each, costs in table.terrain.items() if costs == table.place), "")
    others = sorted(set(table.terrain) - {like_places}, key=lambda each: (table.terrain[each].allied, each))
    costs = [
        ["Entering", "Communist", "Allied"],
        row(f"{like_places.capitalize()}, town, base" if like_places else "Town, base", table.place),
        *(row(each.capitalize(), table.terrain[each]) for each in others),
        row("Along a road", table.road),
        row("Unbridged river", table.river, "+"),
        row("Into an enemy zone", Costs(table.enter_zoc, table.enter_zoc), "+"),
        row("Out of an enemy zone", Costs(table.leave_zoc, table.leave_zoc), "+"),
    ]
    weighed = " A unit counts as the greater of its strengths, and at least 1." if theatre.stacks_by_strength else ""
    rigid = " They are **rigid**: a unit stops as it enters one." if theatre.tables.zones_of_control == "rigid" else ""
    entries = literal(listed(map(theatre.board.name, theatre.entries), "or")) or "a place of its own"
    return {
        "costs": words.grid(costs),
        "stacking": f"a hex holds {theatre.capacity('combat-class counters')} at the end of any move.{weighed}",
        "zones": f"a face-up Communist combat unit. Garrisons have none.{rigid}",
        "flight": f"or up to {table.flight_range} hexes to any hex free",
        "flights": f"There are {table.flights} flights a turn.",
        "reserves": f"A reserve enters at {entries}, if",
    }


def _surprise_and_supply(theatre: IndexedScenario) -> dict[str, str]:
    table, surprise, forces = theatre.tables.supply, theatre.tables.surprise, theatre.scenario.forces

    def force(id: str) -> str:
        return literal(forces[id].name) if id in forces else "No"

    dice = [
        f"{in_words(n, 'die', 'dice') if turn == 1 else in_words(n)} on turn {turn}"
        for turn, n in enumerate(surprise.activation_dice, 1)
    ]
    return {
        "surprise": f"intrinsic defence shifts {shift(surprise.shift)}.",
        "infiltration": f"On turn 1, {force(surprise.infiltrators)} units ignore Allied zones of control.",
        "activation": f"the referee rolls {listed(dice) or 'no dice'}.",
        "attack supply": f"It reaches {table.attack_range} hexes from a supply centre,",
        "general supply": f"It reaches {table.general_range} hexes from a centre or a supply unit.",
        "foragers": f"{force(table.foragers)} regiments, and all counters outside {literal(theatre.tables.home)},",
        "allied supply": f"An Allied unit is supplied within {table.allied_range} hexes",
    }


def _combat(theatre: IndexedScenario) -> dict[str, str]:
    table, name = theatre.tables.combat, theatre.board.name
    attacks = f"{words.compulsory()} They are" if theatre.tables.attacks == "compulsory" else "Attacks are voluntary,"
    ground = listed(f"{shift(by)} for {literal(terrain)} ground" for terrain, by in table.terrain_shifts.items())
    walls = grouped((prize.citadel, name(hex)) for hex, prize in theatre.places.items() if prize.citadel)
    citadels = listed(f"{shift(by)} at {literal(listed(names))}" for by, names in walls.items())
    times = {1: "not raised", 2: "doubled", 3: "tripled"}
    return {
        "battlegroup": f"becomes a battlegroup, a {table.battlegroup.strength}-{table.battlegroup.movement}.",
        "attacks": f"{attacks} against an adjacent hex,",
        "shifts": (
            f"The odds shift {ground or 'for no ground'}, except in a town, and {shift(table.river_shift)} if every"
            f" attacker is across a river.{words.adjustments('Add to the roll', table.modifiers)}"
        ),
        "towns": f"but not a base, are {times.get(table.town_multiplier, f'multiplied by {table.town_multiplier}')}.",
        "citadels": f"shifts an Allied attack on it: {citadels or 'this game has none'}.",
        "combat": words.results(table, table.columns),
        "advance": f"up to {words.advancing(theatre)} may advance",
    }


def _bombardment(theatre: IndexedScenario) -> dict[str, str]:
    table = theatre.tables.bombardment
    cover = literal(listed([*(f"{each} ground" for each in theatre.tables.combat.terrain_shifts), "a town"], "or"))
    ships, reach = counted(table.naval_counters, "naval counter"), in_words(table.naval_range, "hex", "hexes")
    return {
        "air": f"The Allies have {counted(table.air_points, 'air point')} and {ships}.",
        "naval": f"A naval counter adds {counted(table.naval_points, 'point')} within {reach} of",
        "cover": (
            f"{cover.capitalize()} shifts {shift(table.cover_shift)}, and a strike that would fall off the table is"
            f" refused.{words.adjustments('Add to the roll', table.modifiers)}"
        ),
        "bombardment": words.results(table, words.ranges(table.columns)),
    }


def _points(theatre: IndexedScenario) -> dict[str, str]:
    table, home = theatre.tables.victory, literal(theatre.tables.home)
    outsiders = listed(sorted(map(str.upper, theatre.outsiders))) or "here, none"
    levels = (
        f"{'more' if each.up_to is None else f'up to {number(each.up_to)}'}, {literal(each.name)}"
        for each in table.levels
    )
    return {
        "attack points": f"{signed(table.attack)} for each Communist attack,",
        "reserve points": f"{signed(table.reserve)} for each Allied reserve brought in.",
        "bombing points": f"{signed(table.town_bombarded)} for each bombardment of a city.",
        "entry points": f"{signed(table.division_committed)} for each NVA division brought into {home}.",
        "outsiders": f"Only those that start abroad pay: {outsiders}.",
        "division points": f"{signed(table.division_lost)} for each Communist division reduced or eliminated,",
        "regiment points": f"and {signed(table.regiment_lost)} for each regiment",
        "both losses": f"because it cannot retreat, costs {number(-table.division_lost - table.regiment_lost)}.",
        "levels": f"The levels: {'; '.join(levels)}.",
    }


def _places(theatre: IndexedScenario) -> dict[str, str]:
    table, board, turns = theatre.tables.victory, theatre.board, range(1, theatre.scenario.setup.turns + 1)
    multiples, times = grouped((victory.multiple(table, turn), turn) for turn in turns), {2: "double", 3: "triple"}
    raised = (
        f"**{times.get(n, f'{n} times')} on turn{'s' if each[1:] else ''} {listed(map(str, each))}**"
        for n, each in multiples.items()
        if n != 1
    )
    seizure = listed(["at once, each time", *raised]) if table.seizure_by_turn else "once, at the end"
    prizes = theatre.places.items()
    rents = grouped((each.each_turn, board.name(hex)) for hex, each in prizes if each.each_turn is not None)
    own = "; ".join(f"{signed(n)} for {literal(listed(names, 'or'))}" for n, names in rents.items())
    regions: dict[str, list[str]] = {}
    for hex, place in board.places.items():
        if prize := theatre.places.get(hex):
            name = f"{literal(place.name)}{'' if hex in theatre.towns else ' (base)'}"
            worth = f"{prize.defence}, {number(prize.held)}/{number(prize.taken)}"
            regions.setdefault(board.area[hex].name, []).append(f"{name} {worth}")
    isolation = f"It is {signed(table.capital_isolated)}" if theatre.capital else "It is not in this game. It would be"
    return {
        "seizure": f"It scores {seizure}.",
        "rent": f"{signed(table.town_each_turn)} for each town that the Communists hold{own and f', but {own}'}.",
        "capital": f"Isolating {literal(table.capital) or 'the capital'} scores.",
        "isolation": f"{isolation} at the end of each turn",
        "places": "\n".join(
            f"- **{literal(name)}, {number(theatre.regions.get(name, 0))}**: {' · '.join(each)}"
            for name, each in regions.items()
        ),
    }
