"""Exercises and recap questions as forms. static/questions.js looks an answer up in their rows."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from instructor.exams import recap
from trees import exercises
from trees.exercises.checking import Exercise, Feedback
from trees.exercises.closeness import AnyOf, as_data, entries, pattern

CHECK = re.compile(r"""(?m)^check\(["'](.+?)["'], (.*)\)\s*\Z""")
HEADING = re.compile(r"(?m)^##+ (.*\S)")
NOTE = '<p class="trees-elsewhere">{}</p>'


def with_forms(cells: list[NotebookNode], lesson: str, run: str) -> list[NotebookNode]:
    """A form for each call of `check`. `run` is the address at which the lesson runs."""
    for cell, written, question in recap.read(cells, lesson):
        choice = exercises.recap()[question.title]
        rows = [(letter, choice.check(letter)) for letter in sorted(choice.reasons)]
        asked = f"\n\n**{question.title}** {question.statement[0]}\n\n"
        for (letter, _), option in zip(rows, question.options, strict=True):
            asked += f'<button value="{letter}">({letter}) {option}</button>\n\n'
        cell.source = cell.source.replace(written, f"\n{_form(question.title, rows, asked)}\n\n")
    found: list[NotebookNode] = []
    heading = ""
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            heading = [heading, *HEADING.findall(cell.source)][-1]
        is_task = cell.cell_type == "code" and "solution" not in tags
        call = CHECK.search(cell.source) if is_task else None
        if call and call[1] in exercises.names():
            boxes = _boxes(call[1], call[2], exercises.exercise(call[1]))
            link = f'href="{run}#{quote(heading.replace("`", "").replace(" ", "-"))}">Run here</a>'
            cell.outputs = []
            if not boxes or "needs-python" in tags or _gives_code(cell.source):
                note = f'<a class="trees-run" {link} This exercise needs Python.'
                found += [new_markdown_cell(NOTE.format(note)), cell, new_markdown_cell(boxes)]
            else:
                found.append(new_markdown_cell(boxes + NOTE.format(f"To use Python: <a {link}")))
        elif not (call and call[1] in exercises.recap()):
            found.append(cell)
    return found


def _form(name: str, rows: Iterable[tuple[Any, Feedback]], inside: str) -> str:
    table = [{"when": as_data(fitting), "html": said._repr_html_()} for fitting, said in rows]
    data = escape(json.dumps(table, ensure_ascii=False, allow_nan=False))
    start = f'<form class="trees-question" aria-label="Question {escape(name)}" data-rows="{data}">'
    return f'{start}{inside}<div role="status"></div></form>'


def _boxes(name: str, answer: str, exercise: Exercise) -> str:
    """The form, with a box for each entry. A function or a table cannot be typed."""
    right = _first(pattern(exercise.right, float))
    parts = entries(right) or {"": right}
    labels = [variable.replace("_", " ") for variable in re.findall(r"\w+", answer)]
    if isinstance(right, Mapping):
        labels = list(map(str, right))
    elif "" in parts:
        labels = ["Your answer"]
    elif len(labels) != len(parts):
        labels = [f"{labels[0] if labels else 'answer'} {i + 1}" for i in range(len(parts))]
    boxes = ""
    for label, (entry, value) in zip(labels, parts.items(), strict=True):
        if callable(value) or entries(_first(value)):
            return ""
        is_set = isinstance(_first(value), set | frozenset)
        advice = ", with commas between its members" * is_set
        boxes += (
            f'<label><span>{escape(label)}</span>{advice} <input name="{escape(entry)}" required '
            'autocomplete="off" autocapitalize="off" spellcheck="false"></label>'
        )
    return _form(name, [*exercise.foreseen(), *exercise.others()], f"{boxes}<button>Check</button>")


def _first(value: Any) -> Any:
    return value.options[0] if isinstance(value, AnyOf) else value


def _gives_code(code: str) -> bool:
    """Whether the cell has more than the gaps that the boxes replace, and its `check`."""
    return any("..." not in ast.unparse(statement) for statement in ast.parse(code).body[:-1])
