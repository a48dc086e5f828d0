"""Lesson 7's checkers, fed right answers and the known wrong ones."""

from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution

RIGHT = [
    ("7.1", {"example 1": 2, "example 3": 6}),
    ("7.1", {"example 1": "T2", "example 3": "t_6"}),
    ("7.2", lambda joint: sum(sum(sorted(row)[:-1]) for row in joint)),
    ("7.3", {"leaves": 44, "test error": 0.232}),
    ("7.3", {"leaves": 44, "test error": 0.23}),
    ("7.4", {"leaves": 3, "cost": 0.595}),
]
WRONG = [
    ("7.1", {"example 1": 6, "example 3": 6}, "SE = 0.03"),
    ("7.1", {"example 1": 2, "example 3": 4}, "the minima"),
    ("7.2", lambda joint: sum(map(max, joint)), "being right"),
    ("7.2", lambda joint: 1 - sum(map(max, joint.T)), "class for each row"),
    ("7.2", lambda joint: 1 - max(map(sum, joint.T)), "root's error"),
    ("7.2", lambda joint: sum(map(min, joint)), "two classes"),
    ("7.1", {"example 1": "T6", "example 3": "T6"}, "SE = 0.03"),
    ("7.2", lambda joint: 1 - sum(map(max, joint)) / len(joint), "no mean"),
    ("7.2", lambda joint: sum(1 - max(r) / sum(r) for r in joint) / len(joint), "every row alike"),
    ("7.3", {"leaves": 65, "test error": 0.234}, "1-SE tree"),
    ("7.4", {"leaves": 3, "cost": 0.395}, "share of loans"),
    ("7.3", {"leaves": 44, "test error": 0.142}, "training error"),
    ("7.3", {"leaves": 44, "test error": 0.228}, "cross-validated"),
    ("7.3", {"leaves": 11, "test error": 0.28}, "300 cases"),
    ("7.4", {"leaves": 5, "cost": 0.26}, "without costs"),
    ("7.4", {"leaves": 1, "cost": 0.3}, "(true, predicted)"),
    ("7.4", {"leaves": 3, "cost": 0.547}, "training set"),
]


test_right = accepts(RIGHT)


test_wrong = names_the_mistake(WRONG)


test_wrong_variants = refuses_variants(
    "7.2",
    solution("7.2"),
    [
        ("1 - ", ""),
        ("axis=1", "axis=0"),
        ("max(", "min("),
        ("max(", "mean("),
        ("max(", "argmax("),
        (".sum()", ".mean()"),
        (".sum()", ".max()"),
        ("joint.max(axis=1)", "joint.diagonal()"),
        ("joint.max", "joint[:, :2].max"),
        ("joint.max", "joint[:, :3].max"),
        ("joint.max", "joint[:2].max"),
        ("joint.max", "joint[:3].max"),
    ],
)
