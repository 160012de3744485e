"""Small scenarios whose sides have names and colours of their own."""

import re

from msgspec import structs

from engine.core.loading import files
from engine.core.setup import SideStyle

GREEN, YELLOW = "#2e7d32", "#f5ee9e"
SIDES = {"communist": SideStyle("Rebels", "Rebel", GREEN), "allied": SideStyle("Royalists", colour=YELLOW)}


def renamed(scenario, **changes):
    """A built-in scenario, without the briefing and the lessons that its designer would write afresh."""
    plain = {"sides": SIDES, "briefing": "", "lessons": ()}
    return structs.replace(files.load(scenario), **plain | changes)


def leftovers(texts):
    """Each usual name or wrong article, with the words around it."""
    wrong = r".{0,50}(?:Communist|Allie[sd]|\b[Aa]n R(?:ebel|oyalist)|[Tt]he NVA(?:'s| has| follows)).{0,50}"
    return sorted({found for text in texts for found in re.findall(wrong, text)})
