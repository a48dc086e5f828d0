"""Bagging and random forests: many trees, each on a bootstrap sample (Breiman, 1996, 2001).

`trees.forest` does the same for many trees at once, which is quicker.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.learners.candidates import Questions, questions_on
from trees.learners.textbook import build, gini_gain, majority_label
from trees.model.questions import Question
from trees.model.stopping import Stopping
from trees.model.tree import Tree
from trees.model.votes import Votes

Random = np.random.RandomState
Error = Callable[[Tree, Sample], float]  # a tree's error on some cases


def bootstrap(cases: Sample, random: Random) -> Ints:
    """How often each of n cases comes up in n draws with replacement. 0 is "out of bag"."""
    n = len(cases)
    draws = weighted_draws(cases.each_weight, random) if cases.is_weighted else random.choice(n, n)
    return np.bincount(draws, minlength=n)  # counts the 0s, the 1s, the 2s...


def weighted_draws(weights: Floats, random: Random) -> Ints:
    """Cases drawn in proportion to their weights, such that each is sometimes out of bag.

    In n draws the heavy cases would always come up. So we draw fewer (Kish's effective sample
    size), and a random tenth of the cases takes no part.
    """
    n = len(weights)
    size = round(1 / np.sum((weights / weights.sum()) ** 2))
    chances = weights * (random.permutation(n) >= n / 10)
    return random.choice(n, size, p=chances / chances.sum())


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


def out_of_bag(trees: Sequence[Tree], samples: Ints, votes: Votes) -> list[float]:
    """The error after 1, 2, 3... trees, when each tree votes only on the cases it never saw."""
    errors = []
    for tree, times in zip(trees, samples, strict=True):
        votes.add(tree, rows=np.flatnonzero(times == 0))
        errors.append(votes.error())
    return errors


def permutation_importance(tree: Tree, unseen: Sample, error: Error, random: Random) -> dict:
    """How much a tree's error on its out-of-bag cases rises when each attribute is shuffled."""
    before = error(tree, unseen)
    return {name: error(tree, shuffled(unseen, name, random)) - before for name in tree.attributes}


def shuffled(cases: Sample, name: Hashable, random: Random) -> Sample:
    """The cases, with the values of one attribute dealt out among them at random."""
    data = cases.data.copy()
    random.shuffle(data[cases.schema.index(name)])  # in place; data has a row for each attribute
    return replace(cases, data=data)
