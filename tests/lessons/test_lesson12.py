"""Lesson 12: its solutions make up CART, and each usual mistake in them is refused and named."""

import json
import re
from pathlib import Path

import pytest
from checkers import built

import trees
from trees_course import lesson12

CELLS = json.loads(
    (Path(__file__).parents[2] / "notebooks" / "12_build_your_own.ipynb").read_text("utf-8")
)["cells"]
TEXT = "\n".join("".join(cell["source"]) for cell in CELLS)
STEPS = {
    name: (source, function)
    for source, name, function in re.findall(r'(?s)```python\n(.*?)check\("(.*?)", (\w+)\)', TEXT)
}
IMPORTS = "from collections import Counter\nfrom itertools import pairwise\nfrom math import sqrt\n"


def program(step=None, old="", new=""):
    """The functions of all the solutions, with an edit in one of them."""
    assert step is None or old in STEPS[step][0]
    sources = [s.replace(old, new) if name == step else s for name, (s, _) in STEPS.items()]
    exec(IMPORTS + "".join(sources), scope := {})
    return scope


def feedback(step, old="", new=""):
    return built(step).check(program(step, old, new)[STEPS[step][1]])


def test_the_program_is_as_short_as_the_lesson_says():
    assert len(STEPS) == 12
    assert sum(bool(line) for s, _ in STEPS.values() for line in s.splitlines()) < 70


@pytest.mark.parametrize("step", STEPS)
def test_the_solution_is_right(step):
    assert feedback(step).verdict == "right"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "old", "new"),
    [
        ("12.2", "return left, right", "return [left, right]"),
        ("12.4", "(low + high) / 2", "low + (high - low) / 2"),
        ("12.6", "Counter(label for x, label in cases)", "dict(Counter(c[1] for c in cases))"),
        ("12.8", "saved / n / (len(leaves) - 1)", "saved / (n * (len(leaves) - 1))"),
        (
            "12.8",
            'nodes(tree["left"]) + nodes(tree["right"])',
            'nodes(tree["right"]) + nodes(tree["left"])',
        ),
        ("12.12", "prune(tree, alpha, n)", "prune(tree, typical[alphas.index(alpha)], n)"),
    ],
)
def test_another_right_way_is_accepted(step, old, new):
    assert feedback(step, old, new).verdict == "right"


