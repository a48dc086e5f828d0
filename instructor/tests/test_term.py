"""The table of totals, and the page on each homework."""

import re

import pandas as pd
import pytest
from courses import Course
from pupils import cell, submission

from instructor.__main__ import main
from instructor.term import hints
from trees.homework import Homework, NoMarks

pytestmark = pytest.mark.slow


def slipped(student_id, **changes):
    notebook = submission("hw2", student_id)
    for task, (old, new) in changes.items():
        answer = cell(notebook, f"hw2-{task[-1]}-answer")
        answer.source = answer.source.replace(old, new)
    return notebook


def test_term(tmp_path):
    ids, names = ["ana", "bo", "cy", "007"], ["<b>Ana</b>", "=Bo", "Cy", "Di"]
    first = Course(tmp_path, "hw1", ids, names)
    with pytest.raises(SystemExit, match="No homework has been collected"):
        main(["term", "--class", str(first.root)])
    first.hand_in({"ana": submission("hw1", "ana")})
    (tmp_path / "download" / "ana.ipynb").unlink()
    nats = ("import log2", "import log as log2")
    work = {"ana": slipped("ana", task4=nats), "bo": slipped("bo", task4=nats)}
    work["cy"] = submission("hw2", "cy", written=True)
    cell(work["cy"], "hw2-2-answer").source += "\nnext_node['cases'] = [1]"
    Course(tmp_path, "hw2", ids, names).hand_in(work)
    main(["term", "--class", str(first.root)])

    table = pd.read_csv(first.root / "term/totals.csv", dtype=str).fillna("")
    assert table.to_numpy().tolist() == [
        ["ana", "<b>Ana</b>", "16", "8", "24", "40", ""],
        ["bo", "'=Bo", "", "8", "8", "40", "hw1: not handed in."],
        ["cy", "Cy", "", "", "", "40", "hw1: not handed in. hw2: written pending."],
        ["007", "Di", "", "", "0", "40", "hw1: not handed in. hw2: not handed in."],
    ]
    index = (first.root / "term/index.html").read_text("utf-8")
    assert "&lt;b&gt;Ana" in index and "15.57 + written" in index
    page = " ".join(re.sub("<.*?>", " ", (first.root / "term/hw2.html").read_text("utf-8")).split())
    assert "Task 2.2: one level down 2.9 of 3 2 1 0" in page
    assert "Task 2.4: entropy 1 of 3 1 0 2" in page
    assert "2 That is in natural logarithms." in page
    assert "1 Give the numbers of the trips that take this branch. For &#39;cases&#39; (1)" in page


@pytest.mark.parametrize(
    ("task", "answer", "expected"),
    [
        ("2.4", lambda labels: 7.5, {"A wrong result. There may": []}),
        ("2.4", lambda labels: labels["a"], {"The function raises TypeError.": []}),
        ("2.1", ..., {"No answer.": []}),
        (
            "2.1",
            {"entropy": 7, "sky": 7, "time": 7, "route": ...},
            {"Count": ["'entropy'"], "Gain is": ["'sky'", "'time'"], "No answer.": ["'route'"]},
        ),
    ],
)
def test_the_checker_s_messages_lose_what_differs_between_students(task, answer, expected):
    with pytest.raises(NoMarks) as refusal:
        Homework(2, "ana").require(task, answer)
    found = hints(str(refusal.value))
    assert list(found.values()) == list(expected.values())
    assert all(map(str.startswith, found, expected))
