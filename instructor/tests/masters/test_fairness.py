"""The hidden tests accept other right methods, and name the known wrong ones."""

import math
import re
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import pytest
from pupils import cell, checked, marking, master, run, submission

import trees
from trees.homework import Homework
from trees.homework.tasks import Function

pytestmark = pytest.mark.slow


@cache
def solved(homework):
    return run(submission(homework, "ana"))


def verdict(task, answer):
    homework = f"hw{task[0]}"
    return marking(homework, task, solved(homework) | {checked(homework)[task]: answer})


def altered(task, old, new):
    """The answer that the master gives when this piece of its solution is changed."""
    homework = f"hw{task[0]}"
    source = cell(master(homework), f"{homework}-{task[2:]}-answer").source
    assert old in source
    exec(source.replace(old, new), names := dict(solved(homework)))
    return names[checked(homework)[task]]


def numpy_entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return round(-(p * np.log(p)).sum() / np.log(2), 3)


def last_best_threshold(values, labels):
    x, y = np.array(values), np.array(labels)
    best = [None, -1]
    for cut in np.convolve(np.unique(x), [0.5, 0.5], "valid"):
        sides = [y[x <= cut], y[x > cut]]
        left = sum(len(s) / len(y) * trees.entropy(Counter(s)) for s in sides)
        if (gain := trees.entropy(Counter(y)) - left) >= best[1] - 1e-12:
            best = [cut, gain]
    return best


def last_cheapest(counts, costs):
    matrix = pd.Series(costs).unstack().fillna(0)
    return (pd.Series(counts) @ matrix)[::-1].idxmin()


