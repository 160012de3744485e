"""A phase as stories. Each fight runs from its declaration to the next, and is told with its outcome first."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Final

from engine.core.event_kinds import Captured, Loss
from engine.core.events import Event, unit_of
from engine.core.geometry.hexes import Hex
from engine.core.narration import TAKEN, Told, as_step, capture_text, doing, harm, phases, place, rolled, sentence
from engine.core.rules.results_table import ALL
from engine.core.ruleset import Line
from engine.core.sides import ALLIED, COMMUNIST, PEOPLE, opponent
from engine.core.text import counted, listed
from engine.tet.model.events import Attack, Bombardment, Declared, TetEvent, typed
from engine.tet.model.indexed_scenario import IndexedScenario
from engine.tet.report import calculations, places, score, wording

_BLOWS: Final = ("attack", "bombardment")
_NOT_OF_A_FIGHT = ("score", "phase", "standing", "taken-back", "restored", "revised")
_CAUSES = {"Ae": "The defenders' fire", "De": "The attack", "Ex": "The close fighting", "L": "The bombardment"}
_TRAP, _UNGUARDED, _CHOSEN = "trapped", "unguarded", "The last fight"


def narrate(theatre: IndexedScenario, events: Sequence[Event]) -> list[Told]:
    told: list[Told] = []
    known = [typed(each) for each in events]
    for phase in phases(known):
        for part in _parts([each for each in phase if each["type"] not in _NOT_OF_A_FIGHT]):
            first = part[0]
            if first["type"] in ("declared", "attack", "bombardment"):
                told += _fight(theatre, first, part)
            else:
                told += _loose(theatre, part)
        for each in phase:
            if each["type"] == "standing" and (line := wording.describe(theatre, each)):
                told.append((each, line))
    return told + _points(theatre, known)


def _parts(events: Sequence[TetEvent]) -> list[list[TetEvent]]:
    """Whatever comes before the first fight, and then each fight."""
    parts: list[list[TetEvent]] = []
    for event in events:
        undeclared = event["type"] in _BLOWS and parts and parts[-1][0]["type"] != "declared"
        if not parts or event["type"] == "declared" or undeclared:
            parts.append([])
        parts[-1].append(event)
    return parts


def _points(theatre: IndexedScenario, events: Sequence[TetEvent]) -> list[Told]:
    scores = [each for each in events if each["type"] == "score"]
    sums = score.of_a_phase(theatre, ((each["reason"], each["points"]) for each in scores))
    return [(scores[0], Line(f"The Communists score {sums}", "score"))] if sums else []


def _loose(theatre: IndexedScenario, events: Sequence[TetEvent]) -> Iterator[Told]:
    """Movement, and the rest of a result that an earlier post began."""
    for _, alike in groupby(events, key=lambda each: each["type"] if each["type"] == "removed" else id(each)):
        event, *others = alike
        if event["type"] == "removed":
            dummies = [theatre.board.name(hex) for hex in _dummies([event, *others])]
            if dummies:
                were = "A counter was a dummy" if len(dummies) == 1 else f"{len(dummies)} counters were dummies"
                yield event, Line(f"{were}, in {listed(dict.fromkeys(dummies))}", "step")
        elif event["type"] == "activation":
            yield event, Line(f"{event['limit']} Allied units may move this turn", "headline", icon="🚚")
            yield event, Line(f"Activation roll: {rolled(event)}", "working")
        elif event["type"] == "placed" and event["turn"] and event["side"] == ALLIED:
            name = theatre.units[event["unit"]].name
            how = "call in" if theatre.units[event["unit"]].reserve else "are joined by"
            yield event, Line(f"The Allies {how} {name}, at {theatre.board.name(event['to'])}", "step")
        elif event["type"] == "captured":
            yield event, Line(_capture(theatre, event), "news")
            yield event, Line(_worth(theatre, event))
        elif event["type"] in ("reduced", "eliminated"):
            trapped = any(each["type"] == "trapped" and each["unit"] == event["unit"] for each in events)
            cause = _TRAP if trapped else _UNGUARDED if event["unit"] in theatre.supplies else _CHOSEN
            yield event, Line(_loss(theatre, cause, [event]), "step")
        elif event["type"] != "trapped" and (line := wording.describe(theatre, event)):
            yield event, as_step(line)


def _dummies(events: Sequence[TetEvent]) -> list[Hex]:
    return [each["hex"] for each in events if each["type"] == "removed" and each["why"] == "dummy"]


def _as_loss(event: TetEvent) -> Loss | None:
    """A garrison has no counter, so it is told as a unit with no id."""
    if event["type"] == "garrison-destroyed":
        return Loss(type="eliminated", side=event["side"], unit="", hex=event["hex"])
    return event if event["type"] in ("reduced", "eliminated") else None


def _loss(theatre: IndexedScenario, cause: str, losses: Sequence[Loss]) -> str:
    def name(id: str) -> str:
        return theatre.units[id].name.replace(", ", "/") if id else "the garrison"

    names, one = listed(name(each["unit"]) for each in losses), len(losses) == 1
    if cause == _UNGUARDED:
        return f"{names} {'is' if one else 'are'} left unguarded, and lost"
    if cause == _TRAP:
        fate = "destroyed" if losses[0]["type"] == "eliminated" else "weakened"
        return f"{names} is hemmed in, so it cannot retreat, and is {fate}"
    return harm(cause, losses, name)


def _capture(theatre: IndexedScenario, event: Captured) -> str:
    return capture_text(theatre.board, event, retaken=event["side"] == ALLIED)


def _worth(theatre: IndexedScenario, event: Captured) -> str:
    tell = places.when_seized if event["side"] == COMMUNIST else places.when_retaken
    return tell(theatre, event["hex"], event["turn"])


def _fight(
    theatre: IndexedScenario, first: Declared | Attack | Bombardment, events: Sequence[TetEvent]
) -> Iterator[Told]:
    blow = next((each for each in events if each["type"] in _BLOWS), None)
    attackers = [] if first["type"] == "bombardment" else first.get("units", [])
    if blow:
        headline, outcome = _verdict(theatre, blow, events)
        yield blow, Line(headline, "headline", outcome=outcome)
    else:
        verb = "attack" if attackers else "bombard"
        yield first, Line(f"The {PEOPLE[first['side']]} {verb} {place(theatre.board, first['hex'])}", "headline")
    if attackers:
        yield first, Line(doing(attackers, "attack"))
    cause = _cause(theatre, blow) if blow and "dice" in blow else _CHOSEN
    yield from _course(theatre, events, first["hex"], attackers, cause)
    if blow and "dice" in blow:
        table = calculations.table_of(theatre, blow)
        code = wording.result(blow["result"], table) if table.is_own(blow["result"]) else wording.code(blow)
        yield blow, Line(f"{blow['hex']} · {wording.sums(blow)}, {wording.thrown(blow)} gives {code}", "working")


def _cause(theatre: IndexedScenario, blow: Attack | Bombardment) -> str:
    effect = calculations.table_of(theatre, blow).effect(blow["result"])
    ours, theirs = effect.attacker.takes_losses or effect.exchange, effect.defender.takes_losses
    if blow["type"] == "bombardment":
        return _CAUSES["L"] if theirs else _CHOSEN
    return _CAUSES["Ex" if ours and theirs else "Ae" if ours else "De"] if ours or theirs else _CHOSEN


def _verdict(theatre: IndexedScenario, blow: Attack | Bombardment, events: Sequence[TetEvent]) -> tuple[str, str]:
    """The headline, and one word for the map."""
    side, result, where = blow["side"], blow["result"], place(theatre.board, blow["hex"])
    kinds = {(each["type"], each["side"]) for each in events}
    if blow["type"] == "bombardment":
        if not theatre.tables.bombardment.effect(result).defender:
            return f"The bombardment of {where} does nothing", "miss"
        if kinds.isdisjoint((each, COMMUNIST) for each in ("disrupted", "reduced", "eliminated", "retreated", "asked")):
            return f"The bombardment of {where} finds only dummies", "dummy"
        return f"The bombardment of {where} hits", "hit"
    if capture := next((each for each in events if each["type"] == "captured"), None):
        return _capture(theatre, capture), TAKEN
    if ("advanced", side) in kinds:
        return f"The {PEOPLE[side]} take {where}", TAKEN
    if result == "overrun":
        return f"The {PEOPLE[side]} find no troops in {where}", "empty"
    enemy = opponent(side)
    trapped = {each["unit"] for each in events if each["type"] == "trapped" and each["side"] == enemy}
    survives = trapped - {each["unit"] for each in events if each["type"] == "eliminated"}
    effect = theatre.tables.combat.effect(result)
    theirs, is_hurt = effect.defender, any((each, enemy) in kinds for each in ("reduced", "eliminated", "disrupted"))
    if not theirs or (("stood-firm", ALLIED) in kinds and not is_hurt):
        return f"The {side.title()} attack on {where} fails", "held"
    if ("stood-firm", ALLIED) in kinds or not (theirs.retreat or theirs.losses == ALL):
        if not is_hurt and kinds.isdisjoint([("asked", enemy), ("garrison-destroyed", enemy)]):
            return f"The {side.title()} attack on {where} fails", "held"
        return f"The {PEOPLE[side]} {'hurt' if theirs.takes_losses else 'disrupt'} the defenders of {where}", "hit"
    if survives:
        return f"The {PEOPLE[enemy]} are trapped in {where}, and hold it with losses", "held"
    if effect.attacker.retreat and not theirs.hits_all:
        return f"Both sides fall back from {where}", "cleared"
    if not (theirs.takes_losses or trapped) or ("retreated", enemy) in kinds or ("asked", enemy) in kinds:
        return f"The {PEOPLE[enemy]} are driven from {where}", "cleared"
    but = ", but do not enter it" if blow["hex"] in theatre.places else ""
    return f"The {PEOPLE[side]} destroy the defenders of {where}{but}", "cleared"


def _course(
    theatre: IndexedScenario, events: Sequence[TetEvent], hex: Hex, attackers: Sequence[str], cause: str
) -> Iterator[Told]:
    """All that befell the units, in order. Those that fared alike share a sentence, and the prize comes last."""
    destroyed = {each["unit"] for each in events if each["type"] == "eliminated"}
    key: tuple[str, str, str]
    keyed = []
    for before, event in pairwise(sorted(events, key=lambda each: each["type"] == "captured")):
        if event["type"] == "disrupted" and event["unit"] in destroyed:
            continue
        if event["type"] == "revealed" and (event["unit"] in attackers or event["hex"] != hex):
            continue
        if not (loss := _as_loss(event)):
            goal = event["to"] if event["type"] in ("retreated", "advanced") else ""
            key = event["type"], goal, event["side"]
        elif before["type"] == "trapped":
            key = "loss", _TRAP, loss["unit"]
        elif loss["unit"] in theatre.supplies and cause != _CAUSES["L"]:
            key = "loss", _UNGUARDED, ""
        else:
            key = "loss", cause, ""
        keyed.append((key, event))
    for (kind, detail, _), group in groupby(keyed, key=lambda pair: pair[0]):
        alike = [each for _, each in group]
        losses = [loss for each in alike if (loss := _as_loss(each))]
        if text := _loss(theatre, detail, losses) if kind == "loss" else _happening(theatre, alike):
            yield alike[0], Line(sentence(text))


def _happening(theatre: IndexedScenario, alike: Sequence[TetEvent]) -> str:
    event, ids = alike[0], [unit_of(each) for each in alike]
    match event["type"]:
        case "revealed":
            return f"Found there: {listed(theatre.units[id].name for id in ids)}"
        case "removed":
            dummies = len(_dummies(alike))
            return f"{counted(dummies, 'counter was a dummy', 'counters were dummies')}" if dummies else ""
        case "spent":
            return f"Supply unit {ids[0].upper()} is spent on it"
        case "disrupted":
            is_next = event["side"] == COMMUNIST or "until" in event
            has_next = not is_next or event["turn"] < theatre.scenario.setup.turns
            later = f", and cannot attack {'next' if is_next else 'this'} turn" if has_next else ""
            return f"{listed(map(str.upper, ids))} will defend at half strength{later}"
        case "stood-firm":
            return "The garrison will not retreat"
        case "retreated":
            return f"{doing(ids, 'retreat')} to {theatre.board.name(event['to'])}"
        case "advanced":
            return doing(ids, "advance")
        case "captured":
            return _worth(theatre, event)
        case "asked":
            return f"The {PEOPLE[event['side']]} must choose their {event['choice']}"
    return ""
