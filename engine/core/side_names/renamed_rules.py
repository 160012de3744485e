"""A ruleset whose words come out in a scenario's own names for its sides.

States, events, orders and results pass through as they are, so a record replays whatever its sides are called.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from random import Random
from typing import Any, TypeVar, cast

from msgspec import Struct, structs

from engine.core.computer.models import Reading
from engine.core.errors import OrderError
from engine.core.orders import Order
from engine.core.rules.editing import Editor, Fork
from engine.core.ruleset import Ruleset
from engine.core.side_names import USUAL, SideNames
from engine.core.sides import SIDES
from engine.core.views import Counter, Mark, Result, View

T = TypeVar("T")

_WORDLESS = Order, Counter, Mark, Result
_WITH_WORDS = (
    *("view", "recall", "refusal", "preview", "advise", "propose"),
    *("describe", "narrate", "working", "explain_unit", "explain_hex", "fortune", "fortunes"),
)
_REFUSING = "apply", "plan"


def renamed(rules: Ruleset, names: SideNames) -> Ruleset:
    return rules if names == USUAL else cast(Ruleset, _Rules(rules, _Wording(names)))


class _Wording:
    def __init__(self, names: SideNames) -> None:
        self.names = names
        self._reword = lru_cache(maxsize=2048)(names.reword)

    def of(self, value: T) -> T:
        """Every string in it is reworded, but for those in a dict, which is an event or a table of ids."""
        return cast(T, self._of(value))

    def _of(self, value: object) -> object:
        if isinstance(value, str):
            return self._reword(value)
        if isinstance(value, View):
            bare = structs.replace(value, known=None, counters=())
            shown = self._fields(bare)
            conventions = structs.replace(shown.conventions, names=self.names)
            return structs.replace(shown, known=value.known, counters=value.counters, conventions=conventions)
        if isinstance(value, Struct) and not isinstance(value, _WORDLESS):
            return self._fields(value)
        if type(value) in (list, tuple):
            return type(value)(map(self._of, cast(Sequence[object], value)))  # type: ignore[call-arg]
        return value

    def _fields(self, value: Any) -> Any:
        return structs.replace(value, **{key: self._of(getattr(value, key)) for key in value.__struct_fields__})

    def refusing(self, method: Callable[..., T]) -> Callable[..., T]:
        @wraps(method)
        def call(*arguments: object, **options: object) -> T:
            try:
                return method(*arguments, **options)
            except OrderError as error:
                error.args = self.of(error.args)
                raise

        return call

    def speaking(self, method: Callable[..., T]) -> Callable[..., T]:
        return self.refusing(wraps(method)(lambda *arguments, **options: self.of(method(*arguments, **options))))


class _Wrapper:
    """It has an optional method only if what it wraps has."""

    def __init__(self, inner: object, wording: _Wording, speaking: Sequence[str], refusing: Sequence[str] = ()) -> None:
        self._inner, self._wording = inner, wording
        for names, wrap in (speaking, wording.speaking), (refusing, wording.refusing):
            vars(self).update({name: wrap(getattr(inner, name)) for name in names if hasattr(inner, name)})

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_inner"), name)


class _Rules(_Wrapper):
    def __init__(self, rules: Ruleset, wording: _Wording) -> None:
        super().__init__(rules, wording, _WITH_WORDS, _REFUSING)
        self._rules, self.verbs = rules, wording.of(rules.verbs)
        if hasattr(rules, "adviser"):
            self.adviser = _Wrapper(rules.adviser, wording, ("attention", "prospects", "overlays"))
        if hasattr(rules, "editor"):
            self.editor = _Editor(rules.editor, wording)
        if hasattr(rules, "reading"):
            self.reading = self._reading

    def _reading(self, view: View) -> Reading:
        """A ruleset may look for one of its own levels in the view."""
        names, standing = self._wording.names, view.score.standing
        for side in sorted(SIDES, key=lambda side: -len(names.adjective(side))):
            if standing.startswith(own := f"{names.adjective(side)} "):
                usual = f"{USUAL.adjective(side)} {standing.removeprefix(own)}"
                return self._rules.reading(structs.replace(view, score=structs.replace(view.score, standing=usual)))
        return self._rules.reading(view)


class _Editor(_Wrapper):
    def __init__(self, editor: Editor[Any], wording: _Wording) -> None:
        super().__init__(editor, wording, (), ("put", "set_phase"))
        self._editor, self.phases = editor, {id: wording.of(phase) for id, phase in editor.phases.items()}

    def fork(self, view: View, rng: Random) -> Fork[Any]:
        fork = self._editor.fork(view, rng)
        return structs.replace(fork, caveats=self._wording.of(fork.caveats))
