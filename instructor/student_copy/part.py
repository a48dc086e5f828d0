"""Which lessons and homework are published. The students' copy and the site both ask here."""

import argparse
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from instructor import Problem, read
from instructor.student_copy.links import linked, relink

START = "notebooks/00_start.ipynb"
SECRET = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)")
UNANSWERED = re.compile(r"\.\.\.|YOUR ANSWER HERE|STUDENT_ID = \"\"")
NEEDS = re.compile(r"(?s)\*\*(?:You need|Needs)\*\*(.*?)(?:\*\*|\n\n|\Z)")
LESSONS = re.compile(r"(?i)lessons?\s((?:[\d,–\s-]|and\b|to\b)+)")


@dataclass(frozen=True)
class Portion:
    """Notebooks by their numbers. Lesson 0 is the start page."""

    lessons: dict[int, Path]
    homework: dict[int, Path]
    is_whole: bool

    @property
    def notebooks(self) -> list[Path]:
        return [*self.lessons.values(), *self.homework.values()]

    def __str__(self) -> str:
        return f"{_listed('lesson', self.lessons)}, and {_listed('homework', self.homework)}"

    def read(self, path: Path, others: Collection[Path]) -> NotebookNode:
        """One of the notebooks, with links only to the part and to the other published files."""
        notebook = read_public(path)
        if path == self.lessons[0]:
            self._fit_start_page(notebook.cells)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self.relink(cell.source, path, others)
        return notebook

    def _fit_start_page(self, cells: list[NotebookNode]) -> None:
        """Make it list what is published: no more, and no less."""
        start = self.lessons[0]
        listed = {start, *linked("\n".join(cell.source for cell in cells), start)}
        if more := [path for path in self.notebooks if path not in listed]:
            text = "## Also in this course\n\n" + "\n".join(item(p, start.parent) for p in more)
            cells.insert(max(1, len(cells) - 1), new_markdown_cell(text, id="more"))
        if not self.is_whole:
            cells[:] = [c for c in cells if "whole-course" not in c.metadata.get("tags", [])]
            cells[0].source += f"\n\n**Published so far:** {self}."

    def warnings(self) -> Iterator[str]:
        """For each notebook, the unpublished lessons that its first cell says it needs."""
        for path in self.notebooks:
            needs = NEEDS.search(read_public(path).cells[0].source)
            words = re.sub(r"\[|\]\(.*?\)", "", needs[1] if needs else "")
            runs = re.findall(r"(\d+)(?:(?: to |[-–])(\d+))?", " ".join(LESSONS.findall(words)))
            needed = {n for a, b in runs for n in range(int(a), int(b or a) + 1)}
            if missing := sorted(needed - self.lessons.keys()):
                yield f"Warning: {path.name} needs {_listed('lesson', missing)}, left out here."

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
) -> Portion:
    """The part that words such as ["1-7", "12"] name. None stands for all."""
    course = course.resolve()
    all_lessons, all_homework = _lessons(course), _homework(course)
    some_lessons = {0: course / START} | _chosen(all_lessons, lessons, "--lessons")
    some_homework = _chosen(all_homework, homework, "--homework")
    is_whole = (some_lessons, some_homework) == (all_lessons, all_homework)
    return Portion(some_lessons, some_homework, is_whole)


def read_public(path: Path) -> NotebookNode:
    """The notebook, unless it gives away the answers to a homework."""
    notebook = read(path)
    for cell in notebook.cells:
        marked_as = cell.metadata.get("nbgrader", {})
        answered = marked_as.get("solution") and not UNANSWERED.search(cell.source)
        if answered or SECRET.search(cell.source) or (marked_as and cell.get("outputs")):
            raise Problem(
                f"{path} holds a homework's answers, hidden tests or outputs. Keep masters in "
                "instructor/masters, and write a clean handout with the command `release`."
            )
    return notebook


def title(path: Path) -> str:
    """The heading in the notebook's first cell."""
    lines = (line for cell in read_public(path).cells[:1] for line in cell.source.splitlines())
    return next((line[2:] for line in lines if line.startswith("# ")), path.stem)


def item(path: Path, folder: Path) -> str:
    """The notebook in a list of links, on a page in that folder."""
    return f"- [{title(path)}]({quote(path.relative_to(folder).as_posix())})"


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
            f"{_listed(option.strip('-s'), notebooks)}. docs/publishing.md says how to add yours."
        )
    return {number: notebooks[number] for number in sorted(wanted)}


def _listed(noun: str, numbers: Collection[int]) -> str:
    """Such as "lessons 1 to 7, 12", or "no homework". The start page is not counted."""
    numbers = [n for n in numbers if n]
    noun += "s" * (noun == "lesson" and len(numbers) != 1)
    firsts = [n for n in numbers if n - 1 not in numbers]
    lasts = [n for n in numbers if n + 1 not in numbers]
    runs = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts, strict=True)]
    return f"{noun} {', '.join(runs)}" if runs else f"no {noun}"
