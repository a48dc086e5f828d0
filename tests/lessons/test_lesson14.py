"""Lesson 14: its checkers, its calculations by hand, and its conclusions on other seeds."""

from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake
from lesson_text import prose
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import trees
from trees.estimator import ForestClassifier
from trees.exercises import exercise
from trees.learners.forests import bootstrap
from trees_course import bike_hire, loan_decisions
from trees_course.bike_hire import rmse
from trees_course.regression_tables import flats, wave

test_right_answers = accepts(
    [
        ("14.1", [9, 6.4, 17.4]),
        ("14.2", [8.5, 2.25]),
        ("14.3", [5.5, 3.9]),
        ("14.5", 45),
    ]
)
test_mistakes = names_the_mistake(
    [
        ("14.1", [3, 6.4, 11.4], "Square the bias"),
        ("14.1", [9, 15.4, 26.4], "around the mean"),
        ("14.1", [9, 8, 19], "not by 4"),
        ("14.1", [9, 6.4, 15.4], "noise too"),
        ("14.1", [9, 6.4, 19.4], "already a variance"),
        ("14.2", [9.25, 0.5625], "Leave it out"),
        ("14.2", [10.75, 0.5625], "the other trees"),
        ("14.2", [8.5, 14.5], "predictions first"),
        ("14.2", [8.5, 1.5], "Square the difference"),
        ("14.3", [1, 1.2], "independent"),
        ("14.3", [5, 3], "limit"),
        ("14.3", [55, 46.8], "already variances"),
        ("14.3", [6, 4.2], "1 - rho"),
        ("14.5", 101, "majority"),
        ("14.5", 156, "exchanged"),
        ("14.5", 44, "still a little cheaper"),
        ("14.5", 58, "not 2/7"),
    ]
)


def test_the_forest_for_diabetes_lies_between_the_tree_and_linear_regression():
    forest = exercise("14.4")
    assert 56 < forest.right < 63 and f"about {forest.right:.0f}." in prose(14)
    assert "square root" in forest.check(forest.right**2).message


def test_the_samples_of_the_lesson_give_the_stumps_of_the_exercise():
    X, y = flats()
    cases, random = trees.encode(X, y, regression=True), np.random.RandomState(1)
    drawn = [bootstrap(cases, random) for _ in range(3)]
    stumps = [trees.grow(X, y, "squared_error", n_min=2, max_depth=1, weights=w) for w in drawn]
    assert [times[3] for times in drawn] == [2, 0, 0]
    assert [stump.predict({"area": 60})[0] for stump in stumps] == pytest.approx([10.75, 12, 5])


def test_the_options_are_the_thresholds_that_the_lesson_applies_by_hand():
    X, y = trees.datasets.credit()
    known, new = (X[:300], y[:300]), X[300:]
    q = trees.forest(*known, 25).predict_proba(new)[:, 0]
    by_cost = trees.forest(*known, 25, costs={("bad", "good"): 5})
    by_priors = trees.forest(*known, 25, priors={"bad": 0.5, "good": 0.5})
    assert np.array_equal(by_cost.predict(new) == "bad", q > 1 / 6)
    assert np.array_equal(by_priors.predict(new) == "bad", q > np.mean(known[1] == "bad"))
    bank = trees.forest(X, y, 25, costs={("bad", "good"): 5}, priors={"bad": 0.05, "good": 0.95})
    shares = trees.forest(X, y, 25).predict_proba(X)[:, 0]
    assert np.array_equal(bank.predict(X) == "bad", shares > 0.62)


def test_the_bill_weighs_each_class_by_its_prior():
    y = pd.Series(["bad", "bad", "good", "good", "good"])
    policies = {"accept all": False, "some": [True, False, True, True, False]}
    bill = loan_decisions.bill(policies, y, prior=0.1)
    cost = 0.1 * 5 / 2 + 0.9 * 2 / 3
    se = np.hypot(0.1 * 5 / 2, 0.9 / 3)
    assert bill.loc["accept all"].tolist() == [2, 0, 0.5, 0, 0]
    assert bill.loc["some"].tolist() == pytest.approx([1, 2, cost, cost - 0.5, se], abs=5e-4)


NUMBERS = {"impurity": "squared_error"}


def bicycles(held_out):
    X, y = bike_hire.hours()
    out = held_out(X)
    return (X[~out], y[~out]), (X[out], y[out])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Column 'weathersit'")
