"""Make slides or a site from the lessons: `uv run --extra lecturer python -m publish ...`."""

import argparse
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from instructor import COURSE, Problem
from instructor.student_copy.online import repository
from instructor.student_copy.part import add_options, choose

LIBRARIES = ["myst_nb", "sphinx_book_theme", "sphinx_revealjs", "sphinx-mathjax-offline"]
LIBRARIES += ["jupyterlite_pyodide_kernel"]


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m publish", description=__doc__)
    commands = top.add_subparsers(dest="command", required=True)
    slides = commands.add_parser("slides", help="a deck for each lesson, to present in JupyterLab")
    site = commands.add_parser("site", help="lessons, decks, glossary and reference as web pages")
    for command in slides, site:
        command.add_argument("folder", type=Path, help="a new or empty folder")
        add_options(command)
    site.add_argument(
        "--repository",
        type=repository,
        metavar="OWNER/NAME",
        help="the students' public copy on GitHub, for each lesson's links to Colab and Binder",
    )
    site.add_argument(
        "--pyodide",
        type=Path,
        metavar="FOLDER",
        help="copy Python from this Pyodide, so that the site loads nothing from elsewhere",
    )
    return top


def run(options: argparse.Namespace) -> str:
    """What to do next. The folder is written only once everything has been built."""
    folder = options.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Problem(f"{folder} is not an empty folder. Name a new one; nothing is overwritten.")
    if not all(map(find_spec, LIBRARIES)):
        raise Problem("Some packages are missing. Run this with `uv run --extra lecturer`.")
    from publish import lessons, lite, site, slides

    if options.command == "site" and options.pyodide:
        lite.python.needed(options.pyodide)  # refuses a wrong folder before the long work
    part = choose(COURSE, options.lessons, options.homework)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as built:
        if options.command == "slides":
            slides.write(lessons.read_all(part), Path(built))
            lessons.copy(lessons.files_beside(COURSE, part), COURSE / "notebooks", Path(built))
            advice = f'To present: uv run --extra lecturer jupyter lab "{folder}"'
        else:
            site.build(COURSE, part, Path(built), options.repository, options.pyodide)
            advice = (
                f'Copy the folder to a web server, or try it: python -m http.server -d "{folder}"'
            )
            if not options.repository:
                advice += "\nThere are no links to Colab and Binder: add --repository OWNER/NAME."
        for path in Path(built).iterdir():
            shutil.move(path, folder)
    return "\n".join([advice, *part.warnings()])


def main(arguments: list[str] | None = None) -> None:
    try:
        print(run(parser().parse_args(arguments)))
    except (Problem, OSError) as problem:
        sys.exit(str(problem))


if __name__ == "__main__":
    main()
