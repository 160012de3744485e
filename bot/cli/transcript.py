"""A thread as a web page."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import discord
from markdown_it import MarkdownIt
from markupsafe import Markup

from bot.pages import render

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable(
    ["image", "link", "autolink", "list", "lheading"]
)


class Transcript:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        (folder / "images").mkdir(parents=True, exist_ok=True)
        self.asked: dict[int, tuple[str, str]] = {}
        """For each private reply, who asked and with what command."""

    async def write(self, title: str, messages: Sequence[discord.Message], names: Mapping[int, str]) -> None:
        entries = [await self._entry(number, message, names) for number, message in enumerate(messages, 1)]
        (self._folder / "index.html").write_text(render("thread.html", title=title, messages=entries), encoding="utf-8")

    async def _entry(self, number: int, message: discord.Message, names: Mapping[int, str]) -> dict[str, Any]:
        files = []
        for attachment in message.attachments:
            path = f"images/{number:03}-{attachment.filename}"
            (self._folder / path).write_bytes(await attachment.read())
            picture = path.endswith((".jpg", ".gif", ".png"))
            files.append(
                {"path": path, "name": attachment.filename, "alt": attachment.description or "", "picture": picture}
            )
        return {
            "asked": self.asked.get(message.id),
            "text": as_html(message.content, names),
            "cards": [
                {
                    "title": each.title,
                    "text": as_html(each.description or "", names),
                    "footer": each.footer.text,
                    "colour": each.colour,
                }
                for each in message.embeds
            ],
            "files": files,
            "buttons": [
                child.label
                for row in message.components
                for child in getattr(row, "children", ())
                if hasattr(child, "label")
            ],
        }


def as_html(text: str, names: Mapping[int, str]) -> Markup:
    """Discord's markdown, in which small print lasts one line."""
    text = re.sub(r"<@(\d+)>", lambda found: f"**@{names.get(int(found[1]), 'someone')}**", text)
    return Markup(_MARKDOWN.render(re.sub(r"(?m)^-# ", "###### ", text)))
