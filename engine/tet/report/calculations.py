"""The sums behind a roll, line by line."""

from engine.core.events import Event
from engine.core.narration import cells, odds_lines, shift_lines
from engine.core.rules.results_table import TableWithEffects, rolled_lines
from engine.tet import bombardment
from engine.tet.model.events import Attack, Bombardment, typed
from engine.tet.model.indexed_scenario import IndexedScenario


def of(theatre: IndexedScenario, event: Event) -> list[str]:
    event = typed(event)
    if event["type"] == "activation":
        return [f"{' + '.join(map(str, event['dice']))} = {event['limit']} Allied units may move."]
    if event["type"] == "attack" and "dice" in event:
        opening = odds_lines(theatre.board, event, event["attack"], event["defence"], event["odds"])
    elif event["type"] == "bombardment":
        air, naval, each = event["air"], event["naval"], theatre.tables.bombardment.naval_points
        place = theatre.board.name(event["hex"])
        opening = [f"{air} air and {naval} naval at {each} each: {air + naval * each} points on {place}."]
    else:
        return []
    table, (*added, dice) = table_of(theatre, event), rolled_lines(event["dice"], event.get("modifiers", {}))
    return [
        *opening,
        *shift_lines(event["shifts"]),
        f"Column {event['column']} reads {cells(column(theatre, event), table.first)}.",
        *added,
        f"{dice.removesuffix('.')}, so the result is {event['result']}.",
        *(
            [f"{event['result']} means: {table.effect(event['result']).words()}."]
            if table.is_own(event["result"])
            else []
        ),
    ]


def table_of(theatre: IndexedScenario, blow: Attack | Bombardment) -> TableWithEffects:
    return theatre.tables.combat if blow["type"] == "attack" else theatre.tables.bombardment


def column(theatre: IndexedScenario, blow: Attack | Bombardment) -> list[str]:
    """The result in each row of the column on which a blow was rolled."""
    return [row[_index(theatre, blow)] for row in table_of(theatre, blow).rows]


def falls(theatre: IndexedScenario, blow: Attack | Bombardment) -> list[str]:
    """The result for each way that its dice might have fallen."""
    return table_of(theatre, blow).falls(_index(theatre, blow), sum(blow.get("modifiers", {}).values()))


def _index(theatre: IndexedScenario, blow: Attack | Bombardment) -> int:
    if blow["type"] == "attack":
        return theatre.tables.combat.columns.index(blow["column"])
    table = theatre.tables.bombardment
    return [bombardment.heading(table, index) for index in range(len(table.columns))].index(blow["column"])
