"""Notebooks as students might hand them in, and a quick way to run one without a kernel."""

import contextlib
import io
import re
import zipfile
from copy import deepcopy
from functools import cache

import nbformat

from instructor import HANDOUTS, MASTERS
from instructor.restoring import ID_LINE
from trees.homework import NoMarks


@cache
def _read(path):
    return nbformat.read(path, as_version=4)


def model_cells(homework):
    """The master's cells, to be read and not changed."""
    return _read(MASTERS / f"{homework}.ipynb").cells


def master(homework):
    return deepcopy(_read(MASTERS / f"{homework}.ipynb"))


def handout(homework):
    return deepcopy(_read(HANDOUTS / f"{homework}.ipynb"))


def cell(notebook, name):
    return next(c for c in notebook.cells if c.id == name)


def role(cell):
    """One of "test", "answer", "written" and "given"."""
    meta = cell.metadata.nbgrader
    return [["given", "answer"], ["test", "written"]][meta.grade][meta.solution]


def submission(homework, student_id, tasks=None, written=False):
    """The student copy, with the master's answers to all tasks, or to these, filled in."""
    notebook = handout(homework)
    for mine, model in zip(notebook.cells, model_cells(homework), strict=True):
        wanted = role(mine) == "answer" and (tasks is None or mine.id.split("-")[1][0] in tasks)
        if wanted or written and role(mine) == "written":
            mine.source = re.sub(r" *# (BEGIN|END) SOLUTION\n?", "", model.source)
        if mine.cell_type == "code" and ID_LINE.match(mine.source):
            mine.source = f"STUDENT_ID = {student_id!r}"
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.v4.nbjson.writes(notebook), encoding="utf-8", newline="\n")
    return path


def zipped(files):
    """The bytes of a zip of these notebooks, texts or bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(
                name, nbformat.v4.nbjson.writes(data) if isinstance(data, dict) else data
            )
    return content.getvalue()


@cache
def _compiled(source):
    return compile(source, "<string>", "exec")


def run(notebook):
    """The variables that the notebook leaves, its test cells apart."""
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        for c in notebook.cells:
            if c.cell_type == "code" and role(c) != "test" and "plots" not in c.source:
                exec(_compiled(c.source), names)
    return names


def marking(homework, task, names):
    """None if the master's test of this task passes on these variables; or else its message."""
    tests = (c.source for c in model_cells(homework) if role(c) == "test")
    try:
        exec(
            next(source for source in tests if f'"{task}"' in source.replace("'", '"')), dict(names)
        )
    except NoMarks as error:
        return str(error)


def checked(homework):
    """The name of each marked task, and of the variable that holds its answer."""
    tests = (c.source for c in model_cells(homework) if role(c) == "test")
    return dict(re.findall(r"""hw\.check\(["'](.+?)["'], *(\w+)\)""", "\n".join(tests)))
