"""The static site: pages by Sphinx and MyST-NB, and decks by nbconvert and reveal.js."""

import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.cmd.build import build_main

from instructor import Problem
from instructor.student_copy.part import Part
from publish import frames, lessons, pages, slides
from trees.explore.explorer import SCRIPT, STYLE

HERE = Path(__file__).parent
# Only what is named here is published, so a new page for instructors stays off the site.
REFERENCE = [
    "notebooks/glossary.md",
    "docs/reference.md",
    "docs/files.md",
    "docs/plots.md",
    "docs/explorers.md",
    "docs/saved-models.md",
    "docs/comparison.md",
    "docs/speed.md",
]
BORROWED = {
    "sphinx-mathjax-offline": ["static/mathjax/tex-svg-full.js"],
    "sphinx_revealjs": [
        "_static/revealjs/dist/reveal.js",
        "_static/revealjs/dist/reveal.css",
        "_static/revealjs/plugin/notes/notes.js",
        "_static/revealjs/plugin/zoom/zoom.js",
    ],
}


def build(course: Path, part: Part, folder: Path, repository: str | None = None) -> None:
    course, static = course.resolve(), folder / "_static"
    found = lessons.read_all(part, [course / name for name in REFERENCE])
    copy_static(static)

    def record(name: str) -> None:
        frames.add_players(name, found[name], static / "frames")
        print(f"Prepared {name}", flush=True)

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:  # each waits for a kernel
        list(pool.map(record, found))
    _write_decks(found, folder / "slides")
    with tempfile.TemporaryDirectory() as temporary:
        source = Path(temporary) / "source"
        _write_sources(course, found, repository, source)
        options = ["--quiet", "--fail-on-warning", "--conf-dir", str(HERE / "templates")]
        if build_main([*options, "-d", f"{temporary}/doctrees", str(source), str(folder)]):
            raise Problem("The site was not written. Mend what Sphinx reports above.")


def copy_static(static: Path) -> None:
    shutil.copytree(HERE / "static", static)
    (static / "frames").mkdir()
    shutil.copy(STYLE, static)
    # A page that is opened from a disk may not import a module's file, but may import its text.
    frames.store(SCRIPT.read_text(encoding="utf-8"), static, "view")
    for package, names in BORROWED.items():
        for name in names:
            (static / Path(name).name).write_bytes((files(package) / name).read_bytes())


def _write_decks(found: dict[str, NotebookNode], folder: Path) -> None:
    folder.mkdir()
    for name, lesson in found.items():
        if deck := slides.read(name, lesson):
            (folder / f"{name}.html").write_text(slides.page(deck), encoding="utf-8")


def _write_sources(
    course: Path, found: dict[str, NotebookNode], repository: str | None, source: Path
) -> None:
    """What Sphinx reads. Files keep their places, and so their links to each other."""
    notebooks = {name: f"notebooks/{name}.ipynb" for name in found}
    published = {course / name for name in [*notebooks.values(), *REFERENCE]}
    downloads = {*course.glob("notebooks/homework/hw*.ipynb"), *course.glob("notebooks/data/*.csv")}
    for path in published | downloads:
        copy = source / path.relative_to(course)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    for name in REFERENCE:
        text = (course / name).read_text(encoding="utf-8")
        text = pages.markdown(text, course / name, published, downloads)
        (source / name).write_text(text, encoding="utf-8")
    for name, file in notebooks.items():
        page = pages.lesson_page(name, found[name], repository)
        for cell in page.cells:
            if cell.cell_type == "markdown":
                cell.source = pages.markdown(cell.source, course / file, published, downloads)
        nbformat.write(page, source / file)
    index = (HERE / "templates" / "index.md").read_text(encoding="utf-8")
    index = index.replace("LESSONS", "\n".join(notebooks.values()))
    (source / "index.md").write_text(index.replace("PAGES", "\n".join(REFERENCE)), encoding="utf-8")