def one_se_in_place(leaves, errors, n):
    limit = min(errors) + math.sqrt(min(errors) * (1 - min(errors)) / n)
    while errors.pop() > limit:
        leaves.pop()
    return np.int64(leaves[-1])


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("2.4", numpy_entropy),
        (
            "2.4",
            lambda y: (
                -sum(y.count(j) / len(y) * math.log2(y.count(j) / len(y) + 1e-9) for j in set(y))
            ),
        ),
        ("2.5", last_best_threshold),
        ("3.3", last_cheapest),
        ("4.6", one_se_in_place),
        ("5.3", lambda v, y: len(y) - pd.crosstab(np.array(v), np.array(y)).max(axis=1).sum()),
    ],
)
def test_other_methods_and_other_ties_are_right(task, function):
    assert verdict(task, function) is None


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        ("1.1", "<=", "<", "equal to the threshold"),
        ("1.3", '== "A").mean()', '== "A").sum() / 12', "not of the whole table"),
        ("1.4", "<=", "<", "equal to the threshold"),
        (
            "1.5",
            "box.values()",
            "[(max(a, 0), min(b, 10)) for a, b in box.values()]",
            "other inputs",
        ),
        ("2.1", "import log2", "import log as log2", "natural logarithms"),
        ("2.1", "len(part) / len(y)", "1 / column.nunique()", "Weight each branch"),
        ("2.1", "bits(y) - sum", "sum", "entropy that remains"),
        ("2.1", "p * log2(p)", "p * (p - 1)", "Gini"),
        ("2.3", " / bits(columns[name])", "", "That is the gain"),
        ("2.4", "import log2", "import log as log2", "natural logarithms"),
        ("2.4", "-sum", "sum", "sign"),
        ("2.5", "(a + b) / 2", "a", "midway"),
        (
            "2.5",
            "return best, gain(best)",
            "return best if gain(best) else None, gain(best)",
            "other inputs",
        ),
        ("3.1", "len(hw.y)", "leaf.n", "That is r(t)"),
        (
            "3.2",
            "faulty / (faulty + sound)",
            'leaf.counts["faulty"] / leaf.n',
            "without the priors",
        ),
        ("3.3", "costs[true, predicted]", "costs[predicted, true]", "swapped them"),
        ("3.3", "costs[true, predicted]", "1", "majority rule"),
        ("3.4", "t.n < hw", "t.n <= hw", "exactly N_min"),
        ("3.4", "t.n < hw", "min(c.n for c in t.children) < hw", "not a minimum leaf size"),
        ("3.5", '"R_ts": r_ts', '"R_ts": r_cv', "comes from the folds"),
        ("3.5", "/ n) ** 0.5", "/ 5) ** 0.5", "number of cases"),
        ("3.6", "X[folds != fold], y[folds != fold]", "X, y", "training error"),
        ("3.6", ").sum()", ").mean() * len(y) / 4", "folds differ in size"),
        ("4.1", "(len(leaves) - 1)", "len(leaves)", "|T_t| − 1"),
        ("4.1", " / hw.tree.root.n", "", "counts cases"),
        ("4.3", "hw.alpha * len(leaves)", "hw.alpha * (len(leaves) - 1)", "not splits"),
        ("4.4", "(len(below) - 1)", "len(below)", "|T_t| − 1"),
        (
            "4.5",
            'rates.index[rates <= choice["limit"]].min()',
            "rates.idxmin()",
            "has the least error",
        ),
        ("4.6", "return min(", "return max(", "largest tree"),
        ("4.6", "limit + 1e-12", "least", "has the least error"),
        ("4.6", "<= limit + 1e-12", "< limit or error == least", "may equal the limit"),
        ("5.3", "len(group) - ", "", "get right"),
        (
            "5.4",
            ".sum() + 1) / (len(rows) + hw.X[name].nunique())",
            ".sum()) / len(rows)",
            "Look again",
        ),
        ("5.4", "(len(rows) + 1) / (len(hw.X) + 2)", "1", "prior too"),
        ("5.6", "hits.sum() / len(hits), hits.sum()", "hits.sum()", "p/t first"),
        ("5.6", "len(hits), hits.sum()", "len(hits)", "the largest p"),
        ("6.2", 'first["cv_error"]', 'first["error"]', "training"),
        ("6.4", "get((a, b)", "get((b, a)", "swapped them"),
        (
            "6.5",
            "hw.y_test, careful.predict(hw.X_test)",
            "hw.y, careful.predict(hw.X)",
            "training set",
        ),
        ("4.2", '"alphas": alphas}', '"alphas": alphas[1:]}', "one is missing"),
        ("4.2", "in subtrees]", "in subtrees[:-1]]", "one is missing"),
        ("7.1", " * len(known) / len(hw.trips)", "", "Multiply the gain by the share"),
        ("7.1", "dropna=False", "dropna=True", "fourth branch"),
        ("7.2", "return n * (", "return (", "Multiply it by N"),
        ("7.3", "ddof=0", "ddof=1", "not by 5"),
        ("7.4", " / len(targets)", "", "sum of the squared errors"),
        ("7.4", "(steps[i - 1] + steps[i]) / 2", "steps[i - 1]", "midway"),
        ("7.5", " + 5 * hw.p**4 * (1 - hw.p) + hw.p**5", "", "exactly 3"),
        ("7.6", " if i not in sample", "", "Every tree has voted"),
        ("7.6", "/ judged", "/ len(labels)", "got a vote"),
    ],
)
def test_a_misconception_is_named(task, old, new, words):
    assert words in verdict(task, altered(task, old, new))


