"""Lesson 14's exercises know the right answers and the usual wrong ones; its claims hold."""

import re

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import cells, prose, solution

import trees
from trees.exercises import exercise
from trees_course import lesson13, lesson14

test_right_answers = accepts(
    [
        ("14.1", [9, 6.4, 17.4]),
        ("14.2", [12.4, 5.76]),
        ("14.2", [12.4, 5.8]),
        ("14.3", [5.5, 3.9]),
        ("14.6", {"yes": 0.8, "no": 1.25}),
    ]
)

test_mistakes = names_the_mistake(
    [
        ("14.1", [3, 6.4, 11.4], "Square the bias"),
        ("14.1", [9, 15.4, 26.4], "around the mean"),
        ("14.1", [9, 8, 19], "not by 4"),
        ("14.1", [9, 6.4, 15.4], "noise too"),
        ("14.1", [9, 6.4, 19.4], "already a variance"),
        ("14.2", [11.85, 3.42], "Leave it out"),
        ("14.2", [10.75, 0.5625], "the other trees"),
        ("14.2", [12.4, 6.12], "predictions first"),
        ("14.2", [12.4, -2.4], "Square the difference"),
        ("14.3", [1, 1.2], "independent"),
        ("14.3", [5, 3], "limit"),
        ("14.3", [55, 46.8], "already variances"),
        ("14.3", [6, 4.2], "1 - rho"),
        ("14.6", {"yes": 1, "no": 1.292}, "Laplace"),
        ("14.6", {"yes": 0.8, "no": 0.65}, "Add them up"),
        ("14.6", {"yes": 1, "no": 2}, "not with 1"),
    ]
)

test_adaboost_weights = refuses_variants(
    "14.5",
    solution("14.5"),
    [
        ("weights[wrong].sum()", "wrong.mean()"),
        ("weights[wrong].sum()", "weights[wrong].mean()"),
        ("weights[wrong] *=", "weights[~wrong] *="),
        ("weights[wrong] *=", "weights[wrong] +="),
        ("(1 - error) / error", "1 / error"),
        ("(1 - error) / error", "np.log((1 - error) / error)"),
        ("(1 - error) / error", "np.sqrt((1 - error) / error)"),
        (" / weights.sum()", ""),
        ("weights / weights.sum()", "weights / len(weights)"),
        ("weights / weights.sum()", "np.where(wrong, 0.5 / sum(wrong), 0.5 / sum(~wrong))"),
    ],
)


def test_the_lessons_own_lines_for_a_round_complete_the_blank_function():
    (blank,) = (text for c in cells(14) if "return ..." in (text := "".join(c["source"])))
    lines = [
        "error = weights[wrong].sum()",
        "raised = weights * np.where(wrong, (1 - error) / error, 1)",
        "return raised / raised.sum()",
    ]
    exec(blank.partition("return ...")[0] + "; ".join(lines), scope := {"np": np})
    assert exercise("14.5").check(scope["adaboost_weights"])


def test_the_forest_for_diabetes_lies_between_the_tree_and_linear_regression():
    forest = exercise("14.4")
    assert forest.check(59) and "about 59" in prose(14)
    assert "square root" in forest.check(forest.right**2).message
    assert not forest.check(64) and not forest.check(55)


def test_the_stumps_of_the_exercise_are_those_of_the_lesson():
    X, y = lesson13.flats()
    bagged = trees.forest(X, y, 3, "all", impurity="squared_error", max_depth=1)
    assert bagged.explain({"area": 70}).table["vote"].tolist() == pytest.approx([13, 10.75, 11.8])


def test_scikit_learn_finds_the_votes_that_were_worked_by_hand():
    (code,) = re.findall(r"(?s)```python\n(from sklearn.*?)```", prose(14))
    scope = dict(zip(["days", "walk"], lesson14.walks(), strict=True))
    exec(code, scope)
    assert scope["ada"].estimator_weights_ == pytest.approx(np.log([4, 13 / 3, 21 / 5]))


def test_few_trees_give_an_out_of_bag_error_that_is_too_high():
    test = lesson14.disc(1000, seed=99)
    forests = [trees.forest(*lesson14.disc(200, seed), 5, "all") for seed in range(10)]
    assert np.mean([forest.oob_error - forest.error(*test) for forest in forests]) > 0.01


def test_adaboost_gives_much_weight_to_cases_of_a_wrong_class():
    X, y = lesson14.disc(200)
    flipped = (np.hypot(X["X1"], X["X2"]) < 0.8) != (y == "inside")
    weights = np.full(200, 1 / 200)
    for _ in range(20):
        wrong = trees.grow(X, y, max_depth=2, weights=weights).predict(X) != y
        weights = weights / np.where(wrong, 2 * weights[wrong].sum(), 2 * weights[~wrong].sum())
    assert weights[flipped].mean() > 3 * weights[~flipped].mean()
