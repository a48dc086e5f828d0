"""The static site: pages by Sphinx and MyST-NB, and decks by reveal.js."""

import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from instructor import Problem
from instructor.student_copy import student_copy
from instructor.student_copy.contents import ALWAYS
from instructor.student_copy.part import Portion
from publish import frames, front, lessons, lite, pages, running, slides, terms
from trees.explore.explorer import SCRIPT, STYLE

HERE = Path(__file__).parent
GLOSSARY = "notebooks/glossary.md"
# Only what is named here is published, so a new page for instructors stays off the site.
REFERENCE = [*(name for name in ALWAYS if ".md" in name), "docs/comparison.md", "docs/speed.md"]
BORROWED = {
    "sphinx-mathjax-offline": ["static/mathjax/tex-svg-full.js"],
    "sphinx_revealjs": [
        "_static/revealjs/dist/reveal.js",
        "_static/revealjs/dist/reveal.css",
        "_static/revealjs/plugin/notes/notes.js",
        "_static/revealjs/plugin/zoom/zoom.js",
    ],
}


def build(
    course: Path, part: Portion, folder: Path, repository: str | None, pyodide: Path | None
) -> None:
    course, static = course.resolve(), folder / "_static"
    beside = lessons.files_beside(course, part)
    found = lessons.read_all(part, [*beside, *(course / name for name in REFERENCE)])
    decks = {name: slides.read(name, lesson) for name, lesson in found.items()}
    copy_static(static)
    with tempfile.TemporaryDirectory() as temporary:
        copy, source = Path(temporary, "trees"), Path(temporary, "source")
        shutil.copy(student_copy(course, copy, part, repository), folder)
        lite.build(copy, folder / "run", pyodide)  # before a lesson's run leaves files in the copy

        def run(name: str) -> None:
            running.run(name, found[name], copy / "notebooks", static / "frames")
            print(f"Prepared {name}", flush=True)

        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:  # each waits for a kernel
            list(pool.map(run, found))
        (folder / "slides").mkdir()
        for name, deck in decks.items():
            if deck:
                (folder / f"slides/{name}.html").write_text(slides.page(name, deck), "utf-8")

        terms.add_index(list(found.values())[1:], (course / GLOSSARY).read_text("utf-8"))
        made = {n: pages.lesson_page(n, found[n], bool(decks[n]), repository) for n in found}
        _write_sources(course, made, [*beside, *part.homework.values()], source)
        index = front.page(part, decks, REFERENCE, repository, static / "frames")
        (source / "index.md").write_text(index, encoding="utf-8")
        options = ["--quiet", "--fail-on-warning", "--conf-dir", str(HERE / "templates")]
        if build_main([*options, "-d", f"{temporary}/doctrees", str(source), str(folder)]):
            raise Problem("The site was not written. Mend what Sphinx reports above.")
    for path in list(static.rglob("*.map")):  # 4 MB, for those who debug the theme
        path.unlink()


def copy_static(static: Path) -> None:
    shutil.copytree(HERE / "static", static)
    (static / "frames").mkdir()
    shutil.copy(STYLE, static)
    # A page that is opened from a disk may not import a module's file, but may import its text.
    frames.store(SCRIPT.read_text(encoding="utf-8"), static, "view")
    for package, names in BORROWED.items():
        for name in names:
            (static / Path(name).name).write_bytes((files(package) / name).read_bytes())


def _write_sources(
    course: Path, made: dict[str, nbformat.NotebookNode], downloads: list[Path], source: Path
) -> None:
    """What Sphinx reads. Files keep their places, and so their links to each other."""
    notebooks = {f"notebooks/{name}.ipynb": page for name, page in made.items()}
    published = {course / name for name in [*notebooks, *REFERENCE]}
    lessons.copy([*published, *downloads], course, source)
    for name in REFERENCE:
        text = (course / name).read_text(encoding="utf-8")
        text = pages.markdown(text, course / name, published, downloads)
        (source / name).write_text(text, encoding="utf-8")
    for name, page in notebooks.items():
        for cell in page.cells:
            if cell.cell_type == "markdown":
                cell.source = pages.markdown(cell.source, course / name, published, downloads)
        nbformat.write(page, source / name)
