"""The data and exercises of 12_build_your_own, in which a tree is nested dicts."""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.exercises.calls import attempt
from trees.exercises.checking import Choice, Feedback, FunctionExercise, find_fault
from trees.exercises.closeness import AnyOf, Precision
from trees.model.node import Node

Cases = list[tuple[dict[str, float], str]]
Split = tuple[str, float]
Nested = dict[str, Any]

LEAF, INTERNAL = {"counts"}, {"counts", "split", "left", "right"}
XOR: Cases = [({"a": a, "b": b}, "xy"[a != b]) for a in (0, 1) for b in (0, 1)]
TWINS: Cases = [({"a": 1}, "y"), ({"a": 1}, "x")]
# Sizes and seeds of random tables in which the best gains are equal, but round differently;
TIED = [(12, 238), (9, 198), (10, 52)]
# and in which, with 3 folds, the usual mistakes choose another tree.
TELLING = [(30, 29), (30, 12), (30, 3)]


# Cases, and trees as dicts


def students() -> Cases:
    """Ten invented students: their hours of study and of sleep, and their result."""
    failed = [(1, 8), (2, 5), (2, 7), (3, 6), (5, 4)]
    passed = [(4, 8), (5, 7), (6, 6), (7, 4), (8, 7)]
    return [
        ({"study": study, "sleep": sleep}, label)
        for label, group in (("fail", failed), ("pass", passed))
        for study, sleep in group
    ]


def random_cases(n: int, seed: int) -> Cases:
    """A noisy table of three classes. It has few values, so it has many ties."""
    draw, cases = random.Random(seed).random, []  # random() is the same in every Python
    for _ in range(n):
        x: dict[str, float] = {name: int(draw() * 4) ** 2 - 2 for name in ("v", "u", "w")}
        label = "abc"[int(draw() * 3) if draw() < 0.45 else (x["u"] > 0) + (x["v"] > 0)]
        cases.append((x, label))
    return cases


def table(cases: Cases) -> tuple[pd.DataFrame, pd.Series]:
    """The cases as the package takes them: X and y."""
    return pd.DataFrame([x for x, _ in cases]), pd.Series(
        [label for _, label in cases], name="class"
    )


def grow(cases: Cases, n_min: int = 2, **options: Any) -> trees.Tree:
    return trees.grow(*table(cases), n_min=n_min, **options)


def nested(node: Node) -> Nested:
    """The subtree at one of the package's nodes, as dicts."""
    counts = Counter({label: n for label, n in node.counts.items() if n})
    if node.is_leaf:
        return {"counts": counts}
    left, right = map(nested, node.children)
    split = node.question.attribute, node.question.threshold
    return {"counts": counts, "split": split, "left": left, "right": right}


def as_tree(tree: Nested) -> trees.Tree:
    """A tree of dicts as one of the package's, which draws itself."""
    classes = sorted(tree["counts"])

    def typed(node: Nested) -> Any:
        if "split" not in node:
            return [node["counts"].get(label, 0) for label in classes]
        attribute, threshold = node["split"]
        question = trees.Threshold(attribute, float(f"{threshold:.12g}"))
        return question, typed(node["left"]), typed(node["right"])

    return trees.Tree.from_counts(typed(tree), classes=classes)


def compare(mine: Any, theirs: trees.Tree) -> Any:
    """Say whether your tree is the same as the package's, and if it is, draw yours."""
    if mine is ... or mine is None:
        return Feedback("blank", "Finish the steps above, then run this cell again.")
    if found := difference(mine, nested(theirs.root)):
        return Feedback("wrong", f"The trees differ: {found}")
    print(f"✔ Your tree equals the package's tree: all {len(theirs.nodes)} nodes are the same.")
    return as_tree(mine)


