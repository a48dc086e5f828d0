"""Lesson 5: its checkers, its calculations by hand, and its conclusions on other seeds."""

from statistics import NormalDist, mean, pstdev, pvariance, stdev

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import cells, prose, solution
from sklearn.tree import DecisionTreeClassifier

import trees
from trees import datasets
from trees_course.held_out import cross_validate


def on_losses(estimate):
    return lambda true, said: estimate([int(a != b) for a, b in zip(true, said, strict=True)])


def leaves(stopped, full):
    return {"beta = 0.01": stopped, "beta = 0": full}


def errors(own, relative, cv):
    return {"resubstitution": own, "relative": relative, "cross-validated": cv}


RIGHT = [
    ("5.1", {"B", "C", "E"}),
    ("5.1", ["e", "b", "c"]),
    ("5.2", leaves(1, 8)),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pstdev(x) / len(x) ** 0.5))),
    ("5.4", errors(180 / 1000, 180 / 300, 305 / 1000)),
    ("5.5", 7.5),
]
WRONG = [
    ("5.1", {"C"}, "not the minimum size of a leaf"),
    ("5.1", {"C", "E"}, "Exactly Nmin"),
    ("5.1", {"B", "E"}, "strictly more"),
    ("5.1", {"E"}, "Both comparisons"),
    ("5.1", {"A", "D"}, "nodes that stop"),
    ("5.1", {"A", "B", "C", "E"}, "too few cases"),
    ("5.1", {"B", "C", "D", "E"}, "In one of those"),
    ("5.1", "BCE", "its own quotes"),
    ("5.2", leaves(0, 8), "itself a leaf"),
    ("5.2", leaves(1, 15), "only the leaves"),
    ("5.2", leaves(1, 1), "Zero gain"),
    ("5.2", leaves(8, 8), "root's own"),
    ("5.2", leaves(8, 1), "other way round"),
    ("5.2", leaves(1, 4), "two splits"),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pvariance(x) / len(x))), "variance"),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pstdev(x))), "Divide by N"),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pstdev(x) / len(x))), "inside"),
    ("5.3", on_losses(lambda x: (1 - sum(x) / len(x), pstdev(x) / len(x) ** 0.5)), "accuracy"),
    ("5.3", on_losses(lambda x: (pstdev(x) / len(x) ** 0.5, mean(x))), "error first"),
    ("5.3", on_losses(lambda x: (100 * mean(x), 100 * pstdev(x) / len(x) ** 0.5)), "percentage"),
    ("5.3", on_losses(lambda x: (mean(x), stdev(x) / len(x) ** 0.5)), "N - 1"),
    ("5.4", errors(0.18, 0.6, 0.3), "the root's error"),
    ("5.4", errors(18, 60, 30.5), "percentage"),
    ("5.4", errors(0.18, 300 / 180, 0.305), "not the reverse"),
    ("5.4", errors(0.18, 0.4, 0.305), "part removed"),
    ("5.4", errors(0.18, 0.6, 0.18), "regrows"),
    ("5.4", errors(0.18, 0.18, 0.305), "divided by the root"),
    ("5.4", errors(0.18, 305 / 300, 0.305), "that of the training set"),
    ("5.4", errors(0.305, 0.6, 0.18), "is the training error"),
    ("5.5", 100, "Divide each"),
    ("5.5", 25 / 15 + 25 / 5 + 25 / 15 + 25 / 25, "not the observed"),
    ("5.5", 5, "left branch"),
    ("5.5", 3.75, "one class"),
    ("5.5", 200 / 15, "not all equal"),
]
test_right = accepts(RIGHT)
test_wrong = names_the_mistake(WRONG)
test_wrong_variants = refuses_variants(
    "5.3",
    solution("5.3"),
    [
        ("!=", "=="),
        ("np.mean", "np.sum"),
        ("len(true)", "(len(true) - 1)"),
        ("len(true)", "len(set(true))"),
        ("len(true)", "100"),
        ("(1 - error)", "1"),
        ("(1 - error)", "(1 + error)"),
        ("np.sqrt", "2 * np.sqrt"),
        ("np.sqrt", "abs"),
        ("return error", "return min(error, 1 - error)"),
        ("true != predicted", "np.sort(true) != np.sort(predicted)"),
        ("true != predicted", "(true == true[0]) != (predicted == true[0])"),
        ("true != predicted", "true[1:] != predicted[1:]"),
    ],
)
SEEDS = range(10)


