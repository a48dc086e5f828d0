"""CART against rpart, with rpart's pruning and cross-validation redone in exact fractions."""

import math

import peers
import pytest
from pytest import approx

import trees

COLUMNS = {
    "leaves": "leaves",
    "alpha": "alpha",
    "risk": "error",
    "cv_risk": "cv_error",
    "cv_se": "cv_se",
}


def fit_like_rpart(case, X, y):
    stored = peers.results("cart")["datasets"][case["dataset"]]
    classes = stored["classes"]
    options = {}
    if "priors" in case:
        options["priors"] = dict(zip(classes, case["priors"], strict=True))
    if "loss" in case:
        pairs = [(i, j) for i in range(len(classes)) for j in range(len(classes))]
        options["costs"] = {(classes[i], classes[j]): case["loss"][i][j] for i, j in pairs}
    if any(subtree.get("cv_fallback_rows") for subtree in case["sequence"]):
        options["surrogates"] = True
    return trees.cart(
        X,
        y,
        folds=stored["folds"][case["folds"]],
        impurity={"gini": "gini", "information": "entropy"}[case["criterion"]],
        n_min=case["min_split"],
        max_depth=case["max_depth"],
        beta=1e-9,
        **options,
    )


def check_root(root, expected, criterion):
    assert root.question.attribute == expected["attribute"]
    if expected.get("threshold") is not None:
        assert root.question.threshold == approx(expected["threshold"])
    if expected.get("groups") is not None:
        assert sorted(map(list, root.question.groups)) == sorted(map(sorted, expected["groups"]))
    to_nats = math.log(2) if criterion == "information" else 1
    assert root.gain * root.n * to_nats == approx(expected["improve"])
    if expected.get("surrogate_agreement") is not None:
        found = {s.question.attribute: s.agreement for s in root.surrogates}
        assert found == approx(expected["surrogate_agreement"])


@pytest.mark.parametrize(
    "case", peers.cases("cart", "plain", "shallow", "priors", "loss", "missing")
)
def test_cart_agrees_with_rpart(case):
    X, y = peers.table(case["dataset"])
    fit = fit_like_rpart(case, X, y)
    if case["root"] is not None:
        check_root(fit.t_max.root, case["root"], case["criterion"])

    table, sequence = fit.table, fit.t_max.pruning_sequence()
    if case["sequence_complete"]:
        assert len(table) == len(case["sequence"])
    for k, expected in enumerate(case["sequence"], len(table) - len(case["sequence"])):
        known = {ours: expected[key] for key, ours in COLUMNS.items() if expected[key] is not None}
        assert table.loc[k, list(known)].to_dict() == approx(known, abs=1e-11)
        if expected["errors"] is not None:
            assert sequence[k].error(X, y) * len(y) == approx(expected["errors"])

    if case["min_leaves"] is not None:
        assert fit.select(se=0).n_leaves == case["min_leaves"]
    if case["one_se_leaves"] is not None:
        assert fit.tree.n_leaves == case["one_se_leaves"]
    if case.get("one_se_predictions") is not None:
        peers.assert_predictions(fit.tree, X, case["one_se_predictions"])


@pytest.mark.parametrize("case", peers.results("cart_more"), ids=lambda case: case["dataset"])
def test_regression_weights_and_min_leaf_agree_with_rpart(case):
    X, y = peers.table(case["dataset"])
    options = {name: case[name] for name in ("n_min", "min_leaf", "max_depth")}
    if case["weighted"]:
        options["weights"] = [0.5 + 37 * i % 101 / 50 for i in range(len(y))]
    impurity = "squared_error" if "sequence" in case else "gini"
    tree = trees.grow(X, y, impurity, beta=1e-9, **options)
    known = [i for i, value in enumerate(case["fitted"]) if value is not None]
    assert tree.predict(X)[known].tolist() == approx([case["fitted"][i] for i in known])
    if "sequence" in case:
        found = tree.pruning_sequence().table.to_dict("records")
        assert found == [approx(expected) for expected in case["sequence"]]
