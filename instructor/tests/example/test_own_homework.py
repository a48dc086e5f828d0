"""A lecturer follows docs/assignments.md in a copy of the course, and makes the usual mistakes."""

import re
import shutil
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from copies import instructor
from pupils import cell, save

from instructor import COURSE
from trees.exercises.checking import Exercise

pytestmark = pytest.mark.slow

PAGE = (COURSE / "docs" / "assignments.md").read_text("utf-8")
EXAMPLE = COURSE / "instructor" / "example"


def shell(folder, commands):
    commands = re.sub(r"uv run (--extra \w+ )?", f"{sys.executable} -m ", commands)
    commands = commands.replace("-m python ", "")
    run = subprocess.run(["bash", "-ec", commands], cwd=folder, capture_output=True, text=True)
    return run.returncode, run.stdout + run.stderr


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The course after the page's commands, with the page's two students marked."""
    folder = tmp_path_factory.mktemp("course")
    for name in "trees", "trees_course", "instructor":
        ignore = shutil.ignore_patterns("class", "hw?.ipynb" if name == "instructor" else "")
        shutil.copytree(COURSE / name, folder / name, ignore=ignore)
    shutil.copy(EXAMPLE / "hw8.ipynb", folder / "instructor" / "example")
    shutil.copy(COURSE / "pyproject.toml", folder)
    copy, release, mark = re.findall(r"(?s)```sh\n(.*?)```", PAGE)
    status, said = shell(folder, copy + release)
    assert status == 0, said
    (folder / "instructor/class/students.csv").write_text("id\nana\nbo\n", encoding="utf-8")
    right = nbformat.read(EXAMPLE / "hw8.ipynb", as_version=4)
    for name in "ana", "bo":
        work = nbformat.read(folder / "notebooks/homework/hw8.ipynb", as_version=4)
        cell(work, "hw8-id").source = f"STUDENT_ID = {name!r}"
        for answer in "hw8-1-answer", "hw8-2-answer":
            cell(work, answer).source = cell(right, answer).source
        if name == "bo":
            cell(work, "hw8-1-answer").source += "\nroot['gini'] = (shares**2).sum()"
            cell(
                work, "hw8-2-answer"
            ).source = "def error(n):\n    return 1 - sorted(n)[1:][-1] / sum(n)"
        save(work, folder / "submissions" / f"{name}.ipynb")
    status, said = shell(folder, mark)
    assert status == 0, said
    return folder


@pytest.fixture
def course(followed, tmp_path):
    return shutil.copytree(followed, tmp_path / "course")


def marks(folder):
    instructor(folder, "marks hw8")
    return pd.read_csv(folder / "instructor/class/hw8_marks.csv", index_col="id")


def rewrite(path, old, new):
    assert old in (text := path.read_text("utf-8"))
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_the_page_shows_the_example_as_it_is():
    shown = [block.strip() for block in re.findall(r"(?s)```python\n(.*?)```", PAGE)]
    cells = nbformat.read(EXAMPLE / "hw8.ipynb", as_version=4).cells
    example = "\n".join([(EXAMPLE / "hw8.py").read_text("utf-8"), *(c.source for c in cells)])
    assert shown and all(block in example for block in shown)


def test_the_page_s_table_of_digits_is_true():
    rows = re.findall(r"`(Exercise\(7.*)` \| (\S+) \| (\S+) \|", PAGE)
    for call, right, wrong in rows:
        exercise = eval(call, {"Exercise": Exercise, "hint": ""})
        assert exercise.check(float(right)) and not exercise.check(float(wrong))
    assert len(rows) == 5


def test_the_example_is_marked_with_shares_and_reasons(followed):
    assert marks(followed)["total"].to_dict() == {"ana": 8, "bo": 2}
    page = (followed / "instructor/class/feedback/bo/hw8/hw8.html").read_text("utf-8")
    assert "Look again at 'gini'. That is the sum of the squares." in page
    assert re.search(r"in error, at line 2: `return 1 - sorted.* called it with \(\[5\]\)", page)
    assert ">Task 8.1: impurity</a>" in page and "Test cell" not in page


def test_a_short_homework_passes_the_checks_of_handouts(followed):
    status, said = shell(
        followed, "uv run pytest -q instructor/tests/masters/test_handouts.py -k hw8"
    )
    assert status == 0, said


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("trees_course/hw8.py", "trees.gini", "trees.entropy", "Cell hw8-1: NoMarks: Task 8.1."),
        ("trees_course/hw8.py", '["use"]', '["usage"]', "KeyError: 'usage' (line 19)"),
        ("trees_course/hw8.py", 'Path(__file__).with_name("', 'Path("trees_course/', "hw8-setup"),
        ("instructor/masters/hw8.ipynb", "    # END SOLUTION", "", "cell 8 (hw8-2-answer)"),
        ("instructor/masters/hw8.ipynb", '"grade_id": "hw8-2"', '"grade_id": "hw8-1"', "two cells"),
    ],
)
def test_a_faulty_homework_is_refused_and_the_class_is_unchanged(course, file, old, new, words):
    def stored():
        paths = [*course.glob("instructor/class/**/*.*"), *course.glob("notebooks/homework/*")]
        return {path: path.read_bytes() for path in paths}

    before = stored()
    rewrite(course / file, old, new)
    status, said = instructor(course, "release hw8")
    assert status == 1 and words in said and "Traceback" not in said
    assert stored() == before


def test_a_mended_tolerance_moves_a_total_and_a_changed_file_is_refused(course):
    rewrite(course / "trees_course/hw8.py", "mistakes=[(1 - gini", "slack=1, mistakes=[(1 - gini")
    said = instructor(course, "autograde hw8")[1]
    assert "The total of bo moves from 2 to 4." in said and said.count("moves") == 1
    apples = course / "trees_course/apples.csv"
    apples.write_text("".join(apples.read_text("utf-8").splitlines(True)[:-1]), "utf-8")
    status, said = instructor(course, "autograde hw8 --again")
    assert status == 1 and "no longer those that the students were given" in said
    assert marks(course)["total"].to_dict() == {"ana": 8, "bo": 4}


def test_notebooks_data_is_in_the_sandbox_and_our_own_failure_is_no_mark(course):
    module = course / "trees_course/hw8.py"
    (course / "notebooks/data").mkdir()
    shutil.move(course / "trees_course/apples.csv", course / "notebooks/data")
    rewrite(module, '.with_name("apples.csv")', '.parents[1] / "notebooks/data/apples.csv"')
    instructor(course, "autograde hw8 --again")
    assert marks(course)["total"].to_dict() == {"ana": 8, "bo": 2}

    shutil.move(course / "notebooks/data/apples.csv", course)  # which only the marker can see
    rewrite(module, "notebooks/data/", "")
    instructor(course, "autograde hw8 --again")
    table = marks(course)
    assert set(table["status"]) == {"not marked"} and table["total"].isna().all()
    assert "own cell hw8-setup fails" in table.loc["ana", "notes"]
