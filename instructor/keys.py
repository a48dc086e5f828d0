"""Fingerprints of a homework's tables and of its key: of what they do, and not of their text."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pandas as pd
from nbformat import NotebookNode
from nbgrader.utils import is_locked

from instructor import COURSE, Problem, read
from instructor.classroom import Classroom
from instructor.running import is_given
from instructor.settings import runner
from trees.homework import tables
from trees.homework.tasks import MORE, Function, Parts, Task, _trials

PROBES = [f"probe{n}" for n in range(10)]  # they stand for the students who are not listed yet


def of_tables(room: Classroom, homework: str, may_change: bool = False) -> dict[str, str]:
    """Today's fingerprints, by id. Raises Problem if they are not those that the class had."""
    decisions, now = room.decisions(homework), {}
    has_list = (room.root / "students.csv").exists()
    listed = [student.plain for student in room.students] if has_list else []
    may_change |= not has_list  # until then, nobody is known to have been given tables
    for student in {*PROBES, *listed, *decisions.accepted.values(), *decisions.tables}:
        with suppress(Exception):  # a lecturer's module may fail in any way, and marking says how
            now[student] = fingerprint(vars(tables(int(homework.removeprefix("hw")), student)))
    given = decisions.tables.items()
    if may_change or (given <= now.items() if given else _shown_as_before(room, homework)):
        return now
    raise Problem(
        f"The tables of {homework} are no longer those that the students were given, so "
        f"nothing was changed. Put back trees_course/{homework}.py and its data files. "
        f"Or, if everyone is to start again, run: release {homework} --new-tables"
    )


def of_master(notebook: NotebookNode) -> dict[str, Any]:
    """The points of each cell, and the code of ours that it holds, without its comment lines."""
    return {
        cell.id: (cell.metadata.nbgrader.get("points"), _code(cell) if is_locked(cell) else [])
        for cell in notebook.cells
    }


def of_tasks(tasks: Mapping[str, Task], ran: NotebookNode) -> str:
    """What the tasks accept. The run's verdicts say which seeds drew the hidden inputs."""
    verdicts = [verdict for cell in ran.cells for verdict in cell.metadata.get("verdicts", [])]
    asked = [(name, 0) for name in tasks] + [(v["task"], v["seed"]) for v in verdicts]
    return fingerprint([_accepted(tasks[name], seed) for name, seed in asked if name in tasks])


def of_checkers(homework: str) -> str:
    """The text of the code that judges. While it is the same, so is every verdict."""
    folders = [COURSE / "trees" / "exercises", COURSE / "trees" / "homework"]
    files = [path for folder in folders for path in sorted(folder.glob("*.py"))]
    files += [COURSE / "trees_course" / f"{homework}.py", Path(__file__).with_name("judging.py")]
    return fingerprint([path.read_text("utf-8") for path in files if path.exists()])


def fingerprint(value: Any) -> str:
    return hashlib.sha256(repr(_plain(value)).encode()).hexdigest()[:16]


def _accepted(task: Task, seed: int) -> Any:
    if isinstance(task, Function):
        trials = [*task.examples(), *_trials(task.draw, seed, MORE)]
        return [trial[:2] for trial in trials], [call.__qualname__ for call in task.may_call]
    if isinstance(task, Parts):
        return {entry: _accepted(part, seed) for entry, part in task.parts.items()}
    wrong = [value for value, _ in task.mistakes]  # a rounding that is a mistake is refused
    return task.right, wrong, task.slack, task.exact, task.decimals, task.digits


def _code(cell: NotebookNode) -> list[str]:
    return re.findall(r"(?m)^ *[^#\s].*", cell.source) if cell.cell_type == "code" else []


def _plain(value: Any) -> Any:
    """The value as lists of text, which are the same under every version of the libraries."""
    if type(value).__module__.startswith("trees.model"):
        return _plain(getattr(value, "counts", None))  # a model's text and fields may change
    if is_dataclass(value) or isinstance(value, SimpleNamespace):
        return _plain(sorted(vars(value).items()))
    if isinstance(value, Mapping | pd.Series | pd.DataFrame):
        return _plain(list(value.items()))
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | set | frozenset):
        members = list(map(_plain, value))
        return members if isinstance(value, list | tuple) else sorted(members, key=repr)
    if isinstance(value, float):
        return f"{round(value, 12) + 0:.9g}"
    return re.sub(r" at 0x\w+", "", str(value))


def _shown_as_before(room: Classroom, homework: str) -> bool:
    """With no fingerprints, the tables that marked notebooks display are the evidence."""
    marked = sorted(room.root.glob(f"autograded/*/{homework}/{homework}.ipynb"))
    for path in marked[:3]:  # one is enough, unless its student altered the tables
        key = path.parent.parent.name
        student = room.decisions(homework).accepted.get(key, key)
        now = runner(room, sandbox=False).run(room.released(homework), homework, student)
        if _shown(now) == _shown(read(path)):
            return True
    return not marked


def _shown(notebook: NotebookNode) -> list[str]:
    """The numbers in its tables, and those of their rows. A release may reword the rest."""
    outputs = [output for cell in notebook.cells if is_given(cell) for output in cell.outputs]
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    return re.findall(r"<t[dh][^>]*>(-?[\d.]+)<", html)
