"""The lessons' recap questions: their words from the notebooks, their answers from the checkers."""

import json
import re
from pathlib import Path

from instructor import Problem
from instructor.exams.questions import OwnQuestion
from trees.exercises import recap

START = re.compile(r"\*\*(\d+\.[A-Z])\*\* ")
OPTION = re.compile(r"(?m)^- \(([a-z])\) ")


def by_lesson(notebooks: Path) -> dict[str, list[OwnQuestion]]:
    """The questions under each lesson's title. A 0 before 1 to 9 keeps Moodle's list in order."""
    lessons = {}
    for path in sorted(notebooks.glob("[0-9]*.ipynb")):
        try:
            cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        except ValueError as error:
            raise Problem(f"{path} is damaged: {error}. Mend that line, or restore it.") from None
        texts = ["".join(cell["source"]) for cell in cells]
        found = [question(t, f"{path}, cell {k}") for k, t in enumerate(texts, 1) if START.match(t)]
        if found:
            title = texts[0].split("\n")[0].lstrip("# ")
            lessons[re.sub(r"^(?=\d\.)", "0", title)] = found
    return lessons


def question(cell: str, where: str) -> OwnQuestion:
    _, name, words = START.split(cell, maxsplit=1)
    statement, *rest = OPTION.split(words)
    letters, options, choice = rest[::2], rest[1::2], recap().get(name)
    if not choice or letters != sorted(choice.reasons):
        module = f"trees_course/lesson{int(name[:-2]):02}.py"
        raise Problem(
            f"{where}: {name} needs an entry in the RECAP of {module}, "
            f"with a reason for each option. Here the options are: {', '.join(letters) or 'none'}."
        )
    return OwnQuestion(
        title=name,
        marks=1,
        statement=(statement,),
        options=tuple(" ".join(option.split()) for option in options),
        right=letters.index(choice.right),
        reasons=tuple(choice.reasons[letter] for letter in letters),
    )
