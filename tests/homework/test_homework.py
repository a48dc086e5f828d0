"""The homework's ids, tables and kinds of task. Tests that need a solution are not in this file."""

import functools
import hashlib
import re
import sys

import numpy as np
import pandas as pd
import pytest

import trees
from trees.exercises.checking import Exercise
from trees.homework import Homework, NoMarks, numbers, tables
from trees.homework.ids import plain_id
from trees.homework.tasks import Function, Parts
from trees_course import samples

# A change here changes the tables of students who are in the middle of their homework.
DIGESTS = {
    "": "c5243d35 593d0e05 e369539c f3069046 e7334a93 59c2f729 4c5ae33f",
    "s12345": "d227ee58 53d12a5f 9b6d2164 e4ce3be6 c4a14791 68db4fdd f4f513a7",
    "José Núñez": "4684f397 8c6abb6c e6f8c480 c7adf494 fdac703a 74b0fdc1 0af7403e",
}


def digest(number, student_id):
    def text(value):
        if isinstance(value, trees.Tree):
            return repr([(t.number, str(t.question), t.counts) for t in value.nodes])
        if isinstance(value, pd.DataFrame | pd.Series):
            return value.to_csv(lineterminator="\n")
        return repr(value.tolist() if isinstance(value, np.ndarray) else value)

    given = vars(tables(number, plain_id(student_id))).values()
    return hashlib.sha256("".join(map(text, given)).encode()).hexdigest()[:8]


@pytest.mark.parametrize("student_id", DIGESTS)
def test_tables_never_change(student_id):
    assert " ".join(digest(n, student_id) for n in range(1, 8)) == DIGESTS[student_id]


@pytest.mark.parametrize(
    "spellings",
    [
        ["José Núñez", " jose  nunez ", "JOSE_NUNEZ", "Jose\u0301 Nu\u0301n\u0303ez"],
        ["Łukasz", "lukasz", "ŁUKASZ"],
        ["007", "7", 7, np.int64(7), "００７"],
        ["12.345.678-K", "12345678k"],
    ],
)
def test_spellings_of_one_id_give_one_table(spellings):
    assert len({digest(2, spelling) for spelling in spellings}) == 1


def test_different_ids_stay_different():
    ids = ["", "0", "70", "7", "s07", "s7", "李明", "李华", "ana", "anna"]
    assert len({digest(2, student_id) for student_id in ids}) == len(ids)


@pytest.mark.parametrize("student_id", [..., None, 1.5])
def test_an_id_must_be_text_or_a_whole_number(student_id):
    with pytest.raises(ValueError, match="in quotes"):
        Homework(1, student_id)


def test_a_blank_id_is_pointed_out_with_the_tables_and_with_each_answer():
    hw = Homework(3, " ")
    assert "STUDENT_ID is blank" in repr(hw)
    assert "STUDENT_ID is blank" in hw.check("3.1", 0.5).message
    assert "blank" not in Homework(3, "ana").check("3.1", 0.5).message


def test_unknown_names_are_refused():
    with pytest.raises(ValueError, match="no homework 99"):
        Homework(99, "ana")
    with pytest.raises(ValueError, match="no task '3.1'"):
        Homework(2, "ana").check("3.1", 1)
    assert numbers()[:6] == [1, 2, 3, 4, 5, 6]


def test_changing_a_table_changes_no_check():
    hw = Homework(2, "ana")
    before = hw._task("2.1")
    hw.y[:] = "no"
    hw.examples("2.4")[0][0].clear()
    assert hw._task("2.1") == before and hw.examples("2.4")[0][0]
    assert Homework(2, "ana").y.nunique() == 2


def test_no_public_member_gives_the_answers():
    hw = Homework(2, "ana")
    assert {n for n in dir(hw) if n[0] != "_" and callable(getattr(hw, n))} == {
        "check",
        "examples",
        "require",
    }
    wrong = dict.fromkeys(["entropy", *hw.X], 7.0)
    with pytest.raises(NoMarks) as refusal:
        hw.require("2.1", wrong)
    said = f"{refusal.value} {hw.check('2.1', wrong)} {hw._task('2.1')}"
    assert not re.search(r"0\.\d\d", said)


