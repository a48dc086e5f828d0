"""Bagging and random forests: many trees, each on a bootstrap sample (Breiman, 1996, 2001).

`trees.forest` grows its trees side by side, which is quicker, and tests hold the two together.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.learners.candidates import Questions, subsets, thresholds
from trees.learners.textbook import build, gini_gain, majority_label
from trees.model.forest import Forest
from trees.model.questions import Question
from trees.model.stopping import Stopping
from trees.model.tree import Tree

Random = np.random.RandomState
Errors = Callable[[Tree, Iterable[Sample]], list[float]]  # a tree's error on each of some tables


def bootstrap(cases: Sample, random: Random) -> Ints:
    """How often each of n cases comes up in n draws with replacement. 0 is "out of bag"."""
    n, weights = len(cases), cases.weights
    chances = None if weights is None or np.ptp(weights) == 0 else weights / weights.sum()
    return np.bincount(random.choice(n, size=n, p=chances), minlength=n)


def random_questions(m: int, random: Random) -> Questions:
    """The questions on m attributes, drawn anew at each node, or on more until there is one."""

    def questions(cases: Sample) -> Iterator[Question]:
        each = [(subsets if c.nominal else thresholds)(cases, c) for c in cases.columns]
        drawn = [each[i] for i in random.permutation(len(each))] if m < len(each) else each
        found = [question for some in drawn[:m] for question in some]
        return iter(found or next((some for some in drawn if some), []))

    return questions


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
    votes, errors = forest.ballot(cases), []
    unseen = [np.flatnonzero(times == 0) for times in samples]
    for tree, rows, leaves in zip(forest.trees, unseen, forest.leaves(cases, unseen), strict=True):
        votes.cast(tree, rows, leaves)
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
    random.shuffle(data[cases.schema.index(name)])
    return replace(cases, data=data)
