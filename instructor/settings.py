"""nbgrader's settings, for the commands here and for the Formgrader's buttons alike."""

import glob
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbgrader.apps.api
import nbgrader.converters.base
from nbconvert.preprocessors import CSSHTMLHeaderPreprocessor
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.converters import Autograde, GenerateAssignment
from sqlalchemy import URL
from traitlets.config import Config

from instructor.pages import Additions, FeedbackPage, ForTheStudent
from instructor.running import RunAndJudge
from instructor.sandbox import Kernel, SandboxedKernel

TIMEOUT = 30  # seconds for one cell
STUB = "return ..."


def settings(root: Path | str, sandbox: bool = True, timeout: int = TIMEOUT) -> Config:
    """The configuration of a class that is kept in this folder."""
    c = Config()
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.course_id = "trees"
    c.CourseDirectory.db_url = str(URL.create("sqlite", database=f"{root}/gradebook.db"))
    _take_literally(str(root))

    c.ClearSolutions.code_stub = {"python": STUB}
    c.GenerateAssignment.preprocessors = [
        LeaveBlanks if step is steps.ClearSolutions else step
        for step in GenerateAssignment.preprocessors.default()
    ]

    c.Autograde.autograde_preprocessors = [
        RunAndJudge if step is steps.Execute else step
        for step in Autograde.autograde_preprocessors.default()
    ]
    c.Execute.kernel_manager_class = SandboxedKernel if sandbox else Kernel
    c.Execute.timeout = c.Execute.iopub_timeout = timeout
    c.Execute.interrupt_on_timeout = False  # a loop can catch an interrupt
    c.Execute.shutdown_kernel = "immediate"
    c.Execute.store_widget_state = c.Execute.record_timing = False

    c.Exchange.root = f"{root}/exchange"  # unused, but the Formgrader warns if there is none
    c.HTMLExporter.preprocessors = [Additions]
    c.GenerateFeedback.exporter_class = FeedbackPage
    c.GenerateFeedback.preprocessors = [
        ForTheStudent,
        steps.ClearHiddenTests,
        CSSHTMLHeaderPreprocessor,
    ]
    return c


def _take_literally(root: str) -> None:
    """nbgrader searches with the folder's name as a pattern, in which "[2027]" is one digit."""

    def search(pattern: str) -> list[str]:
        return glob.glob(pattern.replace(root, glob.escape(root), 1))

    nbgrader.converters.base.glob = nbgrader.apps.api.glob = SimpleNamespace(glob=search)


class LeaveBlanks(steps.ClearSolutions):
    """A function's solution becomes `return ...`. Any other follows blanks that stay."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        cell, resources = super().preprocess_cell(cell, resources, index)
        cell.source = "\n".join(line for line in cell.source.split("\n") if line != STUB).strip()
        return cell, resources
