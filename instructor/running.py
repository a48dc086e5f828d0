"""Run a submission so that a cell that loops, floods or kills the kernel costs only itself."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionComplete, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from nbgrader.preprocessors import ClearHiddenTests, Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked, is_solution
from traitlets import Unicode

from instructor import Problem
from instructor.classroom import Classroom
from instructor.judging import Judge, Score, Stop

STOPPED = "Stopped"  # the name of the error that such a cell is given
MOST_STOPS = 6
MOST_OUTPUT = 20_000_000  # characters in one cell; each message counts for at least 2,000
MOST_KEPT = 50_000_000  # characters of output in one notebook
PLAIN_TAGS = r"</?(?:b|div|p|pre|table|tbody|td|th|thead|tr)\b"
PICTURE = r'<img alt="[^"<>]*"(?: width="\d+")? style="[\w:;%-]*" src="data:image/[\w+;,/=]*">'


class RunAndJudge(NbGraderPreprocessor):
    """Run the notebook, and give each test cell its verdict as its only output."""

    student_id = Unicode(config=True, help="the id whose tables the work is marked on")

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        homework, student = resources["nbgrader"]["assignment"], self.student_id
        ran = self.run(nb, homework, student)
        if any(errors(cell) for cell in ran.cells if is_given(cell)):
            # The student's cells may have broken ours, so try the blank handout.
            handout = Classroom(Path(self.config.CourseDirectory.root)).released(homework)
            for cell in filter(is_given, self.run(handout, homework, student).cells):
                for error in errors(cell):
                    why = f"{error.ename}: {error.evalue[:600]}"
                    raise Problem(f"The homework's own cell {cell.id} fails. {why}")
        return ran, resources

    def run(self, nb: NotebookNode, homework: str, student: str) -> NotebookNode:
        """The notebook, marked on this id. After a stop it starts again from the top."""
        stopped: dict[int, str] = {}
        while len(stopped) <= MOST_STOPS:
            attempt = Attempt(int(homework.removeprefix("hw")), student, stopped, parent=self)
            try:
                return attempt.preprocess(deepcopy(nb), {})[0]
            except Stop as why:
                if is_given(cell := nb.cells[attempt.index]):
                    mend = "Run autograde --again with a longer --timeout."
                    message = f"The homework's own cell {cell.id} was stopped. {why} {mend}"
                    raise Problem(message) from None
                stopped[attempt.index] = str(why)
        raise RuntimeError(
            f"More than {MOST_STOPS} cells had to be stopped. {stopped[attempt.index]}"
        )


class Attempt(Execute):
    """One run from the top, which leaves out the cells that were stopped before."""

    def __init__(self, number: int, student: str, stopped: dict[int, str], **options: Any) -> None:
        # Passed by name, or else nbgrader would put its own in place of the configured one.
        manager = options["parent"].config.Execute.kernel_manager_class
        super().__init__(kernel_manager_class=manager, **options)
        self.judge, self.stopped = Judge(number, student, self.reply_to), stopped
        self.index = self.printed = self.kept = 0
        self.reply: Any = None

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        self.index = index
        if index == 0:
            self.km.seal()
            self.judge.install_courier()
        if why := self.stopped.get(index):
            cell.outputs = [_error(STOPPED, why)]
        elif cell.cell_type == "code":
            cell.outputs = self.outputs_of(self.for_the_kernel(cell))
            if is_test(cell):
                _give(cell, self.judge.judge(cell.source))
        if index == len(self.nb.cells) - 1:
            self.count_later_checks()
        return cell, resources

    def for_the_kernel(self, cell: NotebookNode) -> str:
        """The code without hidden tests. Our own cells get the id that the work is marked on."""
        if not is_locked(cell):
            return cell.source
        visible = ClearHiddenTests().preprocess_cell(deepcopy(cell), {}, 0)[0].source
        return visible.replace("STUDENT_ID", repr(self.judge.student))

    def count_later_checks(self) -> None:
        """Judge each failed test again, on what the student's later checks called right."""
        for index, cell in enumerate(self.nb.cells):
            self.index = index
            failed = is_test(cell) and cell.outputs and index not in self.stopped
            if failed and not (score := self.judge.judge(cell.source, read_variables=False)).error:
                _give(cell, score)

    def reply_to(self, code: str) -> Any:
        self.outputs_of(code, store_history=False)
        return self.reply

    def outputs_of(self, code: str, store_history: bool = True) -> list[NotebookNode]:
        self.printed, self.reply, cell = 0, None, self.nb.cells[self.index]
        try:
            return self.execute_cell(new_code_cell(code), self.index, None, store_history).outputs
        except CellTimeoutError:
            raise Stop(f"It did not finish in {self.timeout} seconds.") from None
        except DeadKernelError:
            flooded = self.printed > MOST_OUTPUT
            raise Stop("It printed too much." if flooded else "Its kernel died.") from None
        finally:
            self.nb.cells[self.index] = cell  # nbclient puts the cell that it ran there

    def on_cell_executed(self, **event: Any) -> None:
        payload = {p["source"]: p for p in event["execute_reply"]["content"].get("payload", [])}
        if "ask_exit" in payload or self.printed > MOST_OUTPUT:
            raise DeadKernelError("It is ending")  # otherwise the next cell would take the blame
        self.reply = payload.get("courier", {}).get("reply")
        super().on_cell_executed(**event)

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        size = len(str(msg["content"]))
        self.printed, self.kept = self.printed + max(size, 2000), self.kept + size
        if self.printed > MOST_OUTPUT:
            self.km.provisioner.process.kill()
            raise CellExecutionComplete
        if self.kept > MOST_KEPT:
            return None
        if "data" in msg["content"]:
            msg["content"]["data"] = _inert(msg["content"]["data"])
            msg["content"]["metadata"] = {}
        return super().output(outs, msg, None, cell_index)