MISTAKES = [
    ("12.1", "1 - sum", "sum", "from 1"),
    ("12.1", "(n / len(cases))", "n", "not the counts"),
    ("12.1", " ** 2", "", "Square each"),
    ("12.1", "counts.values()", "list(counts.values())[:2]", "lesson12.random_cases(13, 0)"),
    ("12.1", "return 1 - sum(", "return 1 - sum(0.001 + ", "should give"),
    ("12.2", "left, right\n", "right, left\n", "swapped"),
    ("12.2", "> threshold", ">= threshold", "should give"),
    ("12.2", "[(x, label) for", "[x for", "whole cases"),
    ("12.3", "len(side) / len(cases) * ", "", "no weights"),
    ("12.3", "len(side) / len(cases)", "0.5", "plain mean"),
    ("12.3", " / len(cases)", "", "weights are counts"),
    ("12.3", "gini(cases) - after", "after", "after the split"),
    ("12.3", "gini(cases) - after", "0.5 - after", "should give"),
    ("12.4", "{x[attribute] for x, label in cases}", "x[attribute] for x, _ in cases", "repeat"),
    ("12.4", "values = sorted(", "values = list(", "no order"),
    ("12.4", "(low + high) / 2", "low", "halfway"),
    ("12.4", "(low + high) / 2", "low + 0.5", "should give"),
    ("12.4", "in cases[0][0]", "in sorted(cases[0][0])", "order of the case's dict"),
    ("12.5", "round(gain(cases, split), 10)", "gain(cases, split)", "not the first"),
    ("12.5", "max(splits(cases)", "max(splits(cases)[::-1]", "not the first"),
    ("12.5", "max(", "min(", "worst"),
    ("12.5", ", default=None", "", "Return None"),
    ("12.5", "splits(cases)", "[s for s in splits(cases) if gain(cases, s) > 0]", "gain of 0"),
    ("12.5", ", 10)", ", 1)", "should give"),
    ("12.6", ">= n_min", "> n_min", "exactly n_min"),
    ("12.6", "(left, n_min), grow(right, n_min)", "(left), grow(right)", "n_min to the two"),
    ("12.6", "len(counts) > 1 and ", "", 'tree["left"] is a node with the split'),
    ("12.6", '"left": left, "right": right', '"left": right, "right": left', '["left"]["counts"]'),
    ("12.6", '{"counts": counts}', '{"counts": counts, "split": None}', '"counts" alone'),
    ("12.6", "grow(left, n_min)", "grow(cases[:0] + left[1:], n_min)", "For ("),
    ("12.6", "if split is None", "if split is None or gain(cases, split) == 0", "gain of 0"),
    ("12.7", "<= threshold", "< threshold", "goes left"),
    ("12.7", "while", "if", "one step"),
    ("12.7", 'sorted(tree["counts"])', 'tree["counts"]', "classes tie"),
    ("12.7", ', key=tree["counts"].get', "", "names of the classes"),
    ("12.8", "(len(leaves) - 1)", "len(leaves)", "minus 1"),
    ("12.8", "saved / n", "saved", "divide by n"),
    ("12.8", "saved / n", 'saved / sum(node["counts"].values())', "whole training set"),
    ("12.8", 'sum(node["counts"].values()) - max', "min", "function errors"),
    # Each of the next five would give right results here, and break a later step.
    ("12.8", 'sum(node["counts"].values()) - max', "-max", "function errors"),
    ("12.8", "[tree] + (", '[tree] * ("split" not in tree) + (', "function nodes"),
    ("12.8", "saved / n / (len(leaves) - 1)", "round(saved / n / (len(leaves) - 1), 4)", "give"),
    ("12.3", "gini(cases) - after", "round(gini(cases) - after, 3)", "should give"),
    ("12.6", "n_min=2", "n_min", "n_min"),
    ("12.8", 'max(node["counts"]', 'max(node["count"]', "KeyError ('count') in errors, at line"),
    ("12.9", 'tree["counts"]', 'tree["count"]', "KeyError ('count') in prune, at line"),
    ("12.8", " - sum(errors(leaf) for leaf in leaves)", "", "should give"),
    ("12.9", "<= alpha + 1e-9", "< alpha", "cut too"),
    ("12.9", " + 1e-9", "", "cut too"),
    ("12.9", "strength(node, n)", "strength(tree, n)", "unpruned subtree"),
    ("12.9", "node = {**tree,", 'tree["left"] = left; node = {**tree,', "changes its arguments"),
    ("12.9", 'prune(tree["right"], alpha, n)', 'tree["right"]', "should be a leaf"),
    ("12.10", "[0], prune", "[], prune", "starts with 0"),
    ("12.10", "prune(tree, 0, n)", "tree", "twice"),
    ("12.10", "append(min(", "append(max(", "should give"),
    ("12.11", "grow(training)", "grow(cases)", "For ("),
    ("12.11", " if i % k != fold", "", "training error"),
    ("12.11", "len(training)", "len(cases)", "fewer cases"),
    ("12.11", "!= label", "== label", "accuracy"),
    ("12.11", "count / len(cases)", "count", "Divide the errors"),
    ("12.11", "wrong[j] +=", "wrong[j] =", "should give"),
    ("12.11", "grow(training)", "grow(training, 5)", "should give"),
    ("12.12", "<= limit", "<= min(rates)", "lowest error"),
    ("12.12", "alpha = max(", "alpha = min(", "largest tree"),
    ("12.12", "sqrt(low * high)", "low", "geometric mean"),
    ("12.12", "sqrt(low * high)", "(low + high) / 2", "geometric mean"),
    ("12.12", "min(rates)) / n)", "min(rates)) / k)", "should be"),
    ("12.12", " * (1 - min(rates))", "", "should be"),
    ("12.12", '[float("inf")]', "[0]", "should be"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("step", "old", "new", "words"), MISTAKES)
def test_a_mistake_is_refused_and_named(step, old, new, words):
    found = feedback(step, old, new)
    assert found.verdict == "wrong" and words in found.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("earlier", "old", "new", "later", "blamed"),
    [
        ("12.1", "1 - sum", "sum", "12.6", "gini"),
        ("12.2", "return left, right", "return ...", "12.3", "divide"),
        ("12.8", "[tree] + (", '[tree] * ("split" not in tree) + (', "12.10", "nodes"),
        ("12.9", "<= alpha + 1e-9", "< 0", "12.10", "prune"),  # with which 12.10 would never end
    ],
)
def test_a_right_step_blames_the_earlier_function_that_is_wrong(earlier, old, new, later, blamed):
    found = built(later).check(program(earlier, old, new)[STEPS[later][1]])
    assert found.verdict == "wrong" and f"your function {blamed}." in found.message


@pytest.mark.slow
def test_a_helper_is_checked_even_if_its_exercise_does_without_it():
    scope = program("12.8", "nodes(", "walk(")
    scope["nodes"] = lambda tree: [tree]
    assert "function nodes" in built("12.8").check(scope["strength"]).message


@pytest.mark.slow
def test_the_program_gives_the_packages_tree_for_the_wines():
    X, y = trees.datasets.wine()
    fit = trees.cart(X, y, n_min=2, folds=[i % 5 for i in range(len(y))])
    mine = program()["cart"](list(zip(X.to_dict("records"), y, strict=True)), 5)
    assert lesson12.compare(mine, fit.tree).predict(X).tolist() == fit.predict(X).tolist()
    assert lesson12.compare(mine, fit.t_max).verdict == "wrong"
    assert lesson12.compare(..., fit.tree).verdict == "blank"
