"""Sending cases down a tree. Growth, prediction, explanation and cross-validation all use this."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample, Schema
from trees.model.questions import NO_ANSWER, Nominal, Question, Surrogate, Threshold

if TYPE_CHECKING:
    from trees.model.tree import Tree

# What becomes of a case that cannot answer a node's question.
LARGER_CHILD = "larger child"  # CART, once the surrogates have been tried
STAY = "stay"  # ID3 and 1R: the node itself decides
FRACTIONS = "fractions"  # C4.5: a part of the case goes down each branch

ROWS_AT_ONCE = 1 << 14  # few enough to stay in the processor's cache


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


class Switchboard:
    """Many questions as arrays, so that each case can be asked a different one in a single step.

    Where there is no question, at a leaf, every case answers 0.
    """

    def __init__(self, questions: Sequence[Question | None], schema: Schema) -> None:
        n, columns, position = len(questions), schema.columns, schema.position
        column, limit, start = [-1] * n, [np.inf] * n, [0] * n
        table = [NO_ANSWER]  # the branch of each code, for one nominal question after another
        self.others: dict[int, Question] = {}
        for k, question in enumerate(questions):
            if question is None:
                continue
            if type(question) is Threshold:
                column[k] = c = position[question.attribute]
                plain = columns[c].kind == "numeric"
                limit[k] = question.threshold if plain else columns[c].number(question.threshold)
            elif isinstance(question, Nominal):
                column[k], start[k] = position[question.attribute], len(table) + 1
                *known, missing = question.branches(columns[column[k]])
                table += [missing, *known]
            else:
                self.others[k] = question
        self.schema, self.column, self.limit = schema, np.array(column), np.array(limit, float)
        self.any_nominal = len(table) > 1
        if self.any_nominal:
            self.start, self.table = np.array(start), np.array(table)

    @property
    def names(self) -> set[Hashable]:
        """The columns that the questions read."""
        read = {self.schema.columns[c].name for c in np.unique(self.column) if c >= 0}
        return read.union(*(question.attributes for question in self.others.values()))

    def places(self, cases: Sample) -> Ints:
        """For each question, where its column begins in the data of these cases."""
        if cases.schema is self.schema:
            return np.maximum(self.column, 0) * len(cases)
        found = [cases.schema.position.get(column.name, 0) for column in self.schema.columns]
        return np.array([*found, 0]).take(self.column) * len(cases)

    def ask(self, which: Ints, cases: Sample, rows: Ints, places: Ints | None = None) -> np.ndarray:
        """The answer of case rows[i] to question number which[i], for every i at once."""
        places = self.places(cases) if places is None else places
        cells = places.take(which, mode="wrap")  # the quickest mode
        cells += rows
        x = cases.data.take(cells, mode="wrap")
        branch: np.ndarray = x > self.limit.take(which, mode="wrap")
        missing = np.isnan(x)
        if not (self.any_nominal or self.others or missing.any()):
            return branch
        branch = branch.astype(np.int64)
        branch[missing & (self.column.take(which) >= 0)] = NO_ANSWER
        if self.any_nominal:
            first = self.start.take(which)
            nominal = first.nonzero()[0]
            codes = np.where(missing[nominal], -1, x[nominal]).astype(np.int64)
            branch[nominal] = self.table.take(first[nominal] + codes)
        for k in self.others.keys() & np.unique(which).tolist() if self.others else ():
            asked = (which == k).nonzero()[0]
            branch[asked] = self.others[k].answer(cases.take(rows[asked]))
        return branch


def ask_surrogates(
    surrogates: Sequence[Sequence[Surrogate]], which: Ints, cases: Sample, rows: Ints
) -> Ints:
    """For case rows[i], the branch by the first of surrogates[which[i]] that it can answer."""
    branch = np.full(len(rows), NO_ANSWER)
    nodes, which = np.unique(which, return_inverse=True)
    ranked = [surrogates[node] for node in nodes.tolist()]
    available = np.array([len(stand_ins) for stand_ins in ranked])[which]
    for rank in range(available.max()):
        waiting = ((branch == NO_ANSWER) & (available > rank)).nonzero()[0]
        if len(waiting) == 0:
            break
        nodes, at = np.unique(which[waiting], return_inverse=True)
        tried = [ranked[node][rank] for node in nodes.tolist()]
        board = Switchboard([s.question for s in tried], cases.schema)
        answer = board.ask(at, cases, rows[waiting])
        reverse = np.array([s.reverse for s in tried])[at]
        branch[waiting] = np.where(answer == NO_ANSWER, answer, answer ^ reverse)
    return branch


def route(tree: "Tree", cases: Sample, rows: Ints | None = None) -> Arrivals:
    """Where the cases end. They all go down one level at a time."""
    rows = np.arange(len(cases)) if rows is None else rows
    cases = Sample(cases.schema, np.ascontiguousarray(cases.data), cases.y)
    is_leaf, places = tree.n_children == 0, tree.switchboard.places(cases)
    onward = np.where(is_leaf, np.arange(len(is_leaf)), tree.first_child)  # a leaf leads to itself
    ended: list[Arrivals] = []
    for start in range(0, max(len(rows), 1), ROWS_AT_ONCE):
        row = rows[start : start + ROWS_AT_ONCE]
        here = Arrivals(row, np.zeros(len(row), dtype=np.int64), np.ones(len(row)))
        for depth in range(1, tree.depth + 1):
            branch = tree.switchboard.ask(here.node, cases, here.row, places)
            if branch.dtype != bool and (branch == NO_ANSWER).any():
                here = _go_on_without_answer(tree, cases, here, branch, onward, ended)
            else:
                node = onward.take(here.node, mode="wrap")
                node += branch
                here = Arrivals(here.row, node, here.weight)
            if depth % 4 == 0:  # setting cases aside costs more than a few idle steps
                done = is_leaf.take(here.node, mode="wrap")
                ended.append(_select(here, done))
                here = _select(here, ~done)
                if len(here.row) == 0:
                    break
        ended.append(here)
    return _join(ended)


def _go_on_without_answer(
    tree: "Tree", cases: Sample, here: Arrivals, branch: Ints, onward: Ints, ended: list[Arrivals]
) -> Arrivals:
    """The cases one level further down, when some could not answer. Any that stay are `ended`."""
    stuck = branch == NO_ANSWER
    left = _select(here, stuck)
    if tree.fallback == LARGER_CHILD:
        answer = ask_surrogates(tree.surrogates, left.node, cases, left.row)
        branch[stuck] = np.where(answer == NO_ANSWER, tree.larger_child[left.node], answer)
    moved = Arrivals(here.row, onward.take(here.node) + branch, here.weight)
    if tree.fallback == FRACTIONS:
        return _join([_select(moved, ~stuck), _divide(tree, left)])
    if tree.fallback == STAY:
        ended.append(left)
        return _select(moved, ~stuck)
    return moved


def through(tree: "Tree", index: int, arrivals: Arrivals) -> Ints:
    """The rows that passed through the node at this position."""
    below = np.arange(len(tree.parents)) == index
    for level in tree.levels[tree.depths[index] + 1 :]:
        below[level] = below[tree.parents[level]]
    return np.unique(arrivals.row[below[arrivals.node]])


def _divide(tree: "Tree", stuck: Arrivals) -> Arrivals:
    """Each case shared among its node's children, in proportion to their sizes."""
    pieces = tree.n_children[stuck.node]
    row, node, weight = stuck.take(np.arange(len(pieces)).repeat(pieces))
    branch = np.arange(len(row)) - np.repeat(pieces.cumsum() - pieces, pieces)
    child = tree.first_child[node] + branch
    weight = weight * tree.sizes[child] / tree.sizes[node]
    return _select(Arrivals(row, child, weight), weight > 0)


def _select(arrivals: Arrivals, mask: np.ndarray) -> Arrivals:
    kept = mask.nonzero()[0]
    return arrivals if len(kept) == len(mask) else arrivals.take(kept)


def _join(parts: list[Arrivals]) -> Arrivals:
    return Arrivals(*map(np.concatenate, zip(*parts, strict=True)))
