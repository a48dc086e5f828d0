"""What a student wrote outside the written answers, and how it is put before the marker."""

import re
from collections import Counter
from keyword import iskeyword
from textwrap import indent

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

HEADING = "\n\n---\n\n**Written elsewhere**\n\n"
SENTENCE = re.compile(r"[^\W\d]\w*(?: +\w+){3,}")
COMMENT = re.compile(r"#.*\w")
DOCSTRING = re.compile(r'(?m)^( *def .*:)\n *""".*"""$')  # which may be that of an older handout


def new_text(source: str, given: str) -> str:
    """The lines that are not as they were given, if they hold any word or sign that is new."""
    if _signs(source) <= _signs(given):
        return ""
    old = [_signs(line) for line in given.split("\n")]
    lines = [line for line in source.split("\n") if not line.strip() or _signs(line) not in old]
    return "\n".join(lines).strip()


def new_prose(code: str, given: str, any_comment: bool) -> str:
    """The new lines of code that are meant for a reader: sentences, in a comment or not."""
    lines = [
        line.strip()
        for line in new_text(DOCSTRING.sub(r"\1", code), given).split("\n")
        if (any_comment and COMMENT.search(line))
        or any(_is_prose(run) and run not in given for run in SENTENCE.findall(line))
    ]
    return indent("\n".join(lines), "    ")


def show(notebook: NotebookNode, found: list[tuple[str, str]]) -> None:
    """Add the texts to each written answer, which then needs a mark; with none, to the end."""
    if not found:
        return
    if not (answers := list(filter(is_written, notebook.cells))):
        answers = [new_markdown_cell(id="added-elsewhere")]
        notebook.cells += answers
    for cell in answers:
        cell.source += HEADING + as_text("\n\n".join(f"*In {at}:*\n\n{text}" for at, text in found))


def is_written(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.metadata.get("nbgrader", {}).get("solution", False)


def as_text(markdown: str) -> str:
    """The Markdown with no HTML tag, so that x<t stays in sight and no script reaches a marker."""
    return re.sub(r"<(?=[A-Za-z/!?])", "< ", markdown)


def _signs(text: str) -> Counter[str]:
    """Without what makes a link, since the students' copy changes those."""
    return Counter(re.findall(r"\w+|[^\s\[\]·]", re.sub(r"\]\([^)\s]*\)", " ", text)))


def _is_prose(run: str) -> bool:
    """Python never has two names side by side."""
    names = [not iskeyword(word) for word in run.split()]
    return any(map(all, zip(names, names[1:], strict=False)))
