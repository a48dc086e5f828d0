"""Each option of ID3, C4.5, C5.0, 1R, Naive Bayes and `splits` does what it says, on real data."""

import numpy as np
import pytest
from pytest import approx

import trees
from trees import datasets


def halves(X, y):
    return (X[::2], y[::2]), (X[1::2], y[1::2])


def test_id3s_gain_ratio_resists_an_attribute_of_many_values():
    X, y = datasets.credit()
    X = X[["checking_status"]].assign(amount=(X.credit_amount // 25).astype(str))
    assert trees.id3(X, y).root.question.attribute == "amount"
    assert trees.id3(X, y, "gain_ratio").root.question.attribute == "checking_status"


def test_id3s_gini_and_gain_each_choose_the_root_that_they_score_higher():
    X, y = datasets.wine()
    by_gain, by_gini = (
        trees.id3(X, y, score).root.question.counts(trees.encode(X, y))
        for score in ("gain", "gini")
    )
    assert trees.gain(by_gain) > trees.gain(by_gini)
    assert trees.gain(by_gini, trees.gini) > trees.gain(by_gain, trees.gini)


def test_pruning_makes_c45_smaller_and_better_on_new_cases():
    train, test = halves(*datasets.credit())
    pruned, grown = trees.c45(*train), trees.c45(*train, prune=False)
    assert pruned.n_leaves < grown.n_leaves and pruned.error(*test) < grown.error(*test)


@pytest.mark.parametrize("learn", [trees.c45, trees.c50])
def test_a_lower_confidence_prunes_harder_and_min_cases_keeps_branches_large(learn):
    X, y = (part[:400] for part in datasets.credit())
    hard, usual, light = (learn(X, y, confidence=c).n_leaves for c in (0.01, 0.25, 0.5))
    assert hard < usual < light

    def second_largest_branch(tree):
        splits = (node.children for node in tree.nodes if not node.is_leaf)
        return min(sorted(child.n for child in children)[-2] for children in splits)

    assert (
        second_largest_branch(learn(X, y)) < 15 <= second_largest_branch(learn(X, y, min_cases=15))
    )


@pytest.mark.parametrize("kind", [{"rules": True}, {"trials": 2}], ids=str)
def test_confidence_and_min_cases_also_shrink_rule_sets_and_boosted_trees(kind):
    def size(**options):
        model = trees.c50(*datasets.glass(), **kind, **options)
        return model.table["leaves"].sum() if "trials" in kind else len(model.table)

    assert max(size(confidence=0.001), size(min_cases=15)) < size()


def test_c50s_rules_are_fewer_than_its_leaves_and_trials_lower_its_error():
    train, test = halves(*datasets.credit())
    tree = trees.c50(*train)
    assert len(trees.c50(*train, rules=True).rules()) < tree.n_leaves
    assert trees.c50(*train, trials=10).error(*test) < tree.error(*test)


def test_min_cases_takes_offers_away_in_c45_splits():
    X, y = datasets.weather()
    asked = [str(question) for question in trees.c45_splits(X, y, min_cases=6).question]
    assert len(trees.c45_splits(X, y)) == 4 and asked == ["humidity", "windy"]


def test_larger_buckets_give_1r_fewer_rules_and_more_training_errors():
    X, y = datasets.wine()
    small, usual, large = (trees.one_rule(X[["alcohol"]], y, size) for size in (1, 3, 20))
    assert small.n_leaves > usual.n_leaves > large.n_leaves
    assert small.risk < usual.risk < large.risk


def test_smoothing_makes_naive_bayes_less_sure():
    X, y = datasets.contact_lenses()
    none, usual, much = (trees.naive_bayes(X, y, s).predict_proba(X) for s in (0, 1, 1e6))
    assert none.min() == 0 < usual.min() and much == approx(np.full_like(much, 1 / 3), abs=1e-4)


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
