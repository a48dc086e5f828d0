"""Nothing that a student wrote is hidden from the marker, and no mark is final until it is read."""

from copy import deepcopy

import nbformat
import pytest
from courses import Course
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from pupils import cell, handout, master, role, save, submission, zipped

from instructor import homeworks, releasing
from instructor.classroom import Classroom
from instructor.collecting import collect, survey
from instructor.pages import Additions
from instructor.student_copy.online import first_cells

TEXT = "Zebras cannot classify new trips"
NAMES = [c.id for c in handout("hw2").cells]


@pytest.fixture
def read(tmp_path):
    """What the marker finds in the written answer, when these files are collected."""

    def written(notebook, files=(), released=None, homework="hw2"):
        room = Classroom(tmp_path / f"class{len(list(tmp_path.iterdir()))}")
        save(released or handout(homework), room.notebook("release", homework))
        (room.root / "students.csv").write_text("id\nana\n", encoding="utf-8")
        (download := room.root / "all.zip").write_bytes(
            zipped({"ana.ipynb": notebook, **dict(files)})
        )
        collect(room, homework, download)
        name = next(c.id for c in handout(homework).cells if role(c) == "written")
        return cell(survey(room, homework)[0].notebook, name).source

    return written


def bare(notebook):
    for each in notebook.cells:
        each.metadata = {}
        del each["id"]
    return notebook


@pytest.mark.parametrize("name", NAMES)
def test_text_in_any_of_our_cells_or_in_a_copy_of_one(read, name):
    for kind, added in ("markdown", f" {TEXT}"), ("raw", f"\n{TEXT}"), ("code", f"\n# {TEXT}"):
        notebook = submission("hw2", "ana")
        changed = cell(notebook, name)
        if kind == "raw":
            notebook.cells.insert(1, changed := deepcopy(changed))
        changed.cell_type, changed.source = kind, changed.source + added
        changed.outputs = []
        assert TEXT in read(bare(notebook) if kind == "code" else notebook), kind


@pytest.mark.parametrize("position", [0, 6, len(NAMES)])
def test_text_in_a_new_cell_of_any_kind(read, position):
    cells = [new_markdown_cell(TEXT), new_raw_cell(TEXT), new_code_cell(f'"""{TEXT}"""')]
    for new in [*cells, new_code_cell(TEXT), new_code_cell("# Zebras")]:
        notebook = submission("hw2", "ana")
        notebook.cells.insert(position, new)
        assert read(notebook).count("Zebras") == 1


@pytest.mark.parametrize("name", ["hw2-6", "hw2-title"])
def test_attachments(read, name):
    notebook = submission("hw2", "ana")
    cell(notebook, name).attachments = {"a": {"image/png": ["iVBO\n", "Rw=="]}, "b": {"x/y": ""}}
    assert "(data:image/png;base64,iVBORw==) An attachment that cannot be shown" in read(notebook)


def test_other_files_are_named(read):
    files = {"ana.pdf": "%PDF", "ana.zip": zipped({"hw2.ipynb": handout("hw2"), "essay.txt": TEXT})}
    files["ana first.ipynb"] = submission("hw2", "ana", "1", written=True)
    answer = read(submission("hw2", "ana"), files)
    assert all(name in answer for name in ("ana.pdf", "essay.txt", "ana first.ipynb"))
    assert "hw2.ipynb" not in answer


@pytest.mark.parametrize("homework", homeworks())
def test_our_own_words_are_not_taken_for_the_student_s(read, homework):
    notebook = submission(homework, "ana")
    notebook.cells[0].source = notebook.cells[0].source.replace(" · [Glossary](../glossary.md)", "")
    notebook.cells[:0] = first_cells("ana/trees", "notebooks/homework/hw2.ipynb")
    assert read(bare(notebook), homework=homework) == "YOUR ANSWER HERE"


def test_nor_is_the_cell_for_colab_in_a_handout_that_is_already_out(read):
    notebook = submission("hw2", "ana")
    install = """# On Google Colab, this cell installs the course. Anywhere else, it does nothing.
        del sys.modules[module]  # so that its newer version is used without a restart"""
    notebook.cells.insert(0, new_code_cell(install))
    assert read(notebook) == "YOUR ANSWER HERE"


def test_nor_are_those_of_a_handout_that_was_reworded_since(read):
    cell(released := handout("hw2"), "hw2-6-task").source = "Explain."
    assert read(submission("hw2", "ana"), released=released) == "YOUR ANSWER HERE"


def test_markdown_and_tex_take_nothing_for_a_comment():
    notebook = nbformat.v4.new_notebook(cells=[new_markdown_cell("[1]: Quinlan\n\n$50% of n$ 5%")])
    assert Additions().preprocess(notebook, {})[0].cells[0].source == (
        "\\[1]: Quinlan\n\n$50\\% of n$ 5%"
    )


def test_the_mark_waits_for_the_marker_each_time_that_text_is_added(tmp_path):
    course, notebook = Course(tmp_path, "hw2", ["ana"]), submission("hw2", "ana", "1")
    for status in "written pending", "recheck":
        cell(notebook, "hw2-6-task").source += f"\n{TEXT}"
        row = course.hand_in({"ana": notebook}).loc["ana"]
        assert row["status"] == status and "also wrote in the cell hw2-6-task" in row["notes"]
        course.give("ana", 2)
        assert course.marks().loc["ana", ["status", "total"]].tolist() == ["marked", 5]


@pytest.mark.slow
def test_a_homework_with_no_written_answer_waits_too(tmp_path, monkeypatch):
    short, notebook = master("hw2"), submission("hw2", "ana", "1")
    del short.cells[-2:], notebook.cells[-2:]
    monkeypatch.setattr(releasing, "MASTERS", save(short, tmp_path / "m" / "hw2.ipynb").parent)
    cell(notebook, "hw2-title").source += TEXT
    course = Course(tmp_path, "hw2", ["ana"])
    assert course.hand_in({"ana": notebook}).loc["ana", "status"] == "recheck"
    assert TEXT in (course.root / "autograded/ana/hw2/hw2.ipynb").read_text("utf-8")
    course.give("ana", None, "hw2-5")  # as Resolve does
    assert course.hand_in({}, "--again").loc["ana", ["status", "total"]].tolist() == ["marked", 3]