def difference(mine: Any, right: Nested, path: str = "tree") -> str:
    """The first place where two trees of dicts differ, in words; '' if they are the same."""
    if not isinstance(mine, Mapping) or set(mine) not in (LEAF, INTERNAL):
        return (
            f'{path} must be a dict with the key "counts" alone (a leaf), or with "counts", '
            '"split", "left" and "right".'
        )
    if mine["counts"] != right["counts"]:
        return f'{path}["counts"] is {mine["counts"]}, but should be {right["counts"]}.'
    if not _same_split(mine.get("split"), right.get("split")):
        has, should = (
            f"a node with the split {node['split']}" if "split" in node else "a leaf"
            for node in (mine, right)
        )
        return f"{path} is {has}, but should be {should}."
    sides = ("left", "right") if "split" in right else ()
    below = (difference(mine[side], right[side], f'{path}["{side}"]') for side in sides)
    return next(filter(None, below), "")


def _same_split(mine: Any, right: Any) -> bool:
    if not (isinstance(mine, tuple | list) and len(mine) == 2 and right):
        return mine is right
    return (
        mine[0] == right[0] and isinstance(mine[1], float | int) and math.isclose(mine[1], right[1])
    )


# Checking a step


class Named(list):
    """Cases that the feedback shows as the call that makes them, so a student can try them."""

    def __init__(self, make: Callable[..., Cases], *arguments: int) -> None:
        super().__init__(make(*arguments))
        self.call = f"lesson12.{make.__name__}({', '.join(map(str, arguments))})"

    def __repr__(self) -> str:
        return self.call


class Grown(dict):
    """T_max for some cases, shown likewise."""

    def __init__(self, cases: Cases, n_min: int = 2) -> None:
        self.tree, self.call = grow(cases, n_min), f"grow({cases!r}, {n_min})"
        super().__init__(nested(self.tree.root))

    def __repr__(self) -> str:
        return self.call

    def __deepcopy__(self, memo: Any) -> "Grown":
        copy = Grown.__new__(Grown)
        copy.update(deepcopy(dict(self)))
        vars(copy).update(vars(self))  # the package's tree is immutable, so it is shared
        return copy


@dataclass(frozen=True)
class Step(FunctionExercise):
    """A function that later steps build on. So it may not round, nor change its arguments."""

    helpers: tuple[str, ...] = ()  # written in the same exercise

    def check(self, answer: Any) -> Feedback:
        """The student's earlier functions come first, so that a fault is named where it lies."""
        if not callable(answer):
            return super().check(answer)
        scope = getattr(answer, "__globals__", {})
        if scope is globals():  # one of our own, which calls none of the student's
            return self.alone(answer)
        called = _called(answer, scope)
        if self.helpers and self.alone(answer):  # even if it does without them: later steps do not
            called.update(self.helpers)
        for name, step in _steps().items():
            helper = scope.get(name) if name in called and scope.get(name) is not answer else None
            if callable(helper) and not (found := step.alone(helper)):
                return Feedback("wrong", f"First mend your function {name}. {found.message}")
        return self.alone(answer)

    @cached_property
    def expected(self) -> list[Any]:
        return [self.right(*arguments) for arguments in self.trials]

    def alone(self, function: Callable[..., Any]) -> Feedback:
        given = [deepcopy(arguments) for arguments in self.trials]
        results = [attempt(partial(function, *arguments), ()) for arguments in given]
        if given != list(self.trials):
            return Feedback("wrong", "It changes its arguments. Build new values instead.")
        mistakes = (([attempt(f, a) for a in self.trials], said) for f, said in self.mistakes)
        fault = find_fault(
            self.trials, results, self.expected, mistakes, self.hint, Precision(exact=True)
        )
        if fault is None:
            return Feedback("right", self.praise)
        if fault.message.endswith(f". {self.hint}"):  # whole trees are too long to show
            for arguments, result, right in zip(self.trials, results, self.expected, strict=True):
                if isinstance(right, dict) and (found := difference(result, right)):
                    call = ", ".join(map(repr, arguments))
                    return Feedback("wrong", f"For ({call}), your {found} {self.hint}")
        return fault


def _called(function: Any, scope: dict[str, Any]) -> set[str]:
    """The global names that a function uses, itself or through the student's other functions."""
    names, waiting = set[str](), [getattr(function, "__code__", None)]
    while waiting:
        if isinstance(code := waiting.pop(), CodeType):
            new = set(code.co_names) & scope.keys() - names
            names |= new
            waiting += [*code.co_consts, *(getattr(scope[name], "__code__", None) for name in new)]
    return names


