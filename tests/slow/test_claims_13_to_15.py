"""What lessons 13 to 15 conclude from one simulation or one test set holds for others."""

import numpy as np
import pandas as pd
import pytest

import trees
from trees_course import bike_hire, lesson13, lesson14
from trees_course.bike_hire import rmse
from trees_course.regression_tables import wave

pytestmark = pytest.mark.filterwarnings("ignore:Column 'weathersit'")  # heavy rain fell once
NUMBERS = {"impurity": "squared_error"}


def bicycles(held_out):
    X, y = bike_hire.hours()
    out = held_out(X)
    return (X[~out], y[~out]), (X[out], y[out])


@pytest.mark.parametrize("first_day", [1, 2, 3])
def test_each_method_earns_its_gain_on_other_test_days(first_day):
    (X, y), test = bicycles(lambda X: X.index % 4 == first_day)
    linear = rmse(lesson13.Linear(X, y, nominal=["hr"]), *test)
    tree = rmse(trees.cart(X, y, folds=X.index % 10, **NUMBERS), *test)
    default, forest = (trees.forest(X, y, 30, m, **NUMBERS) for m in (2, 4))
    stumps, boosted = (
        rmse(trees.gradient_boosting(X, y, rounds, max_depth=depth, loss="squared_error"), *test)
        for rounds, depth in [(1000, 1), (125, 5)]
    )
    assert boosted < rmse(forest, *test) < tree < linear < 1.05 * stumps
    assert rmse(forest, *test) < rmse(default, *test) - 3
    assert forest.oob_error**0.5 < rmse(forest, *test)


def test_the_out_of_bag_error_is_not_too_low_for_hours_of_days_that_were_seen():
    training, test = bicycles(lambda X: np.random.RandomState(0).rand(len(X)) < 0.25)
    forest = trees.forest(*training, 30, 4, **NUMBERS)
    assert forest.oob_error**0.5 > rmse(forest, *test)


def test_a_full_tree_has_almost_no_bias_and_bagging_halves_its_variance():
    grid = pd.DataFrame({"x": np.linspace(0, 2 * np.pi, 200)})
    sets = [wave(60, seed) for seed in range(100, 500)]
    full = np.array([trees.grow(*s, n_min=2, **NUMBERS).predict(grid) for s in sets])
    bagged = np.array([trees.forest(*s, 15, **NUMBERS).predict(grid) for s in sets[:100]])
    assert np.mean((full.mean(axis=0) - np.sin(grid["x"])) ** 2) < 0.0015
    assert bagged.var(axis=0).mean() / full.var(axis=0).mean() == pytest.approx(0.5, abs=0.07)


def test_on_waveforms_worse_trees_make_a_better_forest():
    test, changes = trees.datasets.waveform(2000, seed=99), []
    for seed in range(2, 8):
        both = [trees.forest(*trees.datasets.waveform(300, seed), 100, m) for m in (21, 4)]
        errors = [[f.error(*test), np.mean([t.error(*test) for t in f.trees[:20]])] for f in both]
        changes.append(np.subtract(errors[1], errors[0]))
    of_forest, of_tree = np.mean(changes, axis=0)
    assert of_forest < -0.005 and of_tree > 0.005


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_majority_vote_is_wrong_for_costs_and_rare_classes(seed):
    X, y = trees.datasets.credit()
    q = lesson14.votes_for_bad(X, y, seed)
    majority, by_cost = lesson14.bill({"1/2": q > 1 / 2, "1/6": q > 1 / 6}, y)["mean cost"]
    assert by_cost < 0.7 < majority
    kept = (y == "good") | (y.groupby(y).cumcount() % 5 == seed)
    q, bad = lesson14.votes_for_bad(X[kept], y[kept], seed), y[kept] == "bad"
    assert np.mean(q[bad] > 1 / 2) < 0.1 and np.mean(q[bad] > bad.mean()) > 0.5


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 5])
def test_a_large_learning_rate_overfits_soon_and_a_small_one_needs_many_rounds(seed):
    options = {"max_depth": 2, "loss": "squared_error"}
    fast, usual, slow = (
        trees.gradient_boosting(*wave(100, seed), 200, rate, **options).errors(*wave(2000, 1))
        for rate in (1, 0.1, 0.01)
    )
    assert fast.argmin() < 10 <= usual.argmin() < 100 and slow.argmin() == 199
    assert usual.min() < fast.min() < fast[-1] - 0.02


def test_adaboost_gives_much_weight_to_cases_of_a_wrong_class():
    X, y = lesson14.disc(200)
    flipped = (np.hypot(X["X1"], X["X2"]) < 0.8) != (y == "inside")
    weights = np.full(200, 1 / 200)
    for _ in range(20):
        wrong = trees.grow(X, y, max_depth=2, weights=weights).predict(X) != y
        weights = weights / np.where(wrong, 2 * weights[wrong].sum(), 2 * weights[~wrong].sum())
    assert weights[flipped].mean() > 3 * weights[~flipped].mean()
