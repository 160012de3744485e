"""A game's rules text, which /rules and the manual share."""

import re
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files

from bot.glossary import GLOSSARY
from engine.core.errors import Malformed
from engine.core.language.names import quoted, suggestion
from engine.core.text import fold

_ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]|(?:ing|ion|e?ment)s?|ed|es|e|y)$|(?<=\w[^s])s$")
_DEFINED = re.compile(r"(?:^- (?=[\w ]+:)|\*\*(?=\w))([\w ]+)", re.MULTILINE)


def chapters(game: str) -> dict[str, str]:
    file = files("scenarios") / game / "rules.md"
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    return {title: body.strip() for title, _, body in (part.partition("\n") for part in text.split("\n## ")[1:])}


def search(game: str, topic: str, scenario: str = "", in_force: Mapping[str, str] | None = None) -> list[str]:
    """The chapters that speak of a topic, the best first. `scenario` is the title of the one being played, and
    `in_force` has its chapters, if they are not the game's own."""
    found, asked = in_force or chapters(game), _stems(topic)
    if exact := [title for title in found if not asked or fold(title) == fold(topic)]:
        return exact
    words = [word for word in asked.split() if word not in _FILLERS]
    phrases = [*_JARGON.get(" ".join(words), _JARGON.get(_stems(fold(topic)), ())), asked, " ".join(words)]
    for phrase in filter(None, phrases):
        if titles := _mentioning(found, phrase):
            # A scenario with a chapter of its own has its own way to win.
            return list(dict.fromkeys([scenario, *titles])) if phrase == _VICTORY and scenario in found else titles
    if len(words) > 1:
        each = [titles for word in words if (titles := search(game, word, scenario, found))]
        shared = (title for title in found if each and all(title in titles for titles in each))
        return sorted(shared, key=lambda title: sum(titles.index(title) for titles in each))
    # What is left may be the start of a word, or a name without its spaces.
    start = re.compile(r"\b" + r"\W?".join(fold(topic)), re.IGNORECASE)
    return _ranked({title: (len(start.findall(title)), len(start.findall(text))) for title, text in found.items()})


def look_up(game: str, topic: str, scenario: str = "", in_force: Mapping[str, str] | None = None) -> tuple[str, str]:
    """The chapter that best answers a topic, and its text."""
    found = in_force or chapters(game)
    for title in search(game, topic, scenario, found):
        return title, found[title]
    known = [*re.findall(r"[a-z]{4,}", " ".join(found.values())), *found]
    hint = suggestion(fold(topic), {fold(word): word for word in known})
    words = f"The rules say nothing of {quoted(topic)}.", hint, f"The topics are: {'; '.join(found)}."
    raise Malformed(" ".join(filter(None, words)))


def _mentioning(found: Mapping[str, str], phrase: str) -> list[str]:
    """Led by those that have the phrase in their titles, and then by those that define it."""
    weights = {}
    for title, text in found.items():
        defined = any(f"{_stems(term)} ".startswith(f"{phrase} ") for term in _DEFINED.findall(text))
        weights[title] = f" {phrase} " in f" {_stems(title)} ", defined, f" {_stems(text)} ".count(f" {phrase} ")
    return _ranked(weights)


def _ranked(weights: Mapping[str, tuple[int, ...]]) -> list[str]:
    return sorted((title for title in weights if any(weights[title])), key=weights.__getitem__, reverse=True)


@lru_cache(maxsize=1024)
def _stems(text: str) -> str:
    """Words without their endings, so that one form finds the others.

    >>> _stems("Zones of Control"), _stems("supplies, stacked hexes") == _stems("supply stacking hex")
    ('zon of control', True)
    """
    words = filter(None, map(fold, re.split(r"[^\w'’]+", text)))
    return " ".join(_ENDING.sub("", word.replace("defens", "defenc").replace("manoeuvr", "maneuver")) for word in words)


_VICTORY = _stems("victory")
_FILLERS = _stems("a an the how what when do does i can is are to rule for work about").split()
_JARGON = {
    _stems(word): [_stems(phrase) for phrase in meanings.split(",")]
    for words, meanings in GLOSSARY.items()
    for word in words.split(",")
}


def for_discord(markdown: str) -> str:
    """Discord breaks at every line end and has no tables, so lines are joined and tables become code blocks."""
    blocks = []
    for block in markdown.split("\n\n"):
        if block.startswith("|"):
            rows = [
                [cell.strip() for cell in line.strip("|").split("|")]
                for line in block.splitlines()
                if "---" not in line
            ]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines = (
                " ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
            )
            blocks.append("```\n" + "\n".join(lines) + "\n```")
        else:
            blocks.append(
                " ".join(line.strip() for line in block.replace("\n- ", "\0- ").splitlines()).replace("\0", "\n")
            )
    return "\n\n".join(blocks)