# Steps 1 to 7: growing and predicting


def _counts(cases: Cases) -> list[int]:
    return list(Counter(label for _, label in cases).values())


def _gini(cases: Cases) -> float:
    return trees.gini(_counts(cases))


def impurity() -> Step:
    return Step(
        _gini,
        "Divide each class's count by the number of cases, square, add, and subtract from 1.",
        [
            (lambda cases: 1 - _gini(cases), "Subtract the sum of squares from 1."),
            (
                lambda cases: 1 - sum(n**2 for n in _counts(cases)),
                "Square the shares, not the counts. Divide each count by len(cases) first.",
            ),
            (lambda cases: 0.0, "The shares add up to 1. Square each one before you add them."),
            (lambda cases: trees.entropy(_counts(cases)), "That is the entropy. Use Gini here."),
        ],
        "It works for any number of classes.",
        trials=[(Named(students),), (XOR[:1],), (XOR[:3],), (Named(random_cases, 13, 0),)],
    )


def _divided(cases: Cases, split: Split, shift: float = 0) -> tuple[Cases, Cases]:
    goes_left = [x[split[0]] <= split[1] - shift for x, _ in cases]
    left, right = ([c for c, g in zip(cases, goes_left, strict=True) if g == s] for s in (1, 0))
    return left, right


def division() -> Step:
    return Step(
        _divided,
        "Return two lists of whole cases, in their order, with the left one first.",
        [
            (lambda *given: _divided(*given)[::-1], "The two sides are swapped: <= goes left."),
            (
                partial(_divided, shift=1e-9),
                "A value equal to the threshold goes left. Use <=, not <.",
            ),
        ],
        "Every case goes to exactly one side.",
        trials=[
            (XOR[:2], ("b", 0.5)),
            (XOR[1:3], ("a", 0)),
            (Named(students), ("study", 3.5)),
            (Named(students), ("sleep", 6)),
        ],
    )


def _gain(cases: Cases, split: Split, weigh: Callable[[Any], Any] = lambda n: n / n.sum()) -> float:
    sides = _divided(cases, split)
    weights = weigh(np.array([len(side) for side in sides]))
    return _gini(cases) - float(np.sum(weights * np.array([_gini(side) for side in sides])))


def gain() -> Step:
    by_share = "Weight each side by its share of the node's cases, len(side) / len(cases)."
    noisy = Named(random_cases, 13, 0)
    return Step(
        _gain,
        "Subtract the weighted impurity of the two sides from the impurity of all the cases.",
        [
            (partial(_gain, weigh=lambda n: 1), f"The two sides have no weights. {by_share}"),
            (
                partial(_gain, weigh=lambda n: 0.5),
                f"That is the plain mean of the two sides. {by_share}",
            ),
            (partial(_gain, weigh=lambda n: n), f"The weights are counts. {by_share}"),
            (
                partial(_gain, weigh=lambda n: n[::-1] / n.sum()),
                "Each side has the other side's weight.",
            ),
            (
                lambda cases, split: _gini(cases) - _gain(cases, split),
                "That is the impurity after the split. Subtract it from gini(cases).",
            ),
            (lambda *given: -_gain(*given), "The sign is wrong: take before minus after."),
        ],
        "With these weights, a gain is never negative.",
        trials=[(Named(students), ("study", 3.5)), (noisy, ("u", 0.5)), (noisy, ("v", 4.5))],
    )


def _splits(cases: Cases, order: Callable[[list], Any] = np.unique, at: float = 0.5) -> list[Split]:
    return [
        (name, float(low + at * (high - low)))
        for name in cases[0][0]
        for low, high in pairwise(order([x[name] for x, _ in cases]))
    ]


def candidates() -> Step:
    return Step(
        _splits,
        "Return a list of pairs: the attributes in their order, and the thresholds sorted.",
        [
            (lambda cases: _splits(cases, sorted), "Some values repeat. Put them in a set first."),
            (lambda cases: _splits(cases, list), "Sort the distinct values first."),
            (lambda cases: _splits(cases, set), "A set has no order. Sort it."),
            (lambda cases: _splits(cases, at=0), "Put each threshold halfway between two values."),
            (
                lambda cases: sorted(_splits(cases)),
                "Keep the attributes in the order of the case's dict. It decides ties later.",
            ),
        ],
        "An attribute with one value gives no split, so neither side is ever empty.",
        trials=[(XOR,), (TWINS,), (Named(students),), (Named(random_cases, 13, 0),)],
    )


