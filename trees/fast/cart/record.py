"""Writing down the nodes as they are grown, and making Trees of them at the end."""

from dataclasses import replace

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, running
from trees.data.sample import Schema
from trees.model.assignment import Assignment
from trees.model.question_arrays import QuestionArrays, SurrogateArrays
from trees.model.questions import midpoints
from trees.model.stopping import REASONS
from trees.model.tree import Tree

GO_ON = 0  # in arrays, a reason to stop is its position in REASONS
NO_QUESTION = QuestionArrays.of([None], Schema((), (), ()))
NO_SURROGATES = SurrogateArrays.of([()], NO_QUESTION.schema)


class Record:
    """The nodes so far. A node's id is its position among them, level by level."""

    def __init__(self) -> None:
        self.size = 0
        self.levels: list[tuple[Ints, np.ndarray, Ints]] = []
        self.asked: list[tuple[Ints, Floats, Ints]] = []
        self.questions: list[QuestionArrays] = []
        self.surrogates: list[SurrogateArrays] = []

    def add(self, parents: Ints, counts: np.ndarray, reasons: Ints, born: Bools) -> Ints:
        """An id for each node that is born, or else its parent's. Siblings are neighbours."""
        order = born.nonzero()[0]
        if self.levels:  # all the left children come first, and then all the right ones
            left = order.take(parents.take(order[: len(order) // 2]).argsort())
            order[0::2], order[1::2] = left, left + len(born) // 2
        ids = parents.copy()
        ids[order] = np.arange(self.size, self.size + len(order))
        self.size += len(order)
        self.levels.append((parents.take(order), counts.T.take(order, axis=1), reasons.take(order)))
        return ids

    def ask(self, ids: Ints, questions: QuestionArrays, gains: Floats, why: Ints) -> None:
        """Note what these nodes ask, or why they turned out to be leaves."""
        self.asked.append((ids, gains, why))
        self.questions.append(questions)

    def trees(self, schema: Schema, assignment: Assignment, ends: Ints | None) -> list[Tree]:
        """The tree that grew from each root. The ids in `ends` become places in their trees."""
        parents, counts, reasons = (np.concatenate(a, -1) for a in zip(*self.levels, strict=True))
        questions, surrogates = self._joined(schema)
        gains, asks = np.zeros(self.size), np.zeros(self.size, dtype=np.intp)  # 0 asks nothing
        if self.asked:
            ids, gain, why = map(np.concatenate, zip(*self.asked, strict=True))
            reasons[ids], split = why, (why == GO_ON).nonzero()[0]
            gains[ids.take(split)], asks[ids.take(split)] = gain.take(split), 1 + split

        trees, words, place = [], np.array(REASONS, dtype=object), np.full(self.size + 1, -1)
        for ids in self._by_root(parents):
            place[ids], theirs = np.arange(len(ids)), counts.take(ids, axis=1).T
            trees.append(
                Tree(
                    schema,
                    place.take(parents.take(ids)),
                    numbers=np.arange(1, len(ids) + 1),
                    counts=theirs,
                    labels=assignment.labels(theirs, theirs[0]),
                    gains=gains.take(ids),
                    questions=questions.take(asks.take(ids) + surrogates.facts.shape[1]),
                    surrogates=surrogates.take(asks.take(ids)),
                    reasons=tuple(words.take(reasons.take(ids)).tolist()),
                    assignment=assignment,
                )
            )
        if ends is not None:
            ends[:] = place.take(ends)
        return trees

    def _joined(self, schema: Schema) -> tuple[QuestionArrays, SurrogateArrays]:
        """The surrogates' questions and then the nodes' own, at their midpoints; the surrogates."""
        parts = [NO_SURROGATES, *self.surrogates]
        every = QuestionArrays.join([*(p.questions for p in parts), NO_QUESTION, *self.questions])
        limit = np.where(every.column < 0, np.inf, midpoints(every.around[0], every.around[1]))
        every = replace(every, schema=schema, limit=limit)
        lengths = np.concatenate([part.lengths for part in parts])
        facts = np.concatenate([part.facts for part in parts], axis=1)
        theirs = every if facts.size else every.take(lengths[:0])
        return every, SurrogateArrays(lengths, theirs, facts)

    def _by_root(self, parents: Ints) -> list[Ints]:
        """For each root, the ids of its tree's nodes."""
        ends = running(np.array([len(level[0]) for level in self.levels])).tolist()
        if ends[1] == 1:
            return [np.arange(self.size)]
        root = np.arange(self.size).astype(np.min_scalar_type(ends[1]))
        for level in map(slice, ends[1:], ends[2:]):
            root[level] = root.take(parents[level])
        return np.split(root.argsort(kind="stable"), np.bincount(root).cumsum()[:-1])
