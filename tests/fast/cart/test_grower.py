"""The fast grower gives the textbook's tree."""

from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from strategies import KINDS, tables

import trees
from trees.fast.cart import cuts, level, search, segments, sweep
from trees.learners import candidates, textbook
from trees.learners.regression import regression_tree
from trees.model.assignment import MeanAssignment
from trees.model.questions import midpoint, midpoints


def root_gini(counts):
    """A student's own impurity."""
    return np.sqrt(trees.gini(counts))


SCORES = {
    "gini": partial(trees.gain, impurity=trees.gini),
    "entropy": trees.gain,
    "misclassification": partial(trees.gain, impurity=trees.misclassification),
    "twoing": trees.twoing,
    root_gini: partial(trees.gain, impurity=root_gini),
}
impurities = st.sampled_from(list(SCORES))
stops = st.fixed_dictionaries(
    {
        "n_min": st.sampled_from([2, 1, 5, 12]),
        "max_depth": st.sampled_from([None, None, 0, 3]),
        "majority": st.sampled_from([None, None, 0.6]),
        "beta": st.sampled_from([0.0, 0.0, 1e-9, 0.05]),
    }
)


def when_pure(counts, depth, best_gain=0):
    return "pure" if np.count_nonzero(counts) == 1 else ""


def assert_same_trees(X, y, impurity="gini", **stop):
    fast = trees.grow(X, y, impurity, surrogates=False, **stop)
    slow = trees.grow_textbook(X, y, score=SCORES[impurity], stop=trees.Stopping(**stop))
    assert fast == slow
    assert fast.reasons == slow.reasons
    assert fast.gains == pytest.approx(slow.gains, abs=1e-9)


@given(tables(), impurities, stops)
def test_same_tree_on_random_tables(table, impurity, stop):
    assert_same_trees(*table, impurity, **stop)


@given(tables(rows=(3, 12, 40)), impurities, stops)
def test_same_tree_when_every_number_is_sorted_in_tiny_blocks(table, impurity, stop):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "FEW", 0)
        patch.setattr(search, "SMALL", 0)
        patch.setattr(level, "BLOCK", 50)
        patch.setattr(cuts, "BLOCK", 200)
        assert_same_trees(*table, impurity, **stop)


@given(st.booleans().flatmap(lambda numbers: tables(list(KINDS), numbers=numbers)), st.booleans())
def test_a_node_finds_the_same_by_counting_and_by_sorting(table, weighted):
    X, y = table
    options = {"impurity": "squared_error" if y.dtype == float else "gini", "n_min": 2}
    options["weights"] = np.random.RandomState(0).rand(len(y)) + 0.1 if weighted else None

    def grown(cells):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(segments, "CELLS_PER_CASE", cells)
            patch.setattr(segments, "FEW_CELLS", 0)
            return trees.grow(X, y, surrogates=True, **options)

    assert grown(0) == grown(100)


@given(tables(), st.sampled_from(["gini", "entropy"]), st.booleans())
def test_same_tree_when_the_classes_share_one_running_sum(table, impurity, weighted):
    weights = np.arange(len(table[1])) % 4 + 1 if weighted else None
    usual = trees.grow(*table, impurity, n_min=2, weights=weights)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "FEW", 0)
        patch.setattr(search, "SMALL", 0)
        patch.setattr(sweep, "MANY_CLASSES", 1)
        found = trees.grow(*table, impurity, n_min=2, weights=weights)
    assert found == usual
    assert found.gains == pytest.approx(usual.gains, abs=1e-9)


@given(tables(), impurities, st.sampled_from([0, 40]), st.sampled_from([1, 2, 4]), st.booleans())
def test_same_tree_with_weights_and_a_least_leaf_size(table, impurity, few, min_leaf, weighted):
    X, y = table
    weights = np.random.RandomState(0).rand(len(y)) + 0.1 if weighted else None

    def questions(cases):
        rows = cases.with_weights(None)
        found = candidates.standard_questions(cases)
        return (q for q in found if q.counts(rows).sum(axis=1).min() >= min_leaf)

    cases = trees.encode(X, y, weights)
    root = textbook.build(cases, questions, SCORES[impurity], when_pure, textbook.majority_label)
    slow = trees.Tree.from_draft(root, cases.schema)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "FEW", few)
        patch.setattr(search, "SMALL", 0)
        fast = trees.grow(X, y, impurity, 2, surrogates=False, min_leaf=min_leaf, weights=weights)
    assert fast == slow
    assert fast.gains == pytest.approx(slow.gains, abs=1e-9)


