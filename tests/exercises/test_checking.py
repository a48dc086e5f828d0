"""What the exercise checkers accept."""

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest

from trees.exercises import check
from trees.exercises.checking import Choice, Exercise, Feedback, FunctionExercise, find_fault
from trees.exercises.closeness import AnyOf


@pytest.mark.parametrize(
    "right, accepted, refused",
    [
        (0.24675, [0.25, 0.247, 0.2467, 0.2468, np.float32(0.24675)], [0.2, 0.246, 0.24, "0.25"]),
        (0.29907, [0.3, 0.299], [0.29, 0.2995]),
        (0.019973, [0.02, 0.01997], [0.019, 0.0199]),
        (-3.125, [-3.1, -3.12, -3.13], [-3, -3.2, 3.125]),
        (0.0, [0, 1e-16], [0.001, 10**400]),
        (0.003229, [0.0032, 0.003229], [0, 0.0034]),
        (4, [4, 4.0, np.int64(4)], [4.01, 5, [4], None]),
        ("outlook", [" Outlook "], ["windy"]),
        (AnyOf(["hair", "eyes"]), ["hair", "eyes"], ["height"]),
        ({1, 2}, [[2, 1], {1, 2}], [[1], [1, 2, 3]]),
        ({"a": 0.5, "b": 2}, [{"b": 2, "a": 0.5}], [{"a": 0.5}, [0.5, 2]]),
    ],
)
def test_rounding_and_ties_are_accepted_and_nothing_else(right, accepted, refused):
    exercise = Exercise(right, "hint")
    assert [answer for answer in accepted if not exercise.check(answer)] == []
    assert [answer for answer in refused if exercise.check(answer)] == []


def test_a_number_is_right_exactly_when_it_is_a_rounding():
    random = np.random.default_rng(0)
    for right in random.uniform(1, 10, 100) * 10.0 ** random.integers(-5, 3, 100):
        exercise = Exercise(right, "hint")
        for digits in range(2, 6):
            mantissa, exponent = f"{right:.{digits - 1}e}".split("e")
            for step in -1, 0, 1:
                typed = float(f"{float(mantissa) + step / 10 ** (digits - 1):.6f}e{exponent}")
                fair = any(typed == float(f"{right:.{d}g}") for d in range(2, 9))
                assert bool(exercise.check(typed)) == fair, (right, typed)


def test_a_half_is_not_rounded_down_to_a_known_mistake():
    assert Exercise(0.305, "hint").check(0.3)
    exercise = Exercise({"cv": 0.305}, "hint", [({"cv": 0.3}, "the root's")])
    assert exercise.check({"cv": 0.3}).message == "the root's" and exercise.check({"cv": 0.31})


def test_slack_widens_the_right_answer():
    exercise = Exercise(0.246, "hint", slack=0.01)
    assert exercise.check(0.2551) and not exercise.check(0.2571)


@pytest.mark.parametrize(
    ("right", "answer"), [(0.0, 0.25), (1e-17, 1e-8), (0.0025, 0.25), (3.0, 300)]
)
def test_only_a_share_is_said_to_be_a_percentage(right, answer):
    assert Exercise(right, "hint").check(answer).message == "hint"


def test_an_error_is_traced_to_the_student_s_own_line():
    def errors(node):
        return sum(pd.Series(node)["count"] for _ in "a")

    def strength(node):
        return errors(node)

    exercise = FunctionExercise(len, "stopping rules", trials=[({"counts": 1},)])
    said = exercise.check(strength).message
    assert f"errors, at line {errors.__code__.co_firstlineno + 1}: `return sum(pd" in said
    assert "KeyError ('count')" in said and "stopping rules" not in said


def look_up(table, typed):
    """All that a web page has to do."""

    def fits(value, item):
        if isinstance(item, str):
            return item == str(value).lower()
        return not isinstance(value, str) and item[0] <= value <= item[1]

    for row in json.loads(json.dumps(table))["rows"]:
        pairs = zip(typed, row["when"], strict=True)
        if all(when is None or any(fits(value, item) for item in when) for value, when in pairs):
            return Feedback(row["verdict"], row["message"])


