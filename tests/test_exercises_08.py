"""Lesson 8's checkers, fed right answers and known wrong ones."""

import math

import numpy as np
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution

YES, NO = 3 * 2 * 3 * 6 / 9**4, 2 * 2 * 4 * 2 / 5**4  # the likelihoods of exercise 8.2


def share(yes, no):
    return yes / (yes + no)


def shifted(logs):
    return [math.exp(log - max(logs)) for log in logs]


def naive(logs):
    return np.exp(logs) / np.exp(logs).sum()


RIGHT = [
    ("8.1", {"height": 3, "hair": 2, "eyes": 2}),
    ("8.2", share(9 * YES, 5 * NO)),
    ("8.2", 0.37),
    ("8.2", round(share(0.01058, 0.01829), 2)),  # from scores of four digits
    ("8.3", lambda logs: [s / sum(shifted(logs)) for s in shifted(logs)]),
    ("8.3", lambda logs: np.exp(logs - np.logaddexp.reduce(logs))),
    ("8.4", ["sunny", "high"]),
    ("8.4", ("Sunny", "High")),
    ("8.4", ["outlook = sunny", "humidity=high"]),
    ("8.5", 25),
]
WRONG = [
    ("8.1", {"height": 5, "hair": 6, "eyes": 6}, "correctly"),
    ("8.1", {"height": 3 / 8, "hair": 2 / 8, "eyes": 2 / 8}, "error rates"),
    ("8.1", {"height": 3, "hair": 0, "eyes": 2}, "tied classes"),
    ("8.1", {"height": 1, "hair": 1, "eyes": 1}, "majority class"),
    ("8.2", 9 / 14 * YES, "score of yes"),
    ("8.2", share(5 * NO, 9 * YES), "probability of no"),
    ("8.2", share(YES, NO), "priors"),
    ("8.2", share(9 * 3 * 2 * 3 * 6, 5 * 2 * 2 * 4 * 2), "P(class | value)"),
    ("8.2", share(10 * 4 * 3 * 4 * 7 / 132**2, 6 * 3 * 3 * 5 * 3 / 56**2), "smoothing"),
    ("8.2", 36.7, "percentage"),
    ("8.2", share(9 * YES / 2, 5 * NO * 3 / 2), "windy day"),
    ("8.2", 9 * YES / (5 * NO), "odds"),
    ("8.3", lambda logs: naive(np.array(logs) / max(logs)), "divided the logarithms"),
    ("8.3", naive, "underflows"),
    ("8.3", lambda logs: np.array(logs) / sum(logs), "logarithms themselves"),
    ("8.3", shifted, "divide by the sum"),
    ("8.4", ["sunny"], "another condition"),
    ("8.4", ["high", "sunny"], "highest p."),
    ("8.4", ["sunny", "hot"], "larger p"),
    ("8.4", ["outlook", "humidity"], "their values"),
    ("8.4", ["sunny", "high", "false"], "stops there"),
    ("8.4", ["overcast"], "Count p and t"),
    ("8.5", 1, "training error"),
    ("8.5", 3, "cross_validate"),
]


test_right = accepts(RIGHT)


test_wrong = names_the_mistake(WRONG)


test_wrong_variants = refuses_variants(
    "8.3",
    solution("8.3"),
    [
        (" - max(logs)", ""),
        ("- max(logs)", "+ max(logs)"),
        ("- max(logs)", "/ max(logs)"),
        ("- max(logs)", "+ 2000"),
        ("max(logs)", "min(logs)"),
        ("max(logs)", "np.mean(logs)"),
        ("max(logs)", "logs[0]"),
        ("max(logs)", "logs[-1]"),
        ("np.exp", "np.exp2"),
        ("np.exp", "10 ** "),
        ("scores.sum()", "scores.max()"),
        ("scores.sum()", "scores[:2].sum()"),
        ("return list", "return sorted"),
        ("scores / scores.sum()", "np.round(scores / scores.sum(), 1)"),
    ],
)
