"""A student's cells, in their own order, as a notebook that nbgrader can mark.

Only the text of a cell is taken. Each released cell stands exactly once, with our own metadata,
since nbgrader alone would trust a submission's and stop at a deleted or copied cell.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from instructor.archives import MEGABYTES, Unreadable
from instructor.classroom import Work
from instructor.elsewhere import as_text, is_written, new_prose, new_text
from instructor.student_copy.online import first_cells
from trees.homework.ids import plain_id, words

MOST_CELLS = 1000
ID_LINE = re.compile(r"""^[ \t]*STUDENT_ID[ \t]*=[ \t]*("[^"\n]*"|'[^'\n]*'|[^#\n]*)""", re.M)
DEFINITION = re.compile(r"^(?:def (\w+)|(\w+) ?=)", re.M)
MEDDLING = re.compile(
    r"\bHomework\.\w+|\bhw\.(?:_task|require)\b|\btrees\.homework\.(?!Homework)\w+"
    r"|\bsetprofile\b|(?<=['\"])courier\b"
)
ONLINE = "\n".join(cell.source for cell in first_cells("", ""))  # which the students' copy adds
SEE_BELOW = "See the cells below."

Ours = dict[str, NotebookNode]  # the released cells, by name


class Cell(NamedTuple):
    """All that is taken from a cell of a submission. One that the student added has no name."""

    name: str
    is_code: bool
    source: str
    is_intact: bool = False  # as it was handed out, even if the master has changed since
    attachments: str = ""  # as Markdown


def restore(content: bytes, released: NotebookNode, student_id: str, accepted: str = "") -> Work:
    """The notebook to mark. `accepted` is a mistyped id that the instructor has allowed."""
    ours = {cell.id: cell for cell in released.cells}
    cells = _recognised(_read(content), ours)
    typed = _typed_id(cells)
    notes = _id_notes(typed, student_id, accepted) + _cell_notes(ours, cells)
    answers = {c.name for c in cells if _is_filled(c, ours) and not ID_LINE.match(c.source)}

    kept = _with_written_answers(_with_missing(_each_once(cells, ours), ours), ours)
    shown = [Cell("", False, f"**Note.** {note}") for note in notes] + kept
    nodes = [_node(cell, position, ours) for position, cell in enumerate(shown)]
    elsewhere = list(_elsewhere(cells, kept, ours))
    texts = [
        c.source for c in kept if _is_filled(c, ours) and not c.is_code and c.source != SEE_BELOW
    ]
    written = {" ".join(words(text)) for text in texts or [" ".join(t for _, t in elsewhere)]}
    notebook = from_dict({**released, "cells": nodes})
    work = Work(notebook=notebook, notes=notes, typed_id=typed, answers=len(answers))
    return replace(work, elsewhere=elsewhere, written=written - {""})


def typed_id(path: Path) -> str:
    """The plain id that a notebook holds, or "" if it holds none or is no notebook."""
    try:
        with path.open("rb") as file:
            return _typed_id(_read(file.read(MEGABYTES * 2**20)))
    except (Unreadable, OSError):
        return ""


def _read(content: bytes) -> list[Cell]:
    try:
        cells = list(map(_cell, json.loads(content)["cells"]))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("is damaged, or is not a notebook.") from error
    if len(cells) > MOST_CELLS:
        raise Unreadable(f"has more than {MOST_CELLS} cells.")
    return cells


def _cell(cell: dict[str, Any]) -> Cell:
    marks = (cell.get("metadata") or {}).get("nbgrader") or {}
    source = "".join(cell["source"]).encode(errors="replace").decode()
    attached = [
        f"![picture](data:{kind};base64,{re.sub(r'[^A-Za-z0-9+/=]', '', ''.join(data))})"
        if kind in ("image/png", "image/jpeg", "image/gif", "image/webp")
        else "An attachment that cannot be shown here. Open the file in received/."
        for bundle in (cell.get("attachments") or {}).values()
        for kind, data in bundle.items()
    ]
    name, is_code = str(marks.get("grade_id") or cell.get("id")), cell["cell_type"] == "code"
    return Cell(
        name, is_code, source, _is_intact(source, cell["cell_type"], marks), " ".join(attached)
    )


