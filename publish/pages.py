"""The lessons and documents, adapted for readers who have no kernel."""

import re
from collections.abc import Collection
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from publish import lessons
from trees.exercises import recap

CODE = r"```.*?```|`[^`\n]*`"
LINK = re.compile(rf"{CODE}|(?<!!)\[([^][]*)\]\((?!\w+:)([^)#\s]*)(#[^)\s]*)?\)", re.DOTALL)
BINDER = "https://mybinder.org/v2/gh/{}/HEAD?urlpath=lab/tree/notebooks/{}.ipynb"


def markdown(text: str, path: Path, pages: Collection[Path], downloads: Collection[Path]) -> str:
    """The text of the file at `path` as MyST. A link to a file off the site becomes plain text."""

    def link(found: re.Match[str]) -> str:
        words, name, anchor = found.groups()
        if words is None:  # code
            return found[0]
        target = (path.parent / name).resolve() if name else path
        if target in downloads:
            return f"[{words}](path:{name})"
        # Jupyter keeps a heading's capitals and punctuation in its anchor, and MyST does not.
        slug = re.sub(r"[^\w#-]", "", (anchor or "").lower())
        return f"[{words}]({name}{slug})" if target in pages else words

    return lessons.without_bars(LINK.sub(link, text))


def lesson_page(name: str, lesson: NotebookNode, repository: str | None) -> NotebookNode:
    """The lesson with links to Binder and to its slides, and folded answers to its recap."""
    page, questions = deepcopy(lesson), recap()
    for i, cell in enumerate(page.cells):
        asked = re.fullmatch(r'check\("(.*)", .*\)', cell.source.strip())
        if asked and (question := questions.get(asked[1])):
            reasons = "\n".join(f"- ({letter}) {why}" for letter, why in question.reasons.items())
            page.cells[i] = nbformat.v4.new_markdown_cell(
                f"<details><summary>Answer</summary>\n\n**({question.right})** is right.\n\n"
                f"{reasons}\n\n</details>"
            )
    links = f'<a href="../slides/{name}.html">Slides</a>'
    if repository:
        links = f'<a href="{BINDER.format(repository, name)}">Run on Binder</a> {links}'
    title, _, rest = page.cells[0].source.partition("\n")
    page.cells[0].source = f'{title}\n\n<p class="trees-launch">{links}</p>\n\n{rest}'
    return page