def is_test(cell: NotebookNode) -> bool:
    return is_grade(cell) and not is_solution(cell)


def is_given(cell: NotebookNode) -> bool:
    """Whether this is code of ours that sets the homework up or shows a table."""
    return cell.cell_type == "code" and is_locked(cell) and not is_grade(cell)


def errors(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.get("outputs", []) if output.output_type == "error"]


def _give(test: NotebookNode, score: Score) -> None:
    """nbgrader reads the first output: none is full marks, an error 0, and a number the points."""
    test.metadata.verdicts, test.outputs = score.verdicts, []
    if score.error:
        points = f"{round(score.share() * test.metadata.nbgrader.points, 2):g}"
        earned = [new_output("execute_result", {"text/plain": points})] if score.share() else []
        test.outputs = [*earned, _error(type(score.error).__name__, str(score.error))]


def _error(name: str, text: str) -> NotebookNode:
    return new_output("error", ename=name, evalue=text, traceback=[f"{name}. {text}"])


def _inert(data: dict[str, Any]) -> dict[str, Any]:
    """Text, tables and pictures: nothing that would run in the marker's browser."""
    kept = {"text/plain": str(data.get("text/plain", ""))}
    if png := data.get("image/png"):
        kept["image/png"] = re.sub(r"[^A-Za-z0-9+/=]", "", str(png))
    if html := data.get("text/html"):
        html = re.sub(r"<style[^<]*</style>", "", str(html))
        kept["text/html"] = re.sub(f"({PICTURE})|({PLAIN_TAGS})[^<>]*>|<", _bare_tag, html)
    return kept


def _bare_tag(found: re.Match[str]) -> str:
    """A Picture as it is, a plain tag without its attributes, and any other "<" as text."""
    picture, tag = found.groups()
    if tag in ("<td", "<th"):
        return f'{tag} style="padding:0 0.4em">'  # the Formgrader would run the cells together
    return picture or (f"{tag}>" if tag else "&lt;")
