"""The student copies are those of today's masters, and give nothing away."""

import json
import re
from functools import partial

import nbformat
import pupils
import pytest
from pupils import checked, handout, marking, master, role, run, submission

from instructor import COURSE, HANDOUTS, homeworks
from trees.homework import numbers

each_homework = pytest.mark.parametrize("homework", homeworks())
slow = partial(pytest.param, marks=pytest.mark.slow)
REGION = re.compile(r"^( *)# BEGIN (SOLUTION|HIDDEN TESTS)\n(.*?)# END \2$", re.M | re.S)


def for_students(cell):
    """What nbgrader should leave of a master's cell, worked out without nbgrader."""
    if role(cell) == "written":
        return "YOUR ANSWER HERE"
    return REGION.sub(lambda found: found[1] and f"{found[1]}return ...", cell.source).strip()


def test_each_master_has_a_copy_and_tables():
    assert {path.stem for path in HANDOUTS.glob("*.ipynb")} == set(homeworks()), "Release each."
    assert [f"hw{n}" for n in numbers()] == homeworks(), "Each master needs a trees_course module."


@each_homework
def test_the_copy_is_not_stale(homework):
    def facts(cell, source):
        meta = cell.metadata.nbgrader
        return meta.grade_id, cell.cell_type, role(cell), meta.get("points"), source

    expected = [facts(cell, for_students(cell)) for cell in master(homework).cells]
    found = [facts(cell, cell.source) for cell in handout(homework).cells]
    assert found == expected, f"Run: python -m instructor release {homework}"


@each_homework
def test_the_copy_has_no_output_and_no_stray_metadata(homework):
    notebook = handout(homework)
    assert set(notebook.metadata) <= {"kernelspec", "language_info"}
    for cell in notebook.cells:
        assert not (cell.get("outputs") or cell.get("execution_count") or cell.get("attachments"))
        assert set(cell.metadata) <= {"nbgrader", "editable", "deletable"}


@each_homework
def test_no_secret_line_is_in_what_students_get(homework):
    public = "\n".join(cell.source for cell in handout(homework).cells)
    public += (COURSE / "trees_course" / f"{homework}.py").read_text("utf-8")
    secrets = [
        region[2] for cell in master(homework).cells for region in REGION.findall(cell.source)
    ]
    secrets += [cell.source for cell in master(homework).cells if role(cell) == "written"]
    lines = [line.strip() for text in secrets for line in text.splitlines()]
    lines = [line for line in lines if len(line) > 30] + re.findall(r"seed=\d+", "".join(secrets))
    leaks = [line for line in lines if line in public]
    assert not leaks, "Students can read these lines in the handout or the module. Reword them."
    marks = re.findall(r"# (?:BEGIN|END) [A-Z ]+|\.require\(", json.dumps(handout(homework)))
    assert not marks, "Put solutions and hidden tests between their BEGIN and END lines."


def misannounced(cells):
    """In any language: a task's heading has "2.1 ... (3", and the top "**20 ...**", if at all."""

    def numbers(pattern):
        return [float(n.replace(",", ".")) for n in re.findall(pattern, text, re.M)]

    points = [cell.metadata.nbgrader.points for cell in cells if cell.metadata.nbgrader.grade]
    written = sum(cell.metadata.nbgrader.points for cell in cells if role(cell) == "written")
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    rubric = numbers(r"^\| (\d+(?:[.,]\d+)?) \|")
    pairs = {
        "headings": (numbers(r"^#+ .*\d\.\d.*\((\d+(?:[.,]\d+)?) "), points),
        "bold total": (numbers(r"\*\*(\d+(?:[.,]\d+)?) \w+\.\*\*")[:1], [sum(points)]),
        "rubric": (rubric and [sum(rubric)], [written]),
    }
    return [
        f"Change the {where} from {said} to {real}, or change the cells' points."
        for where, (said, real) in pairs.items()
        if said and said != real
    ]


@each_homework
def test_the_points_are_as_announced(homework):
    assert misannounced(master(homework).cells) == []


def test_a_homework_may_be_in_spanish_and_have_a_seventh_task(monkeypatch):
    def rewritten(path):
        text = path.read_text("utf-8").replace("Task", "Tarea").replace(" points", " puntos")
        return nbformat.reads(text.replace("hw2-5", "hw2-7"), as_version=4)

    monkeypatch.setattr(pupils, "_read", rewritten)
    test_the_points_are_as_announced("hw2")
    test_the_master_passes_its_own_tests("hw2")
    cells = master("hw2").cells
    cells[-1].metadata.nbgrader.points += 1
    assert len(misannounced(cells)) == 3


@each_homework
def test_a_blank_copy_runs_and_earns_nothing(homework):
    names = run(handout(homework))
    for task, variable in checked(homework).items():
        assert names["hw"].check(task, names[variable]).verdict == "blank", f"Leave ... in {task}."
        assert marking(homework, task, names), f"The test of {task} needs a hidden hw.require."


@pytest.mark.parametrize("homework", [*homeworks()[:2], *map(slow, homeworks()[2:])])
def test_the_master_passes_its_own_tests(homework):
    names = run(submission(homework, "ana"))
    for task in checked(homework):
        assert marking(homework, task, names) is None