def test_the_out_of_bag_error_is_not_too_low_for_hours_of_days_that_were_seen():
    training, test = bicycles(lambda X: np.random.RandomState(0).rand(len(X)) < 0.25)
    forest = trees.forest(*training, 30, 4, **NUMBERS)
    assert forest.oob_error**0.5 > rmse(forest, *test)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Column 'weathersit'")
def test_a_full_tree_has_almost_no_bias_and_bagging_halves_its_variance():
    grid = pd.DataFrame({"x": np.linspace(0, 2 * np.pi, 200)})
    sets = [wave(60, seed) for seed in range(100, 500)]
    full = np.array([trees.grow(*s, n_min=2, **NUMBERS).predict(grid) for s in sets])
    bagged = np.array([trees.forest(*s, 15, **NUMBERS).predict(grid) for s in sets[:100]])
    assert np.mean((full.mean(axis=0) - np.sin(grid["x"])) ** 2) < 0.0015
    assert bagged.var(axis=0).mean() / full.var(axis=0).mean() == pytest.approx(0.5, abs=0.07)


@pytest.mark.slow
def test_on_waveforms_worse_trees_make_a_better_forest():
    test = trees.datasets.waveform(1000, seed=98)
    changes = []
    for seed in range(5, 9):
        both = [trees.forest(*trees.datasets.waveform(300, seed), 100, m) for m in (21, 4)]
        errors = [[f.error(*test), np.mean([t.error(*test) for t in f.trees[:20]])] for f in both]
        changes.append(np.subtract(errors[1], errors[0]))
    of_forest, of_tree = np.mean(changes, axis=0)
    assert of_forest < -0.005 and of_tree > 0.005


@pytest.mark.slow
def test_bagging_a_stable_method_gains_almost_nothing():
    (X, y), (X_test, y_test) = bike_hire.split()
    draws = np.random.RandomState(0).randint(len(X), size=(10, len(X)))
    bagged = [bike_hire.linear().fit(X.iloc[rows], y.iloc[rows]).predict(X_test) for rows in draws]
    predicted = {"one": bike_hire.linear().fit(X, y).predict(X_test), "all": np.mean(bagged, 0)}
    assert abs(bike_hire.compare(predicted, y_test, "one").loc["all", "difference"]) < 0.5


def test_warmth_about_doubles_the_rentals_by_day_and_by_night():
    X, y = bike_hire.hours()
    means = y.groupby([X["hr"] > 6, X["temp"] > 0.45]).mean().unstack()
    assert (means[True] / means[False]).between(1.7, 2.2).all()


@pytest.mark.slow
def test_the_month_and_the_temperature_share_their_importance():
    X, y = bike_hire.hours()
    both, alone = (
        trees.forest(table, y, 10, 4, **NUMBERS).importance()["mnth"]
        for table in (X, X.drop(columns="temp"))
    )
    assert alone > 1.5 * both


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_the_priors_decide_which_threshold_saves_money(seed):
    X, y = trees.datasets.credit()
    folds = PredefinedSplit(trees.make_folds(y, 5, seed))
    q = cross_val_predict(ForestClassifier(seed=seed), X, y, cv=folds, method="predict_proba")[:, 0]
    table = loan_decisions.bill({"1/2": q > 1 / 2, "1/6": q > 1 / 6}, y, 0.3)["mean cost"]
    bank = loan_decisions.bill({"1/6": q > 1 / 6, "0.62": q > 0.62}, y, 0.05)["mean cost"]
    assert table["1/6"] < 0.7 < table["1/2"]
    assert bank["1/6"] > 2 * 0.25 and 0.21 < bank["0.62"] < 0.24


@pytest.mark.slow
def test_scikit_learn_s_class_weights_need_larger_leaves_only_before_version_1_9():
    X, y = trees.datasets.credit()

    def refused(size):
        options = {"class_weight": {"bad": 5, "good": 1}, "random_state": 0}
        model = RandomForestClassifier(50, min_samples_leaf=size, **options)
        # Not out of bag: from 1.9 the weights steer the draws, so bad loans get few such votes.
        return cross_val_predict(model, pd.get_dummies(X), y, cv=3) == "bad"

    cost = loan_decisions.bill({"pure": refused(1), "five": refused(5)}, y, 0.3)["mean cost"]
    is_old = tuple(map(int, version("scikit-learn").split(".")[:2])) < (1, 9)
    assert cost["five"] < 0.65 and (cost["pure"] > 0.8) == is_old