@given(tables(numbers=True), st.sampled_from([0, 40]), st.sampled_from([2, 5]))
def test_same_regression_tree(table, few, n_min):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "FEW", few)
        patch.setattr(search, "SMALL", 0)
        fast = trees.grow(*table, "squared_error", n_min, surrogates=False)
    cases = trees.encode(*table, regression=True)
    root = regression_tree(cases, n_min)
    slow = trees.Tree.from_draft(root, cases.schema, assignment=MeanAssignment())
    assert (fast, fast.reasons) == (slow, slow.reasons)
    assert fast.gains == pytest.approx(slow.gains, abs=1e-9)


@pytest.mark.parametrize("unit", [1e-15, 1e-9, 1, 1e12])
def test_the_plain_regression_tree_does_not_depend_on_the_unit_of_y(unit):
    y = unit * np.repeat([0, 1], 5)
    root = regression_tree(trees.encode(pd.DataFrame({"x": range(10)}), y, regression=True), 2)
    assert root.question.threshold == 4.5
    X = pd.DataFrame({"x": list("abcdefghijklmn") * 2})  # too many values to try every subset
    y = unit * X.x.isin(list("bekm")).to_numpy()
    root = regression_tree(trees.encode(X, y, regression=True), 2)
    assert [child.reason for child in root.children] == ["pure", "pure"]


GAP_AT_THE_CUT = pd.DataFrame({"a": [0, 0, 0, None, 1, 1, 1, 1], "b": [1, 2, 3, 4, 8, 9, 9, 0]})


@given(tables())
@example((GAP_AT_THE_CUT, list("aaabbbbb")))
def test_sorting_and_counting_find_the_same_surrogates(table):
    def grown(few):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(search, "FEW", few)
            patch.setattr(search, "SMALL", 0)
            tree = trees.grow(*table, surrogates=True)
        return tree, tree.surrogates

    assert grown(0) == grown(100)


@pytest.mark.parametrize("classes", [2, 3, 14])
def test_same_tree_with_too_many_values_to_try_every_subset(classes):
    random = np.random.RandomState(classes)
    X = pd.DataFrame({"kind": pd.Categorical(random.randint(30, size=150))})
    assert_same_trees(X, random.randint(classes, size=150).astype(str), n_min=2, max_depth=1)
    assert_same_trees(X[:14], random.randint(min(classes, 7), size=14), n_min=2)


@pytest.mark.parametrize("name", ["weather", "weather_numeric", "iris", "glass", "votes"])
def test_same_tree_on_shipped_tables(name):
    assert_same_trees(*getattr(trees.datasets, name)(), n_min=5)


def test_same_tree_with_more_classes_than_fit_in_one_word():
    random = np.random.RandomState(0)
    X = pd.DataFrame({"real": random.randn(120), "few": random.randint(5, size=120)})
    assert_same_trees(X, random.randint(30, size=120).astype(str), "entropy", n_min=10)


@given(tables(), impurities)
def test_splits_marks_the_question_that_grow_asks(table, impurity):
    working = trees.splits(*table, impurity)
    root = trees.grow(*table, impurity, n_min=2, max_depth=1).root
    if not root.is_leaf:
        assert working[working.best].question.tolist() == [root.question]
        assert working.gain.max() == pytest.approx(root.gain)
    else:
        assert working.empty or table[1].nunique() == 1


@given(st.lists(st.floats(allow_nan=False), max_size=9), st.integers(0, 99))
def test_many_thresholds_at_once_are_those_made_one_by_one(odd, seed):
    tenths = np.random.RandomState(seed).randint(-999, 999, 80) / 10
    values = np.unique([*odd, *tenths])
    together = midpoints(values[:-1], values[1:]).tolist()
    assert together == [midpoint(*pair) for pair in pairwise(values.tolist())]


def test_a_least_leaf_size_may_join_the_lowest_mean_with_the_highest():
    X = pd.DataFrame({"number": [1, 1, 2, 2, 2], "name": list("abbbc")})
    tree = trees.grow(X, [0, 1, 1, 1, 10], "squared_error", min_leaf=2)
    assert str(tree.root.question) == "name in {a, c}"


@pytest.mark.parametrize(("low", "high", "joins"), [(5, 3, "a"), (3, 5, "b"), (4, 4, "a")])
def test_a_surrogates_undecided_value_goes_with_the_majority_or_else_left(low, high, joins):
    x = [0] * (low + 1) + [1] * (high + 1)
    X = pd.DataFrame({"x": x, "name": ["a"] * low + ["tied"] * 2 + ["b"] * high})
    (surrogate,) = trees.grow(X, X.x.map({0: "low", 1: "high"}), surrogates=True).surrogates[0]
    assert (joins, "tied") in surrogate.question.groups