def _best(cases: Cases) -> list[Split]:
    """All the splits that share the largest gain, in order."""
    gains = {split: round(_gain(cases, split), 10) for split in _splits(cases)}
    return [split for split in gains if gains[split] == max(gains.values())]


def best() -> Step:
    def first(cases: Cases) -> Split | None:
        return nested(grow(cases, max_depth=1).root).get("split")

    return Step(
        first,
        "Return the first split that has the largest rounded gain, or None if there is no split.",
        [
            (
                lambda cases: AnyOf(_best(cases) or [None]),
                "That split ties for the best, but is not the first that does. Compare "
                "round(gain, 10), and let a later split win only if it is strictly better.",
            ),
            (
                lambda cases: first(cases) if cases != XOR else None,
                "A gain of 0 is still the best if no split gains more. Return that split: "
                "in XOR, the splits below it gain a lot.",
            ),
            (
                lambda cases: _best(cases)[0] if _splits(cases) else max([]),
                "Cases with equal values have no split. Return None then: max takes default=None.",
            ),
            (
                lambda cases: min(_splits(cases), key=lambda s: _gain(cases, s), default=None),
                "That is the worst split. A larger gain is better.",
            ),
        ],
        "This search is where a tree learner spends nearly all its time.",
        trials=[(Named(students),), (XOR,), (TWINS,), *((Named(random_cases, *t),) for t in TIED)],
    )


def growth() -> Step:
    def grown(shift: int = 0, **options: Any) -> Callable[..., Nested]:
        return lambda cases, n_min=2: nested(grow(cases, n_min + shift, **options).root)

    noisy = Named(random_cases, 25, 1)
    return Step(
        grown(),
        "Stop at a pure node, at fewer than n_min cases, or where there is no split. "
        "Pass n_min to both recursive calls.",
        [
            (grown(1), "A node with exactly n_min cases may be split. Stop at len(cases) < n_min."),
            (
                lambda cases, n_min=2: nested(
                    grow(cases, 2 if len(cases) >= n_min else n_min).root
                ),
                "Pass n_min to the two recursive calls.",
            ),
            (grown(max_depth=1), "The tree stops after one split. Call grow on each side."),
            (grown(beta=1e-9), "Do not stop at a gain of 0. In XOR, the splits below it gain."),
        ],
        "You have written a tree learner.",
        trials=[(Named(students),), (XOR, 2), (TWINS, 2), (noisy, 2), (noisy, 5), (noisy, 25)],
    )


def _leaf(tree: Nested, x: dict[str, float], shift: float = 0, levels: int = 99) -> Counter:
    if "split" not in tree or levels == 0:
        return tree["counts"]
    side = "left" if _divided([(x, "")], tree["split"], shift)[0] else "right"
    return _leaf(tree[side], x, shift, levels - 1)


def _commonest(counts: Counter) -> list[str]:
    return sorted(label for label in counts if counts[label] == max(counts.values()))


def prediction() -> Step:
    tree, impure = Grown(Named(students)), Grown(Named(random_cases, 25, 1), 8)
    trials: list[tuple[Any, ...]] = [(tree, x) for x, _ in students()]
    trials += [(tree, {"study": 3.5, "sleep": 8}), (tree, {"sleep": 5, "study": 4})]
    trials += [(impure, x) for x, _ in random_cases(12, 2)]
    trials += [({"counts": Counter(labels)}, {}) for labels in ("abb", "baa", "ba", "ab")]
    return Step(
        lambda tree, x: _commonest(_leaf(tree, x))[0],
        "Go left if the value is at most the threshold, and right otherwise. Repeat until a leaf.",
        [
            (
                lambda tree, x: AnyOf(_commonest(_leaf(tree, x))),
                "When classes tie in a leaf, return the first in sorted order.",
            ),
            (
                lambda tree, x: _commonest(_leaf(tree, x, 1e-9))[0],
                "A value equal to the threshold goes left.",
            ),
            (
                lambda tree, x: _commonest(_leaf(tree, x, levels=1))[0],
                "That takes one step only. Continue until you reach a leaf.",
            ),
            (
                lambda tree, x: max(_leaf(tree, x)),
                "max(counts) compares the names of the classes. Compare their counts.",
            ),
            (_leaf, "Those are the leaf's counts. Return its majority class."),
        ],
        "A prediction reads only the attributes on its path.",
        trials=trials,
    )


