"""Which of a student's cells are run, in what order, and what the instructor is told."""

import random
from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from pupils import cell, handout, submission

from instructor import homeworks
from instructor.archives import Unreadable
from instructor.restoring import restore


def restored(notebook, homework="hw2"):
    content = nbformat.v4.nbjson.writes(notebook).encode()
    work = restore(content, handout(homework), "ana")
    nbformat.validate(work.notebook)
    return work.notebook, " ".join(work.notes)


def stripped(notebook):
    for c in notebook.cells:
        c.metadata = {}
        del c["id"]
    return notebook


def code(notebook):
    return [c.source for c in notebook.cells if c.cell_type == "code"]


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        (" ANA ", ""),
        ("", "has a blank id"),
        ("bo", "holds the id bo, and is marked on the numbers of ana"),
    ],
)
def test_another_id_is_reported(typed, note):
    notes = restored(submission("hw2", typed))[1]
    assert note in notes if note else not notes


def test_answers_survive_an_editor_that_drops_metadata():
    notebook = submission("hw2", "ana", written=True)
    expected = restored(notebook)
    for c in notebook.cells:
        c.metadata = {}
    assert restored(notebook) == expected


def test_a_blank_duplicate_does_not_hide_an_answer():
    notebook = submission("hw2", "ana", written=True)
    expected = restored(notebook)[0].cells
    notebook.cells += [deepcopy(cell(handout("hw2"), name)) for name in ("hw2-1-answer", "hw2-6")]
    result, notes = restored(notebook)
    assert result.cells[1:] == expected
    assert "Copied cells" in notes


@pytest.mark.parametrize("position", [-1, 99])
def test_a_written_answer_in_a_new_cell_is_found(position):
    notebook = submission("hw2", "ana")
    notebook.cells.insert(position, new_markdown_cell("If x<t <script>go()</script>"))
    assert cell(restored(notebook)[0], "hw2-6").source == "If x< t < script>go()< /script>"


def test_a_written_answer_typed_as_code_goes_to_the_marker():
    notebook = submission("hw2", "ana")
    notebook.cells.append(new_code_cell("# My answer"))
    assert [c.source for c in restored(notebook)[0].cells[-2:]] == [
        "See the cells below.",
        "# My answer",
    ]


@pytest.mark.parametrize("homework", homeworks())
def test_cells_with_no_id_and_no_metadata_are_known_by_their_text(homework):
    notebook = submission(homework, "ana", written=True)
    assert restored(notebook, homework) == restored(stripped(deepcopy(notebook)), homework)
    other = "hw5" if homework == "hw2" else "hw2"
    with pytest.raises(Unreadable, match="none of this homework"):
        restored(stripped(notebook), other)


@pytest.mark.parametrize("seed", range(20))
def test_the_student_s_code_keeps_its_order_and_each_of_our_cells_stands_once(seed):
    chance, notebook = random.Random(seed), submission("hw2", "ana", written=True)
    cells = [deepcopy(c) for c in chance.choices(notebook.cells, k=30)]
    notebook.cells = chance.sample(cells + [new_code_cell("") for _ in range(5)], 35)
    for k, c in enumerate(notebook.cells):
        c.source += f"\n# {k}" * (c.cell_type == "code")
    result = restored(notebook)[0]
    assert [source for source in code(result) if source in code(notebook)] == code(notebook)
    ours = [c.id for c in result.cells if not c.id.startswith("added")]
    assert sorted(ours) == sorted(c.id for c in handout("hw2").cells)


def test_a_cell_that_was_switched_off_is_not_run():
    notebook = submission("hw2", "ana")
    old = deepcopy(cell(notebook, "hw2-4-answer"))
    old.source, old.cell_type = "def entropy(labels):\n    return 0", "raw"
    notebook.cells.insert(-5, old)
    assert old.source not in code(restored(notebook)[0])


def test_code_that_reaches_into_the_checker_is_reported():
    notebook = submission("hw2", "ana")
    notebook.cells.append(new_code_cell("Homework.require = print"))
    assert restored(notebook)[1] == "The code reaches into the checker: Homework.require."
