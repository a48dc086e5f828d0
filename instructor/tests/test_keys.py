"""A class's marks belong to one key, and to the tables that its students were given."""

from dataclasses import replace
from unittest.mock import Mock, patch

import numpy as np
import pandas as pd
import pytest
from courses import Course, copied_from
from nbformat.v4 import new_code_cell, new_notebook
from pupils import cell, master, save, submission

from instructor import keys, marking, releasing
from instructor.judging import tasks_of
from trees.homework import tables
from trees.homework.tasks import _trials
from trees_course import hw2


def with_entries(monkeypatch, **changes):
    def task(given):
        parts = hw2.root_gains(given)
        return replace(parts, parts={k: replace(e, **changes) for k, e in parts.parts.items()})

    monkeypatch.setitem(hw2.TASKS, "2.1", task)


def slightly_off(student_id):
    notebook = copied_from(student_id)
    cell(notebook, "hw2-1-answer").source += "\ngains['sky'] += 0.0077"
    cell(notebook, "hw2-6").source = f"The answer of {student_id}."
    return notebook


def key(seed=0):
    test = new_code_cell(metadata={"verdicts": [{"task": "2.4", "seed": seed}]})
    return keys.of_tasks(tasks_of(2, "ana"), new_notebook(cells=[test]))


@pytest.mark.parametrize(
    ("changes", "is_same"),
    [({"hint": "Think.", "praise": "Good."}, True), ({"slack": 0.01}, False)]
    + [({"digits": 4}, False), ({"right": 0.5}, False)],
)
def test_a_key_is_what_it_accepts_and_not_what_it_says(monkeypatch, changes, is_same):
    before = key()
    with_entries(monkeypatch, **changes)
    assert (key() == before) == is_same


def test_a_key_has_the_results_for_the_hidden_inputs(monkeypatch):
    task, before = hw2.TASKS["2.4"](None), [key(), key(5527)]
    rare = max((trial[0] for trial in _trials(task.draw, 5527, 40)), key=lambda a: len(a[0]))

    def draw(random):
        trial = task.draw(random)
        return (rare, 9.0, *trial[2:]) if trial[0] == rare else trial

    monkeypatch.setitem(hw2.TASKS, "2.4", lambda _: replace(task, draw=draw))
    assert key() == before[0] and key(5527) != before[1]


def test_a_fingerprint_sees_every_value_but_no_dtype_or_last_digit():
    table = pd.DataFrame({"a": np.arange(5000) / 3, "b": "x"})
    same = table.astype({"b": object}).assign(a=table["a"] * (1 + 1e-15))
    others = [table.replace(2500 / 3, 1), table[::-1], table.rename(columns={"b": "c"})]
    assert keys.fingerprint(same) == keys.fingerprint(table)
    assert len({*map(keys.fingerprint, [table, *others])}) == 4


def test_a_changed_key_marks_again_and_a_reworded_hint_does_not(tmp_path, monkeypatch, capsys):
    course = Course(tmp_path, "hw2", ["ana"])
    course.hand_in({"ana": slightly_off("ana")})
    course.give("ana", 3)
    capsys.readouterr()
    with_entries(monkeypatch, hint="Think.")
    assert course.hand_in({}).loc["ana", "total"] == 18.25
    assert "Ran" not in capsys.readouterr().out

    with_entries(monkeypatch, slack=0.01)
    row = course.marks().loc["ana"]
    assert row["total"] == 18.25 and "The key has changed" in row["notes"]
    row = course.hand_in({}).loc["ana"]
    assert row[["status", "total", "written", "notes"]].tolist() == ["marked", 19, 3, ""]
    assert "The total of ana moves from 18.25 to 19." in capsys.readouterr().out


def test_changed_tables_are_refused_until_everyone_starts_again(tmp_path, monkeypatch, request):
    course, drawn = Course(tmp_path, "hw2", ["ana"]), hw2.tables
    monkeypatch.setattr(hw2, "tables", lambda random: drawn(random) and drawn(random))
    tables.cache_clear()
    request.addfinalizer(tables.cache_clear)
    for words in ["autograde"], ["release", "--to", tmp_path]:
        with pytest.raises(SystemExit, match="no longer those that the students were given"):
            course(*words)
    course("release", "--to", tmp_path, "--new-tables")
    course("autograde")


@pytest.mark.slow
def test_new_points_mark_again_and_new_words_do_not(tmp_path, monkeypatch, capsys):
    course, notebook = Course(tmp_path, "hw2", ["ana"]), master("hw2")
    course.hand_in({"ana": submission("hw2", "ana", "1", written=True)})
    course.give("ana", 3)

    def released():
        path = save(notebook, tmp_path / "masters" / "hw2.ipynb")
        monkeypatch.setattr(releasing, "MASTERS", path.parent)
        course("release", "--to", tmp_path)
        capsys.readouterr()
        return course.hand_in({}).loc["ana", ["status", "total", "notes"]].tolist()

    cell(notebook, "hw2-6-task").source = "Explain."
    cell(notebook, "hw2-1").source += "\n# A comment"
    assert released() == ["marked", 6, ""] and "Ran" not in capsys.readouterr().out
    cell(notebook, "hw2-1").metadata.nbgrader.points = 5
    assert released() == ["marked", 8, ""] and "from 6 to 8" in capsys.readouterr().out
    cell(notebook, "hw2-6").metadata.nbgrader.points = 2
    assert released()[0] == "recheck"


@pytest.mark.slow
def test_an_interruption_leaves_no_mark_of_the_former_key(tmp_path, monkeypatch):
    course = Course(tmp_path, "hw2", ["ana", "bo"])
    course.hand_in({name: slightly_off(name) for name in ("ana", "bo")})
    with_entries(monkeypatch, slack=0.01)
    interrupt = Mock(side_effect=KeyboardInterrupt)  # as the first is reported
    with patch.object(marking, "printable", interrupt), pytest.raises(KeyboardInterrupt):
        course("autograde")
    assert course.marks()["status"].tolist() == ["written pending", "not marked"]