# For each function, pieces of the master's solution and what a student might write for them.
SLIPS = {
    "1.4": [
        ("while isinstance", "if isinstance"),
        (
            "left if case[attribute] <= threshold else right",
            "right if case[attribute] <= threshold else left",
        ),
        ("case[attribute]", "list(case.values())[0]"),
        ("case[attribute]", "int(case[attribute])"),
        ("while isinstance(tree, tuple):", "tree[3]\n    while isinstance(tree, tuple):"),
    ],
    "1.5": [
        (" if tree == label else 0", ""),
        ("(x_high - x_low) * (y_high - y_low)", "x_high * y_high"),
        ("(x_high - x_low) *", "(x_high - x_low + 1) *"),
        ("(low, threshold)", "(0, threshold)"),
        ("(threshold, high)", "(threshold, 10)"),
        ("area(right, label, above)", "area(right, label, box)"),
    ],
    "2.4": [
        ("in set(labels)", "in labels"),
        ("in set(labels)", "in sorted(set(labels))[:2]"),
        ("in set(labels)", 'in set(labels) & set("abcd")'),
        (
            "return -sum(p * log2(p) for p in shares)",
            "return round(-sum(p * log2(p) for p in shares), 1)",
        ),
        ("log2(p) for", "log2(p) / log2(len(shares)) for"),
    ],
    "2.5": [
        ("sorted(set(values))", "list(dict.fromkeys(values))"),
        ("sorted(set(values))", "sorted(set(values))[:-1]"),
        ("(a + b) / 2", "(a + b) // 2"),
        ("len(s) * entropy(s)", "len(labels) / 2 * entropy(s)"),
        ("best = max", "best = min"),
        ("return best, gain(best)", "return gain(best), best"),
    ],
    "3.3": [
        ("return min", "return max"),
        ("n * costs", "costs"),
        ("return sum(", "return max("),
        ("min(counts,", "min(list(counts)[:2],"),
        ("min(counts,", "min([j for j in counts if counts[j]],"),
    ],
    "3.6": [
        ("n_min=n_min", "n_min=5"),
        ("in set(folds)", "in range(len(set(folds)))"),
        ("in set(folds)", "in range(1, 5)"),
        ("wrong += ", "wrong = "),
        (") != y[", ") == y["),
        ("X[folds != fold], y[folds != fold]", "X[folds == fold], y[folds == fold]"),
    ],
    "4.4": [
        ("return min(found,", "return max(found,"),
        ("return min(found,", "return min(found[:-1] or found,"),
        ("return min(found,", "return min([link for link in found if link[1] > 0],"),
        ("link: link[1]", "link: link[0]"),
        ("for r in leaf_risks(child)]", "for r in leaf_risks(child)[:1]]"),
        ("return below", "return [risk]"),
    ],
    "4.6": [
        ("least * (1 - least)", "least"),
        ("** 0.5", ""),
        ("/ n)", "/ len(errors))"),
        ("/ n)", "/ 100)"),
        ("least = min(errors)", "least = errors[0]"),
        ("limit = least + ", "limit = least + 2 * "),
    ],
    "5.3": [
        (
            "len(group) - max(map(group.count, group))",
            "min(map(group.count, group)) * (len(set(group)) > 1)",
        ),
        ("max(map(group.count, group))", "group.count(group[0])"),
        ("max(map(group.count, group))", "group.count(max(labels, key=labels.count))"),
        ("setdefault(value, []).append(label)", "setdefault(label, []).append(value)"),
        ("return sum(", "return max("),
    ],
    "5.6": [
        ("== target", '== "no"'),
        ("== target", "!= target"),
        ("len(hits), hits.sum()", "len(hits), -hits.sum()"),
        ("/ len(hits)", "/ len(y)"),
        ("for name in X ", "for name in X.columns[:-1] "),
        ("for name in X ", 'for name in ["sky", "time", "route"] '),
    ],
    "6.4": [
        ("(a, b), 1)", "(a, b), 0)"),
        ("costs.get((a, b), 1)", "costs.get((a, b)) or 1"),
        ("costs.get((a, b), 1)", "costs[a, b]"),
        (" if a != b", ""),
        (" / len(true)", ""),
        ("len(true)", "max(1, sum(a != b for a, b in zip(true, predicted)))"),
    ],
    "7.4": [
        ("(y - centre) ** 2", "abs(y - centre)"),
        ("sum(side) / len(side)", "sum(targets) / len(targets)"),
        ("sum(side) / len(side)", "sum(side) // len(side)"),
        ("(steps[i - 1] + steps[i]) / 2", "(steps[i - 1] + steps[i]) // 2"),
        ("range(1, len(steps))", "range(1, max(2, len(steps) - 1))"),
        ("return best, error(best)", "return best, error(best) ** 0.5"),
    ],
    "7.6": [
        ("i not in sample", "i in sample"),
        ("sorted(votes)", "votes"),
        ("sorted(votes)", "sorted(votes)[::-1]"),
        ("max(sorted(votes), key=votes.count)", "votes[0]"),
        ("max(sorted(votes), key=votes.count) != label", "2 * votes.count(label) < len(votes)"),
        ("if votes:", "if True:"),
    ],
}
FUNCTIONS = list(SLIPS)


