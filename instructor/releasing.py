"""Try a master as if a student had handed it in, and then write the students' handout."""

import os
import shutil
import sysconfig
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode, ValidationError
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests

from instructor import MASTERS, Problem, sandbox
from instructor.classroom import Classroom, Decisions
from instructor.marking import configure_formgrader, convert, runner
from instructor.running import OurFault, errors
from instructor.settings import LeaveBlanks, settings
from trees.homework import numbers

TRIAL_ID = "instructor"


def release(room: Classroom, homework: str, handouts: Path) -> Path:
    """The student copy. The class keeps the master that it came from, to be marked against."""
    master, source = MASTERS / f"{homework}.ipynb", room.notebook("source", homework)
    notebook = _read(master, room)
    if any(room.root.glob(f"submitted/*/{homework}")):
        before = nbformat.read(source, as_version=4)
        if {cell.id for cell in before.cells} != {cell.id for cell in notebook.cells}:
            raise Problem(
                f"{homework} has been marked, so cells cannot be added or removed. Edit them."
            )
    rehearse(notebook, room, homework)

    room.create()
    # To start a gradebook, nbgrader runs `alembic`, even if the environment is not activated.
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    configure_formgrader(room)
    decisions = room.decisions(homework)
    lenient = decisions.lenient and source.exists()
    room.decide(homework, replace(decisions, shares=True, lenient=lenient))
    source.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, source)
    if failure := convert(GenerateAssignment, room, homework):
        raise Problem(f"nbgrader could not release {homework}. {failure}")
    handouts.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(room.released(homework), handouts / master.name))


def _read(master: Path, room: Classroom) -> NotebookNode:
    """The master, if nbgrader can make a handout of it."""
    try:
        notebook = nbformat.read(master, as_version=4)
    except (ValueError, ValidationError) as error:
        raise Problem(f"{master} is damaged. Open it in JupyterLab to see where.") from error
    for number, cell in enumerate(notebook.cells, 1):
        if not (name := cell.metadata.get("nbgrader", {}).get("grade_id")):
            raise Problem(
                f"In {master}, cell {number} ({cell.source[:40]!r}) has no type or no id. Give it "
                "both in JupyterLab's Create Assignment panel, or delete it."
            )
        cell.id = name  # which still names the cell if an editor drops its metadata
    names = [cell.id for cell in notebook.cells]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Problem(f"In {master}, two cells have the id {twice[0]}. Change one.")
    for number, cell in enumerate(notebook.cells, 1):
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
    try:
        sandbox.check()
        sandboxed = True
    except Problem:  # the master is the lecturer's own code, and any machine may release it
        print("There is no sandbox here, so the master is tried outside it.")
        sandboxed = False
    rules = Decisions(lenient=False)
    try:
        ran = runner(room, sandbox=sandboxed).run(notebook, homework, TRIAL_ID, rules)
        faults = [f"Cell {cell.id}: {error}" for cell in ran.cells for error in errors(cell)]
    except OurFault as fault:
        faults = [str(fault)]
    if faults:
        lines = "".join(f"\n    {fault}" for fault in faults)
        raise Problem(
            f"{homework} was not released: its master does not get full marks.{lines}\n"
            f"Mend instructor/masters/{homework}.ipynb or {module}, so that they agree."
        )
