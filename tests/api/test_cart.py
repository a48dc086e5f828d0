"""`grow` and `cart`: worked cases, each option's effect, and what they refuse."""

import numpy as np
import pandas as pd
import pytest
from learners import column
from pytest import approx

import trees

LEARNERS = {
    "grow": lambda X, y, **options: trees.grow(X, y, **options),
    "cart": lambda X, y, **options: trees.cart(X, y, 2, **options).t_max,
    "forest": lambda X, y, **options: trees.forest(X, y, 1, "all", **options).trees[0],
}


@pytest.fixture(params=LEARNERS)
def learn(request):
    return LEARNERS[request.param]


def inner(tree):
    return [node for node in tree.nodes if not node.is_leaf]


@pytest.mark.parametrize(
    "option, holds",
    [
        ({"n_min": 60}, lambda t: t.n >= 60),
        ({"max_depth": 3}, lambda t: t.depth < 3),
        ({"majority": 0.8}, lambda t: max(t.probabilities.values()) <= 0.8 + 1e-9),
        ({"beta": 0.03}, lambda t: t.gain >= 0.03),
        ({"min_leaf": 25}, lambda t: min(child.n for child in t.children) >= 25),
    ],
    ids=lambda value: min(value) if isinstance(value, dict) else "",
)
def test_a_stopping_option_holds_at_every_split_and_would_not_without_it(learn, option, holds):
    X, y = trees.datasets.credit()
    assert (splits := inner(learn(X, y, **option))) and all(map(holds, splits))
    assert not all(map(holds, inner(learn(X, y))))


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_beta_is_in_squared_units_of_y(learn, unit):
    X, y = trees.datasets.diabetes()
    full = learn(X, y * unit, impurity="squared_error")
    weak = [node.number for node in inner(full) if node.gain < 400 * unit**2]
    stopped = learn(X, y * unit, impurity="squared_error", beta=400 * unit**2)
    assert stopped == full.collapse(weak) and 1 < stopped.n_leaves < full.n_leaves


@pytest.mark.parametrize("name", ["gini", "entropy", "misclassification", "twoing"])
def test_the_root_s_gain_is_by_the_chosen_impurity(learn, name):
    root = learn(*trees.datasets.glass(), impurity=name, max_depth=1).root
    branches = [list(child.counts.values()) for child in root.children]
    score = (
        trees.twoing(branches) if name == "twoing" else trees.gain(branches, getattr(trees, name))
    )
    assert root.gain == approx(score)


def test_oblique_splits_gain_more(learn):
    X, y = trees.datasets.waveform(150)
    assert learn(X, y, max_depth=1, oblique=True).root.gain > learn(X, y, max_depth=1).root.gain


def test_surrogates_make_up_for_a_missing_answer(learn):
    X, y = trees.datasets.votes()
    having, lacking = (learn(X, y, max_depth=1, surrogates=flag) for flag in (True, False))
    unknown = X.assign(**{having.root.question.attribute: None})
    assert having.error(unknown, y) < 0.2 < 0.35 < lacking.error(unknown, y)


@pytest.mark.parametrize("name", ["costs", "priors", "weights"])
def test_stress_on_the_bad_loans_finds_more_of_them(name):
    X, y = trees.datasets.credit()
    stress = {
        "costs": {("bad", "good"): 5},
        "priors": {"bad": 0.7, "good": 0.3},
        "weights": np.where(y[:700] == "bad", 5, 1),
    }
    for learn in (trees.grow, trees.cart):
        models = (learn(X[:700], y[:700], max_depth=3, **o) for o in ({}, {name: stress[name]}))
        plain, stressed = (m.confusion(X[700:], y[700:]).loc["bad", "bad"] for m in models)
        assert stressed > plain + 15


def test_folds_seed_and_test_decide_the_estimate():
    X, y = trees.datasets.glass()
    errors = [tuple(trees.cart(X, y, *how).errors) for how in [(3, 0), (3, 0), (3, 1), (4, 0)]]
    assert errors[0] == errors[1] and len(set(errors)) == 3
    fit = trees.cart(X[::2], y[::2], test=(X[1::2], y[1::2]))
    assert fit.errors[fit.row()] == approx(fit.error(X[1::2], y[1::2]))


X, y = trees.datasets.weather_numeric()


