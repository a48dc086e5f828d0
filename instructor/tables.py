"""The tables that a class was given. Nothing is released or marked once they would differ."""

import re

from nbformat import NotebookNode

from instructor import Problem
from instructor.classroom import Classroom, read
from instructor.keys import fingerprint
from instructor.running import OurFault, is_given
from instructor.settings import runner
from trees.homework import tables

PROBES = [f"probe{n}" for n in range(10)]  # they stand for the students who are not listed yet


def checked_tables(room: Classroom, homework: str) -> dict[str, str]:
    """Today's fingerprints, by id. Raises Problem if they are not those that the class had."""
    given = room.decisions(homework).tables
    now = todays_tables(room, homework)
    if not (given.items() <= now.items() if given else _shown_as_before(room, homework)):
        raise Problem(
            f"The tables of {homework} are no longer those that the students were given, so "
            f"nothing was changed. Put back trees_course/{homework}.py and its data files. "
            f"Or, if everyone is to start again, run: release {homework} --new-tables"
        )
    return now


def todays_tables(room: Classroom, homework: str) -> dict[str, str]:
    decisions, now = room.decisions(homework), {}
    listed = [student.plain for student in room.students] if room.has_list() else []
    for student in {*PROBES, *listed, *decisions.accepted.values(), *decisions.tables}:
        try:
            now[student] = fingerprint(vars(tables(int(homework.removeprefix("hw")), student)))
        except Exception:  # a lecturer's module may fail in any way, and marking says how
            continue
    return now


def _shown_as_before(room: Classroom, homework: str) -> bool:
    """With no fingerprints, the tables that marked notebooks display are the evidence."""
    marked = sorted(room.root.glob(f"autograded/*/{homework}/{homework}.ipynb"))
    for path in marked[:3]:  # one is enough, unless its student altered the tables
        key = path.parent.parent.name
        student = room.decisions(homework).accepted.get(key, key)
        try:
            now = runner(room, sandbox=False).run(read(room.released(homework)), homework, student)
        except OurFault as fault:
            raise Problem(str(fault)) from fault
        if _shown(now) == _shown(read(path)):
            return True
    return not marked


def _shown(notebook: NotebookNode) -> list[str]:
    """The numbers in its tables, and those of their rows. A release may reword the rest."""
    outputs = [output for cell in notebook.cells if is_given(cell) for output in cell.outputs]
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    return re.findall(r"<t[dh][^>]*>(-?[\d.]+)<", html)
