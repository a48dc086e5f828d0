"""What a marker sees in the Formgrader, and what a student sees on the feedback page."""

import re
from html import escape
from pathlib import Path
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output
from nbgrader.preprocessors import ClearHiddenTests, GetGrades
from nbgrader.utils import is_grade, is_locked, is_solution

from instructor.running import STOPPED, errors
from trees.exercises.checking import Feedback

FOLDER = Path(__file__).parent
COURSE_LINK = re.compile(r"\[([^\]]*)\]\(\.\.?/[^)]*\)")  # it works only beside the lessons
STYLE = """
.anchor-link, div.prompt { display: none }
.rendered_html td, .rendered_html th { padding: 0.2em 0.6em }
.rendered_html table, .output_area { margin-bottom: 0.8em }
.output_area pre, .rendered_html pre code { white-space: pre-wrap; word-break: normal }
"""


def task_names(released: NotebookNode) -> dict[str, str]:
    """For each cell with points, the heading above it, without its "(3 points)"."""
    names, heading = {}, ""
    for cell in released.cells:
        if is_grade(cell):
            names[cell.id], heading = heading or cell.id, ""
        elif cell.cell_type == "markdown" and (found := re.findall(r"(?m)^##+ (.*)", cell.source)):
            heading = re.sub(r"\s*\(\d[^()]*\)\s*$", "", found[-1])
    return names


class Additions(Preprocessor):
    """Add a few styles to both pages, and formgrader.js to the marker's."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        for cell in nb.cells:
            _mend_markdown(cell)
        nb.cells.append(new_markdown_cell(f"<style>{STYLE}</style>"))
        if "submission_id" in resources:
            for name in "first_name", "last_name":
                resources[name] = escape(resources[name] or "")
            script = (FOLDER / "formgrader.js").read_text("utf-8")
            nb.cells.append(new_markdown_cell(f"<script>{script}</script>"))
        return nb, resources


class ForTheStudent(GetGrades):
    """Add the marks. Remove hidden tests, and reduce to a verdict what could show one."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        cell, resources = super().preprocess_cell(cell, resources, index)
        ClearHiddenTests().preprocess_cell(cell, resources, index)
        _mend_markdown(cell)
        marks = cell.metadata.get("nbgrader", {})
        if is_grade(cell) and is_solution(cell):
            grade = self.gradebook.find_grade(
                marks.grade_id, self.notebook_id, self.assignment_id, self.student_id
            )
            if grade.auto_score is None and grade.manual_score is None:
                marks.comment = f"Not marked yet. The score will change.\n{marks.comment or ''}"
        elif (raised := errors(cell)) or is_grade(cell):
            verdict = Feedback("wrong", reason(raised[-1])) if raised else Feedback("right")
            cell.outputs = [new_output("display_data", {"text/html": verdict._repr_html_()})]
        elif cell.cell_type == "code" and not is_locked(cell):
            cell.outputs = []
        if marks.get("comment"):
            marks.comment = _as_typed(marks.comment)
        return cell, resources


def name_tasks(page: Path, names: dict[str, str]) -> None:
    """In the page's list of scores, put the tasks' names in place of "Test cell"."""

    def named(link: re.Match[str]) -> str:
        return f'<li><a href="#{link[1]}">{escape(names.get(link[1], link[2]))}</a>'

    html = re.sub(r'<li><a href="#([^"]+)">([\w -]+)</a>', named, page.read_text("utf-8"))
    page.write_text(html, encoding="utf-8")


def reason(error: NotebookNode) -> str:
    """What a student may be told of an error."""
    if error.ename == STOPPED:
        return f"This cell was stopped. {error.evalue}"
    if error.ename == "NoMarks" or re.fullmatch(r"name '\w+' is not defined", error.evalue):
        return error.evalue
    return f"This cell raised {error.ename}."


def _mend_markdown(cell: NotebookNode) -> None:
    """Drop dead links, and escape a student's text that Markdown or TeX takes for a comment."""
    if cell.cell_type == "markdown":
        cell.source = COURSE_LINK.sub(r"\1", cell.source)
    if cell.cell_type == "markdown" and not is_locked(cell):
        text = re.sub(r"!\[([^\]]*)\]\(attachment:[^)]*\)", r"(\1: see below)", cell.source)
        text = re.sub(r"(?m)^([ >]*)\[(?=[^\]]*\]:)", r"\1\\[", text)
        cell.source = re.sub(r"\$[^$]+\$", lambda m: re.sub(r"(?<!\\)%", r"\\%", m[0]), text)


def _as_typed(text: str) -> str:
    """Markdown that shows the text as it is. Markdown and MathJax leave a <pre> alone."""
    style = "white-space:pre-wrap;word-break:normal;font:inherit;background:none;border:0;padding:0"
    lines = escape(text.rstrip(), quote=False).replace("\n", "&#10;")
    return f'<pre style="{style}">{lines}</pre>'
