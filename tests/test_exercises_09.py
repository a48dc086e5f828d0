"""Lesson 9's checkers, fed right answers and known wrong ones."""

import numpy as np
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose, solution

import trees
from trees import pessimistic_errors


def pruner(estimate=pessimistic_errors, margin=0.1, errors=lambda c: sum(c) - max(c)):
    def should_prune(leaves):
        parent = [sum(column) for column in zip(*leaves, strict=True)]
        whole, *parts = (estimate(sum(c), errors(c)) for c in [parent, *leaves])
        return whole <= sum(parts) + margin

    return should_prune


RIGHT = [
    ("9.1", "B"),
    ("9.1", "b"),
    ("9.2", 4 / 14),
    ("9.2", 0.29),
    ("9.3", pruner()),
    ("9.4", 11),
    ("9.5", [10, 4]),
    ("9.6", {"yes": 0.8, "no": 1.25}),
]
WRONG = [
    ("9.1", "A", "ID3's choice"),
    ("9.1", "C", "below the mean"),
    ("9.1", "D", "Rule out"),
    ("9.2", 1 / 3, "branch sizes"),
    ("9.2", 10 / 14, "probability of no"),
    ("9.2", 0, "one branch alone"),
    ("9.2", 9 / 14, "at the root"),
    ("9.2", 1, "add up the parts"),
    ("9.3", pruner(errors=min), "minus its largest count"),
    ("9.3", pruner(estimate=lambda n, errors: errors), "training errors"),
    ("9.3", pruner(margin=0), "up to 0.1"),
    ("9.3", lambda leaves: not pruner()(leaves), "reversed"),
    ("9.3", lambda leaves: True, "should give False"),
    ("9.4", 12, "noise itself"),
    ("9.4", 9, "above the noise"),
    ("9.4", 10, "rank of the noise"),
    ("9.4", 0, "after pruning"),
    ("9.5", [12, 6], "both get wrong"),
    ("9.5", [4, 10], "Put first"),
    ("9.6", {"yes": 1, "no": 1.292}, "Laplace"),
    ("9.6", {"yes": 0.8, "no": 0.65}, "Add them up"),
    ("9.6", {"yes": 1, "no": 2}, "not with 1"),
]


test_right = accepts(RIGHT)


test_wrong = names_the_mistake(WRONG)


test_wrong_variants = refuses_variants(
    "9.3",
    solution("9.3"),
    [
        *[
            ("    parent =", f"    leaves = leaves[{part}]\n    parent =")
            for part in (":2", ":3", "-2:")
        ],
        ("    parent =", "    leaves = [leaves[0], leaves[-1]]\n    parent ="),
        ("    parent =", "    leaves = [leaf[:2] for leaf in leaves]\n    parent ="),
        ("np.sum(leaves,", "np.sum(leaves[:2],"),
        ("in leaves)", "in leaves[:2])"),
        ("axis=0", "axis=1"),
        ("sum(counts) - max(counts)", "min(counts)"),
        ("sum(counts) - max(counts)", "max(counts)"),
        ("sum(counts) - max(counts)", "sum(counts[1:])"),
        ("sum(estimate(leaf)", "max(estimate(leaf)"),
        ("estimate(leaf) for", "estimate(leaf) * sum(leaf) / sum(parent) for"),
        *[("+ 0.1", margin) for margin in ("", "- 0.1", "* 1.1", "+ 0.05", "+ 0.2", "+ 1")],
        ("+ 0.1", "+ 0.1 * len(leaves)"),
        ("<=", ">"),
    ],
)


def test_noise_with_one_threshold_has_little_importance_as_the_solution_says():
    X, y = trees.datasets.credit()
    shares = trees.grow(X.assign(noise=np.random.RandomState(0).rand(1000).round()), y).importance()
    assert f"It then ranks above only {(shares < shares['noise']).sum()}." in prose(9)
