"""The lessons and documents, adapted for readers who have no kernel."""

import re
from collections.abc import Collection
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from instructor.student_copy.links import CODE
from instructor.student_copy.online import binder, colab
from publish import lessons, questions

LINK = re.compile(rf"{CODE}|(?<!!)\[([^][]*)\]\((?!\w+:)([^)#\s]*)(#[^)\s]*)?\)", re.DOTALL)
TRY_CODE = re.compile(r"\*\*Try it\.\*\*(?=.*`[\w.]+\()")  # one that calls a function
TYPE_A_LETTER = re.compile(r"Answer each question with a letter[^\n]*")


def markdown(text: str, path: Path, pages: Collection[Path], downloads: Collection[Path]) -> str:
    """The text of the file at `path` as MyST. A link to a file off the site becomes plain text."""

    def link(found: re.Match[str]) -> str:
        words, name, anchor = found.groups()
        if words is None:  # code
            return found[0]
        target = (path.parent / name).resolve() if name else path
        if target in downloads and target.suffix == ".ipynb":
            run = lessons.run_here(f"notebooks/homework/{target.name}")
            return f'{words} (<a href="../{run}">Run here</a> or [download](path:{name}))'
        if target in downloads:
            return f"[{words}](path:{name})"
        # Jupyter keeps a heading's capitals and punctuation in its anchor, and MyST does not.
        slug = re.sub(r"[^\w#-]", "", (anchor or "").lower())
        return f"[{words}]({name}{slug})" if target in pages else words

    return lessons.without_bars(LINK.sub(link, text))


def lesson_page(
    name: str, lesson: NotebookNode, has_slides: bool, repository: str | None
) -> NotebookNode:
    """The lesson with forms for its questions, and links to its slides and to where it runs."""
    page, file = deepcopy(lesson), f"notebooks/{name}.ipynb"
    run = f"../{lessons.run_here(file)}"
    page.cells = questions.with_forms(page.cells, file, run)
    links = [f'<a class="trees-run" href="{run}">Run here</a>']
    links += [f'<a href="../slides/{name}.html">Slides</a>'] * has_slides
    if repository:
        links.append(f'<a href="{colab(repository, file)}">Colab</a>')
        links.append(f'<a href="{binder(repository, file)}">Binder</a>')
    _fold_opening(page.cells)
    title, _, rest = page.cells[0].source.partition("\n")
    page.cells[0].source = f'{title}\n\n<p class="trees-launch">{" ".join(links)}</p>\n\n{rest}'
    for cell in page.cells:
        cell.source = TYPE_A_LETTER.sub(
            "Select an answer to see why it is right or wrong.", cell.source
        )
        cell.source = TRY_CODE.sub(rf'\g<0> (<a href="{run}">Run here</a>)', cell.source)
        entries = (f"```{{index}} ! {term}\n```\n" for term in cell.metadata.pop("terms", []))
        cell.source = "".join(entries) + cell.source
    return page


def _fold_opening(cells: list[NotebookNode]) -> None:
    """Make one folded cell of the imports and the code of the first picture."""
    while [cell.cell_type for cell in cells[1:3]] == ["code", "code"] and not cells[1].outputs:
        imports = cells.pop(1)
        cells[1].source = f"{imports.source}\n\n{cells[1].source}"
    if first := next((cell for cell in cells[:3] if cell.cell_type == "code"), None):
        first.metadata.setdefault("tags", []).append("hide-input")