def _is_intact(source: str, kind: str, marks: dict[str, Any]) -> bool:
    """Whether the text still has the checksum that nbgrader gave it."""
    facts = [source, kind, *map(marks.get, ["grade", "solution", "locked", "grade_id"])]
    facts += [float(marks["points"])] if isinstance(marks.get("points"), int | float) else []
    digest = hashlib.md5("".join(map(str, facts)).encode(errors="replace"), usedforsecurity=False)
    return digest.hexdigest() == marks.get("checksum")


def _elsewhere(cells: list[Cell], kept: list[Cell], ours: Ours) -> Iterator[tuple[str, str]]:
    for cell in cells:
        model = ours.get(cell.name)
        given = model.source if model else ONLINE
        is_answer = model is not None and _is_answer(model)
        is_in_answer = is_written(model) if model else not cell.is_code and cell not in kept
        if is_in_answer or cell.is_intact:
            text = ""
        elif is_answer or cell.is_code and not (model and model.cell_type == "markdown"):
            text = new_prose(cell.source, given, any_comment=not is_answer)
        else:
            text = new_text(cell.source, given)
        place = f"the cell {cell.name}" if model else "a new cell"
        yield from ((place, said) for said in (text, cell.attachments) if said)


def _recognised(cells: list[Cell], ours: Ours) -> list[Cell]:
    """The cells that hold anything. One that has lost its name is known by its text."""
    cells = [c if c.name in ours else c._replace(name="") for c in cells]
    cells = [c for c in cells if c.name or c.source.strip() or c.attachments]
    tests = {c.source for c in ours.values() if c.metadata.nbgrader.grade and not _is_answer(c)}
    if not any(c.name or c.source.strip() in tests for c in cells):
        raise Unreadable("has none of this homework's cells. Is it another notebook?")
    present = {c.name for c in cells}
    for name in (name for name in ours if name not in present):
        likeness = {k: _likeness(c, ours[name]) for k, c in enumerate(cells) if not c.name}
        if likeness and max(likeness.values()) > 0.5:
            best = max(likeness, key=likeness.__getitem__)
            cells[best] = cells[best]._replace(name=name)
    return cells


def _likeness(cell: Cell, ours: NotebookNode) -> float:
    if cell.is_code != (ours.cell_type == "code"):
        return 0
    if cell.source.strip() == ours.source:
        return 1
    if cell.is_code:
        return 0.9 * (_is_answer(ours) and _defines(cell, ours))
    # A handout from before the master was reworded has nearly the same text.
    return SequenceMatcher(None, cell.source[:5000].split(), ours.source.split()).ratio()


def _defines(cell: Cell, answer: NotebookNode) -> bool:
    """Whether the cell defines the name with which this answer cell was released."""
    first = DEFINITION.findall(answer.source)[:1]
    return bool(first) and first[0] in DEFINITION.findall(cell.source)


def _each_once(cells: list[Cell], ours: Ours) -> list[Cell]:
    """The cells in their order. Further copies of our code count as added."""
    result: list[Cell] = []
    for cell in cells:
        model, added = ours.get(cell.name), cell._replace(name="")
        is_code = model is not None and model.cell_type == "code"
        seen = any(c.name == cell.name for c in result)
        if model is None:
            result.append(added)
        elif not _is_answer(model):
            if cell.is_code and (cell.source != model.source or seen and is_code):
                result.append(added)  # the student's version runs too
            if not seen:
                result.append(Cell(cell.name, is_code, model.source))
        elif is_code and not cell.is_code and any(c.is_code and _defines(c, model) for c in cells):
            result.append(added)  # it was switched off, in favour of another cell
        elif not seen or _is_filled(cell, ours):  # a blank copy must not undo an answer
            result.append((added if seen and is_code else cell)._replace(is_code=is_code))
    return result


