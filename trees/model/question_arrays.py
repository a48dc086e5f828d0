"""A tree's questions and surrogates as arrays, so that each case can be asked a different one.

Both read like tuples. A Question object is made only when one is looked at.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from typing import Any

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, ReadOnly, running, stretches
from trees.data.sample import Sample, Schema
from trees.model.questions import NO_ANSWER, Nominal, Question, Subset, Surrogate, Threshold

NONE, OTHER = -1, -2  # in place of a column: no question; one that has to answer for itself


class LikeTuple(Sequence, ReadOnly):
    """A sequence whose items are made when they are needed, from lengths[k] entries each."""

    lengths: Ints

    @cached_property
    def start(self) -> Ints:
        return running(self.lengths)

    def _make(self, which: slice) -> list[Any]:
        raise NotImplementedError

    def __getitem__(self, k: Any) -> Any:
        if isinstance(k, slice):
            return tuple(self[i] for i in range(len(self))[k])
        k = range(len(self))[k]
        return self._make(slice(k, k + 1))[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._make(slice(0, len(self))))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | LikeTuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


@dataclass(frozen=True, eq=False, repr=False)
class QuestionArrays(LikeTuple):
    """Question k reads column[k]. A threshold is limit[k], between the two values around[:, k].

    Its lengths[k] entries of `table` begin with the branch for a missing value. For a nominal
    question the branch for each code follows. Where there is no question, every case answers 0.
    """

    schema: Schema
    column: Ints
    limit: Floats
    around: Floats
    lengths: Ints
    table: np.ndarray
    given: dict[int, Question]  # those that came as objects

    @classmethod
    def of(cls, questions: Sequence[Question | None], schema: Schema) -> "QuestionArrays":
        n, given = len(questions), {k: q for k, q in enumerate(questions) if q is not None}
        column, limit, parts = [NONE] * n, [np.inf] * n, [[0]] * n
        for k, question in given.items():
            column[k], parts[k] = OTHER, [NO_ANSWER]
            if type(question) is Threshold:
                column[k] = schema.index(question.attribute)
                limit[k] = schema.columns[column[k]].number(question.threshold)
            elif isinstance(question, Nominal):
                column[k] = schema.index(question.attribute)
                *known, missing = question.branches(schema.columns[column[k]])
                parts[k] = [missing, *known]
        table = np.array([branch for part in parts for branch in part], dtype=np.int16)
        lengths = np.array([len(part) for part in parts], dtype=int)
        numbers = np.array(column, dtype=int), np.array(limit, dtype=float), np.zeros((2, n))
        return cls(schema, *numbers, lengths, table, given)

    @classmethod
    def join(cls, parts: Sequence["QuestionArrays"]) -> "QuestionArrays":
        """The parts' questions, one after another."""
        firsts = [0, *accumulate(len(part.column) for part in parts)]
        return cls(
            parts[0].schema,
            np.concatenate([part.column for part in parts]),
            np.concatenate([part.limit for part in parts]),
            np.concatenate([part.around for part in parts], axis=1),
            np.concatenate([part.lengths for part in parts]),
            np.concatenate([part.table for part in parts]),
            {firsts[i] + k: q for i, part in enumerate(parts) for k, q in part.given.items()},
        )

    def take(self, which: Ints) -> "QuestionArrays":
        """The questions at these positions."""
        entries, lengths = which, self.lengths.take(which)
        if len(self.table) > len(self.column):  # some are nominal, and have several entries
            _, entries = stretches(self.start.take(which), lengths)
        places = enumerate(which.tolist()) if self.given else ()
        given = {i: self.given[k] for i, k in places if k in self.given}
        numbers = self.column.take(which), self.limit.take(which), self.around.take(which, axis=1)
        return QuestionArrays(self.schema, *numbers, lengths, self.table.take(entries), given)

    def __len__(self) -> int:
        return len(self.column)

    def _make(self, which: slice) -> list[Question | None]:
        made: list[Question | None] = []
        numbers = self.column[which], self.limit[which], *self.around[:, which]
        rows = zip(*(array.tolist() for array in numbers), strict=True)
        for k, (c, limit, low, high) in enumerate(rows, which.start):
            if c == NONE or k in self.given:
                made.append(self.given.get(k))
            elif (column := self.schema.columns[c]).nominal:
                branches = self.table[self.start[k] + 1 : self.start[k + 1] - 1].tolist()
                sides: list[list[Any]] = [[], [], []]  # the last is for NO_ANSWER
                for value, branch in zip(column.values, branches, strict=True):
                    sides[branch].append(value)
                made.append(Subset(column.name, tuple(sides[0]), tuple(sides[1])))
            elif column.kind == "numeric":
                made.append(Threshold(column.name, limit, (low, high)))
            else:
                made.append(Threshold(column.name, column.value(limit)))
        return made

    @cached_property
    def last_entry(self) -> Floats:
        return self.lengths.astype(float) - 1

    @cached_property
    def is_threshold(self) -> Bools:
        return (self.lengths == 1) & (self.column >= 0)

    @cached_property
    def others(self) -> dict[int, Question]:
        return {k: question for k, question in self.given.items() if self.column[k] == OTHER}

    @cached_property
    def names(self) -> set[Hashable]:
        """The columns that the questions read."""
        read = np.bincount(self.column - OTHER)[-OTHER:].nonzero()[0]
        names = {self.schema.columns[c].name for c in read.tolist()}
        return names.union(*(question.attributes for question in self.others.values()))

    def places(self, cases: Sample) -> Ints:
        """For each question, where its column begins in the data of these cases."""
        if cases.columns is self.schema.columns:
            return np.maximum(self.column, 0) * len(cases)
        found = [cases.schema.position.get(column.name, 0) for column in self.schema.columns]
        return np.array([*found, 0, 0]).take(self.column) * len(cases)

    def ask(self, which: Ints, cases: Sample, rows: Ints, places: Ints) -> np.ndarray:
        """The answer of case rows[i] to question which[i]. Booleans, if all were thresholds."""
        cells = places.take(which)
        cells += rows
        x = cases.data.take(cells)
        branch: np.ndarray = x > self.limit.take(which)
        known, others, entries = x == x, self.others if self.given else {}, which
        if len(self.table) > len(self.column):  # the code picks an entry; if missing, the first
            x = np.fmin(np.fmax(x + 1.0, 0.0, out=x), self.last_entry.take(which), out=x)
            entries = x.astype(np.intp) + self.start.take(which)
        elif known.all() and not others:
            return branch
        # A threshold's only entry is -1. A known value adds 1 to it, and a high one adds 2.
        added = (branch.view(np.int8) + known) * self.is_threshold.take(which)
        branch = self.table.take(entries) + added
        for k in others.keys() & np.unique(which).tolist() if others else ():
            asked = (which == k).nonzero()[0]
            branch[asked] = others[k].answer(cases.take(rows[asked]))
        return branch


