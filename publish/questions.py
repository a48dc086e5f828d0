"""Exercises and recap questions as forms. static/questions.js looks an answer up in their rows."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from instructor.exams import recap
from trees import exercises
from trees.exercises.checking import Exercise, Feedback
from trees.exercises.closeness import AnyOf, as_data, entries, pattern

CHECK = re.compile(r"""(?m)^check\(["'](.+?)["'], (.*)\)\s*\Z""")


def with_forms(cells: list[NotebookNode], lesson: str, elsewhere: str) -> list[NotebookNode]:
    """A form for each call of `check`. `elsewhere` is HTML that says where code can be run."""
    for cell, written, question in recap.read(cells, lesson):
        choice = exercises.recap()[question.title]
        rows = [(letter, choice.check(letter)) for letter in sorted(choice.reasons)]
        asked = f"\n\n**{question.title}** {question.statement[0]}\n\n"
        for (letter, _), option in zip(rows, question.options, strict=True):
            asked += f'<button value="{letter}">({letter}) {option}</button>\n\n'
        cell.source = cell.source.replace(written, f"\n{_form(question.title, rows, asked)}\n\n")
    found: list[NotebookNode] = []
    for cell in cells:
        is_task = cell.cell_type == "code" and "solution" not in cell.metadata.get("tags", [])
        call = CHECK.search(cell.source) if is_task else None
        if call and call[1] in exercises.names():
            boxes = _boxes(call[1], call[2], exercises.exercise(call[1]))
            cell.outputs = []
            found += [cell] * (not boxes or _says_more(cell.source))
            words = "To use Python," if boxes else "This exercise needs Python:"
            note = f'<p class="trees-elsewhere">{words} {elsewhere}.</p>'
            found.append(new_markdown_cell(boxes + note))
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
    labels = list(map(str, right if isinstance(right, Mapping) else parts))
    variables = re.findall(r"\w+", answer) if answer.startswith("[") else []
    if len(variables) == len(labels):
        labels = [f"{a} ({b.replace('_', ' ')})" for a, b in zip(labels, variables, strict=True)]
    boxes = ""
    for label, (entry, value) in zip(labels, parts.items(), strict=True):
        if callable(value) or entries(_first(value)):
            return ""
        is_set = isinstance(_first(value), set | frozenset)
        label = (label or "Your answer") + ", with commas between its members" * is_set
        boxes += (
            f'<label>{escape(label)} <input name="{escape(entry)}" required '
            'autocomplete="off" autocapitalize="off" spellcheck="false"></label>'
        )
    return _form(name, [*exercise.foreseen(), *exercise.others()], f"{boxes}<button>Check</button>")


def _first(value: Any) -> Any:
    return value.options[0] if isinstance(value, AnyOf) else value


def _says_more(code: str) -> bool:
    """Whether the cell has more than the gaps that the boxes replace, and its `check`."""
    given = (ast.unparse(statement) for statement in ast.parse(code).body[:-1])
    return "#" in code or any("..." not in statement for statement in given)
