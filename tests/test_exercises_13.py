"""Lesson 13's exercises know the right answers and the usual wrong ones; its claims hold."""

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants

import trees
from trees_course import lesson13

test_right_answers = accepts(
    [
        ("13.1", 3.125),
        ("13.1", 3.12),
        ("13.2", 0.5),
        ("13.3", ["north", "centre"]),
        ("13.5", [255, 300]),
    ]
)

test_mistakes = names_the_mistake(
    [
        ("13.1", 11 - (2.25 + 10.6875) / 2, "Weight them"),
        ("13.1", 7.875, "that is left"),
        ("13.1", 18.75, "sum of squares"),
        ("13.1", 13.2 - 4.5 / 3 - 14.25 * 2 / 3, "n - 1"),
        ("13.2", 1 / 3, "two leaves"),
        ("13.2", 1, "extra leaves"),
        ("13.2", 2, "not of 50"),
        ("13.2", 100, "Divide by 200"),
        ("13.3", {"centre"}, "is small"),
        ("13.3", {"east", "south"}, "the side that has centre"),
        ("13.5", [400, 400], "trend"),
        ("13.5", [300, 300], "ten years"),
        ("13.5", [250, 300], "Which leaf"),
    ]
)

test_r_squared = refuses_variants(
    "13.4",
    """
    import numpy as np
    def r_squared(true, predicted):
        true, predicted = np.array(true), np.array(predicted)
        return 1 - np.mean((true - predicted) ** 2) / np.var(true)
    """,
    [
        ("1 - ", ""),
        ("np.mean", "np.sum"),
        ("np.mean((true - predicted) ** 2)", "np.var(true - predicted)"),
        ("np.var(true)", "np.var(predicted)"),
        ("np.var(true)", "np.var(true, ddof=1)"),
        ("np.var(true)", "np.std(true)"),
        ("np.var(true)", "np.mean((true - predicted.mean()) ** 2)"),
        ("return 1 -", "return np.corrcoef(true, predicted)[0, 1] ** 2 + 0 *"),
    ],
)


def test_a_leaf_for_each_case_doubles_the_noise():
    tree = trees.grow(*lesson13.wave(1500), "squared_error", n_min=2)
    assert tree.error(*lesson13.wave(5000, seed=1)) == pytest.approx(2 * 0.3**2, rel=0.15)


def test_the_short_formula_gives_the_gain():
    X, y = lesson13.wave(40)
    root = trees.grow(X, y, "squared_error", max_depth=1).root
    left, right = root.children
    short = left.share * right.share * (left.label - right.label) ** 2
    assert short == pytest.approx(np.var(y) - left.risk - right.risk)
