"""The after-action review, as a post."""

from collections.abc import Sequence
from dataclasses import replace

from bot.message import CARDS_LIMIT, MARKDOWN, Attachment, Card, Message, plain
from bot.wording.review import FAILED, TITLE, Section
from engine.core.side_names import USUAL, SideNames
from engine.core.text import clipped

_ROOM_FOR_TITLES = 1400


def post(sections: Sequence[Section], pictures: Sequence[Attachment], footer: str, names: SideNames = USUAL) -> Message:
    """A card for each section, with its picture. Only an upload's long names could make one too long."""
    drawn, cards = {each.name for each in pictures}, []
    for section in sections:
        text = "\n".join([*map(plain, section.lines), *([MARKDOWN.small(section.note)] if section.note else [])])
        card = Card(plain(section.title), text, picture=section.picture if section.picture in drawn else "")
        cards.append(replace(card, colour=names.colour(section.side)) if section.side else card)
    if sum(len(card.text) for card in cards) > (room := CARDS_LIMIT - _ROOM_FOR_TITLES):
        cards = [replace(card, text=clipped(card.text, room // len(cards))) for card in cards]
    return Message(cards=[*cards[:-1], replace(cards[-1], footer=footer)], files=list(pictures))


def failed(footer: str) -> Message:
    return Message(cards=[Card(TITLE, FAILED, footer)])
