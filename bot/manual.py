"""A game's rules text, which /rules and the manual share."""

from importlib.resources import files

from engine.core.errors import Malformed
from engine.core.names import quoted, suggestion
from engine.core.text import fold, listed


def chapters(game: str) -> dict[str, str]:
    file = files("scenarios") / game / "rules.md"
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    return {title: body.strip() for title, _, body in (part.partition("\n") for part in text.split("\n## ")[1:])}


def look_up(game: str, topic: str) -> tuple[str, str]:
    """The chapter whose title holds the topic or, failing that, the one that mentions it most."""
    found, key = chapters(game), fold(topic)
    title = next((title for title in found if key in fold(title)), None)
    title = title or max(found, key=lambda title: fold(found[title]).count(key), default="")
    if not title or key not in fold(title + found[title]):
        hint = suggestion(key, {fold(title): title for title in found}) or f"The topics are {listed(found)}."
        raise Malformed(f"The rules say nothing of {quoted(topic)}. {hint}")
    return title, found[title]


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
