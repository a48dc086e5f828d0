"""Homework 3: class assignment, stopping and error estimates."""

from itertools import permutations
from math import sqrt
from types import SimpleNamespace as Given
from typing import Any

import pandas as pd

import trees
from trees.exercises.checking import Exercise
from trees.exercises.closeness import AnyOf
from trees.homework.tasks import Function, Parts, Random, Trial
from trees.model.assignment import assignment
from trees_course.samples import fold_seed, pumps

DEPTH = 3


def tables(random: Random) -> Given:
    """A tree whose N_min stops some growth, and is the very size of a node that still splits."""
    while True:
        X, y = pumps(random, int(random.randint(90, 131)))
        tree, small = (trees.grow(X, y, n_min=2, max_depth=depth) for depth in (DEPTH, 2))
        sizes = sorted({node.n for node in tree.nodes if not node.is_leaf})
        if small.n_leaves == 4 and len(sizes) >= 6:
            break
    folds = trees.make_folds(y, 5, fold_seed(random))
    rows = []
    for v in range(5):
        held = folds == v
        grown = trees.grow(X[~held], y[~held], n_min=2, max_depth=DEPTH)
        rows.append((int(held.sum()), int((grown.predict(X[held]) != y[held]).sum())))
    return Given(
        X=X,
        y=y,
        small=small,
        tree=tree,
        prior=int(random.randint(5, 21)) / 100,
        n_min=int(sizes[random.randint(1, 4)]),
        majority=int(random.choice([75, 80, 85])) / 100,
        folds=pd.DataFrame(rows, pd.RangeIndex(1, 6, name="fold"), ["cases", "errors"]),
        confusion=tree.confusion(*pumps(random, int(random.randint(200, 301)))),
    )


def risks(given: Given) -> Parts:
    leaves = given.small.leaves
    within = "That is r(t), the error within the leaf. R(t) weights it by p(t)."
    hint = "R(t) = p(t) r(t): the leaf's errors as a share of all the cases."
    parts: dict[Any, Exercise] = {
        leaf.number: Exercise(leaf.risk, hint, [(leaf.error, within)]) for leaf in leaves
    }
    unweighted = sum(leaf.error for leaf in leaves)
    weigh = "Add up R(t), not r(t): a small leaf counts for less than a large one."
    mistakes = [(unweighted, weigh), (unweighted / len(leaves), weigh)]
    parts["R(T)"] = Exercise(given.small.risk, "Add up R(t).", mistakes)
    return Parts(parts)


def priors(given: Given) -> Parts:
    prior, parts = given.prior, {}
    reweighted = given.small.relabel(priors={"faulty": prior, "sound": 1 - prior})
    for leaf in given.small.leaves:
        faulty, sound = leaf.counts["faulty"] * prior, leaf.counts["sound"] * (1 - prior)
        mistakes = [
            (leaf.probabilities["faulty"], "That is the share in the leaf, without the priors."),
            (faulty / (faulty + sound), "Divide each count by its class's total, N_j, first."),
        ]
        right = reweighted.node(leaf.number).probabilities["faulty"]
        hint = "Calculate π_j N_j(t) / N_j for both classes, then scale them to add up to 1."
        parts[leaf.number] = Exercise(right, hint, mistakes)
    return Parts(parts, "A rarer class needs stronger evidence before a leaf predicts it.")


def stopping(given: Given) -> Parts:
    def sizes(tree: trees.Tree) -> list[float]:
        return [leaf.n for leaf in tree.leaves]

    def grown(n_min: int = 2, majority: float | None = None) -> list[float]:
        return sizes(trees.grow(given.X, given.y, n_min=n_min, max_depth=DEPTH, majority=majority))

    tree, n_min = given.tree, given.n_min
    small_child = [t.number for t in tree.nodes if any(child.n < n_min for child in t.children)]
    mistakes = [
        (grown(n_min=n_min + 1), "A node with exactly N_min cases is still split."),
        (sizes(tree.collapse(small_child)), "N_min is not a minimum leaf size: test the parent."),
    ]
    hint = "Go down from the root, and stop at the first node on each path that meets the rule."
    parts = {
        "n_min": Exercise(grown(n_min=n_min), hint, mistakes),
        "majority": Exercise(grown(majority=given.majority), hint),
    }
    return Parts(parts, "A stopping rule changes no split. It only makes paths shorter.")


def estimates(given: Given) -> Parts:
    n, matrix = len(given.y), given.confusion.to_numpy()
    cv, test = given.folds["errors"].sum() / n, 1 - matrix.trace() / matrix.sum()
    errors = {"R": given.tree.risk, "R_cv": float(cv), "R_ts": float(test)}
    sources = {"R": "the tree's leaves", "R_cv": "the folds", "R_ts": "the test cases"}
    parts = {}
    for name, error in errors.items():
        mistakes = [(errors[other], f"That comes from {sources[other]}.") for other in errors]
        mistakes += [(1 - error, "That is the accuracy. Count the errors.")]
        parts[name] = Exercise(error, f"Count the errors in {sources[name]}.", mistakes)
    for name, error, cases in ("SE_cv", cv, n), ("SE_ts", test, matrix.sum()):
        spread = error * (1 - error)
        which = "Divide by the number of cases that this estimate is based on."
        mistakes = [(sqrt(spread / other), which) for other in (5, n, matrix.sum())]
        mistakes += [(spread / cases, "That is the variance. Take its square root.")]
        parts[name] = Exercise(sqrt(spread / cases), "Use √(R(1 − R)/N).", mistakes)
    return Parts(parts)


def assign_trial(random: Random) -> Trial:
    classes = tuple("abc"[: random.randint(2, 4)])
    counts = random.randint(3, 10, size=len(classes))
    costs = {pair: int(random.choice([1, 2, 5, 10])) for pair in permutations(classes, 2)}

    def cheapest(costs: Any) -> AnyOf:
        losses = assignment(classes, costs=costs).losses(counts, counts)
        return AnyOf([j for j, loss in zip(classes, losses, strict=True) if loss == losses.min()])

    swapped = {pair[::-1]: cost for pair, cost in costs.items()}
    arguments = dict(zip(classes, counts.tolist(), strict=True)), costs
    return arguments, cheapest(costs), cheapest(swapped), cheapest(None)


def cv_trial(random: Random) -> Trial:
    X, y = pumps(random, int(random.randint(20, 31)))
    folds = random.permutation(len(y)) % 7 % 4 + 1  # the fourth fold is half the others' size
    n_min = int(random.randint(2, 12))
    held = [folds == v for v in range(1, 5)]
    rates = pd.Series([trees.grow(X[~h], y[~h], n_min=n_min).error(X[h], y[h]) for h in held])
    pooled = float(rates @ [h.mean() for h in held])
    return (X, y, folds, n_min), pooled, float(rates.mean()), trees.grow(X, y, n_min=n_min).risk


TASKS = {
    "3.1": risks,
    "3.2": priors,
    "3.3": lambda _: Function(
        assign_trial,
        "For each class that you might predict, add up what the cases of the others would cost.",
        [
            "The keys of costs are (true, predicted). You have swapped them.",
            "That is the majority rule. It leaves the costs out.",
        ],
    ),
    "3.4": stopping,
    "3.5": estimates,
    "3.6": lambda _: Function(
        cv_trial,
        "Grow without each fold in turn, with this n_min, and count the errors on that fold.",
        [
            "The folds differ in size. Add up their errors and divide by N once.",
            "That is the training error. Grow a new tree without each fold.",
        ],
        may_call=[trees.grow, trees.Tree.predict, trees.Tree.error, trees.Tree.confusion],
    ),
}
