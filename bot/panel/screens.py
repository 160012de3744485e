"""The panel's screens. Every list comes from the ruleset's own options, so the panel knows no game."""

from collections import Counter as Tally
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from string import ascii_uppercase

from bot.completion import FORMATION, formations, labelled
from bot.controls import control
from bot.message import CHOICES_LIMIT, ID_LIMIT, Button, Choice, Menu, Row, plain
from bot.panel import lists
from bot.panel.pose import Packer, Pose
from bot.wording import replies, teamwork
from engine.core.errors import Refused
from engine.core.hexes import Hex
from engine.core.orders import DONE, Order, Slot, Verb
from engine.core.text import counted
from engine.table.game import Game
from engine.table.teams import Teammate

_MOST_TICKED = 18
"""As many as can stand round one hex, and as many as an id can carry."""


@dataclass
class Screen:
    lines: list[str]
    rows: list[Row]
    focus: Sequence[Hex] = ()
    shaded: Sequence[Hex] = ()
    chosen: Sequence[Hex] = ()
    lettered: dict[Hex, str] = field(default_factory=dict)


class Panel:
    def __init__(self, game: Game, holder: str) -> None:
        self.game, self.match, self.rules = game, game.match, game.match.rules
        self.scenario, self.packer = game.match.edition.scenario, Packer(game.match.edition)
        self.seat = game.authority(game.side_of(holder), holder)
        self.view = self.match.view(self.seat.side)
        self.counters = {each.id: each for each in self.view.counters if each.id}
        self.is_turn = self.match.awaiting == self.seat.side
        self.open = self.rules.open_verbs(self.view)

    def id(self, operation: str, pose: Pose) -> str:
        id = control("panel", self.game.id, f"{operation}|{self.packer.pack(pose)}")
        if len(id) > ID_LIMIT and pose.order:
            order = self.verb(pose.order).write(pose.order)
            raise Refused(f"That is more than a button can carry. Give it with /orders, as: {order}")
        return id

    def verb(self, order: Order) -> Verb:
        return self.match.edition.parser.verbs[order.verb]

    def options(self, order: Order, slot: Slot) -> list[str]:
        options, units = self.rules.options(self.view, order, slot.name), self.seat.units
        own = units is None or not slot.kind.startswith("unit") or DONE.name not in self.open
        return [each for each in options if own or each in (units or ())]

    def next_slot(self, order: Order) -> Slot | None:
        return next(
            (slot for slot in self.verb(order).slots if not slot.optional and slot.name not in order.args), None
        )

    def verbs(self) -> list[Verb]:
        """Those with which this seat can begin an order now."""
        usable = (verb for verb in self.rules.verbs if verb.name in self.open and verb.slots and not verb.anytime)
        return [verb for verb in usable if self._openings(verb)]

    def _openings(self, verb: Verb) -> list[str]:
        first, *later = verb.slots
        if first.optional:
            return [each for slot in verb.slots for each in self.options(Order(verb.name), slot)]
        options = self.options(Order(verb.name), first)
        if self.seat.units is not None and later and later[0].kind == "units" and not later[0].optional:
            return [each for each in options if self.options(Order(verb.name).plus(first, each), later[0])]
        return options

    def build(self, pose: Pose, *, warned: bool = False, rolled: bool = False) -> Screen:
        """`warned` shows what is unused, so that End phase need not ask. `rolled` offers to check the die."""
        verbs = self.verbs() if self.is_turn else []
        order = pose.order
        if not order or self.verb(order) not in verbs:
            order = Order(verbs[0].name) if verbs else None
        pose = replace(pose, order=order)
        if not order:
            screen = Screen(["There is nothing more for you to do in this phase."] * self.is_turn, [])
        elif not (slot := self.next_slot(order)):
            screen = self._confirm(pose, order)
        else:
            screen = self._choose(pose, order, slot) if order.args else self._begin(pose, order, slot)
        if not order or not order.args:
            screen.rows += self._actions(pose, verbs, rolled)
        if warned and self.is_turn:
            screen.lines += [f"⚠️ {plain(warning)}" for warning in self.unused()]
        screen.lines[:0] = self._heading()
        screen.rows.append(self._footer(pose, warned))
        return screen

    def unused(self) -> Sequence[str]:
        end = Order(DONE.name)
        if why := self.rules.refusal(self.view, end):
            return [why]
        return self.rules.preview(self.view, end).warnings

    def _heading(self) -> list[str]:
        view, lines = self.view, [replies.next_step(self.view)]
        kinds = {mark.kind for mark in self.match.picture(self.seat.side).marks}
        lessons = (each for each in self.scenario.setup.lessons if each.phase == view.phase and each.until not in kinds)
        if self.is_turn:
            # The built-in lessons are written in markdown. A user's are text.
            texts = (plain(each.text) if self.scenario.setup.custom else each.text for each in lessons)
            lines.append(next(texts, plain(view.purpose)))
            if aims := [each.text + " ✓" * each.met for each in view.score.goals if each.held]:
                lines.append(f"-# Your chits: {plain('; '.join(aims))}.")
        return lines + teamwork.summary(self.game, self.seat, view)

    def _area(self, slot: Slot, value: str) -> str:
        if slot.kind.startswith("unit"):
            return self.scenario.area_of(self.counters[value])
        return self.scenario.board.area[value].name if slot.kind.startswith("hex") else ""

    def _hexes(self, slot: Slot, values: Sequence[str]) -> list[Hex]:
        if slot.kind.startswith("unit"):
            return [hex for id in values if id in self.counters and (hex := self.counters[id].hex)]
        return list(values) if slot.kind.startswith("hex") else []

    def _named(self, order: Order) -> list[Hex]:
        """The hexes of all that an order names so far."""
        slots = [slot for slot in self.verb(order).slots if slot.name in order.args]
        return [hex for s in slots for hex in self._hexes(s, order.many(s.name) if s.is_list else [order.one(s.name)])]

    def _menu(
        self, pose: Pose, order: Order, slot: Slot, values: Sequence[str], prompt: str = "", most: int = 1
    ) -> Menu:
        singly = (labelled(self.scenario, self.view, slot, value) for value in values)
        # A formation is offered whole where its units wait together, and so can go together.
        waiting = [id for id in values if id in self.counters and not self.counters[id].hex]
        choices = lists.paged([*formations(self.scenario, slot, waiting, FORMATION), *singly], pose.page)
        return Menu(prompt or f"{slot.help}?", self.id(f"fill {slot.name}", replace(pose, order=order)), choices, most)

    def _begin(self, pose: Pose, order: Order, slot: Slot) -> Screen:
        values = self._openings(self.verb(order))
        areas = Tally(self._area(slot, value) for value in values)
        rows: list[Row] = []
        if len(areas) > 1 and (len(values) > CHOICES_LIMIT or slot.kind.startswith("unit")):
            area = pose.area if pose.area in areas else next(iter(areas))
            pose, values = replace(pose, area=area), [value for value in values if self._area(slot, value) == area]
            choices = [Choice(name, name, counted(count, "choice")) for name, count in areas.items()]
            rows.append(Menu(f"Area: {area}", self.id("area", pose.turned(0)), lists.paged(choices, pose.page)))
        rows.append(self._menu(pose, order, slot, values, f"{order.verb.title()}: {slot.help.lower()}?"))
        hexes, board = self._hexes(slot, values), self.scenario.board
        first = self._area(slot, values[0])
        focus = [hex for hex in hexes if board.area[hex].name == first]
        focus = focus or [hex for hex in board.neighbours if board.area[hex].name == first]
        return Screen([], rows, focus, shaded=hexes)

    def _choose(self, pose: Pose, order: Order, slot: Slot) -> Screen:
        values, chosen = self.options(order, slot), self._named(order)
        back = [Button("Back", self.id("back", pose.home()))]
        sofar = f"`{self.verb(order).write(order)} …`"
        if not values:
            return Screen([f"{sofar} cannot be completed: nothing is open. Go back and choose again."], [back], chosen)
        screen = Screen([sofar], [], [*chosen, *self._hexes(slot, values)], self._hexes(slot, values), chosen)
        if slot.kind.startswith("hex"):
            self._destinations(screen, pose, order, slot, values)
        else:
            screen.rows.append(self._menu(pose, order, slot, values, most=_MOST_TICKED if slot.is_list else 1))
            if slot.is_list and 1 < len(values) <= _MOST_TICKED and self.verb(order).confirm:
                back.insert(0, Button("All of them", self.id(f"all {slot.name}", pose), "primary"))
        first = self.verb(order).slots[0]
        if first.kind == "units":
            beside = {self.counters[id].hex for id in order.many(first.name) if id in self.counters}
            mates = [id for id in self.options(order, first) if self.counters[id].hex in beside]
            mates = [id for id in mates if self.options(order.plus(first, id), slot)] if None not in beside else mates
            room = _MOST_TICKED - len(order.many(first.name))
            if mates and room > 0:
                screen.rows.append(self._menu(pose, order, first, mates, "Together with…", room))
        screen.rows.append(back)
        return screen

    def _destinations(self, screen: Screen, pose: Pose, order: Order, slot: Slot, hexes: Sequence[Hex]) -> None:
        board = self.scenario.board
        groups = lists.neighbourhoods(board, hexes)

        def distance(index: int) -> int:
            return min((board.grid.distance(a, b) for a in screen.chosen for b in groups[index].hexes), default=0)

        index = pose.page - 1 if 0 < pose.page <= len(groups) else min(range(len(groups)), key=distance)
        group = groups[index]
        if len(groups) > 1:
            choices = [
                Choice(each.name, str(n), counted(len(each.hexes), "hex", "hexes")) for n, each in enumerate(groups, 1)
            ]
            page = index // (CHOICES_LIMIT - 1) + 1
            screen.rows.append(Menu(f"{group.name}, or elsewhere…", self.id("group", pose), lists.paged(choices, page)))
        screen.lettered = dict(zip(group.hexes, ascii_uppercase, strict=False))
        named = (labelled(self.scenario, self.view, slot, hex) for hex in group.hexes)
        lettered = [replace(each, label=f"{screen.lettered[each.value]}: {each.label}") for each in named]
        screen.rows.append(Menu(f"{slot.help}?", self.id(f"fill {slot.name}", pose), lettered))
        screen.focus = [*group.hexes, *(hex for hex in screen.chosen if distance(index) <= 1)]

    def _confirm(self, pose: Pose, order: Order) -> Screen:
        verb, rows = self.verb(order), list[Row]()
        why = self.rules.refusal(self.view, order) or self.seat.refusal(self.match, order)
        lines = [plain(why)] if why else replies.advice(self.rules.preview(self.view, order))
        for slot in verb.slots:
            rest = Order(order.verb, {name: value for name, value in order.args.items() if name != slot.name})
            if slot.optional and not slot.rare and (values := self.options(rest, slot)) and len(rows) < 3:
                now = order.args.get(slot.name)
                prompt = f"{slot.help}: {', '.join(now) if isinstance(now, tuple) else now}" if now else ""
                rows.append(self._menu(pose, rest, slot, values, prompt, _MOST_TICKED if slot.is_list else 1))
        buttons = [Button(verb.confirm or "Confirm", self.id("give", pose), "success", not why)]
        if order.args:
            finish = Button("Let the staff finish", self.id(f"auto {self.view.step}", Pose()))
            buttons += [Button("Back", self.id("back", pose.home())), finish]
        return Screen(lines, [*rows, buttons], self._named(order), chosen=self._named(order)[:1])

    def _actions(self, pose: Pose, verbs: Sequence[Verb], rolled: bool) -> list[Row]:
        current = pose.order.verb if pose.order else ""
        check = [Button("Check the die", control("dice", self.game.id))] * rolled
        if len(verbs) + len(check) > 5:
            choices = [Choice(verb.name.title(), verb.name, verb.help) for verb in verbs]
            return [Menu(f"Action: {current}", self.id("verb", pose.home()), choices)]
        buttons = [
            Button(
                verb.name.title(),
                self.id("show", Pose(pose.area, Order(verb.name))),
                "primary" if verb.name == current else "secondary",
            )
            for verb in (verbs if len(verbs) > 1 else ())
        ]
        buttons += [Button("Refresh", self.id("show", Pose()), "primary")] * (not self.is_turn)
        return [buttons + check] if buttons or check else []

    def _footer(self, pose: Pose, warned: bool) -> list[Button]:
        home, last = pose.home(), self.match.fingerprint(self.seat.side, self.seat.seat)
        ending = "Ready" if isinstance(self.seat, Teammate) else "End phase"
        end = self.id(f"{'done' if warned else 'end'} {self.view.step}", Pose(home.area))
        return [
            Button("Undo", self.id(f"undo {last}", home), enabled=bool(last)),
            Button("Suggest", self.id("suggest", Pose()), enabled=self.is_turn),
            Button(ending, end, "danger" if warned else "primary", self.is_turn),
            Button("More", self.id("more", home)),
        ]

    def more(self, pose: Pose) -> Screen:
        game, seat, rows = self.game.id, self.seat, list[Row]()
        drafted = (order for each in self.match.draft(seat.side) if each.seat == seat.seat for order in each.orders)
        changes = {id: self.verb(order).write(order) for order in drafted for id in self.verb(order).units_in(order)}
        if changes:
            choices = [Choice(id.upper(), id, text) for id, text in changes.items()]
            rows.append(Menu("Take back one unit's order…", self.id("retract", pose), lists.paged(choices, pose.page)))
        if self.is_turn and (
            areas := dict.fromkeys(self.scenario.area_of(each) for each in self.view.counters if each.ready)
        ):
            choices = [Choice(area, area) for area in areas]
            rows.append(Menu("Suggest for one area…", self.id("advise", pose), lists.paged(choices, pose.page)))
        for verb in (verb for verb in self.rules.verbs if verb.anytime and verb.name in self.open):
            orders = (
                Order(verb.name, dict(zip((s.name for s in verb.slots), each, strict=True)))
                for each in product(*(s.choices for s in verb.slots))
            )
            legal = [verb.write(order) for order in orders if not self.rules.refusal(self.view, order)]
            choices = [Choice(text.partition(" ")[2].capitalize(), text) for text in legal]
            rows.append(Menu("Change a standing order…", self.id("typed", pose), lists.paged(choices, pose.page)))
        rows.append(
            [
                Button("Back", self.id("back", pose.home())),
                Button("Whole map", control("map", game)),
                Button("Status", control("status", game)),
                Button("Check the die", control("dice", game)),
                Button("Let the staff finish", self.id(f"auto {self.view.step}", Pose()), enabled=self.is_turn),
            ]
        )
        standing = ", ".join(f"{choice}: {answer}" for choice, answer in self.view.standing.items())
        return Screen(
            [*self._heading(), f"Standing orders: {standing or 'none'}."], [*rows, self._footer(pose, False)[:3]]
        )