def test_the_table_gives_the_verdicts_and_messages_of_the_check():
    right = {"root": AnyOf(["Hair", "eyes"]), "leaves": 8, "error": 0.2468, "SE": 0.0125}
    mistakes = [(right | {"error": 0.7532}, "accuracy"), ([8], "cannot be typed")]
    exercise = Exercise(right, "hint", mistakes, "praise")
    table, seen = exercise.table(), set()
    assert [entry["kind"] for entry in table["entries"]] == ["text", "number", "number", "number"]
    errors = [0.25, 0.2, 0.246, 24.7, 0.75, 9]
    for typed in product(["hair", "x"], [8, 7], errors, [0.012, 0.013, 0.01, 5]):
        seen.add(said := exercise.check(dict(zip(right, typed, strict=True))))
        assert look_up(table, typed) == said
    assert len(seen) > 15


def test_tables_of_sets_ties_and_recap_questions():
    assert look_up(Exercise({"D", "A"}, "hint").table(), ["a, d"])
    assert look_up(Exercise(AnyOf([["a", 0.5], ["b", 2]]), "hint").table(), ["b", 2])
    question = Choice("b", a="no", b="yes")
    assert [look_up(question.table(), [x]) for x in "ab"] == [question.check(x) for x in "ab"]
    assert (
        Exercise([[1, 2], [3, 4]], "hint").table() is FunctionExercise(abs, "hint").table() is None
    )


def test_functions_are_tried_on_every_trial():
    exercise = FunctionExercise(abs, "hint", [(lambda x: x, "sign")], trials=[(2,), (-3,)])
    assert exercise.check(lambda x: max(x, -x)).verdict == "right"
    assert exercise.check(lambda x: x).message == "sign"
    assert exercise.check(lambda x: ...).verdict == "blank"
    assert (
        "For (-3) your function gives 2, but should give 3" in exercise.check(lambda x: 2).message
    )
    assert "ZeroDivisionError" in exercise.check(lambda x: 1 / 0).message


def test_a_function_may_guard_its_logarithm_but_not_round_coarsely():
    exercise = FunctionExercise(lambda x: x / 3, "hint", trials=[(0,), (37,), (3,)])
    assert exercise.check(lambda x: x / 3 - 1e-8) and exercise.check(lambda x: round(x / 3, 3))
    assert not exercise.check(lambda x: round(x / 3, 1))


def test_too_few_results_are_no_pass():
    with pytest.raises(ValueError):
        find_fault([(1,), (2,)], [1], [1, 2], [], "hint")


def test_a_tiny_value_is_not_lost_in_the_allowance_for_noise():
    exercise = FunctionExercise(lambda: 3.6e-7, "hint", trials=[()])
    assert exercise.check(lambda: 3.6e-7) and not exercise.check(lambda: 1.4e-6)


def test_blank_answers_and_unknown_exercises():
    assert check("1.1", ...).verdict == check("1.1", [..., 2]).verdict == "blank"
    with pytest.raises(ValueError, match="no exercise '1.99'"):
        check("1.99", ...)


@pytest.mark.parametrize(
    "right, answer, message",
    [
        (4 / 9, "4/9", "Give one number"),
        (0.25, (0, 25), "Give one number"),
        (0.0532, 0.05, "Close, but"),
        (["loan", 0.0931], ["loan", 0.09], "For entry 2: Close, but"),
        ({"leaves": 8, "error": 0.299}, {"leaves": 8, "error": 29.9}, "For 'error': That is a per"),
        ({"leaves": 8, "error": 0.299}, [8, 0.299], "Give a dict"),
        ([5, 8, 2], [5, 7, 2], "Still wrong: entry 2. hint"),
        ([5, 8], [1, 1], "hint"),
        (0.32 - 0.275, 0.05, "Close, but"),
        (0.045, 0.04, "Close, but"),
        ([8, 5, 2, 1], [8, 5, 2], "Your entries are right, but one is missing"),
        ([0.0, 0.0125, 0.2], np.array([0.0125, 0.2]), "Your entries are right, but one is missing"),
        ([8, 5, 2, 1], [8, 6, 2], "hint"),
    ],
)
def test_feedback_names_a_slip_of_form_or_the_wrong_entry(right, answer, message):
    feedback = Exercise(right, "hint").check(answer)
    assert feedback.verdict == "wrong" and feedback.message.startswith(message)


def test_one_row_of_a_table_is_an_answer():
    row = pd.DataFrame({"attribute": ["outlook"], "gain": [0.247]})
    assert Exercise(["outlook", 0.24675], "hint").check([row.attribute, row.gain])


def test_results_are_shown_without_numpy_s_types():
    exercise = FunctionExercise(lambda: (1, 2), "hint", trials=[()])
    assert "gives (0.5, 3)," in exercise.check(lambda: (np.float64(0.5), np.int64(3))).message