# Steps 8 to 12: pruning, and choosing a tree


def _nodes(tree: Nested) -> list[Nested]:
    return [tree, *(_nodes(tree["left"]) + _nodes(tree["right"]) if "split" in tree else [])]


class Listing(Step):
    """A function that lists nodes. Their order is free."""

    def alone(self, function: Callable[..., Any]) -> Feedback:
        def counted(tree: Nested) -> Any:
            if not isinstance(found := function(tree), list | tuple | Iterator):
                return found
            listed, own = list(found), _nodes(tree)
            same = len(listed) == len(own) and all(listed.count(n) == own.count(n) for n in own)
            return f"{'its' if same else 'a list of'} {len(listed)} nodes"

        found = super().alone(counted)
        return Feedback(found.verdict, re.sub(r"'([\w ]+ nodes)'", r"\1", found.message))


def listing() -> Step:
    return Listing(
        lambda tree: f"its {len(_nodes(tree))} nodes",
        "List the dict of every node once: the root, the other internal nodes and the leaves.",
        trials=[(Grown(Named(students)),), (Grown(XOR[:1]),), (Grown(Named(random_cases, 25, 1)),)],
    )


def leaf_errors() -> Step:
    return Step(
        lambda node: node["counts"].total() - max(node["counts"].values()),
        "Count the node's cases outside its majority class, as if it were a leaf.",
        trials=[({"counts": Counter(labels)},) for labels in ("a", "abb", "aaabbc")]
        + [(Grown(Named(students)),)],
    )


def _saved_and_leaves(tree: Grown) -> tuple[float, int]:
    """The errors, as a number of cases, that a tree saves over its root; and its leaves."""
    root = tree.tree.root
    return (root.risk - tree.tree.risk) * root.n, tree.tree.n_leaves


def strength() -> Step:
    def g(formula: Callable[[float, int, int, int], float]) -> Callable[..., float]:
        return lambda node, n: formula(*_saved_and_leaves(node), n, node.tree.root.n)

    noisy = Named(random_cases, 25, 1)
    return Step(
        g(lambda saved, leaves, n, _: saved / n / (leaves - 1)),
        "A node's errors are its cases outside its majority class. Add them over all the leaves.",
        [
            (
                g(lambda saved, leaves, n, _: saved / n / leaves),
                "The node stays as a leaf, so divide by the number of leaves minus 1.",
            ),
            (
                g(lambda saved, leaves, n, _: saved / (leaves - 1)),
                "That counts cases. R is a share of the training set, so divide by n.",
            ),
            (
                g(lambda saved, leaves, _, here: saved / here / (leaves - 1)),
                "Divide by n, the size of the whole training set, not by the node's own cases.",
            ),
            (g(lambda saved, _, n, __: saved / n), "Divide by the number of extra leaves too."),
        ],
        "Growth used Gini, but pruning counts errors.",
        trials=[(Grown(Named(students)), 10), (Grown(noisy, 8), 40), (Grown(noisy), 31)],
        helpers=("nodes", "errors"),
    )


def _from_the_top(tree: trees.Tree, alpha: float) -> Nested:
    links = tree.links()
    return nested(tree.collapse(links.index[links["g"] <= alpha + 1e-9]).root)


