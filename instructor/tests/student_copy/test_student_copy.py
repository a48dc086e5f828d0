"""The students' copy holds nothing for instructors, and misses nothing."""

import re
import sys
import warnings
import zipfile
from types import ModuleType, SimpleNamespace
from urllib.parse import unquote

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from instructor import COURSE, HANDOUTS, MASTERS, Problem
from instructor.__main__ import main
from instructor.student_copy import online, strays, student_copy
from instructor.student_copy.contents import ALWAYS
from instructor.student_copy.part import START, choose


def notebook(text="", code=""):
    return nbformat.writes(new_notebook(cells=[new_markdown_cell(text), new_code_cell(code)]))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\r\n")


def names(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


SMALL = dict.fromkeys(ALWAYS, "") | {
    "notebooks/00_start.ipynb": notebook("[Lesson 1 →](01_a.ipynb) · [3](03_c.ipynb)"),
    "notebooks/01_a.ipynb": notebook(
        "[← Start](00_start.ipynb) · [Lesson 2 →](02_b.ipynb) · [Work](homework/hw8.ipynb)\n"
        "Véase [lesson 2](02_b.ipynb#End), not `[this](02_b.ipynb)`."
    ),
    "notebooks/02_b.ipynb": notebook("![A plot](my%20plot.png)", "%ls\nread('data/farms.csv')"),
    "notebooks/03_c.ipynb": notebook("[← Lesson 2](02_b.ipynb) · [Glossary](glossary.md)"),
    "notebooks/my plot.png": "",
    "notebooks/data/farms.csv": "",
    "notebooks/homework/hw8.ipynb": notebook(),
    "trees_course/lesson02.py": "from trees_course import figures",
    "trees_course/figures.py": "",
    "trees_course/hw8.py": "from .shops import X\nread(HERE / 'tables' / 'shops.csv')",
    "trees_course/shops.py": "read(Path(__file__).with_suffix('.csv'))",
    "trees_course/shops.csv": "",
    "trees_course/tables/shops.csv": "",
}


@pytest.fixture
def course(tmp_path):
    write(tmp_path / "course", SMALL)
    return tmp_path / "course"


def copied(course, *choice):
    student_copy(course, course.with_name("copy"), choose(course, *choice))
    return course.with_name("copy")


def test_a_lecturer_s_own_work_is_copied_and_no_stray_file_is(course):
    folders = ["", "docs/", "binder/", "trees/", "trees/plots/", "trees_course/"]
    folders += ["trees_course/tables/", "notebooks/", "notebooks/data/", "notebooks/homework/"]
    files = ["keys/A.md", "moodle.xml", "class/students.csv", "marks.csv", "answers.py"]
    files += ["private/__init__.py"]
    files += ["hw8_ana.ipynb", "hw9.ipynb", "01_a-Copy1.ipynb", "99_exam.ipynb", "key.png"]
    write(course, {folder + file: notebook() for folder in folders for file in files})
    copy = copied(course)
    assert names(copy) == {*SMALL, "README.md"}
    assert {"notebooks/99_exam.ipynb", "trees/answers.py"} < set(strays(course))
    with zipfile.ZipFile(copy.with_suffix(".zip")) as archive:
        assert set(archive.namelist()) == {f"copy/{name}" for name in names(copy)}


def test_a_part_lacks_the_files_of_the_rest_and_its_links_pass_over_them(course):
    copy = copied(course, ["1,3"], [])
    lessons = [f"notebooks/{name}.ipynb" for name in ("00_start", "01_a", "03_c")]
    assert names(copy) == {*ALWAYS, "README.md", *lessons}
    start, first, third = (nbformat.read(copy / name, 4).cells[0].source for name in lessons)
    assert start.endswith("lessons 1, 3, and no homework.")
    assert first == (
        "[← Start](00_start.ipynb) · [Lesson 3 →](03_c.ipynb)\n"
        "Véase lesson 2, not `[this](02_b.ipynb)`."
    )
    assert third == "[← Lesson 1](01_a.ipynb) · [Glossary](glossary.md)"


def test_the_start_page_lists_what_is_published_and_no_more(course):
    table = "| [1. A](01_a.ipynb) | [Work](homework/hw8.ipynb) |\n| [3. C](03_c.ipynb) | |"
    routes = new_markdown_cell("Routes", metadata={"tags": ["whole-course"]})
    cells = [new_markdown_cell("# Start"), routes, *map(new_markdown_cell, [table, "End"])]
    nbformat.write(new_notebook(cells=cells), start := course / "notebooks/00_start.ipynb")
    write(
        course,
        {"notebooks/21_my own.ipynb": notebook("# 21. Mine"), "trees_course/lesson21.py": ""},
    )
    _, *part = (cell.source for cell in choose(course, ["1", "21"], []).read(start, []).cells)
    more = "## Also in this course\n\n- [21. Mine](21_my%20own.ipynb)"
    assert part == ["| [1. A](01_a.ipynb) | Work |", more, "End"]
    _, *whole, more, _ = (cell.source for cell in choose(course).read(start, []).cells)
    assert whole == ["Routes", table] and "[21. Mine]" in more and "01_a" not in more


@pytest.mark.parametrize(
    ("needs", "missing"),
    [
        ("**You need** lesson 2, and a calculator. **It takes** lesson 9", "lesson 2"),
        ("**You need** lessons 1 to 5 and Python 3.", "lessons 2, 4 to 5"),
        (
            "**You need** lessons [1](01_a.ipynb),\n[4](04.ipynb) and ([lesson 7](07.ipynb))",
            "lessons 4, 7",
        ),
        ("**Needs** lessons 1–3, and lesson 10. **Takes** 20 minutes", "lessons 2, 10"),
    ],
)
def test_a_needed_lesson_that_is_left_out_is_named(course, needs, missing):
    write(course, {"notebooks/03_c.ipynb": notebook(needs)})
    (warning,) = choose(course, ["1", "3"]).warnings()
    assert f"03_c.ipynb needs {missing}, left out" in warning


@pytest.mark.slow
def test_the_command_warns_that_lesson_14_needs_13(tmp_path, capsys):
    main(["student-copy", str(tmp_path / "copy"), "--lessons", "1-7", "14", "--homework"])
    assert re.findall(r"Warning: (\d+)\S+ needs lesson (\d+)", capsys.readouterr().out) == [
        ("14", "13")
    ]
    start = "\n".join(c.source for c in nbformat.read(tmp_path / "copy" / START, 4).cells)
    assert re.findall(r"(?m)^\| \[?(\d+)\. ", start) == [*"1234567", "14"]
    assert "route" not in start.lower()
    assert "routes" in (COURSE / START).read_text(encoding="utf-8")  # as the whole course's does


@pytest.mark.parametrize("words, message", [("1-4", "no number 4"), ("3-1", "range"), ("a", "'a'")])
def test_a_choice_that_names_nothing_is_refused(course, words, message):
    with pytest.raises(Problem, match=message):
        choose(course, [words])


def test_of_two_notebooks_for_one_lesson_neither_is_taken_on_a_guess(course):
    write(course, {"notebooks/02_answers.ipynb": notebook()})
    with pytest.raises(Problem, match="02_answers.ipynb or 02_b.ipynb"):
        choose(course)


@pytest.mark.parametrize("how", ["master", "answered", "run"])
def test_a_handout_with_answers_is_refused(course, how):
    handout = nbformat.read((MASTERS if how == "master" else HANDOUTS) / "hw1.ipynb", 4)
    answer = [c for c in handout.cells if c.cell_type == "code" and c.metadata.nbgrader.solution][1]
    if how == "answered":
        answer.source = "depth = 3"
    if how == "run":
        answer.outputs = [new_output("stream", text="3")]
    nbformat.write(handout, course / "notebooks/homework/hw8.ipynb")
    with pytest.raises(Problem, match="hw8.ipynb holds"):
        copied(course)
    assert list(course.parent.iterdir()) == [course]


def test_nothing_is_overwritten(course):
    write(course.parent, {"old.zip": ""})
    refused = {
        course.parent: "not an empty folder",
        course / "LICENSE": "not an empty folder",
        course / "copy": "inside the course",
        course.with_name("old"): "old.zip exists",
    }
    for folder, words in refused.items():
        with pytest.raises(Problem, match=words):
            student_copy(course, folder, choose(course))


@pytest.mark.filterwarnings("error")
def test_the_first_cell_installs_only_on_colab(monkeypatch):
    code = TransformerManager().transform_cell(online.first_cells("ana/trees", "a")[0].source)
    calls = []
    shell = SimpleNamespace(run_line_magic=lambda *call: calls.append(call))
    exec(code, {"get_ipython": lambda: shell})
    assert calls == []
    modules = {"sys": sys, "google.colab": ModuleType("colab"), "chardet.enums": ModuleType("old")}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "modules", modules)
        exec(code, {"get_ipython": lambda: shell})
    assert calls == [("pip", "install --quiet git+https://github.com/ana/trees")]
    assert "chardet.enums" not in modules
    with warnings.catch_warnings(record=True) as shown:  # as `import requests` 2.32 words it
        warnings.warn("urllib3 (2.5.0) or chardet (7.8.0)/charset_normalizer", stacklevel=1)
    assert shown == []


def test_a_real_part_has_no_dead_link_and_nothing_for_instructors(tmp_path, capsys):
    copy = tmp_path / "copy"
    main(
        ["student-copy", str(copy), "--lessons", "1-7", "--homework", "1", "2", "--repository=a/b"]
    )
    # A file of the packages that nothing imports or names, but users need, goes on the list ALWAYS.
    said = capsys.readouterr().out
    assert "'trees" not in said and "Warning" not in said
    modules = {path.stem for path in copy.glob("trees_course/*.py")}
    assert {"lesson07", "hw2"} < modules and not {"lesson08", "hw3"} & modules
    for path in [*copy.rglob("*.md"), *copy.rglob("*.ipynb")]:
        text = path.read_text(encoding="utf-8")
        assert "-m instructor" not in text, path
        if path.suffix == ".ipynb":
            cells = nbformat.read(path, 4).cells
            text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
            name = path.relative_to(copy).as_posix()
            assert "%pip" in cells[0].source
            assert f"/github/a/b/blob/main/{name})" in text and f"=lab/tree/{name})" in text
        for link in re.findall(r"\]\(([\w%./-]+)[#)]", text):
            assert (path.parent / unquote(link)).exists(), (path, link)
