"""C4.5: its pruning, its missing values and its options."""

import pytest
from learners import column
from pytest import approx

import trees
from trees import datasets


def test_c45_pessimism():
    assert trees.pessimistic_errors(6, 0) == approx(6 * 0.2063, abs=1e-3)
    assert trees.pessimistic_errors(2, 1.6) == 2


def test_c45_shares_a_case_with_a_gap():
    tree = trees.c45(column(["p"] * 6 + ["q"] * 2 + [None]), list("aaaaaabbb"), prune=False)
    assert [leaf.n for leaf in tree.leaves] == [6.75, 2.25]
    assert tree.predict_proba(column([None]))[0] == approx([2 / 3, 1 / 3])


def halves(X, y):
    return (X[::2], y[::2]), (X[1::2], y[1::2])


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


def test_min_cases_takes_offers_away_in_c45_splits():
    X, y = datasets.weather()
    asked = [str(question) for question in trees.c45_splits(X, y, min_cases=6).question]
    assert len(trees.c45_splits(X, y)) == 4 and asked == ["humidity", "windy"]
