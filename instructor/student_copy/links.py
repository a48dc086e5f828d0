"""The links between pages, mended for a copy that lacks some of them."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote

CODE = r"```.*?```|`[^`\n]*`"
TO_A_FILE = r"""!?\[(?P<words>[^][]*)\]\((?!\w+:)(?P<file>[^)#\s]+)(#[^)\s]*)?( "[^"]*")?\)"""
LINK = re.compile(f"{CODE}|{TO_A_FILE}", re.DOTALL)  # code is matched only to be passed over
ROW = re.compile(rf"\| *{TO_A_FILE} *\|")
BETWEEN = " · "  # parts the links to the lessons before and after, the homework and the glossary


def linked(markdown: str, page: Path) -> list[Path]:
    """The files that the page links to, or shows as pictures."""
    return [_target(link, page) for link in LINK.finditer(markdown) if link["file"]]


def relink(markdown: str, page: Path, published: Collection[Path], lessons: dict[int, Path]) -> str:
    """The text with no link to an unpublished file. In a sentence, the link's words stay.

    A row of a table goes if it begins with a link to an unpublished notebook.
    """

    def is_dead(link: re.Match[str]) -> bool:
        return bool(link["file"]) and _target(link, page) not in published

    def signpost(item: str) -> str:
        link = LINK.fullmatch(item.strip())
        return _neighbour(link["words"], page, lessons) if link and is_dead(link) else item

    lines = [
        BETWEEN.join(filter(None, map(signpost, line.split(BETWEEN)))) if BETWEEN in line else line
        for line in markdown.split("\n")
        if not ((first := ROW.match(line)) and is_dead(first) and first["file"].endswith(".ipynb"))
    ]
    return LINK.sub(lambda link: link["words"] if is_dead(link) else link[0], "\n".join(lines))


def _target(link: re.Match[str], page: Path) -> Path:
    return Path(os.path.normpath(page.parent / unquote(link["file"])))


def _neighbour(words: str, page: Path, lessons: dict[int, Path]) -> str:
    """A link to the nearest published lesson in the arrow's direction; with no arrow, nothing."""
    step = ("→" in words) - ("←" in words)
    if not step or page not in lessons.values():
        return ""
    # The start page is lesson 0, and also follows the last.
    number = [*lessons, 0][list(lessons.values()).index(page) + step]
    words = f"Lesson {number}" if number else "Start page" if step > 0 else "Start"
    words = f"{words} →" if step > 0 else f"← {words}"
    return f"[{words}]({quote(lessons[number].name)})"
