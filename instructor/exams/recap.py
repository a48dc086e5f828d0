"""Recap questions, for the quiz and the site: words from a notebook, answers from a checker."""

import re
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode

from instructor import Problem
from instructor.exams.questions import OwnQuestion
from trees import exercises

NAME = re.compile(r"(?m)^[#*]+ *(\d+\.[A-Z])\b[.:*]*\s")
OPTION = r"^ *[-*+] +\(([a-z])\) +(.+(?:\n(?! *[-*+] +\(|#).*\S.*)*)\s*"
CHECK = re.compile(r"""(?m)^check\(["'](\d+\.[A-Z])["'], """)
Recap = tuple[NotebookNode, str, OwnQuestion]  # a cell, the part of it that asks, and the question


def read(cells: Sequence[NotebookNode], where: str) -> list[Recap]:
    """Each question, from its name in bold to its last option, wherever it stands in a cell."""
    found: list[Recap] = []
    for number, cell in enumerate(cells, 1):
        if cell.cell_type == "markdown":
            found += _of_cell(cell, f"{where}, cell {number}")
        elif lost := set(CHECK.findall(cell.source)) - {asked.title for *_, asked in found}:
            raise Problem(
                f"{where}, cell {number} checks {min(lost)}, but no question above has that name. "
                f"Begin a line with **{min(lost)}**."
            )
    return found


def _of_cell(cell: NotebookNode, where: str) -> Iterator[Recap]:
    for name in NAME.finditer(cell.source):
        rest = NAME.split(cell.source[name.end() :])[0]
        listed = re.search(f"(?m)(?:{OPTION})+", rest)
        options = re.findall(f"(?m){OPTION}", listed[0] if listed else "")
        letters = [letter for letter, _ in options]
        choice = exercises.recap().get(name[1])
        if not (listed and choice) or letters != sorted(choice.reasons):
            module = f"trees_course/lesson{int(name[1][:-2]):02}.py"
            raise Problem(
                f"{where}: {name[1]} needs an entry in the RECAP of {module}, with a reason for "
                f"each option. Here the options are: {', '.join(letters) or 'none'}."
            )
        question = OwnQuestion(
            title=name[1],
            marks=1,
            statement=(rest[: listed.start()],),
            options=tuple(" ".join(option.split()) for _, option in options),
            right=letters.index(choice.right),
            reasons=tuple(choice.reasons[letter] for letter in letters),
        )
        yield cell, name[0] + rest[: listed.end()], question
