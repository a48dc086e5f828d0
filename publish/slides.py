"""A lesson's slides, as its cells' `slideshow` metadata give them, for JupyterLab and the web."""

import base64
import re
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from jinja2 import Template
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from instructor import Problem
from publish import lessons, outputs

HERE = Path(__file__).parent


@dataclass
class Slide:
    parts: list[str]  # Markdown, of which the first is the title
    notes: list[str] = field(default_factory=list)
    explorer: NotebookNode | None = None

    @property
    def text(self) -> str:
        return _unlinked(self.parts)


def read(name: str, lesson: NotebookNode) -> list[Slide]:
    slides: list[Slide] = []
    prefix = f"{int(name[:2])}. "
    for number, cell in enumerate(lesson.cells, 1):
        show = cell.metadata.get("slideshow", {})
        kind, where = show.get("slide_type"), f"{name}.ipynb, cell {number}"
        if kind in (None, "", "skip"):
            continue
        if kind in ("slide", "subslide") or not slides:
            if not show.get("title"):
                raise Problem(f'{where} starts a slide. Add a "title" to its `slideshow` metadata.')
            title = show["title"].removeprefix(prefix)
            slides.append(Slide([f"## {title}" if slides else f"# {prefix}{title}"]))
        slide, text = slides[-1], show.get("text", "")
        if kind == "notes":
            slide.notes.append(cell.source)
        elif cell.cell_type == "markdown":
            slide.parts.append(text or re.sub(r"\A#+ .*", "", cell.source))
            slide.notes.append(cell.source)
        else:
            slide.parts += [text, outputs.listing(cell.source) if show.get("code") else ""]
            if not lessons.is_explorer(cell):
                names = show.get("names", {})
                slide.parts += [outputs.markdown(shown, names) for shown in cell.get("outputs", [])]
            elif slide.explorer:
                raise Problem(f"{where} is a slide's second explorer. Give it a slide of its own.")
            else:
                slide.explorer = cell
    return slides


def _unlinked(parts: list[str]) -> str:
    """One text, without the links to other files, which do not lie beside the deck."""
    return re.sub(r"\[([^][]*)\]\((?!https?:)[^)\s]*\)", r"\1", "\n\n".join(filter(None, parts)))


def notebook(slides: list[Slide], lesson: NotebookNode) -> NotebookNode:
    """For jupyterlab-deck, with one cell to a slide. The code that explorers need is not shown."""
    cells = []
    code = (cell for cell in lesson.cells if cell.cell_type == "code")

    def add(cell: NotebookNode, kind: str) -> None:
        cell.metadata.slideshow = {"slide_type": kind}
        cells.append(cell)

    for slide in slides:
        if slide.explorer is None:
            add(new_markdown_cell(slide.text), "slide")
        else:
            while (cell := next(code)) is not slide.explorer:
                add(new_code_cell(cell.source), "skip")
            words = {"text/markdown": slide.text}
            shown = [new_output("display_data", words), *cell.outputs]
            source = f"display({words!r}, raw=True)\n{cell.source}"
            add(new_code_cell(source, outputs=shown), "slide")
        if slide.notes:
            add(new_markdown_cell(_unlinked(slide.notes)), "notes")
    add(new_code_cell(f"%%javascript\n{(HERE / 'static/keys.js').read_text('utf-8')}"), "skip")
    cells.insert(1, cells.pop())  # so that the keys work even if a later cell fails
    # jupyterlab-fonts, a part of jupyterlab-deck, loads the style.
    style = base64.b64encode((HERE / "static/slides.css").read_bytes()).decode()
    fonts = {"styles": {"@import": [f'url("data:text/css;base64,{style}")']}}
    metadata = {**lesson.metadata, "@deathbeds/jupyterlab-fonts": fonts}
    return new_notebook(cells=cells, metadata=metadata)


def page(name: str, slides: list[Slide]) -> str:
    """For reveal.js, in a folder beside the site's _static."""
    template = Template((HERE / "templates/deck.html.j2").read_text("utf-8"))
    sections = [
        {
            "words": _html(slide.text),
            "explorer": slide.explorer.outputs[-1].data["text/html"] if slide.explorer else "",
            "notes": _html(_unlinked(slide.notes)),
        }
        for slide in slides
    ]
    return template.render(name=name, title=slides[0].parts[0].lstrip("# "), sections=sections)


def _html(markdown: str) -> str:
    renderer = IPythonRenderer(escape=False, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(lessons.without_bars(markdown))


def write(found: dict[str, NotebookNode], folder: Path) -> None:
    for name, lesson in found.items():
        if slides := read(name, lesson):
            nbformat.write(notebook(slides, lesson), folder / f"{name}.ipynb")