def test_the_examples_are_what_the_check_tries():
    hw, tried = Homework(4, "ana"), []
    hw.check("4.4", lambda *arguments: tried.append(arguments))
    assert hw.examples("4.4") == tried
    with pytest.raises(ValueError, match="no function"):
        hw.examples("4.1")


def test_a_matrix_may_be_given_as_a_table():
    task, table = Parts({"m": Exercise([[1, 2], [3, 4]], "hint")}), pd.DataFrame([[1, 2], [3, 4]])
    assert task.check({"m": table})
    assert not task.check({"m": table.T})


def test_no_answer_earns_nothing():
    with pytest.raises(NoMarks, match="Task 2.1. No answer"):
        Homework(2, "ana").require("2.1", ...)


PARTS = Parts(
    {"p": Exercise(0.1249, "hint", [(0.1201, "near"), (0.5, "half")]), "n": Exercise(3, "count")}
)


@pytest.mark.parametrize(
    ("answer", "verdict", "words"),
    [
        ({"p": 0.125, "n": 3.0}, "right", ""),
        (pd.Series({"p": 0.1249, "n": 3}), "right", ""),
        ({"p": 0.12, "n": 3}, "right", ""),  # nearer to a mistake, but a fair rounding
        ({"p": 0.5, "n": 4}, "wrong", "'p'. half Look again at 'n'. count"),
        ({"p": 12.5, "n": 3}, "wrong", "percentage"),
        ({"p": float("nan"), "n": None}, "wrong", "hint"),
        ({"p": 0.125, "n": ...}, "blank", "Still to do: 'n'"),
        ({"p": ..., "n": [...]}, "blank", "Replace"),
        ({"p": 0.5, "n": ...}, "wrong", "half Still to do: 'n'"),
        ({"p": 0.125}, "wrong", "keys ['p', 'n']"),
        (0.125, "wrong", "Give a dict"),
    ],
)
def test_parts(answer, verdict, words):
    feedback = PARTS.check(answer)
    assert feedback.verdict == verdict
    assert words in feedback.message


def test_no_hint_blames_a_percentage_for_the_gain_at_the_root():
    for student in range(30):
        hw = Homework(2, f"s{student}")
        gains, below = hw._task("2.1").parts, hw._task("2.2").parts
        root = below["root"].right
        assert "whole table" in below[root].check(round(gains[root].right, 3)).message


def test_a_function_that_fails_on_a_hidden_input_is_shown_it():
    with pytest.raises(NoMarks, match=r"For \(\['a'\]\) your function gives 9, but should give 0"):
        Homework(2, "ana").require("2.4", entropy_of_two_or_more, trials=[((["a"],), 0.0)])


def entropy_of_two_or_more(labels):
    shares = pd.Series(labels).value_counts(normalize=True)
    return -(shares * np.log2(shares)).sum() if len(labels) > 1 else 9


def gini_trial(random):
    counts = random.randint(1, 50, size=2).tolist()
    return (counts,), trees.gini(counts)


def own_gini(counts):
    return 2 * counts[0] * counts[1] / sum(counts) ** 2


def hidden_in_a_fallback(counts):
    try:
        return trees.gini(counts)
    except Exception:
        return own_gini(counts)


@pytest.mark.parametrize(
    "answer",
    [
        trees.gini,
        lambda counts, alias=trees.gini: alias(counts),
        functools.partial(trees.model.impurity.gini),
        functools.lru_cache(maxsize=0)(trees.gini),
        lambda counts: pd.Series([counts]).map(trees.gini)[0],
        lambda counts: trees.mean_impurity([counts], own_gini),
        hidden_in_a_fallback,
        lambda counts: own_gini(counts) * bool(samples.fold_seed(np.random.RandomState(0))),
    ],
)
def test_a_function_may_not_borrow_from_the_package(answer):
    assert "calls the package's" in Function(gini_trial, "hint").check(answer).message


def test_a_function_may_not_switch_the_watch_off():
    def unwatched(counts):
        sys.setprofile(None)
        return trees.gini(counts)

    assert "profiler" in Function(gini_trial, "hint").check(unwatched).message


def test_a_function_may_call_what_its_task_allows_and_no_more():
    task = Function(gini_trial, "hint", may_call=[trees.entropy])
    assert task.check(lambda counts: 0 * trees.entropy(counts) + own_gini(counts))
    assert not task.check(lambda counts: 0 * trees.entropy(counts) + trees.gini(counts))