def pruning() -> Step:
    def pruned(shift: float = 1e-9) -> Callable[..., Nested]:
        return lambda tree, alpha, n: nested(tree.tree.prune(max(alpha + shift, 0)).root)

    small, noisy = Grown(Named(students)), Grown(Named(random_cases, 40, 3))
    trials: list[tuple[Any, ...]] = [(small, a, 10) for a in (0, 0.07, 0.2, 0.5, 0.05 - 1e-12)]
    trials += [(noisy, alpha, 40) for alpha in (0.01, 0.015, 0.02, 0.03, 0.06)]
    return Step(
        pruned(),
        "Prune both children first. Then cut here if the new node's strength is at most alpha.",
        [
            (
                pruned(-1e-9),
                "A link with g(t) equal to alpha is cut too. Compare with alpha + 1e-9, since "
                "numbers that should be equal may differ in their last digit.",
            ),
            (
                lambda tree, alpha, n: _from_the_top(tree.tree, alpha),
                "That measures g(t) on the unpruned subtree. Cuts below a node change its g(t), "
                "so prune the children first, and measure the node that has the new children.",
            ),
        ],
        "One pass from the leaves upwards finds the best of all the pruned trees.",
        trials=[*trials, (Grown(XOR[:1]), 0.1, 1)],
    )


def sequence() -> Step:
    def alphas(tree: Grown, n: int) -> list[float]:
        return tree.tree.pruning_sequence().alphas.tolist()

    def repeated_zero(tree: Grown, n: int) -> list[float]:
        return [0.0] * (tree.tree.prune(0) != tree.tree) + alphas(tree, n)

    trials = [(Grown(Named(students)), 10), (Grown(XOR[:1]), 1)]
    trials += [(Grown(Named(random_cases, 40, seed), 5), 40) for seed in (3, 4)]
    return Step(
        alphas,
        "Start with 0 and T(0). Add the lowest strength of an internal node, prune, and repeat.",
        [
            (lambda tree, n: alphas(tree, n)[1:], "The list starts with 0, the alpha of T1."),
            (repeated_zero, "0 appears twice. Prune at 0 before you look for the weakest link."),
            (
                lambda tree, n: sorted({0.0, *tree.tree.links()["g"].round(12)}),
                "Those are the strengths in the unpruned tree. Measure them again after each cut.",
            ),
        ],
        "These are the only values of alpha at which the pruned tree changes.",
        trials=trials,
    )


def _wrong(cases: Cases, alphas: Sequence[float], k: int, regrow: bool = True) -> Any:
    """The number of errors in each fold (row) at each alpha (column)."""
    (X, y), fold, rows = table(cases), np.arange(len(cases)) % k, []
    for v in range(k):
        training, held_out = (fold != v) | (not regrow), fold == v
        tree = trees.grow(X[training], y[training], n_min=2)
        predicted = (tree.prune(alpha).predict(X[held_out]) for alpha in alphas)
        rows.append([(labels != y[held_out]).sum() for labels in predicted])
    return np.array(rows)


def validation() -> Step:
    def errors(cases: Cases, alphas: Sequence[float], k: int, regrow: bool = True) -> Any:
        return _wrong(cases, alphas, k, regrow).sum(axis=0) / len(cases)

    def mean_of_rates(cases: Cases, alphas: Sequence[float], k: int) -> Any:
        sizes = np.bincount(np.arange(len(cases)) % k)
        return (_wrong(cases, alphas, k) / sizes[:, None]).mean(axis=0)

    return Step(
        lambda *given: errors(*given).tolist(),
        "Case i is in fold i % k. Grow and prune without the fold, and count its errors.",
        [
            (
                lambda *given: errors(*given, regrow=False),  # type: ignore[misc]
                "That is the training error. Grow each tree without the cases of its fold.",
            ),
            (lambda *given: _wrong(*given).sum(axis=0), "Divide the errors by len(cases)."),
            (lambda *given: 1 - errors(*given), "That is the accuracy. Count the wrong answers."),
            (mean_of_rates, "The folds differ in size. Add up their errors, and divide once."),
            (
                lambda cases, alphas, k: errors(
                    cases, np.multiply(alphas, k / (k - 1)).tolist(), k
                ),
                "A fold's tree was grown on fewer cases. Give prune that number as n.",
            ),
        ],
        "Every case was predicted once, by a tree that had not seen it.",
        trials=[
            (Named(students), [0, 0.5], 5),
            (Named(random_cases, 40, 3), [0, 0.03, 0.06, 0.12], 3),
            (Named(random_cases, 30, 4), [0.02, 0.05, 0.1], 2),
        ],
    )