@pytest.mark.parametrize(
    "options, message",
    [
        ({"folds": 15}, "15 folds but only 14 cases"),
        ({"folds": 1}, "folds must be a whole number of at least 2"),
        ({"folds": [1] * 14}, "same fold"),
        ({"folds": [1, 2]}, "14 rows but folds has 2"),
        ({"seed": -1}, "seed must be"),
        ({"test": X}, "test must be a pair"),
        ({"test": (X[:0], y[:0])}, "no rows"),
        ({"test": (X[:3], y[:3] == "yes")}, "model's classes are 'no', 'yes'"),
        ({"test": (X[:1], y[:1]), "priors": {"no": 0.5, "yes": 0.5}}, "every class"),
        ({"priors": {"yes": 1}}, "priors miss the class 'no'"),
        ({"priors": {"yes": 0.5, "no": 0.3, "maybe": 0.2}}, "priors name 'maybe'"),
        ({"priors": {"yes": 0.5, "no": 0.3}}, "add up to 0.8"),
        ({"priors": {"yes": 1, "no": 0}}, "prior of 'no' is 0"),
        ({"priors": {"yes": np.nan, "no": 0.5}}, "prior of 'yes' must be"),
        ({"priors": [0.5, 0.5]}, "priors must be a dict"),
        ({"costs": {("yes", "nope"): 2}}, "Each key must be a pair"),
        ({"costs": {("yes", "no"): -1}}, "must be a number from 0"),
        ({"costs": {("yes", "yes"): 1}}, "right answer"),
        ({"costs": {("yes", "no"): 0}}, "No error on the class 'yes'"),
        ({"impurity": "Gini"}, "one of 'gini', 'entropy'"),
        ({"impurity": lambda counts: np.nan}, "one finite number"),
        ({"n_min": 0}, "n_min must be"),
        ({"n_min": 0.1}, "n_min must be a whole"),
        ({"max_depth": -1}, "max_depth must be"),
        ({"majority": 60}, "majority must be a number from 0 to 1"),
        ({"beta": -1}, "beta must be"),
        ({"oblique": "no"}, "oblique must be True or False"),
    ],
)
def test_cart_refuses_a_bad_option(options, message):
    with pytest.raises(ValueError, match=message):
        trees.cart(X, y, **options)


@pytest.mark.parametrize("alpha", [-0.1, np.nan, "0.1", None])
def test_alpha_must_be_a_number_and_not_negative(alpha):
    with pytest.raises(ValueError, match="alpha must be a number of at least 0"):
        trees.grow(X, y).prune(alpha)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("priors", [None, {"no": 0.4, "yes": 0.4, "rare": 0.2}])
def test_a_class_rarer_than_the_folds_is_no_error(priors):
    fit = trees.cart(X, ["rare", *y[1:]], folds=5, priors=priors)
    assert fit.table.cv_error.between(0.05, 1).all()


def test_the_majority_rule_is_strict_and_beta_is_not():
    X, y = column(range(5)), list("aaabb")
    assert trees.grow(X, y, majority=0.6).n_leaves == 2
    assert trees.grow(X, y, majority=0.59).root.reason == "majority reached"
    assert trees.grow(X, y, beta=0.48).n_leaves == 2
    assert trees.grow(X, y, beta=0.481).root.reason == "best gain below beta"


def test_the_one_se_rule_is_inclusive_and_prefers_the_smaller_tree():
    assert trees.one_se_rule([0.30, 0.27, 0.30, 0.30, 0.31, 0.30, 0.5], 0.03) == 5
    assert trees.one_se_rule([0.2, 0.2, 0.3], [0.5, 0.01, 0.5], se=0) == 1


def test_a_split_that_changes_no_label_is_grown_and_pruned_at_zero():
    t_max = trees.grow(column([0] * 4 + [1] * 4), list("aaaaaaab"), n_min=2)
    assert [leaf.label for leaf in t_max.leaves] == ["a", "a"]
    assert t_max.pruning_sequence().table.values.tolist() == [[1, 0, 1 / 8]]


def test_n_min_is_not_a_leaf_size():
    X, y = column(range(7)), list("abbbbbb")
    assert [leaf.n for leaf in trees.grow(X, y, n_min=7).leaves] == [1, 6]
    assert trees.grow(X, y, n_min=8).root.reason == "fewer than n_min cases"


def test_forty_categories_and_three_classes_get_a_good_subset():
    codes = np.arange(400) % 40
    tree = trees.grow(column([f"k{code}" for code in codes]), codes % 3)
    assert (tree.n_leaves, tree.risk) == (3, 0)


def test_cart_asks_a_binary_question_of_the_weather():
    root = trees.grow(*trees.datasets.weather(), n_min=2).root
    assert root.question.groups == (("overcast",), ("rainy", "sunny"))


def test_the_summary_names_a_class_that_is_never_predicted():
    X = pd.DataFrame({"x": np.arange(200) % 7})
    fit = trees.cart(X, ["<b>"] * 10 + ["common"] * 190, 2)
    assert "never predicts '<b>'. To give a class more weight, set priors or costs" in fit.summary
    assert "<b>" not in fit._repr_html_()
    assert "never" not in trees.cart(X, X.x > 3, 2).summary
