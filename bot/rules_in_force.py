"""A game's rules text with one scenario's values, and its names for the sides, in place of ours."""

import re
from functools import lru_cache

from bot import manual
from engine.core.loading import files
from engine.core.rules.passages import CHAPTER
from engine.table.catalogue import Edition, edition_of

OWN_VALUES = "*Some values here are this game's own, whatever the marks say of their source.*"


@lru_cache(maxsize=16)
def chapters(edition: Edition) -> dict[str, str]:
    found = manual.chapters(edition.setup.game)
    if hasattr(edition.rules, "passages"):
        ours, theirs = edition_of(files.load(edition.rules.text_scenario)).rules.passages(), edition.rules.passages()
        swaps = [
            (pattern(ours[key]), theirs[key])
            for key in ours
            if theirs.get(key, ours[key]) != ours[key] and CHAPTER not in key
        ]
        found = {title: _swapped(text, swaps) for title, text in found.items()}
        if not edition.setup.is_built_in:
            found |= {key.removeprefix(CHAPTER): text for key, text in theirs.items() if key.startswith(CHAPTER)}
    reword = edition.names.reword
    return {title: reword(text) for title, text in found.items()}


def pattern(passage: str) -> re.Pattern[str]:
    """However its lines are broken, and whichever of its figures are starred for their source."""
    return re.compile(
        r"\*?".join(r"\s+".join(map(re.escape, re.split(r"\s+", part))) for part in re.split(r"(?<=\w)\b", passage))
    )


def _swapped(text: str, swaps: list[tuple[re.Pattern[str], str]]) -> str:
    """All are found before any is replaced, so that nothing in a user's text is taken for one of ours."""
    spans = sorted((found.span(), theirs) for ours, theirs in swaps if (found := ours.search(text)))
    for (start, end), theirs in reversed(spans):
        text = text[:start] + theirs + text[end:]
    return f"{OWN_VALUES}\n\n{text}" if spans else text
