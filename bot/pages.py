"""Web pages, from the templates beside this file."""

import re
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(loader=PackageLoader("bot"), autoescape=True, undefined=StrictUndefined, trim_blocks=True)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def anchors(headings: Iterable[str]) -> list[str]:
    """A name to link to for each heading, and no two the same.

    >>> anchors(["Turn 1 · Allied combat", "Set-up", "Set-up"])
    ['turn-1-allied-combat', 'set-up', 'set-up-2']
    """
    names = ["-".join(re.findall(r"\w+", heading.lower())) for heading in headings]
    return [f"{name}-{names[:n].count(name) + 1}" if name in names[:n] else name for n, name in enumerate(names)]


def turn_in(heading: str) -> int:
    """The turn that a phase's heading names, or 0."""
    found = re.match(r"Turn (\d+) · ", heading)
    return int(found[1]) if found else 0
