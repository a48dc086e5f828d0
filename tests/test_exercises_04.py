"""Lesson 4's checkers, fed right answers and the known wrong ones."""

import numpy as np
from checkers import accepts, names_the_mistake, refuses_variants


def labelled(healthy, mild, severe, label):
    return {"healthy": healthy, "mild": mild, "severe": severe, "label": label}


def rates(positive, q, threshold):
    return [(np.array(q)[np.array(positive) == k] >= threshold).mean() for k in (False, True)]


RIGHT = [
    ("4.1", 106 / 300),
    ("4.1", 0.35),
    ("4.2", {"gain": 0.375 - 25 / 40 * 0.48, "fall in error": 0}),
    ("4.3", labelled(2.25, 1.2, 2.9, "mild")),
    ("4.4", {"relabelled": 0, "regrown": 9}),
]
WRONG = [
    ("4.1", (25 / 78 + 32 / 83 + 20 / 45 + 29 / 94) / 4, "unweighted mean"),
    ("4.1", 0.365, "unweighted mean"),
    ("4.1", 0.354, "rounding"),
    ("4.1", 1.46, "sum of r(t)"),
    ("4.1", 194 / 300, "the accuracy"),
    ("4.1", 106, "number of errors"),
    ("4.2", {"gain": 0.075, "fall in error": 0.075}, "does not always lower"),
    ("4.2", {"gain": 0, "fall in error": 0}, "Gini impurity does"),
    ("4.2", {"gain": 0.375 - 0.48, "fall in error": 0}, "never negative"),
    ("4.2", {"gain": 0.075, "fall in error": 0.25}, "gain is correct"),
    ("4.2", {"gain": 0.075, "fall in error": 10}, "gain is correct"),
    ("4.2", {"gain": 0.3, "fall in error": 0}, "impurity after"),
    ("4.2", {"gain": 0.204, "fall in error": 0}, "in entropy"),
    ("4.2", {"gain": 0.135, "fall in error": 0}, "differ in size"),
    ("4.4", {"relabelled": 0, "regrown": 17}, "other glass"),
    ("4.4", {"relabelled": 0, "regrown": 0}, "pass the priors"),
    ("4.4", {"relabelled": 9, "regrown": 9}, "without priors"),
    ("4.3", labelled(0.85, 2.1, 7, "healthy"), "used the rows"),
    ("4.3", labelled(45, 24, 58, "mild"), "total costs"),
    ("4.3", labelled(2.25, 1.2, 2.9, "healthy"), "majority class"),
    ("4.3", labelled(2.25, 1.2, 2.9, "severe"), "lowest"),
    ("4.5", lambda *given: rates(*given)[::-1], "false positive rate first"),
    ("4.5", lambda positive, q, threshold: rates(positive, q, threshold + 0.001), "Use >="),
]


test_right = accepts(RIGHT)


test_wrong = names_the_mistake(WRONG)


test_variants_of_roc_point = refuses_variants(
    "4.5",
    """
    def roc_point(positive, q, threshold):
        called = [truth for truth, p in zip(positive, q) if p >= threshold]
        return called.count(False) / positive.count(False), sum(called) / sum(positive)
    """,
    [
        (">= threshold", "> threshold"),
        (">= threshold", "<= threshold"),
        (">= threshold", ">= 0.5"),
        ("p >=", "round(p, 1) >="),
        ("zip(positive, q)", "zip(positive, sorted(q))"),
        ("zip(positive, q)", "set(zip(positive, q))"),
        ("positive.count(False)", "len(positive)"),
        ("sum(positive)", "max(len(called), 1)"),
        ("return called", "return 1 - called"),
    ],
)