def _with_missing(cells: list[Cell], ours: Ours) -> list[Cell]:
    """Each missing cell goes after the one that it followed, and after what was added there."""
    after = -1
    for name, model in ours.items():
        names = [cell.name for cell in cells]
        if name in names:
            after = names.index(name)
            continue
        after = next((k for k in range(after + 1, len(cells)) if names[k]), len(cells))
        is_code = model.cell_type == "code"
        # The blanks of a deleted answer cell must not replace an answer.
        source = "# This cell was deleted." if is_code and _is_answer(model) else model.source
        cells.insert(after, Cell(name, is_code, source))
    return cells


def _with_written_answers(cells: list[Cell], ours: Ours) -> list[Cell]:
    """Each written answer in one cell, with its copies and the text typed above and below it."""
    for name in (name for name in ours if is_written(ours[name])):
        place = next(k for k, cell in enumerate(cells) if cell.name == name)
        named = [k for k, cell in enumerate(cells) if cell.name not in ("", name)]
        above = max((k for k in named if k < place), default=-1)
        start = place if above >= 0 and _is_answer(ours[cells[above].name]) else above + 1
        stop = min((k for k in named if k > place), default=len(cells))
        near, below = cells[start:stop], cells[stop:]
        mine = [c for c in near if not c.is_code] + [c for c in below if c.name == name]
        texts = [c.source for c in mine if c.source.strip() and c.source != ours[name].source]
        code = [c for c in near if c.is_code]
        text = as_text("\n\n".join(texts)) or (SEE_BELOW if code else ours[name].source)
        cells[start:] = [Cell(name, False, text), *code, *(c for c in below if c.name != name)]
    return cells


def _node(cell: Cell, position: int, ours: Ours) -> NotebookNode:
    if cell.name:
        return from_dict({**ours[cell.name], "source": cell.source})
    if cell.is_code:
        return new_code_cell(cell.source, id=f"added-{position}")
    return new_markdown_cell(as_text(cell.source), id=f"added-{position}")


def _typed_id(cells: list[Cell]) -> str:
    typed = ID_LINE.findall("\n".join(cell.source for cell in cells if cell.is_code))
    return next(filter(None, map(plain_id, reversed(typed))), "")


def _id_notes(typed: str, student_id: str, accepted: str) -> list[str]:
    if typed == (accepted or plain_id(student_id)):
        return [f"The notebook holds the id {typed[:40]}, which was accepted."] * bool(accepted)
    found = f"holds the id {typed[:40]}" if typed else "has a blank id"
    return [f"The notebook {found}, and is marked on the numbers of {accepted or student_id}."]


def _cell_notes(ours: Ours, cells: list[Cell]) -> list[str]:
    copies = {name: [cell for cell in cells if cell.name == name] for name in ours}
    edited = [
        name
        for name, cell in ours.items()
        if cell.cell_type == "code" and not _is_answer(cell)
        if not all(copy.is_intact or copy.source == cell.source for copy in copies[name])
    ]
    deleted = [name for name in ours if not copies[name] and not is_written(ours[name])]
    changes = {
        "Deleted cells were put back": deleted,
        "Copied cells were run where they stand": [n for n in ours if len(copies[n]) > 1],
        "Locked cells differed from those released, and were restored": edited,
    }
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    changes["The code reaches into the checker"] = sorted(set(MEDDLING.findall(code)))[:5]
    return [f"{what}: {', '.join(names)}." for what, names in changes.items() if names]


def _is_filled(cell: Cell, ours: Ours) -> bool:
    model = ours.get(cell.name)
    return model is not None and _is_answer(model) and cell.source != model.source


def _is_answer(cell: NotebookNode) -> bool:
    return cell.metadata.nbgrader.solution
