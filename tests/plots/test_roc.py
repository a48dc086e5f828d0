"""The ROC curve: its corners, its area and its star."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

import trees
from trees import datasets, plots
from trees.estimator import CARTClassifier

pytestmark = pytest.mark.filterwarnings("error")

X, y = datasets.credit()
TRAIN, TEST = (X[:200], y[:200]), (X[200:500], y[200:500])


def star(predicted, true, positive):
    rates = [(predicted[(true == positive) == kind] == positive).mean() for kind in (False, True)]
    return "false positive rate of {:.3f} and a true positive rate of {:.3f}".format(*rates)


@pytest.mark.parametrize(
    "learn",
    [trees.grow, trees.c45, trees.one_rule, trees.naive_bayes, CARTClassifier().fit],
)
def test_the_curve_is_scikit_learns_and_the_star_is_at_the_predictions(learn):
    model = learn(*TRAIN)
    p, bad = model.predict_proba(TEST[0])[:, 0], TEST[1] == "bad"
    table = plots.roc_table(model, *TEST, positive="bad")
    false, true, thresholds = roc_curve(bad, p, drop_intermediate=False)
    assert table.to_numpy() == pytest.approx(np.column_stack([thresholds, false, true]))
    assert plots.roc_area(model, *TEST) == pytest.approx(roc_auc_score(bad, p))
    alt = plots.roc(model, *TEST, positive="bad").alt
    assert star(model.predict(TEST[0]), TEST[1], "bad") in alt


def test_tied_cases_cross_together_in_any_order():
    ranked = pd.DataFrame({"x": range(6)}), list("aaabbb")
    assert plots.roc_area(trees.grow(*ranked, max_depth=0), *ranked) == 0.5


def test_priors_change_no_corner():
    tree = trees.grow(*datasets.credit(), n_min=10)
    rates = [
        plots.roc_table(t, X, y).to_numpy()[:, 1:]
        for t in (tree, tree.relabel(priors={"bad": 0.37, "good": 0.63}))
    ]
    assert np.array_equal(*rates)


def test_costs_move_the_star_as_they_move_the_labels():
    tree, costs = trees.grow(*TRAIN, n_min=40), {("bad", "good"): 5}
    wanted = star(tree.relabel(costs=costs).predict(TEST[0]), TEST[1], "bad")
    assert wanted not in plots.roc(tree, *TEST, "bad").alt
    assert wanted in plots.roc(tree, *TEST, "bad", costs).alt
    assert wanted in plots.roc(tree.relabel(costs=costs), *TEST, "bad").alt


def test_several_classes_get_a_curve_each():
    X, y = datasets.iris()
    model = trees.naive_bayes(X[["sepalwidth"]], y)
    alt = plots.roc(model, X, y).alt
    for label, p in zip(model.classes, model.predict_proba(X).T, strict=True):
        assert (
            f"{label} as the positive class, the area is {roc_auc_score(y == label, p):.3f}" in alt
        )
    with pytest.raises(ValueError, match="positive must name"):
        plots.roc_area(model, X, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tree: plots.roc(tree, X, y, positive="Bad"), "one of 'bad', 'good', not 'Bad'"),
        (lambda tree: plots.roc(tree, X[y == "bad"], y[y == "bad"]), "no case in y has"),
        (lambda tree: plots.roc(tree, X, y[::-1]), "different indexes"),
        (lambda tree: plots.roc(tree, X, None), "true value"),
        (lambda tree: plots.roc(CARTClassifier(), X, y), "fitted model"),
    ],
)
def test_a_wrong_call_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call(trees.grow(*TRAIN, max_depth=1))