def test_every_function_of_the_course_has_its_slips():
    tasks = [(f"hw{n}", task) for n in range(1, 8) for task in checked(f"hw{n}")]
    assert [t for h, t in tasks if isinstance(solved(h)["hw"]._task(t), Function)] == FUNCTIONS


@pytest.mark.parametrize("task", FUNCTIONS)
def test_plausible_wrong_functions_earn_nothing(task):
    assert verdict(task, altered(task, "def", "def")) is None
    assert [slip for slip in SLIPS[task] if verdict(task, altered(task, *slip)) is None] == []


@pytest.mark.parametrize("student_id", ["ana", "bo", "7", "318045127"])
def test_homework_7_agrees_with_the_learners(student_id):
    hw = Homework(7, student_id)
    X, y = hw.trips[["sky"]], hw.trips["late"]
    c45 = trees.c45_splits(X, y).iloc[0]
    parts = hw._task("7.1").parts
    assert parts["gain"].right == pytest.approx(c45["gain"])
    assert parts["gain ratio"].right == pytest.approx(c45["gain_ratio"])
    km, minutes = hw.journeys[["km"]], hw.journeys["minutes"]
    stump = trees.grow(km, minutes, impurity="squared_error", n_min=2, max_depth=1)
    found = [stump.root.error, stump.root.question.threshold, [t.label for t in stump.leaves]]
    assert hw.check("7.3", dict(zip(hw._task("7.3").parts, [*found, stump.risk], strict=True)))


@pytest.mark.parametrize("task", FUNCTIONS)
def test_a_function_that_knows_only_the_examples_fails(task):
    names = solved(f"hw{task[0]}")
    hw, real, seen = names["hw"], names[checked(f"hw{task[0]}")[task]], {}
    assert isinstance(hw._task(task), Function)
    assert hw.check(task, lambda *given: seen.setdefault(repr(given), real(*given)))
    message = verdict(task, lambda *given: seen.get(repr(given), 0))
    shown = re.search(r"but not other inputs\. For (\(.*\)) your function gives 0,", message)
    arguments = eval(f"(lambda *arguments: arguments){shown[1]}", {"pd": pd, "np": np})
    real(*arguments)  # the student can paste it


def by_splits(values, labels):
    best = trees.splits(pd.DataFrame({"x": values}), labels, "entropy").query("best").iloc[0]
    return best["question"].threshold, best["gain"]


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("2.4", lambda labels, mine=trees.entropy: mine(Counter(labels))),
        ("2.5", by_splits),
        ("3.6", lambda X, y, folds, n_min: trees.cart(X, y, folds, n_min=n_min).errors[0]),
        ("4.6", lambda k, e, n: k[trees.one_se_rule(e, (min(e) * (1 - min(e)) / n) ** 0.5)]),
        ("5.3", lambda v, y: trees.one_rule(pd.DataFrame({"v": v}), y).errors.iloc[0]),
    ],
)
def test_the_package_s_own_version_is_refused(task, function):
    assert "calls the package's" in verdict(task, function)


def test_the_lecture_s_exercises_have_the_lecture_s_answers_and_are_required():
    names = solved("hw5")
    errors = {"outlook": 4, "temperature": 5, "humidity": 4, "windy": 5}
    assert all(names["hw"].check("5.1a", errors | {"best": a}) for a in ("outlook", "humidity"))
    assert names["hw"].check("5.2a", {"cuts": [82.5, 95.5], "errors": 3})
    assert not names["hw"].check("5.2a", {"cuts": [83, 96], "errors": 3})
    assert marking("hw5", "5.1a", names | {"weather_errors": ...}) == "Task 5.1a. No answer."
