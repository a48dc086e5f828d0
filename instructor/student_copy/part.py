"""Which lessons and homework are published. The students' copy and the site both ask here."""

import argparse
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from instructor import Problem
from instructor.student_copy.links import linked, relink

START = "notebooks/00_start.ipynb"
SECRET = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)")
UNANSWERED = re.compile(r"\.\.\.|YOUR ANSWER HERE|STUDENT_ID = \"\"")


@dataclass(frozen=True)
class Part:
    """Notebooks by their numbers. Lesson 0 is the start page."""

    lessons: dict[int, Path]
    homework: dict[int, Path]
    is_whole: bool

    @property
    def notebooks(self) -> list[Path]:
        return [*self.lessons.values(), *self.homework.values()]

    def __str__(self) -> str:
        lessons = [number for number in self.lessons if number]
        return (
            f"{_listed('lesson' if len(lessons) == 1 else 'lessons', lessons)}, "
            f"and {_listed('homework', self.homework)}"
        )

    def read(self, path: Path, others: Collection[Path]) -> NotebookNode:
        """One of the notebooks, with links only to the part and to the other published files."""
        notebook = read_public(path)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self.relink(cell.source, path, others)
        if path == self.lessons[0] and not self.is_whole:
            notebook.cells[0].source += f"\n\n**Published so far:** {self}."
        return notebook

    def relink(self, markdown: str, path: Path, others: Collection[Path]) -> str:
        """The text of the file at `path`, likewise."""
        return relink(markdown, path, {*self.notebooks, *others}, self.lessons)


def add_options(parser: argparse.ArgumentParser) -> None:
    """`--lessons` and `--homework`, whose values go to `choose`."""
    parser.add_argument("--lessons", nargs="+", metavar="N", help="such as 1-7 12 (default: all)")
    parser.add_argument(
        "--homework", nargs="*", metavar="N", help="such as 1 2, or nothing for none (default: all)"
    )


def choose(
    course: Path, lessons: list[str] | None = None, homework: list[str] | None = None
) -> Part:
    """The part that words such as ["1-7", "12"] name. None stands for all."""
    course = course.resolve()
    all_lessons, all_homework = _lessons(course), _homework(course)
    some_lessons = {0: course / START} | _chosen(all_lessons, lessons, "--lessons")
    some_homework = _chosen(all_homework, homework, "--homework")
    is_whole = (some_lessons, some_homework) == (all_lessons, all_homework)
    return Part(some_lessons, some_homework, is_whole)


def read_public(path: Path) -> NotebookNode:
    """The notebook, unless it gives away the answers to a homework."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise Problem(f"{path} is damaged, or is not a notebook.") from error
    for cell in notebook.cells:
        marked_as = cell.metadata.get("nbgrader", {})
        answered = marked_as.get("solution") and not UNANSWERED.search(cell.source)
        if answered or SECRET.search(cell.source) or (marked_as and cell.get("outputs")):
            raise Problem(
                f"{path} holds a homework's answers, hidden tests or outputs. Keep masters in "
                "instructor/masters, and write a clean handout with the command `release`."
            )
    return notebook


def _lessons(course: Path) -> dict[int, Path]:
    """Those that the start page links to, and those that have a module and no namesake."""
    start = course / START
    text = "\n".join(cell.source for cell in read_public(start).cells)
    listed = {start, *linked(text, start)}
    found = sorted(course.glob("notebooks/[0-9][0-9]_*.ipynb"))
    lessons = {}
    for digits in sorted({path.name[:2] for path in found}):
        paths = [path for path in found if path.name.startswith(digits)]
        has_module = (course / "trees_course" / f"lesson{digits}.py").exists()
        paths = [path for path in paths if path in listed] or (paths if has_module else [])
        if len(paths) > 1:
            names = " or ".join(path.name for path in paths)
            raise Problem(f"Is lesson {int(digits)} {names}? Link only that one from {START}.")
        if paths:
            lessons[int(digits)] = paths[0]
    return lessons


def _homework(course: Path) -> dict[int, Path]:
    """The handouts that have a module."""
    named = (re.fullmatch(r"hw(\d+)", path.stem) for path in course.glob("trees_course/hw*.py"))
    handouts = {int(m[1]): course / "notebooks" / "homework" / f"{m[0]}.ipynb" for m in named if m}
    return {number: path for number, path in sorted(handouts.items()) if path.exists()}


def _chosen(notebooks: dict[int, Path], words: list[str] | None, option: str) -> dict[int, Path]:
    if words is None:
        return notebooks
    wanted: set[int] = set()
    for word in " ".join(words).replace(",", " ").split():
        ends = re.fullmatch(r"(?:hw)?(\d{1,3})(?:[-–](?:hw)?(\d{1,3}))?", word)
        numbers = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if not numbers:
            raise Problem(f"{option}: {word!r} is not a number, or a range such as 1-7.")
        wanted.update(numbers)
    if unknown := wanted - notebooks.keys():
        raise Problem(
            f"{option}: there is no number {min(unknown)}. The course has "
            f"{_listed(option[2:], [n for n in notebooks if n])}. "
            "docs/publishing.md says how to add your own."
        )
    return {number: notebooks[number] for number in sorted(wanted)}


def _listed(noun: str, numbers: Collection[int]) -> str:
    """Such as "lessons 1 to 7, 12", or "no lessons"."""
    firsts = [n for n in numbers if n - 1 not in numbers]
    lasts = [n for n in numbers if n + 1 not in numbers]
    runs = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts, strict=True)]
    return f"{noun} {', '.join(runs)}" if runs else f"no {noun}"
