"""The reader of recap questions, which serves the quiz and the site."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from instructor import Problem
from instructor.exams import recap
from trees import exercises
from trees.exercises.checking import Choice

OPTIONS = "- (a) This,\n  in two lines.\n- (b) That."


@pytest.fixture(autouse=True)
def checkers(monkeypatch):
    choices = {name: Choice("b", a="No.", b="Yes.") for name in ("21.A", "21.B")}
    monkeypatch.setattr(exercises, "recap", lambda: choices)


@pytest.mark.parametrize(
    "text",
    [
        f"**21.A** Why?\n\n{OPTIONS}",
        f"## Recap questions\n\n**21.A** Why?\n{OPTIONS}\n\nWell done.",
        f"\n**21.A.** Why?\n\n{OPTIONS}\n## Summary",
        "### 21.A: Why?\n\n* (a) This,\nin two lines.\n\n* (b) That.\n",
    ],
)
def test_a_question_is_found_wherever_it_stands_in_its_cell(text):
    cells = [new_markdown_cell(text), new_code_cell('check("21.A", ...)')]
    ((_, written, question),) = recap.read(cells, "mine")
    assert (question.statement[0].strip(), question.right) == ("Why?", 1)
    assert question.options == ("This, in two lines.", "That.")
    assert written in text and written.strip().endswith("That.")


def test_one_cell_may_hold_two_questions():
    cell = new_markdown_cell(f"**21.A** Why?\n{OPTIONS}\n**21.B** How?\n{OPTIONS}")
    assert [question.title for *_, question in recap.read([cell], "mine")] == ["21.A", "21.B"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("**21.A** Why?\n\n- (a) So.", "cell 1: 21.A .*lesson21.py.*are: a"),
        ("**21.A** Why?\n\na) So.", "cell 1: 21.A .*are: none"),
        (f"**21.C** Why?\n\n{OPTIONS}", "cell 1: 21.C needs an entry"),
        (f"Why?\n\n{OPTIONS}", "cell 2 checks 21.A"),
    ],
)
def test_a_question_that_cannot_be_read_is_named(text, message):
    with pytest.raises(Problem, match=f"mine, {message}"):
        recap.read([new_markdown_cell(text), new_code_cell("check('21.A', ...)")], "mine")
