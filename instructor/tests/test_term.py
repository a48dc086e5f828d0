"""The table of totals, and the page on each homework."""

import json
import re

import pandas as pd
import pytest
from courses import Course
from pupils import cell, save, submission

from instructor.__main__ import main
from instructor.judging import Judge
from instructor.term import totals
from instructor.wire import pack


def slipped(student_id, **changes):
    notebook = submission("hw2", student_id)
    for task, (old, new) in changes.items():
        answer = cell(notebook, f"hw2-{task[-1]}-answer")
        answer.source = answer.source.replace(old, new)
    return notebook


@pytest.mark.slow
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
    assert "1 Give the numbers of the trips that take this branch. For cases (1)" in page


def test_what_needs_a_look_is_shown_and_costs_nothing(tmp_path, capsys):
    course = Course(tmp_path, "hw2", ["ana", "bo", "cy", "di"])
    work = {name: submission("hw2", name) for name in ("ana", "bo")} | {
        "cy": submission("hw2", "ana")
    }
    cell(work["ana"], "hw2-6").source = "Each branch is pure."
    cell(work["bo"], "hw2-6-task").source += "\n\neach  branch is pure"
    for name, notebook in (work | {"stray": work["ana"]}).items():
        path = save(notebook, tmp_path / f"{name}.ipynb")
        course("collect", path, *["--late"] * (name == "bo"))
    assert "The same written answer as bo." in course.marks().loc["ana", "notes"]
    main(["term", "--class", str(course.root)])
    table = pd.read_csv(course.root / "term/totals.csv")
    assert table["notes"].tolist() == [
        "hw2: not marked; the same written answer as bo.",
        "hw2: not marked; late; the same written answer as ana.",
        "hw2: not marked; holds the id of ana.",
        "hw2: not handed in.",
    ]
    assert table["total"].isna().tolist() == [True, True, True, False]
    assert "hw2/004/stray.ipynb" in (course.root / "term/index.html").read_text("utf-8")


@pytest.mark.parametrize("status", ["not marked", "written pending", "recheck"])
def test_there_is_no_sum_while_a_mark_is_not_final(status):
    row = {"id": "ana", "name": "", "out_of": 20, "look_at": "", "total": 7}
    tables = {"hw1": row | {"status": "marked"}, "hw2": row | {"status": status}}
    table = totals({name: pd.DataFrame([row]) for name, row in tables.items()})
    assert table.loc[0, "hw1"] == 7 and table.loc[0, ["hw2", "total"]].isna().all()


def test_verdicts_are_data_and_a_blank_entry_earns_no_share():
    judge = Judge(2, "ana", lambda code: json.dumps({"value": pack(answer)}))
    answer = {"entropy": judge.tasks["2.1"].parts["entropy"].right, "sky": 7, "time": ...}
    score = judge.judge('hw.require("2.1", gains)')
    said = {verdict["entry"]: verdict["verdict"] for verdict in score.verdicts}
    assert said == {"entropy": "right", "sky": "wrong", "time": "blank", "route": "blank"}
    assert score.share() == 1 / 4


def test_a_function_s_hint_is_the_same_for_every_student():
    judge = Judge(2, "ana", lambda code: json.dumps({"value": ["blank"]}))
    scores = [judge.judge(f'hw.require("2.4", lambda _: {wrong})') for wrong in (7, 8)]
    assert str(scores[0].error) != str(scores[1].error)
    assert {score.verdicts[0]["hint"] for score in scores} == {judge.tasks["2.4"].hint}
