"""The sums behind a roll, line by line."""

from engine.bayonet.model.events import typed
from engine.bayonet.model.indexed_scenario import IndexedScenario
from engine.bayonet.report import wording
from engine.core.events import Event, dice_of
from engine.core.narration import cells, odds_lines, shift_lines
from engine.core.rules.results_table import rolled_lines
from engine.core.text import counted


def of(theatre: IndexedScenario, event: Event) -> list[str]:
    if not dice_of(event):
        return []
    event, tables = typed(event), theatre.tables
    match event["type"]:
        case "attack" if event["kind"] == "maneuver":
            index = tables.maneuver.columns.index(event["column"])
            results = (row[index] for row in tables.maneuver.results)
            return [
                *odds_lines(theatre.board, event, event["attack"], event["defence"], event["odds"]),
                *shift_lines(event["shifts"]),
                f"Column {event['column']} reads {cells(results, tables.maneuver.first)}.",
                *rolled_lines(event["dice"], event["modifiers"]),
                f"The result is {wording.maneuver_code(theatre, event['result'])}.",
            ]
        case "volley":
            column = (tables.assault.steps(event["strength"], roll) for roll in tables.assault.rolls)
            return [
                f"Assault fire of {event['strength']} reads {cells(column, tables.assault.first)}.",
                *rolled_lines(event["dice"], event["modifiers"]),
                f"The enemy loses {counted(event['steps'], 'step')}.",
            ]
        case "bombardment" | "support" | "defensive-fire":
            result, cover = event["result"], event["cover"]
            effect = f": {wording.fire_effect(result, cover)}" if event["type"] == "bombardment" else ""
            hits = (tables.fire.result(event["fire"], roll) for roll in tables.fire.rolls)
            return [
                f"Fire of {event['fire']} reads {cells(hits, tables.fire.first)}.",
                *rolled_lines(event["dice"], {}),
                f"That is {result}, in cover {cover}{effect}.",
            ]
        case "coordination" | "observation" | "air-defence" | "refusal" | "reaction" | "second-round" | "landing":
            needs = f"less than {event['needs']}" if event["type"] == "coordination" else f"{event['needs']} or less"
            return [f"It needs {needs}.", *rolled_lines(event["dice"], {}), f"The result is: {event['result']}."]
    return []
