"""Try a master as if a student had handed it in, and then write the students' handout."""

import shutil
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode, ValidationError
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests

from instructor import MASTERS, Problem, homeworks, keys, read, sandbox
from instructor.classroom import Classroom
from instructor.running import errors
from instructor.settings import LeaveBlanks, configure_formgrader, convert, runner, settings
from trees.homework import numbers

TRIAL_ID = "instructor"


def release(room: Classroom, homework: str, to: Path, new_tables: bool = False) -> None:
    for name in homeworks() if homework == "all" else [homework]:
        print("Wrote", _release(room, name, to, new_tables))


def _release(room: Classroom, homework: str, handouts: Path, new_tables: bool) -> Path:
    """The student copy. The class keeps the master that it came from, to be marked against."""
    master, source = MASTERS / f"{homework}.ipynb", room.notebook("source", homework)
    notebook = _read(master, room)
    before = keys.of_master(read(source)) if source.exists() else {}
    after = keys.of_master(notebook)
    if any(room.root.glob(f"submitted/*/{homework}")) and before.keys() != after.keys():
        raise Problem(
            f"{homework} has been marked, so cells cannot be added or removed. Edit them."
        )
    rehearse(notebook, room, homework)
    tables = keys.of_tables(room, homework, may_change=new_tables)
    if not room.decisions(homework).tables.items() <= tables.items():
        print(f"The tables of {homework} have changed. Whoever has begun it must start again.")

    room.create()
    configure_formgrader(room)
    room.decide(homework, tables=tables)
    if before != after:
        for record in room.root.glob(f"runs/{homework}/*.json"):
            record.unlink()  # the marks are of other tests or points
    source.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, source)
    if failure := convert(GenerateAssignment, room, homework):
        raise Problem(f"nbgrader could not release {homework}. {failure}")
    handouts.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(room.notebook("release", homework), handouts / master.name))


def _read(master: Path, room: Classroom) -> NotebookNode:
    """The master, if nbgrader can make a handout of it."""
    notebook = read(master)
    for number, cell in enumerate(notebook.cells, 1):
        if not (name := cell.metadata.get("nbgrader", {}).get("grade_id")):
            raise Problem(
                f"In {master}, cell {number} ({cell.source[:40]!r}) has no type or no id. Give it "
                "both in JupyterLab's Create Assignment panel, or delete it."
            )
        if name in [above.id for above in notebook.cells[: number - 1]]:
            raise Problem(f"In {master}, two cells have the id {name}. Change one.")
        cell.id = name  # which still names the cell if an editor drops its metadata
        alone = NotebookNode(notebook | {"cells": [deepcopy(cell)]})
        try:
            for step in CheckCellMetadata, LeaveBlanks, ClearHiddenTests:
                step(config=settings(room.root)).preprocess(alone, {})
        except (RuntimeError, ValueError, ValidationError) as error:
            mend = "Mend its type or its BEGIN and END lines."
            raise Problem(f"In {master}, cell {number} ({cell.id}): {error} {mend}") from error
    return notebook


def rehearse(notebook: NotebookNode, room: Classroom, homework: str) -> None:
    """Nothing if the master runs without an error and gets full marks; otherwise raises Problem."""
    module = f"trees_course/{homework}.py"
    if homework not in [f"hw{number}" for number in numbers()]:
        raise Problem(f"{homework} has no module. Write {module}, or move it there.")
    if unsafe := sandbox.fault():  # the master is the lecturer's own code: any machine may try it
        print("There is no sandbox here, so the master is tried outside it.")
    ran = runner(room, sandbox=not unsafe).run(notebook, homework, TRIAL_ID)
    faults = (f"Cell {c.id}: {e.ename}: {e.evalue[:600]}" for c in ran.cells for e in errors(c))
    if lines := "".join(f"\n    {fault}" for fault in faults):
        raise Problem(
            f"{homework} was not released: its master does not get full marks.{lines}\n"
            f"Mend instructor/masters/{homework}.ipynb or {module}, so that they agree."
        )
