"""Lesson 7: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose, solution
from sklearn.linear_model import LogisticRegression

import trees
from trees import datasets
from trees_course.held_out import cross_validate

RIGHT = [
    ("7.1", {"example 1": 2, "example 3": 6}),
    ("7.1", {"example 1": "T2", "example 3": "t_6"}),
    ("7.2", lambda joint: sum(sum(sorted(row)[:-1]) for row in joint)),
    ("7.3", {"leaves": 44, "test error": 0.232}),
    ("7.4", {"leaves": 3, "cost": 0.595}),
]
WRONG = [
    ("7.1", {"example 1": 6, "example 3": 6}, "SE = 0.03"),
    ("7.1", {"example 1": 2, "example 3": 4}, "the minima"),
    ("7.2", lambda joint: sum(map(max, joint)), "being right"),
    ("7.2", lambda joint: 1 - sum(map(max, joint.T)), "class for each row"),
    ("7.2", lambda joint: 1 - max(map(sum, joint.T)), "root's error"),
    ("7.2", lambda joint: sum(map(min, joint)), "two classes"),
    ("7.1", {"example 1": "T6", "example 3": "T6"}, "SE = 0.03"),
    ("7.2", lambda joint: 1 - sum(map(max, joint)) / len(joint), "no mean"),
    ("7.2", lambda joint: sum(1 - max(r) / sum(r) for r in joint) / len(joint), "every row alike"),
    ("7.3", {"leaves": 65, "test error": 0.234}, "1-SE tree"),
    ("7.4", {"leaves": 3, "cost": 0.395}, "share of loans"),
    ("7.3", {"leaves": 44, "test error": 0.142}, "training error"),
    ("7.3", {"leaves": 44, "test error": 0.228}, "cross-validated"),
    ("7.3", {"leaves": 11, "test error": 0.28}, "300 cases"),
    ("7.4", {"leaves": 5, "cost": 0.26}, "without costs"),
    ("7.4", {"leaves": 1, "cost": 0.3}, "(true, predicted)"),
    ("7.4", {"leaves": 3, "cost": 0.547}, "training set"),
]
test_right = accepts(RIGHT)
test_wrong = names_the_mistake(WRONG)
test_wrong_variants = refuses_variants(
    "7.2",
    solution("7.2"),
    [
        ("1 - ", ""),
        ("axis=1", "axis=0"),
        ("max(", "min("),
        ("max(", "mean("),
        ("max(", "argmax("),
        (".sum()", ".mean()"),
        (".sum()", ".max()"),
        ("joint.max(axis=1)", "joint.diagonal()"),
        ("joint.max", "joint[:, :2].max"),
        ("joint.max", "joint[:, :3].max"),
        ("joint.max", "joint[:2].max"),
        ("joint.max", "joint[:3].max"),
    ],
)


def test_pruning_corrects_only_an_n_min_that_is_too_small():
    train = datasets.digits(200, noise_bits=17)
    test = datasets.digits(5000, seed=1, noise_bits=17)
    chosen = [trees.cart(*train, n_min=n).tree for n in (2, 5, 10, 20)]
    assert chosen[0].n_leaves == 10 and all(tree == chosen[0] for tree in chosen)
    assert min(t.error(*test) for t in trees.grow(*train, n_min=50).pruning_sequence()) > 0.4


def test_five_leaves_lose_the_rare_glass():
    fit = trees.cart(*datasets.glass())
    k, chosen = fit.table["leaves"].tolist().index(5), fit.row()
    predicted = {leaf.label for leaf in fit.t_max.pruning_sequence()[k].leaves}
    assert set(fit.classes) - predicted == {"tableware", "vehic wind float"}
    assert fit.errors[k] - fit.errors[chosen] < fit.standard_errors[chosen]


COSTS = {("bad", "good"): 5}


def nested(X, y, seed, **options):
    return cross_validate(trees.cart, X, y, trees.make_folds(y, seed=seed), **options)


@pytest.mark.slow
def test_after_a_lower_n_min_alpha_must_move_to_the_star():
    explorer = trees.explore.study(*datasets.digits(200, noise_bits=17), n_min=50)
    explorer.n_min.value = 20
    assert explorer.tree.n_leaves < 10 and "★ | 10 |" in repr(explorer)


@pytest.mark.slow
@pytest.mark.parametrize(("make", "n"), [(datasets.digits, 200), (datasets.waveform, 300)])
def test_logistic_regression_beats_the_tree_on_other_training_sets(make, n):
    test = make(5000, seed=1)
    for train in (make(n, seed) for seed in range(2, 6)):
        rival = 1 - LogisticRegression(max_iter=1000).fit(*train).score(*test)
        assert rival < trees.cart(*train, n_min=2).error(*test) - 0.02


@pytest.mark.slow
def test_the_rare_glass_is_missed_on_other_folds():
    X, y = datasets.glass()
    missed = pd.Series(nested(X, y, seed=1).wrong).groupby(y).mean()
    assert missed[["tableware", "vehic wind float"]].min() > 0.75


@pytest.mark.slow
def test_pruning_removes_most_noise_from_the_digits_and_lowers_their_error():
    test, used = datasets.digits(5000, seed=1, noise_bits=17), []
    for seed in range(2, 12):
        fit = trees.cart(*datasets.digits(200, seed, noise_bits=17), n_min=2)
        assert fit.error(*test) < fit.t_max.error(*test)
        used.append([sum("noise" in a for a in t.attributes) for t in (fit.t_max, fit.tree)])
    before, after = np.sum(used, axis=0)
    assert after < before / 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 12))
def test_three_sums_beat_the_heights_of_the_waveforms(seed):
    def sums(X):
        return pd.DataFrame({peak: X.iloc[:, peak - 3 : peak + 2].sum(axis=1) for peak in peaks})

    peaks = (7, 11, 15)
    (X, y), (X_test, y_test) = datasets.waveform(300, seed), datasets.waveform(5000, seed=1)
    plain = trees.cart(X, y, n_min=2).error(X_test, y_test)
    assert trees.cart(sums(X), y, n_min=2).error(sums(X_test), y_test) < plain - 0.03


@pytest.mark.slow
def test_with_the_tables_shares_the_folds_decide_between_one_question_and_two():
    fits = [trees.cart(*datasets.credit(), costs=COSTS, seed=seed) for seed in range(12)]
    stumps = [fit for fit in fits if fit.tree.n_leaves == 2]
    assert f"on {len(stumps)} of 12 seeds" in prose(7)
    assert all(
        abs(fit.errors[fit.row()] - 0.595) < fit.standard_errors[fit.row()] for fit in stumps
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cost", "low", "high"), [(5, 0.25, 0.27), (10, 0.39, 0.45), (20, 0.58, 0.66)]
)
def test_the_report_holds_on_other_folds(cost, low, high):
    X, y = datasets.credit()
    options = {"priors": {"bad": 0.05, "good": 0.95}, "costs": {("bad", "good"): cost}}
    weights = np.where(y == "bad", cost * 0.05 / 0.3, 0.95 / 0.7)
    for seed in (1, 2) if cost == 5 else (1,):
        assert low < np.mean(nested(X, y, seed, **options).wrong * weights) < high


@pytest.mark.slow
def test_the_nested_error_of_the_loans_on_other_folds():
    errors = [nested(*datasets.credit(), seed).error for seed in (1, 2)]
    assert f"{np.mean(errors):.2f} on average over other folds" in prose(7)
