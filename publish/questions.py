"""Exercises and recap questions as forms. static/questions.js looks an answer up in their rows."""

import ast
import json
import re
from html import escape
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from trees import exercises
from trees.exercises.checking import Feedback

CHECK = re.compile(r'(?m)^check\("([^"]+)", (.*)\)\s*\Z')
OPTION = re.compile(r"(?m)^- \((\w)\) (.*(?:\n +\S.*)*)")
VERDICT = '<div role="status"></div></form>'


def with_forms(cells: list[NotebookNode], elsewhere: str) -> list[NotebookNode]:
    """A form for each call of `check`. `elsewhere` is HTML that says where code can be run."""
    found: list[NotebookNode] = []
    recap, names = exercises.recap(), exercises.names()
    for cell in cells:
        is_task = cell.cell_type == "code" and "solution" not in cell.metadata.get("tags", [])
        asked = CHECK.search(cell.source) if is_task else None
        if asked and asked[1] in recap:
            buttons = OPTION.sub(r'<button value="\1">(\1) \2</button>\n', found[-1].source)
            found[
                -1
            ].source = f"{_form(asked[1], recap[asked[1]].table())}\n\n{buttons}\n\n{VERDICT}"
        elif asked and asked[1] in names:
            table = exercises.exercise(asked[1]).table()
            cell.outputs = []
            found += [cell] * (table is None or _says_more(cell.source))
            boxes = _boxes(asked[1], asked[2], table) if table else ""
            words = "To use Python," if table else "This exercise needs Python:"
            found.append(
                new_markdown_cell(f'{boxes}<p class="trees-elsewhere">{words} {elsewhere}.</p>')
            )
        else:
            found.append(cell)
    return found


def _form(name: str, table: Any) -> str:
    rows = [
        {"when": row["when"], "html": Feedback(row["verdict"], row["message"])._repr_html_()}
        for row in table["rows"]
    ]
    data = escape(json.dumps(rows, ensure_ascii=False, allow_nan=False))
    return f'<form class="trees-question" aria-label="Question {escape(name)}" data-rows="{data}">'


def _boxes(name: str, answer: str, table: dict[str, Any]) -> str:
    variables = re.findall(r"\w+", answer) if answer.startswith("[") else []
    boxes = []
    for k, entry in enumerate(table["entries"]):
        label = entry["name"] or "Your answer"
        label += (
            f" ({variables[k].replace('_', ' ')})"
            if len(variables) == len(table["entries"])
            else ""
        )
        label += ", with commas between its members" * (entry["kind"] == "set")
        boxes.append(
            f'<label>{escape(label)} <input data-kind="{entry["kind"]}" required '
            'autocomplete="off" autocapitalize="off" spellcheck="false"></label>'
        )
    return f"{_form(name, table)}{''.join(boxes)}<button>Check</button>{VERDICT}"


def _says_more(code: str) -> bool:
    """Whether the cell has more than the gaps that the boxes replace, and its `check`."""
    given = (ast.unparse(statement) for statement in ast.parse(code).body[:-1])
    return "#" in code or any("..." not in statement for statement in given)
