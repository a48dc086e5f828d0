"""How nbgrader is set up and called, by the commands here and by the Formgrader alike."""

import glob
import logging
import sys
import warnings
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbgrader.apps.api
import nbgrader.converters.base
from alembic.script import ScriptDirectory
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from nbgrader.preprocessors import ClearSolutions, Execute, GetGrades
from sqlalchemy import URL
from traitlets.config import Config

from instructor import COURSE
from instructor.classroom import Classroom
from instructor.pages import Additions, ForTheStudent
from instructor.running import RunAndJudge
from instructor.sandbox import Kernel, SandboxedKernel

TIMEOUT = 30  # seconds for one cell
STUB = "return ..."
# The Formgrader's button would mark one student alone, whatever has become of the key and tables.
NO_BUTTON = {"success": False, "error": "Run: python -m instructor autograde", "log": ""}
CONFIG = """import sys
import traceback

sys.path.insert(0, {course!r})
try:
    from instructor.settings import settings

    get_config().merge(settings({root!r}))
except Exception:
    # Without our settings, the Autograde button would run students' code outside the sandbox.
    traceback.print_exc()
    get_config().CourseDirectory.submitted_directory = "hidden until autograde is run"
"""


def settings(
    root: Path | str, sandbox: bool = True, timeout: int = TIMEOUT, student_id: str = ""
) -> Config:
    """The configuration of a class that is kept in this folder."""
    c = Config()
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.course_id = "trees"
    c.CourseDirectory.db_url = str(URL.create("sqlite", database=f"{root}/gradebook.db"))
    _take_literally(str(root))
    # For this, nbgrader would run the program `alembic`, which is slow and may not be on the PATH.
    nbgrader.api.get_alembic_version = ScriptDirectory(ALEMBIC_DIR).get_current_head

    c.ClearSolutions.code_stub = {"python": STUB}
    c.GenerateAssignment.preprocessors = _with_ours(GenerateAssignment.preprocessors)

    c.Autograde.autograde_preprocessors = _with_ours(Autograde.autograde_preprocessors)
    c.RunAndJudge.student_id = student_id
    nbgrader.apps.api.NbGraderAPI.autograde = lambda *_, **__: NO_BUTTON
    c.Execute.kernel_manager_class = SandboxedKernel if sandbox else Kernel
    c.Execute.timeout = c.Execute.iopub_timeout = timeout
    c.Execute.interrupt_on_timeout = False  # a loop can catch an interrupt
    c.Execute.shutdown_kernel = "immediate"
    c.Execute.store_widget_state = c.Execute.record_timing = False

    c.Exchange.root = f"{root}/exchange"  # unused, but the Formgrader warns if there is none
    c.HTMLExporter.preprocessors = [Additions]
    c.GenerateFeedback.preprocessors = _with_ours(GenerateFeedback.preprocessors)
    return c


def _with_ours(steps: Any) -> list[Any]:
    ours = {ClearSolutions: LeaveBlanks, Execute: RunAndJudge, GetGrades: ForTheStudent}
    return [ours.get(step, step) for step in steps.default()]


def runner(room: Classroom, **how: Any) -> RunAndJudge:
    """What marks a notebook without storing anything."""
    return RunAndJudge(config=settings(room.root, **how), log=logging.Logger("quiet", 100))


def configure_formgrader(room: Classroom) -> None:
    (room.root / "exchange").mkdir(exist_ok=True)
    config = CONFIG.format(course=str(COURSE), root=str(room.root))
    (room.root / "nbgrader_config.py").write_text(config, encoding="utf-8")


def gradebook(room: Classroom) -> Gradebook:
    course = settings(room.root).CourseDirectory
    return Gradebook(course.db_url, course.course_id)


def convert(step: Any, room: Classroom, homework: str, key: str = "*", **how: Any) -> str:
    """Why one of nbgrader's converters failed, or "" if it did not. Its log goes to a file."""
    config = settings(room.root, **how)
    config.CourseDirectory.assignment_id = homework
    config.CourseDirectory.student_id = key
    log = logging.Logger("nbgrader", logging.INFO)
    log.addHandler(file := logging.FileHandler(room.root / "nbgrader.log", encoding="utf-8"))
    causes = []

    def note_cause(record: logging.LogRecord) -> bool:
        causes.append(sys.exception())  # nbgrader logs the real error, and raises a general one
        return True

    log.addFilter(note_cause)
    try:
        with closing(file), warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="nbgrader")  # on its own use of SQLAlchemy
            course = CourseDirectory(config=config)
            step(coursedir=course, config=config, log=log, force=True).start()
    except NbGraderException as error:
        return f"{next(filter(None, reversed(causes)), error)} See nbgrader.log."
    return ""


def _take_literally(root: str) -> None:
    """nbgrader searches with the folder's name as a pattern, in which "[2027]" is one digit."""

    def search(pattern: str) -> list[str]:
        return glob.glob(pattern.replace(root, glob.escape(root), 1))

    nbgrader.converters.base.glob = nbgrader.apps.api.glob = SimpleNamespace(glob=search)


class LeaveBlanks(ClearSolutions):
    """A function's solution becomes `return ...`. Any other follows blanks that stay."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        cell, resources = super().preprocess_cell(cell, resources, index)
        cell.source = "\n".join(line for line in cell.source.split("\n") if line != STUB).strip()
        return cell, resources
