"""Attacks and bombardments in words, for the player who declares them."""

from collections.abc import Iterator

from engine.bayonet import fire, odds, victory
from engine.bayonet.model.position import Position
from engine.bayonet.model.state import Attack, Fire
from engine.bayonet.planning import chances
from engine.bayonet.planning.chances import Fight, Prospects
from engine.bayonet.report import wording
from engine.core.actions import labels
from engine.core.chances import Chances, in_a_line, percent, possible
from engine.core.geometry.hexes import Hex
from engine.core.narration import odds_text
from engine.core.ruleset import Preview
from engine.core.sides import ALLIED
from engine.core.text import counted, listed

_HAIR = 1e-9
"""Sums of chances that differ by less than this are equal."""


def rounded(prospects: Prospects) -> Prospects:
    """Without the dust of floating point, so that what is certain is exactly 1."""
    return Prospects(*(float(round(value, 12)) for value in prospects))


def fire_words(shells: Fire) -> str:
    """
    >>> fire_words(Fire(6, 1, ("a/1/21",)))
    '6 air points, 1 gunship and A/1/21'
    """
    counts = ((shells.air, "air point"), (shells.gunships, "gunship"))
    return listed([*(counted(n, noun) for n, noun in counts if n), *(id.upper() for id in shells.guns)])


def averages(ours: float, theirs: float) -> str:
    return f"On average you lose {ours:.1f} steps, and the enemy {theirs:.1f}."


class Declared:
    """All that is declared against one hex, and its chances."""

    def __init__(self, position: Position, hex: Hex, attack: Attack | None = None, shells: Fire | None = None) -> None:
        """An attack or a bombardment that is not given is the one already declared, if any."""
        state, nobody = position.state, Attack(hex, (), (), ())
        self.position, self.hex, self.name = position, hex, position.board.name(hex)
        self.attack = attack or next((each for each in state.attacks if each.hex == hex), nobody)
        self.shells = shells or state.strikes.get(hex, Fire())
        self.shelling = rounded(Fight(position, nobody).from_bombardment(self.shells))
        self.prospects = rounded(Fight(position, self.attack).from_bombardment(self.shells))

    def chances(self) -> Chances:
        found, name = self.prospects, self.name
        losses = (
            ("you lose a step or more", found.attacker_loss),
            ("the enemy loses a step or more", found.defender_loss),
        )
        if not self.attack.units:
            wiped_out = possible((f"no enemy is left in {name}", found.cleared))
            return *wiped_out, losses[1], ("an enemy unit is fatigued", found.defender_fatigue)
        taking = [(f"you take {name}", found.taken)] if self.attack.advancing or self.attack.assault else []
        if not taking or found.cleared > found.taken + _HAIR:
            taking.append((f"you clear {name}, but stay out of it", found.cleared - found.taken))
        return *taking, *losses, *possible(("a unit of yours is fatigued", found.attacker_fatigue))

    def force(self) -> str:
        attack = self.attack
        if attack.maneuver and attack.assault:
            how = "maneuver and assault"
        else:
            how = "assault" if attack.assault else "maneuver"
        helped = f"supported by {fire_words(attack.support)}" if attack.support else "with no support"
        return f"by {how}, {helped}" + (f", after a bombardment by {fire_words(self.shells)}" if self.shells else "")

    def intention(self) -> str:
        if self.attack.advancing:
            return "They advance if they win."
        return "No advance, unless the assault itself wins the hex." if self.attack.assault else "No advance."

    def plan(self) -> str:
        if not self.attack.units:
            return f"{self.name}: bombarded by {fire_words(self.shells)}."
        return f"{self.name}: {labels(self.attack.units)} {self.force()}."

    def line(self) -> str:
        """The whole fight, for a list of them."""
        return f"{self.plan()} {in_a_line(self.chances())}."

    def warnings(self) -> tuple[str, ...]:
        whole, shelling, found = self.prospects, self.shelling, []
        if self.shells and not shelling.defender_loss:
            most = ", and can only fatigue a unit" if shelling.defender_fatigue else ""
            found.append(f"The bombardment of {self.name} cannot cost the enemy a step{most}.")
        elif self.shells and not victory.is_counted(self.position, self.position.side, self.hex):
            found.append(f"The bombardment of {self.name} will score nothing: no unit of yours is near enough.")
        gains = whole.defender_steps - shelling.defender_steps, whole.cleared - shelling.cleared
        if self.attack.units and max(gains) < _HAIR and shelling.cleared < 1:
            found.append(f"The attack on {self.name} cannot hurt the enemy.")
        return tuple(found)

    def details(self) -> Iterator[str]:
        position, attack, hex, found = self.position, self.attack, self.hex, self.prospects
        yield f"Hits on the defenders are divided by their cover of {position.cover(hex)}."
        if self.shells:
            points = fire.total(position, self.shells)
            table = position.tables.fire
            by = "the die" if table.throw.count == table.first == 1 else f"{table.throw.name}, from {table.first}"
            hits = " ".join(table.result(points, each) for each in table.rolls)
            yield f"Fire of {points}. Hits by {by} (F is fatigue): {hits}"
        if not attack.units:
            return
        yield from sums(position, attack)
        if position.is_last_ditch(hex):
            yield "These defenders never retreat, so the hex falls only with their last step."
        yield averages(found.attacker_steps, found.defender_steps)
        hidden = " Hidden units are not counted." if position.side == ALLIED and position.markers else ""
        yield f"This assumes that the defender refuses, reacts and fires as the referee would by default.{hidden}"


def sums(position: Position, attack: Attack) -> Iterator[str]:
    """The tables' columns, as the units now stand."""
    hex, table, fight = attack.hex, position.tables.maneuver, Fight(position, attack)
    if attack.maneuver:
        found = odds.maneuver(
            position, hex, attack.maneuver, fight.defenders.ids, [*map(position.hex, attack.maneuver)]
        )
        base, column = table.columns[found.base], table.columns[found.column]
        working = odds_text(found.attack, found.defence, base, found.shifts, column)
        dice = f", on {table.throw.name}" if table.dice else ""
        yield f"Maneuver: {working}{dice}{wording.modified(odds.as_printed(table, found.modifiers))}."
    if attack.assault:
        storm = odds.strongest(position, attack.assault)
        modifiers = wording.modified(
            odds.as_printed(position.tables.assault, odds.assault_modifiers(position, hex, [*map(position.hex, storm)]))
        )
        yield f"Assault: {position.strength(storm)} against {fight.defenders.strength}{modifiers}."


def _coordination(position: Position, attack: Attack) -> tuple[str, ...]:
    if len(set(map(position.hex, attack.units))) == 1:
        return ()
    fails = 1 - chances.passes(odds.coordination(position, attack.units) + 1)
    return (f"From several hexes, it rolls for coordination, and {percent(fails)} of the time it falls apart.",)


def attack(position: Position, attack: Attack) -> Preview:
    fight = Declared(position, attack.hex, attack)
    summary = f"{labels(attack.units)} against {fight.name} {fight.force()}. {fight.intention()}"
    warnings = (*fight.warnings(), *_coordination(position, attack))
    return Preview(summary, fight.chances(), warnings, details=tuple(fight.details()))


def strike(position: Position, strike: tuple[Hex, Fire]) -> Preview:
    fight = Declared(position, strike[0], shells=strike[1])
    then = f" The chances include the attack by {labels(fight.attack.units)}." if fight.attack.units else ""
    summary = f"Bombard {fight.name} with {fire_words(fight.shells)}.{then}"
    return Preview(summary, fight.chances(), fight.warnings(), details=tuple(fight.details()))
