"""Each option of `grow`, `cart` and `forest` moves the result the right way, on a real table."""

import numpy as np
import pytest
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