@dataclass(frozen=True, eq=False, repr=False)
class SurrogateArrays(LikeTuple):
    """The surrogates of node k are the lengths[k] from start[k] on, best first."""

    lengths: Ints
    questions: QuestionArrays
    facts: Floats  # a row each for a Surrogate's reverse, agreement and adjusted

    @classmethod
    def of(cls, ranked: Sequence[Sequence[Surrogate]], schema: Schema) -> "SurrogateArrays":
        every = [surrogate for surrogates in ranked for surrogate in surrogates]
        facts = np.array([(s.reverse, s.agreement, s.adjusted) for s in every], dtype=float)
        questions = QuestionArrays.of([surrogate.question for surrogate in every], schema)
        return cls(np.array(list(map(len, ranked))), questions, facts.reshape(-1, 3).T)

    @classmethod
    def join(cls, parts: Sequence["SurrogateArrays"]) -> "SurrogateArrays":
        lengths = np.concatenate([part.lengths for part in parts])
        questions = QuestionArrays.join([part.questions for part in parts])
        return cls(lengths, questions, np.concatenate([part.facts for part in parts], axis=1))

    def take(self, nodes: Ints) -> "SurrogateArrays":
        """The surrogates of the nodes at these positions."""
        if len(self.questions) == 0:
            return SurrogateArrays(np.zeros(len(nodes), dtype=int), self.questions, self.facts)
        lengths = self.lengths.take(nodes)
        _, kept = stretches(self.start.take(nodes), lengths)
        return SurrogateArrays(lengths, self.questions.take(kept), self.facts.take(kept, axis=1))

    def __len__(self) -> int:
        return len(self.lengths)

    def _make(self, which: slice) -> list[tuple[Surrogate, ...]]:
        theirs = slice(self.start[which.start], self.start[which.stop])
        reverse, *shares = self.facts[:, theirs].tolist()
        made = map(Surrogate, self.questions._make(theirs), map(bool, reverse), *shares)
        return [tuple(islice(made, many)) for many in self.lengths[which].tolist()]

    def ask(self, nodes: Ints, cases: Sample, rows: Ints, places: Ints) -> Ints:
        """For case rows[i], the branch by the first surrogate of nodes[i] that it can answer."""
        branch, first = np.full(len(rows), NO_ANSWER), self.start.take(nodes)
        many = self.lengths.take(nodes)
        _, which = stretches(first, many)
        case = np.arange(len(rows)).repeat(many)
        answer = self.questions.ask(which, cases, rows.take(case), places)
        best = (answer != NO_ANSWER).nonzero()[0][::-1]  # the answer that is written last stays
        branch[case.take(best)] = answer.take(best) != self.facts[0].take(which.take(best))
        return branch
