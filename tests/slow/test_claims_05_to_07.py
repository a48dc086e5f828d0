"""What lessons 5 to 7 conclude from one simulation or one set of folds holds for other seeds."""

from functools import partial
from math import comb, log2
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from lesson_text import cells, prose
from sklearn.tree import DecisionTreeClassifier

import trees
from trees import datasets
from trees.learners.validation import each_fold

SEEDS = range(10)
COSTS = {("bad", "good"): 5}


def wrong(learn, X, y, seed):
    """Which cases cross-validation misclassifies, on the folds of this seed."""
    found, fold = np.zeros(len(y), dtype=bool), trees.make_folds(y, seed=seed)
    for model, held_out in each_fold(fold, lambda rows: learn(X[rows], y[rows])):
        found[held_out] = model.predict(X[held_out]) != y[held_out]
    return found


def loan_errors(n_min):
    learn = partial(trees.grow, n_min=n_min)
    return np.array([wrong(learn, *datasets.credit(), seed).mean() for seed in SEEDS])


def with_new_noise(seed):
    """The 300 cases, with other random numbers in their 22 noise attributes."""
    X, y = datasets.three_classes()
    noise = X.columns.difference(["X1", "X3", "X8"])
    X[noise] = np.random.RandomState(seed).randn(300, 22).round(1)
    return X, y


def test_the_full_tree_is_no_better_than_accepting_every_loan_and_a_small_one_is():
    full, small = loan_errors(2), loan_errors(200)
    assert full.mean() > 0.3 and full.min() > 0.285
    assert small.max() < 0.27 and (small < loan_errors(100)).all()


def test_the_range_of_exercise_5_4_over_ten_sets_of_folds():
    errors = loan_errors(50)
    told = f"give {errors.min():.3f} to {errors.max():.3f}, with a mean of {errors.mean():.3f}."
    assert told in prose(5)


@pytest.mark.parametrize("seed", SEEDS)
def test_noise_beats_the_root_only_in_unweighted_gain(seed):
    full = trees.grow(*with_new_noise(seed), n_min=2)
    splits = [t for t in full.nodes if not t.is_leaf]
    on_noise = [t for t in splits if t.question.attribute not in ("X1", "X3", "X8")]
    assert sum(t.gain > full.root.gain for t in on_noise) > len(on_noise) / 2
    assert max(t.share * t.gain for t in on_noise) < full.root.gain / 2


def test_scikit_learn_weights_the_minimum_gain():
    tree = DecisionTreeClassifier(min_impurity_decrease=0.02).fit(*datasets.three_classes())
    assert tree.get_n_leaves() == 4


@pytest.mark.parametrize("seed", range(3))
def test_no_minimum_gain_does_as_well_as_a_minimum_size(seed):
    def error(**rule):
        return wrong(partial(trees.grow, **rule), *datasets.three_classes(), seed).mean()

    betas = (0, 0.02, 0.04, 0.05, 0.075)
    assert error(n_min=100) < min(error(n_min=2, beta=beta) for beta in betas) - 0.03


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_best_split_of_noise_passes_chi_squared_until_it_is_corrected(seed):
    random, found = np.random.RandomState(seed), []
    for _ in range(100):
        stump = trees.grow(random.rand(300, 25), random.randint(2, size=300), max_depth=1)
        found.append(300 * stump.root.gain / trees.gini(list(stump.root.counts.values())))
    corrected = NormalDist().inv_cdf(0.05 / 7475 / 2) ** 2
    assert f"a critical value of {corrected:.1f}." in prose(5)
    assert min(found) > 3.84 and np.mean(np.array(found) > corrected) <= 0.05


def test_on_the_loans_the_one_se_rule_is_steadier_than_the_minimum():
    fits = [trees.cart(*datasets.credit(), seed=seed) for seed in SEEDS]
    assert {fit.tree.n_leaves for fit in fits} == {5}
    assert len({fit.select(se=0).n_leaves for fit in fits}) > 3
    assert all(fit.errors[0] > fit.errors[fit.row()] for fit in fits)
    assert all(0.3 - fit.errors[fit.row()] > 2.5 * fit.standard_errors[fit.row()] for fit in fits)


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_error_that_chose_a_tree_on_noise_is_optimistic(seed):
    random = np.random.RandomState(100 + seed)
    fits = [trees.cart(random.rand(100, 5), random.randint(2, size=100)) for _ in range(30)]
    assert np.mean([fit.errors[fit.row()] for fit in fits]) < 0.47


@pytest.mark.parametrize("seed", SEEDS)
def test_only_the_careful_code_prunes(seed):
    X, y = with_new_noise(seed)
    sources = ("".join(cell["source"]) for cell in cells(6))
    lesson = {"X": X, "y": y, "log2": log2, "comb": comb}
    exec(next(source for source in sources if "def careful_bits" in source), lesson)
    for classes, sizes in [(y, (3, 4, 5)), (np.random.RandomState(seed).permutation(y), (1,))]:
        full = trees.grow(X, classes, n_min=2)
        assert lesson["leaves_kept"](full, lesson["simple_bits"]) > 0.8 * full.n_leaves
        assert lesson["leaves_kept"](full, lesson["careful_bits"]) in sizes


def test_pruning_removes_most_noise_from_the_digits_and_lowers_their_error():
    test, used = datasets.digits(5000, seed=1, noise_bits=17), []
    for seed in range(2, 12):
        fit = trees.cart(*datasets.digits(200, seed, noise_bits=17), n_min=2)
        assert fit.error(*test) < fit.t_max.error(*test)
        used.append([sum("noise" in a for a in t.attributes) for t in (fit.t_max, fit.tree)])
    before, after = np.sum(used, axis=0)
    assert after < before / 10


@pytest.mark.parametrize("seed", range(2, 12))
def test_three_sums_beat_the_heights_of_the_waveforms(seed):
    def sums(X):
        return pd.DataFrame({peak: X.iloc[:, peak - 3 : peak + 2].sum(axis=1) for peak in peaks})

    peaks = (7, 11, 15)
    (X, y), (X_test, y_test) = datasets.waveform(300, seed), datasets.waveform(5000, seed=1)
    plain = trees.cart(X, y, n_min=2).error(X_test, y_test)
    assert trees.cart(sums(X), y, n_min=2).error(sums(X_test), y_test) < plain - 0.03


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_tree_with_costs_is_modestly_better_than_refusing_every_loan(seed):
    X, y = datasets.credit()
    paid = wrong(partial(trees.cart, costs=COSTS), X, y, seed) * np.where(y == "bad", 5, 1)
    assert 0.58 < paid.mean() < 0.66
