"""What the exercise checkers accept."""

import numpy as np
import pandas as pd
import pytest

from trees.exercises import check
from trees.exercises.checking import Exercise, FunctionExercise, find_fault
from trees.exercises.closeness import AnyOf
from trees.homework.tasks import Parts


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


@pytest.mark.parametrize(
    ("right", "asked", "accepted", "refused", "said"),
    [
        (734.2, {"exact": True}, [734.2, 7342 * 0.1], [730, 734], "the exact value"),
        (1234567.25, {"exact": True}, [1234567.25], [1234567, 1234567.3], "the exact value"),
        ([6.15, 11.25], {"exact": True}, [[6.15, 11.25]], [[6.2, 11], [6.15, 11.3]], "exact"),
        (734.26, {"decimals": 0}, [734, 734.3, 734.26], [730, 700], "at least 0 decimals"),
        (1234567.26, {"decimals": 1}, [1234567.3], [1234567], "at least 1 decimal."),
        (106 / 300, {"decimals": 3}, [0.353, 0.3533], [0.35, 0.4], "at least 3 decimals"),
        (0.0532, {"decimals": 1}, [0.1, 0.05], [], ""),
        (0.012345, {"digits": 3}, [0.0123], [0.012], "at least 3 significant digits"),
        (12.345, {"digits": 3, "decimals": 2}, [12.35], [12.3], "digits and 2 decimals"),
        (734.2, {}, [730], [700], "at least two significant digits"),
    ],
)
def test_an_author_says_how_many_digits_to_keep(right, asked, accepted, refused, said):
    exercise = Exercise(right, "hint", **asked)
    assert [answer for answer in accepted if not exercise.check(answer)] == []
    for answer in refused:
        assert not (feedback := exercise.check(answer)) and said in feedback.message


def test_a_function_is_held_to_the_digits_that_are_asked_for():
    exercise = FunctionExercise(lambda: 1 / 3, "hint", trials=[()], decimals=4)
    assert exercise.check(lambda: 0.3333) and not exercise.check(lambda: 0.333)


@pytest.mark.parametrize(
    ("right", "mistake", "accepted", "refused"),
    [
        ("Sí", "No", ["Si", "SI", "si\u0301"], ["S"]),
        ("Łódź", "Lublin", ["lodz", "Łodz"], ["odz"]),
        ("Valparaiso", "Arica", ["Valparaíso"], []),
        ("peña", "pena", ["Peña", "pen\u0303a"], ["pena", "PENA", "péna"]),
        (["año", 4], ["ano", 3], [["AÑO", 4]], [["ano", 4]]),
        ({"año", "ano"}, set(), [["ano", "año"]], [["ano"], ["año"]]),
        ({"región": {"Ñuble"}}, {}, [{"region": ["nuble"]}], []),
        ({"sí": 1, "si": 2}, {}, [{"si": 2, "Sí": 1}], [{"si": 1, "sí": 2}, {"si": 2}]),
        ("a ≠ b", "b", [], ["a = b"]),
    ],
)
def test_accents_matter_only_where_they_tell_answers_apart(right, mistake, accepted, refused):
    exercise = Exercise(right, "hint", [(mistake, "no")])
    assert [answer for answer in accepted if not exercise.check(answer)] == []
    assert [answer for answer in refused if exercise.check(answer)] == []


def test_a_homework_s_keys_and_entries_need_no_accents():
    task = Parts({"región": Exercise("Valparaíso", "hint"), "sí": Exercise(3, "count again")})
    answer = {"region": "Valparaiso", "Si": 3}
    assert task.check(answer) and all(task.verdicts(answer).values())
    task = Parts({"n": Exercise(1, "hint"), "N": Exercise(2, "hint")})
    assert task.check({"n": 1, "N": 2}) and not task.check({"n": 2, "N": 1})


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