def _fit(cases: Cases, k: int) -> trees.Fit:
    return trees.cart(*table(cases), folds=np.arange(len(cases)) % k, n_min=2)


def selection() -> Step:
    def largest_within(cases: Cases, k: int) -> Nested:
        fit = _fit(cases, k)
        within = fit.errors <= (fit.errors + fit.standard_errors)[fit.row(0)]
        return nested(fit.t_max.pruning_sequence()[within.argmax()].root)

    def with_least_error(cases: Cases, k: int) -> AnyOf:
        fit = _fit(cases, k)
        rows = np.flatnonzero(np.isclose(fit.errors, fit.errors.min())).tolist()
        return AnyOf([nested(fit.t_max.pruning_sequence()[row].root) for row in rows])

    def tested_at(typical: Callable[[Any, Any], Any]) -> Callable[..., Nested]:
        def chosen(cases: Cases, k: int) -> Nested:
            pruned = grow(cases).pruning_sequence()
            alphas = [*typical(pruned.alphas[:-1], pruned.alphas[1:]), 1]
            errors = _wrong(cases, alphas, k).sum(axis=0) / len(cases)
            row = trees.one_se_rule(errors, np.sqrt(errors * (1 - errors) / len(cases)))
            return nested(pruned[row].root)

        return chosen

    middle = "Cross-validate each tree at the geometric mean of its alpha and the next one."
    return Step(
        lambda cases, k: nested(_fit(cases, k).tree.root),
        "Prune the tree of all the cases at the largest alpha whose error is within the limit.",
        [
            (
                with_least_error,
                "That tree has the lowest error. Take the smallest within one standard error.",
            ),
            (largest_within, "That is the largest tree within the limit. Take the smallest."),
            (tested_at(lambda low, high: low), middle),
            (tested_at(lambda low, high: (low + high) / 2), middle),
        ],
        "That is the whole of CART.",
        trials=[(Named(random_cases, n, seed), 3) for n, seed in TELLING],
    )


@cache
def _steps() -> dict[str, Step]:
    """The steps that later ones call, in order, by the name of the student's function."""
    return {
        "gini": impurity(),
        "divide": division(),
        "gain": gain(),
        "splits": candidates(),
        "best_split": best(),
        "grow": growth(),
        "predict": prediction(),
        "nodes": listing(),
        "errors": leaf_errors(),
        "strength": strength(),
        "prune": pruning(),
        "pruning_alphas": sequence(),
        "cross_validate": validation(),
    }


EXERCISES = {
    "12.1": impurity,
    "12.2": division,
    "12.3": gain,
    "12.4": candidates,
    "12.5": best,
    "12.6": growth,
    "12.7": prediction,
    "12.8": strength,
    "12.9": pruning,
    "12.10": sequence,
    "12.11": validation,
    "12.12": selection,
}


RECAP = {
    "12.A": Choice(
        "c",
        a="grow only counts the classes and calls other functions. It never measures impurity.",
        b="Pruning counts errors, whichever impurity chose the splits.",
        c="Only gain calls gini, so the rest of the program stays as it is.",
        d="predict only follows the splits that are already in the tree.",
    ),
    "12.B": Choice(
        "a",
        a="Each threshold lies between two values, so both sides are smaller than the node.",
        b="The best gain can be 0, as at the root of XOR, and grow continues.",
        c="An attribute can be used again. The students' tree splits on study twice.",
    ),
    "12.C": Choice(
        "b",
        a="A leaf keeps its counts too, and predict reads only those.",
        b="A cut turns an internal node into a leaf, which needs a class and a number of errors.",
        c="best_split works on the cases, before the node exists.",
    ),
    "12.D": Choice(
        "d",
        a="That is the number of alphas. One tree can be pruned at all of them.",
        b="The folds need that many. The tree that is returned is grown as well.",
        c="Each fold grows one tree, and prunes it at every alpha.",
        d="One tree for each of the five folds, and one on all the cases.",
    ),
}
