"""Sending cases down a tree, for prediction, explanation and cross-validation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from trees.data.arrays import Floats, Ints, lengths_of, running, stretches
from trees.data.sample import Sample
from trees.model.question_arrays import QuestionArrays, SurrogateArrays
from trees.model.questions import NO_ANSWER

if TYPE_CHECKING:
    from trees.model.tree import Tree

# What becomes of a case that cannot answer a node's question.
LARGER_CHILD = "larger child"  # CART, once the surrogates have been tried
STAY = "stay"  # ID3 and 1R: the node itself decides
FRACTIONS = "fractions"  # C4.5: a part of the case goes down each branch

ROWS_AT_ONCE = 1 << 16  # few enough to stay in the processor's cache
np.empty(16 * ROWS_AT_ONCE)  # after freeing this much, glibc keeps smaller blocks for reuse


class Arrivals(NamedTuple):
    """Where cases end: `weight` of the case in `row` ends at `node`."""

    row: Ints
    node: Ints
    weight: Floats

    def take(self, which: Ints) -> "Arrivals":
        return Arrivals(self.row.take(which), self.node.take(which), self.weight.take(which))

    def in_order(self) -> Ints:
        """The node of row 0, of row 1 and so on, when all the rows were sent and none divided."""
        node = np.empty_like(self.node)
        node[self.row] = self.node
        return node


@dataclass(frozen=True, eq=False)
class Paths:
    """What it takes to go down a tree, or down several that stand side by side."""

    questions: QuestionArrays
    surrogates: SurrogateArrays
    n_children: Ints
    first_child: Ints
    sizes: np.ndarray
    fallback: str

    @classmethod
    def join(cls, trees: Sequence["Tree"], roots: Ints) -> "Paths":
        """The trees' nodes one after another. roots[k] is where tree k begins or the last ends."""
        tree = np.arange(len(trees)).repeat(lengths_of(roots))
        parents = np.concatenate([each.parents for each in trees])
        n_children = np.bincount((parents + roots.take(tree))[parents >= 0], minlength=roots[-1])
        return cls(
            QuestionArrays.join([each.questions for each in trees]),
            SurrogateArrays.join([each.surrogates for each in trees]),
            n_children,
            running(n_children)[:-1] + tree + 1,  # roots are nobody's children
            trees[0].assignment.sizes(np.concatenate([each.counts for each in trees])),
            trees[0].fallback,
        )

    @cached_property
    def larger_child(self) -> Ints:
        """The branch that most training cases took at each node; the first among equals."""
        inner, branch = self.n_children.nonzero()[0], np.zeros(len(self.sizes), dtype=np.intp)
        start, children = stretches(self.first_child.take(inner), self.n_children.take(inner))
        sizes, start = self.sizes.take(children), start[:-1]
        enough = np.maximum.reduceat(sizes, start) * (1 - 1e-12)
        largest = (sizes >= enough.repeat(self.n_children.take(inner))).nonzero()[0]
        branch[inner] = largest.take(largest.searchsorted(start)) - start
        return branch


def route(tree: "Tree", cases: Sample, rows: Ints | None = None) -> Arrivals:
    """Where the cases, or these rows of them, end."""
    rows = np.arange(len(cases)) if rows is None else rows
    return next(descend(tree.paths, cases, [(rows, np.zeros(len(rows), dtype=np.intp))]))


def route_each(
    trees: Sequence["Tree"], cases: Sample, rows: Sequence[Ints] | None = None
) -> Iterator[Ints]:
    """The leaf of each of rows[k] in trees[k]. With few rows, several trees go down together."""
    rows = [np.arange(len(cases))] * len(trees) if rows is None else rows
    step = max(1, ROWS_AT_ONCE // max(1, *map(len, rows)))
    for first in range(0, len(trees), step):
        parts, theirs = trees[first : first + step], rows[first : first + step]
        sizes = np.array([len(part.parents) for part in parts])
        roots, tree = running(sizes), np.arange(len(parts))
        paths = Paths.join(parts, roots) if len(parts) > 1 else parts[0].paths
        starts = roots[:-1].repeat([len(some) for some in theirs])
        row, node, _ = next(descend(paths, cases, [(np.concatenate(theirs), starts)]))
        ends = np.empty((len(parts), len(cases)), dtype=np.intp)
        ends.ravel()[(tree * len(cases)).repeat(sizes).take(node) + row] = node
        yield from (ends[k].take(theirs[k]) - roots[k] for k in range(len(parts)))


def descend(
    paths: Paths, cases: Sample, batches: Iterable[tuple[Ints, Ints]]
) -> Iterator[Arrivals]:
    """For each (rows, starts), where case rows[i] ends from node starts[i], a level at a time."""
    cases = Sample(cases.schema, np.ascontiguousarray(cases.data), cases.y)
    is_leaf, places = paths.n_children == 0, paths.questions.places(cases)
    surrogate_places = paths.surrogates.questions.places(cases)
    onward = np.where(is_leaf, np.arange(len(is_leaf)), paths.first_child)  # a leaf leads to itself
    ended: list[Arrivals] = []

    def step(here: Arrivals) -> Arrivals:
        branch = paths.questions.ask(here.node, cases, here.row, places)
        stuck = () if branch.dtype == bool else (branch == NO_ANSWER).nonzero()[0]
        if len(stuck) and paths.fallback == LARGER_CHILD:
            if len(paths.surrogates.questions):
                node, row = here.node.take(stuck), here.row.take(stuck)
                branch[stuck] = answer = paths.surrogates.ask(node, cases, row, surrogate_places)
                stuck = np.asarray(stuck)[answer == NO_ANSWER]
            branch[stuck], stuck = paths.larger_child.take(here.node.take(stuck)), ()
        node = onward.take(here.node)
        node += branch
        moved = Arrivals(here.row, node, here.weight)
        if len(stuck) == 0:
            return moved
        left, moved = _select(here, branch == NO_ANSWER), _select(moved, branch != NO_ANSWER)
        if paths.fallback == FRACTIONS:
            return _join([moved, _divide(paths, left)])
        ended.append(left)
        return moved

    for rows, starts in batches:
        for first in range(0, max(len(rows), 1), ROWS_AT_ONCE):
            some = slice(first, first + ROWS_AT_ONCE)
            here = Arrivals(rows[some], starts[some], np.ones(len(rows[some])))
            while len(cases.data):  # with no column to read, a root is a leaf
                for _ in range(3):  # setting cases aside costs more than a few idle steps
                    here = step(here)
                if (done := is_leaf.take(here.node)).all():
                    break
                ended.append(_select(here, done))
                here = _select(here, ~done)
            ended.append(here)
        yield _join(ended)
        ended.clear()


def _divide(paths: Paths, stuck: Arrivals) -> Arrivals:
    """Each case shared among its node's children, in proportion to their sizes."""
    pieces = paths.n_children[stuck.node]
    row, node, weight = stuck.take(np.arange(len(pieces)).repeat(pieces))
    _, child = stretches(paths.first_child[stuck.node], pieces)
    weight = weight * paths.sizes[child] / paths.sizes[node]
    return _select(Arrivals(row, child, weight), weight > 0)


def _select(arrivals: Arrivals, mask: np.ndarray) -> Arrivals:
    kept = mask.nonzero()[0]
    return arrivals if len(kept) == len(mask) else arrivals.take(kept)


def _join(parts: list[Arrivals]) -> Arrivals:
    return Arrivals(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]
