"""Lesson 10: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose

import trees
from trees.data.one_hot import one_hot
from trees_course.lesson10 import APPLICATIONS, LOANS


def commonest(y):
    return y.value_counts().idxmax()


test_right = accepts(
    [
        ("10.1", {"root": "proline", "error": 21 / 178}),
        ("10.1", {"root": "proline", "error": 0.118}),
        ("10.2", {"error": 36 / 200, "found": 12 / 40}),
        ("10.3", lambda learn, test: sum(test != commonest(learn)) / len(test)),
        ("10.4", (31, 6)),
        ("10.5", {"alpha": 0.2, "ccp_alpha": 0.27}),
    ]
)
test_wrong = names_the_mistake(
    [
        ("10.1", {"root": "bottle", "error": 0.017}, "sorted by class"),
        ("10.1", {"root": "proline", "error": 0.056}, "training error"),
        ("10.1", {"root": "hue", "error": 0.118}, "Draw the tree"),
        ("10.2", {"error": 0.18, "found": 12 / 20}, "a column"),
        ("10.2", {"error": 0.18, "found": 28 / 40}, "missed"),
        ("10.2", {"error": 0.18, "found": 12 / 200}, "faulty parts only"),
        ("10.2", {"error": 0.82, "found": 0.3}, "accuracy"),
        ("10.2", {"error": 28 / 200, "found": 0.3}, "error too"),
        ("10.3", lambda learn, test: np.mean(test != commonest(test)), "looking at the test"),
        ("10.3", lambda learn, test: np.mean(learn != commonest(learn)), "training error"),
        ("10.3", lambda learn, test: np.mean(test == commonest(learn)), "accuracy"),
        ("10.3", lambda learn, test: sum(test != commonest(learn)), "number of mistakes"),
        ("10.2", {"error": 18, "found": 30}, "percentages"),
        ("10.2", {"error": 36, "found": 12}, "counts"),
        ("10.5", {"alpha": 0.2, "ccp_alpha": 0.42}, "from the root's"),
        ("10.4", (63, 6), "full set too"),
        ("10.4", (64, 6), "empty and full"),
        ("10.4", (62, 6), "complement"),
        ("10.4", (32, 6), "same way"),
        ("10.4", (31, 5), "its own"),
        ("10.4", (6, 31), "first"),
        ("10.5", {"alpha": 0.2, "ccp_alpha": 0.2}, "not on error"),
        ("10.5", {"alpha": 0.27, "ccp_alpha": 0.27}, "Our alpha is in error"),
        ("10.5", {"alpha": 0.27, "ccp_alpha": 0.2}, "exchanged"),
        ("10.5", {"alpha": 0.2, "ccp_alpha": 0.42 - 0.375}, "Weight"),
        ("10.5", {"alpha": 0.1, "ccp_alpha": 0.135}, "divide by 1"),
        ("10.5", {"alpha": 2, "ccp_alpha": 0.27}, "not a count"),
    ]
)
test_variants_of_the_baseline = refuses_variants(
    "10.3",
    """
    def baseline(y_train, y_test):
        label = y_train.mode()[0]
        return (y_test != label).sum() / len(y_test)
    """,
    [
        ("y_train.mode()[0]", "y_train.iloc[0]"),
        ("y_train.mode()[0]", "y_train.iloc[-1]"),
        ("y_train.mode()[0]", "y_train.max()"),
        ("y_train.mode()[0]", "y_train.min()"),
        ("y_train.mode()[0]", "y_train.value_counts().idxmin()"),
        ("y_train.mode()[0]", "__import__('pandas').concat([y_train, y_test]).mode()[0]"),
        ("len(y_test)", "len(y_train)"),
        ("(y_test != label).sum()", "y_test.value_counts().min()"),
        ("(y_test != label).sum() / len(y_test)", "round((y_test != label).mean(), 1)"),
    ],
)


def test_one_hot_agrees_with_pandas_and_handles_what_it_does_not():
    X, y = trees.datasets.votes()
    expected = pd.get_dummies(X, prefix_sep="=", dtype=float)
    pd.testing.assert_frame_equal(one_hot(X, y), expected)
    days = pd.date_range("2024-01-01", periods=len(X))
    odd = one_hot(pd.DataFrame({"id": days.astype(str), "day": days, "far": np.inf}), y)
    assert list(odd) == ["day", "far"] and odd["day"].is_monotonic_increasing
    assert np.isfinite(odd.astype("float32")).all().all()


def test_the_example_files_are_the_credit_table():
    loans, new = trees.read_table(LOANS), trees.read_table(APPLICATIONS)
    X, y = trees.datasets.credit()
    assert [*loans["amount"], *new["amount"]] == X["credit_amount"].tolist()
    assert loans["outcome"].tolist() == y[:990].tolist() and "outcome" not in new
    names = {"account": "checking_status", "history": "credit_history", "savings": "savings_status"}
    for ours, theirs in (names | {"purpose": "purpose", "housing": "housing"}).items():
        assert [*loans[ours], *new[ours][1:]] == X[theirs].drop(990).tolist()


@pytest.mark.slow
def test_on_other_test_sets_the_tree_gains_little_and_saves_the_bank_nothing():
    table = trees.read_table(LOANS, quiet=True)
    X, y, results = table.drop(columns="outcome"), table["outcome"], []
    for seed in range(8):
        test = trees.make_folds(y, 4, seed) == 0
        fit = trees.cart(X[~test], y[~test], seed=seed)
        missed = (y[test] != fit.predict(X[test])).groupby(y).mean()
        at_the_bank = 0.05 * 5 * missed["bad"] + 0.95 * missed["good"]
        results.append([fit.error(X[test], y[test]), fit.errors[0], at_the_bank])
    error, largest, cost = np.mean(results, axis=0)
    assert 0.24 < error < 0.3 and largest > 0.29 and cost > 0.24


@pytest.mark.slow
def test_with_the_banks_priors_and_costs_all_ten_applications_are_accepted():
    table = trees.read_table(LOANS, quiet=True)
    train = table[trees.make_folds(table["outcome"], 4) != 0]
    new = trees.read_table(APPLICATIONS, like=table, quiet=True)
    tree = trees.cart(train.drop(columns="outcome"), train["outcome"]).tree
    bank = tree.relabel({"bad": 0.05, "good": 0.95}, {("bad", "good"): 5})
    with pytest.warns(UserWarning, match="frozen"):
        assert set(bank.predict(new)) == {"good"}
        assert f"= {bank.predict_proba(new)[:, 0].max():.2f},$$" in prose(10)