def error(X, y, seed, **rule):
    return cross_validate(trees.grow, X, y, trees.make_folds(y, seed=seed), **rule).error


def loan_errors(n_min):
    X, y = datasets.credit()
    return np.array([error(X, y, seed, n_min=n_min) for seed in SEEDS])


def with_new_noise(seed):
    """The 300 cases, with other random numbers in their 22 noise attributes."""
    X, y = datasets.three_classes()
    noise = X.columns.difference(["X1", "X3", "X8"])
    X[noise] = np.random.RandomState(seed).randn(300, 22).round(1)
    return X, y


@pytest.mark.slow
def test_eleven_leaves_win_in_all_ten_divisions():
    errors = {n_min: loan_errors(n_min) for n_min in (2, 100, 200, 300)}
    assert (np.min(list(errors.values()), axis=0) == errors[200]).all()
    assert errors[2].argmax() == 0 and errors[2].min() < 0.3 < errors[2].mean()
    assert all(f"{errors[n_min].mean():.3f}" in str(cells(5)) for n_min in (2, 200))


@pytest.mark.slow
def test_the_error_that_chose_eleven_leaves_is_optimistic():
    def choose_and_grow(X, y):
        errors = {n: cross_validate(trees.grow, X, y, 5, n_min=n).error for n in (100, 200, 300)}
        return trees.grow(X, y, n_min=min(errors, key=errors.get))

    nested = cross_validate(choose_and_grow, *datasets.credit())
    assert nested.error == pytest.approx(0.28, abs=0.015)


@pytest.mark.slow
def test_the_range_of_exercise_5_4_over_ten_sets_of_folds():
    errors = loan_errors(50)
    told = f"give {errors.min():.3f} to {errors.max():.3f}, with a mean of {errors.mean():.3f}."
    assert told in prose(5)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_noise_beats_the_root_only_in_unweighted_gain(seed):
    full = trees.grow(*with_new_noise(seed), n_min=2)
    splits = [t for t in full.nodes if not t.is_leaf]
    on_noise = [t for t in splits if t.question.attribute not in ("X1", "X3", "X8")]
    assert sum(t.gain > full.root.gain for t in on_noise) > len(on_noise) / 2
    assert max(t.share * t.gain for t in on_noise) < full.root.gain / 2


@pytest.mark.slow
def test_scikit_learn_weights_the_minimum_gain():
    tree = DecisionTreeClassifier(min_impurity_decrease=0.02).fit(*datasets.three_classes())
    assert tree.get_n_leaves() == 4


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_minimum_gain_does_as_well_as_a_minimum_size(seed):
    X, y = datasets.three_classes()
    by_gain = [error(X, y, seed, n_min=2, beta=beta) for beta in (0, 0.04, 0.05, 0.06, 0.08)]
    assert error(X, y, seed, n_min=100) < min(by_gain) - 0.03


def test_the_slider_for_beta_gives_the_trees_of_the_table():
    explorer = trees.explore.stopping(*datasets.three_classes())
    explorer.n_min.value = 2
    for beta, n_leaves in [(0.06, 15), (0.08, 1)]:
        explorer.beta.value = beta
        assert explorer.tree.n_leaves == n_leaves


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 4))
def test_the_best_split_of_noise_passes_chi_squared_until_it_is_corrected(seed):
    random, found = np.random.RandomState(seed), []
    for _ in range(100):
        stump = trees.grow(random.rand(300, 25), random.randint(2, size=300), max_depth=1)
        found.append(300 * stump.root.gain / trees.gini(list(stump.root.counts.values())))
    corrected = NormalDist().inv_cdf(0.05 / 7475 / 2) ** 2
    assert f"a critical value of {corrected:.1f}." in prose(5)
    assert min(found) > 3.84 and np.mean(np.array(found) > corrected) <= 0.05
