"""ID3, C4.5, 1R, Naive Bayes and PRISM against Weka."""

import numpy as np
import peers
import pytest
from pytest import approx

import trees


def assert_summary(tree, case, X, y):
    found = {
        "root_attribute": tree.root.question and tree.root.question.attribute,
        "leaves": tree.n_leaves,
        "size": len(tree.nodes),
        "errors": round(tree.error(X, y) * len(y)),
    }
    known = {key: case[key] for key in found if case[key] is not None}
    assert {key: found[key] for key in known} == known
    if case.get("predictions"):
        peers.assert_predictions(tree, X, case["predictions"])


def assert_subtree(node, expected):
    if expected is None or expected.get("tie"):
        return
    if "n" in expected:
        assert node.n == approx(expected["n"], abs=1e-5)
    if "branches" not in expected:
        assert node.is_leaf
        assert expected.get("class") in (None, node.label)
        if expected.get("errors") is not None:
            assert node.error * node.n == approx(expected["errors"], abs=1e-5)
        return
    assert node.question.attribute == expected["attribute"]
    answers = ["<=", ">"] if "threshold" in expected else node.question.answers
    if expected.get("threshold") is not None:
        assert node.question.threshold == approx(expected["threshold"])
    assert sorted(answers) == sorted(expected["branches"])
    for answer, child in zip(answers, node.children, strict=True):
        assert_subtree(child, expected["branches"][answer])


@pytest.mark.parametrize("case", peers.cases("id3", "cases"))
def test_id3_agrees_with_weka_until_the_gain_is_zero(case):
    X, y = peers.table(case["dataset"])
    tree = trees.id3(X, y)
    like_weka = tree.collapse(n.number for n in tree.nodes if n.gain < 1e-6)
    assert_subtree(like_weka.root, case["tree"])
    assert_summary(like_weka, case, X, y)


@pytest.mark.parametrize("prune", [True, False])
@pytest.mark.parametrize("position", range(len(peers.results("c45")["pruned"])))
def test_c45_agrees_with_j48(position, prune):
    case = peers.results("c45")["pruned" if prune else "unpruned"][position]
    X, y = peers.table(case["dataset"])
    tree = trees.c45(X, y, prune=prune)
    assert_subtree(tree.root, case["tree"])
    assert_summary(tree, case, X, y)


@pytest.mark.parametrize("case", peers.cases("oner", "cases"))
def test_one_rule_agrees_with_weka(case):
    X, y = peers.table(case["dataset"])
    model = trees.one_rule(X, y, min_bucket=case["min_bucket"])
    known = {name: n for name, n in case["errors_by_attribute"].items() if n is not None}
    assert model.errors[list(known)].to_dict() == known
    assert case["errors"] in (None, round(model.error(X, y) * len(y)))
    assert case["attribute"] in (None, model.root.question.attribute)
    rule = case.get("rule") or {}
    labels = [child.label for child in model.root.children]
    by_answer = dict(zip(model.root.question.answers, labels, strict=True))
    for value, label in (rule.get("values") or {}).items():
        assert label in (None, by_answer[value])
    if rule.get("missing"):
        assert by_answer["(missing)"] == rule["missing"]
    if rule.get("breakpoints"):
        assert list(model.root.question.thresholds) == approx(rule["breakpoints"])
        assert labels[: len(rule["classes"])] == rule["classes"]
    if case.get("predictions"):
        peers.assert_predictions(model, X, case["predictions"])


@pytest.mark.parametrize("case", peers.cases("naive_bayes", "nominal"))
def test_naive_bayes_agrees_with_weka(case):
    X, y = peers.table(case["dataset"])
    model = trees.naive_bayes(X, y)
    assert model.predict_proba(X[:20]) == approx(np.array(case["probabilities"]), rel=1e-8)
    peers.assert_predictions(model, X, case["predictions"])


@pytest.mark.parametrize("case", peers.cases("prism", "cases"))
def test_prism_agrees_with_weka(case):
    X, y = peers.table(case["dataset"])
    model = trees.prism(X, y)
    found = [
        {"if": {c.attribute: c.values[0] for c in rule.conditions}, "then": rule.label}
        for rule in model.rules()
    ]
    assert [rule for rule in case["rules"] if rule not in found] == []
    assert case["rule_count"] in (None, len(found))
    assert case["errors"] in (None, round(model.error(X, y) * len(y)))
    for key in ("predictions", "predictions_sorted_classes"):
        if case.get(key):
            peers.assert_predictions(model, X, case[key])
