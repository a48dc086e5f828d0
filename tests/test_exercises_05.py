"""Lesson 5's checkers, fed right answers and the known wrong ones."""

from statistics import mean, pstdev, pvariance, stdev

from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution


def on_losses(estimate):
    return lambda true, said: estimate([int(a != b) for a, b in zip(true, said, strict=True)])


def leaves(stopped, full):
    return {"beta = 0.01": stopped, "beta = 0": full}


def errors(own, relative, cv):
    return {"resubstitution": own, "relative": relative, "cross-validated": cv}


RIGHT = [
    ("5.1", {"B", "C", "E"}),
    ("5.1", ["e", "b", "c"]),
    ("5.2", leaves(1, 8)),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pstdev(x) / len(x) ** 0.5))),
    ("5.4", errors(180 / 1000, 180 / 300, 305 / 1000)),
    ("5.4", errors(0.18, 0.6, 0.31)),
    ("5.5", 7.5),
]
WRONG = [
    ("5.1", {"C"}, "not the minimum size of a leaf"),
    ("5.1", {"C", "E"}, "Exactly Nmin"),
    ("5.1", {"B", "E"}, "strictly more"),
    ("5.1", {"E"}, "Both comparisons"),
    ("5.1", {"A", "D"}, "nodes that stop"),
    ("5.1", {"A", "B", "C", "E"}, "too few cases"),
    ("5.1", {"B", "C", "D", "E"}, "In one of those"),
    ("5.1", "BCE", "its own quotes"),
    ("5.2", leaves(0, 8), "itself a leaf"),
    ("5.2", leaves(1, 15), "only the leaves"),
    ("5.2", leaves(1, 1), "Zero gain"),
    ("5.2", leaves(8, 8), "root's own"),
    ("5.2", leaves(8, 1), "other way round"),
    ("5.2", leaves(1, 4), "two splits"),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pvariance(x) / len(x))), "variance"),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pstdev(x))), "Divide by N"),
    ("5.3", on_losses(lambda x: (sum(x) / len(x), pstdev(x) / len(x))), "inside"),
    ("5.3", on_losses(lambda x: (1 - sum(x) / len(x), pstdev(x) / len(x) ** 0.5)), "accuracy"),
    ("5.3", on_losses(lambda x: (pstdev(x) / len(x) ** 0.5, mean(x))), "error first"),
    ("5.3", on_losses(lambda x: (100 * mean(x), 100 * pstdev(x) / len(x) ** 0.5)), "percentage"),
    ("5.3", on_losses(lambda x: (mean(x), stdev(x) / len(x) ** 0.5)), "N - 1"),
    ("5.4", errors(0.18, 0.6, 0.3), "the root's error"),
    ("5.4", errors(18, 60, 30.5), "percentage"),
    ("5.4", errors(0.18, 300 / 180, 0.305), "not the reverse"),
    ("5.4", errors(0.18, 0.4, 0.305), "part removed"),
    ("5.4", errors(0.18, 0.6, 0.18), "regrows"),
    ("5.4", errors(0.18, 0.18, 0.305), "divided by the root"),
    ("5.4", errors(0.18, 305 / 300, 0.305), "that of the training set"),
    ("5.4", errors(0.305, 0.6, 0.18), "is the training error"),
    ("5.5", 100, "Divide each"),
    ("5.5", 25 / 15 + 25 / 5 + 25 / 15 + 25 / 25, "not the observed"),
    ("5.5", 5, "left branch"),
    ("5.5", 3.75, "one class"),
    ("5.5", 200 / 15, "not all equal"),
]


test_right = accepts(RIGHT)


test_wrong = names_the_mistake(WRONG)


test_wrong_variants = refuses_variants(
    "5.3",
    solution("5.3"),
    [
        ("!=", "=="),
        ("np.mean", "np.sum"),
        ("len(true)", "(len(true) - 1)"),
        ("len(true)", "len(set(true))"),
        ("len(true)", "100"),
        ("(1 - error)", "1"),
        ("(1 - error)", "(1 + error)"),
        ("np.sqrt", "2 * np.sqrt"),
        ("np.sqrt", "abs"),
        ("return error", "return min(error, 1 - error)"),
        ("true != predicted", "np.sort(true) != np.sort(predicted)"),
        ("true != predicted", "(true == true[0]) != (predicted == true[0])"),
        ("true != predicted", "true[1:] != predicted[1:]"),
    ],
)
