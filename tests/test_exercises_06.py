"""Lesson 6's checkers, fed right answers and the known wrong ones."""

from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution


def sized(tie_break):
    def best_size(errors, leaves, alpha):
        cost = {n: r + alpha * n for r, n in zip(errors, leaves, strict=True)}
        return min(leaves, key=lambda n: (cost[n], tie_break * n))

    return best_size


RIGHT = [
    ("6.1", sized(1)),
    ("6.1", lambda rs, ns, a: min(ns, key=lambda n: (round(rs[ns.index(n)] + a * n, 9), n))),
    ("6.2", (0.15 - 0.06) / 3),
    ("6.3", 8),
    ("6.4", 4),
    ("6.5", {"leaves": 8, "error": 64 / 214}),
    ("6.5", {"leaves": 8, "error": 0.3}),
    ("6.6", {"leaves": 4, "errors": 10}),
]
WRONG = [
    ("6.1", sized(-1), "smallest tree."),
    ("6.1", sized(0), "wherever it is"),
    ("6.1", lambda errors, leaves, alpha: sized(0)(errors, leaves, 0), "lowest error"),
    ("6.1", lambda errors, leaves, a: leaves.index(sized(1)(errors, leaves, a)), "position"),
    ("6.1", lambda errors, leaves, a: leaves.index(sized(0)(errors, leaves, a)), "give ties"),
    ("6.1", lambda errors, leaves, a: min(map(lambda r, n: r + a * n, errors, leaves)), "cost"),
    ("6.2", 18 / 4, "counts cases"),
    ("6.2", 18 / 80, "whole training set"),
    ("6.2", 0.09 / 4, "one leaf fewer"),
    ("6.2", 0.09, "extra leaves"),
    ("6.2", 6, "counts cases"),
    ("6.2", 6 / 80, "whole training set"),
    ("6.3", 11, "pruned together"),
    ("6.3", 10, "pruned together"),
    ("6.3", 9, "more than two leaves"),
    ("6.3", 12, "That is T1"),
    ("6.3", 5, "That is T3"),
    ("6.4", 6, "over the limit"),
    ("6.4", 0.245, "number of leaves"),
    ("6.4", 0.25, "number of leaves"),
    ("6.4", 9, "the minimum"),
    ("6.4", 14, "largest tree"),
    ("6.5", {"leaves": 19, "error": 0.28}, "the minimum"),
    ("6.5", {"leaves": 8, "error": 49 / 214}, "training error"),
    ("6.5", {"leaves": 8, "error": 0.28}, "lowest error of any"),
    ("6.5", {"leaves": 8, "error": 0.29}, "rounding"),
    ("6.5", {"leaves": 38, "error": 0.299}, "Tmax"),
    ("6.6", {"leaves": 6, "errors": 11}, "unpruned"),
    ("6.6", {"leaves": 5, "errors": 10}, "as many errors"),
    ("6.6", {"leaves": 2, "errors": 11}, "bottom up"),
]


test_right = accepts(RIGHT)


test_wrong = names_the_mistake(WRONG)


test_wrong_variants = refuses_variants(
    "6.1",
    solution("6.1"),
    [
        *[("r + alpha * n", f"round(r + alpha * n, {digits})") for digits in (1, 2, 3, 4)],
        ("alpha * n", "round(alpha, 2) * n"),
        ("alpha * n", "alpha"),
        ("alpha * n", "alpha / n"),
        ("alpha * n", "alpha * (2 * n - 1)"),
        ("r + alpha", "r - alpha"),
        ("r + alpha", "1 - r + alpha"),
        ("min(", "max("),
        ("return size", "return cost"),
        ("errors, leaves, strict", "errors[1:], leaves[1:], strict"),
        ("errors, leaves, strict", "errors[:-1], leaves[:-1], strict"),
        ("errors, leaves, strict", "errors[:2], leaves[:2], strict"),
        ("errors, leaves, strict", "sorted(errors), leaves, strict"),
    ],
)
