"""`splits`: the working at one node."""

import pytest
from pytest import approx

import trees
from trees import datasets


def test_the_working_of_id3_at_the_root():
    table = trees.splits(*datasets.weather(), "entropy", "values", "gain_ratio")
    assert table.gain_ratio.tolist() == approx([0.156428, 0.018773, 0.151836, 0.048849], abs=1e-6)
    assert table.best.tolist() == [True, False, False, False]


def winner(X, y, **options):
    table = trees.splits(X, y, **options)
    return table.question[table.best].item()


@pytest.mark.parametrize(
    "option",
    [
        {"impurity": "entropy"},
        {"priors": {"bad": 0.95, "good": 0.05}},
        {"costs": {("bad", "good"): 40}},
    ],
    ids=lambda option: next(iter(option)),
)
def test_splits_changes_its_winner_as_grow_does(option):
    X, y = datasets.wine() if "impurity" in option else datasets.credit()
    X = X if "impurity" in option else X[["duration", "credit_amount", "age"]]
    root = trees.grow(X, y, max_depth=1, **option).root
    assert winner(X, y, **option) == root.question != winner(X, y)


def test_splits_lists_the_questions_asked_for_and_can_score_by_ratio():
    X, y = datasets.weather()
    kinds = {"standard": trees.Subset, "values": trees.EachValue, "equality": trees.Equality}
    assert all(type(winner(X, y, questions=name)) is kind for name, kind in kinds.items())
    X, y = datasets.credit()
    X = X[["checking_status"]].assign(amount=(X.credit_amount // 25).astype(str))
    by = {s: winner(X, y, questions="values", score=s).attribute for s in ("gain", "gain_ratio")}
    assert by == {"gain": "amount", "gain_ratio": "checking_status"}


def test_splits_words_any_class_name_and_scores_as_the_formulas_do():
    X, y = trees.datasets.weather_numeric()
    y = y.map({"yes": "100%", "no": "%s"})
    cases = trees.encode(X, y)
    for row in trees.splits(X, y, "entropy", score="gain_ratio").itertuples():
        counts = row.question.counts(cases)
        assert row.branches.startswith(f"{row.question.answers[0]} (%s: {counts[0, 0]}, 100%: ")
        formulas = trees.mean_impurity, trees.gain, trees.gain_ratio
        assert [row.impurity, row.gain, row.gain_ratio] == approx([f(counts) for f in formulas])
