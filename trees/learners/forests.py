"""Bagging and random forests: many trees, each on a bootstrap sample (Breiman, 1996, 2001).

`trees.forest` grows its trees side by side, which is quicker, and tests hold the two together.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.learners.candidates import Questions, questions_on
from trees.learners.textbook import build, gini_gain, majority_label
from trees.model.forest import Forest
from trees.model.questions import Question
from trees.model.stopping import Stopping
from trees.model.tree import Tree

Random = np.random.RandomState
Errors = Callable[[Tree, Iterable[Sample]], list[float]]  # a tree's error on each of some tables


def bootstrap(cases: Sample, random: Random) -> Ints:
    """How often each of n cases comes up in n draws with replacement. 0 is "out of bag"."""
    n = len(cases)
    draws = random.choice(n, size=n, p=chances(cases))
    return np.bincount(draws, minlength=n)  # counts the 0s, the 1s, the 2s...


def chances(cases: Sample) -> Floats | None:
    """Each case's chance in a draw, in proportion to its weight. None if all have the same."""
    weights = cases.weights
    if weights is None or weights.min() == weights.max():
        return None  # so one seed gives one sample, with equal weights or with none
    return weights / weights.sum()


def random_questions(m: int, random: Random) -> Questions:
    """The questions on m attributes, drawn anew at each node, or on more until there is one."""

    def questions(cases: Sample) -> Iterator[Question]:
        drawn, others = draw_attributes(cases, m, random)
        while not (found := list(questions_on(drawn, cases))) and others:
            drawn = [others.pop(0)]  # those drawn cannot split this node, so try one more
        return iter(found)

    return questions


def draw_attributes(cases: Sample, m: int, random: Random) -> tuple[list[Column], list[Column]]:
    """m attributes at random, and the others in a random order."""
    columns = list(cases.columns)
    if m < len(columns):  # bagging keeps the table's order, and so settles ties as one tree does
        columns = [columns[i] for i in random.permutation(len(columns))]
    return columns[:m], columns[m:]


def random_forest(cases: Sample, n_trees: int, m: int, random: Random) -> list[Tree]:
    """A full, unpruned tree for each bootstrap sample. If m is all the attributes, bagging."""
    trees = []
    for times in [bootstrap(cases, random) for _ in range(n_trees)]:
        sample = cases.with_weights(times.astype(float)).take(times > 0)
        root = build(sample, random_questions(m, random), gini_gain, Stopping(), majority_label)
        trees.append(Tree.from_draft(root, cases.schema))
    return trees


def out_of_bag(forest: Forest, cases: Sample, samples: Ints) -> Floats:
    """The error after 1, 2, 3... trees, when each tree votes only on the cases it never saw."""
    votes, errors = forest.ballot(cases), []  # no votes yet
    unseen = [np.flatnonzero(times == 0) for times in samples]
    for tree, rows, leaves in zip(forest.trees, unseen, forest.leaves(cases, unseen), strict=True):
        votes.cast(tree, rows, leaves)  # each of these rows gets the vote of its leaf
        errors.append(votes.error())
    return np.array(errors)


def permutation_importance(tree: Tree, unseen: Sample, errors: Errors, random: Random) -> pd.Series:
    """How much a tree's error on its out-of-bag cases rises when each attribute is shuffled."""
    (before,) = errors(tree, [unseen])
    after = errors(tree, (shuffled(unseen, name, random) for name in tree.attributes))
    rises = dict(zip(tree.attributes, np.subtract(after, before), strict=True))
    return pd.Series({name: rises.get(name, 0.0) for name in unseen.schema.position}, dtype=float)


def shuffled(cases: Sample, name: Hashable, random: Random) -> Sample:
    """The cases, with the values of one attribute dealt out among them at random."""
    data = cases.data.copy()
    random.shuffle(data[cases.schema.index(name)])  # in place; data has a row for each attribute
    return replace(cases, data=data)
