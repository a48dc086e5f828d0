"""The textbook's three steps (stop, choose, divide), each for all the nodes of a level at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample, count_groups
from trees.fast.cart.level import UNIT, Level, fixed_point
from trees.fast.cart.random_search import Searcher
from trees.fast.cart.record import GO_ON, Record
from trees.fast.cart.surrogates import find_surrogates, one_case
from trees.fast.criteria import Criterion
from trees.model import stopping
from trees.model.assignment import Assignment
from trees.model.grow_options import Growth
from trees.model.impurity import TOLERANCE
from trees.model.question_arrays import OTHER, QuestionArrays, SurrogateArrays
from trees.model.questions import NO_ANSWER, Question
from trees.model.tree import Tree

# From the weighted cases of one node to a further question, if there is one, and its gain.
FurtherSearch = Callable[[Sample], tuple[Question, float] | None]
CODE = {reason: k for k, reason in enumerate(stopping.REASONS)}


class Placed(NamedTuple):
    """Row rows[i] of the table is in node[i], with the value y[i] to predict and weights[i]."""

    rows: Ints
    node: Ints
    y: np.ndarray
    weights: Any  # None, whole numbers or floats, all positive

    def take(self, which: Ints, new_numbers: Ints) -> "Placed":
        """Some of the cases, with their nodes numbered anew."""
        weights = None if self.weights is None else self.weights.take(which)
        node = new_numbers.take(self.node.take(which))
        return Placed(self.rows.take(which), node, self.y.take(which), weights)


@dataclass(frozen=True)
class Grower:
    """CART's settings, and the loop that grows trees under them."""

    options: Growth
    assignment: Assignment
    further: FurtherSearch | None = None
    priority: Ints | None = None  # [column, tree], from 1: the highest wins a tie, or the first
    memory: dict[bytes, Any] | None = None  # what `_send` gave before, for the same weighted rows

    def grow(
        self,
        search: Searcher,
        rows: Ints,
        weights: np.ndarray | None,
        advance: Callable[[float], None] | None = None,
        roots: Ints | None = None,
        leaves: Ints | None = None,
    ) -> list[Tree]:
        """The tree for these rows, or one for each number in `roots`, which has one for each row.

        `advance` is told of len(rows) work in all. leaves[row] is set to the row's leaf.
        """
        cases, classes = search.cases, len(search.cases.schema.classes)
        y = cases.y.take(rows).astype(np.uint8) if classes else cases.y.take(rows)
        here = Placed(rows, np.zeros_like(rows) if roots is None else roots, y, _whole(weights))
        wanted = self.options.surrogates
        wanted = bool(cases.schema.with_missing) if wanted is None else wanted
        one = one_case(weights) if wanted else None
        counts, sizes = _add_up(here, int(here.node.max()) + 1, classes)
        totals = counts.sum(axis=0)
        criterion = Criterion(self.options.impurity, self.assignment.growing_weights(totals))
        record = Record()
        path = b""  # the questions so far
        work_left = float(len(rows))

        parents, born = np.full(len(counts), -1), np.ones(len(counts), dtype=bool)
        tree = np.arange(len(counts))  # that each node belongs to
        branch = np.zeros(len(rows), dtype=bool)
        while True:
            # Stop. What goes on becomes the next level.
            reason = self._reasons(counts, sizes, len(record.levels), totals)
            if not cases.columns:  # they were all identifiers
                reason[reason == GO_ON] = CODE[stopping.NO_QUESTION]
            going = born & (reason == GO_ON)
            ids = record.add(parents, counts, reason, born)
            if leaves is not None:
                leaves[here.rows] = ids.take(here.node)
            ids, sizes = ids[going], sizes[going]
            if advance:  # a node of n cases has about n log n work left in it
                advance(work_left - (work_left := np.log1p(sizes) @ sizes / math.log1p(len(rows))))
            if len(ids) == 0:
                return record.trees(cases.schema, self.assignment, leaves)
            if len(ids) < len(going):
                counts, tree = counts.T.compress(going, axis=1).T, tree[going]
                stays = going.take(here.node).nonzero()[0]
                here, branch = here.take(stays, going.cumsum(dtype=np.intp) - 1), branch.take(stays)
            if len(record.levels) > 1 or len(here.rows) < len(rows):  # a root may stop too
                search.divide(here.rows, branch)

            # Choose.
            level, mass, unit = self._level(here, counts, sizes, criterion)
            questions, gains, asked, verdict = self._choose(search, level, here, tree, mass, unit)
            record.ask(ids, questions, gains, verdict)

            # Divide. Boosting often comes by the same path to the same questions again.
            memory = {} if self.memory is None else self.memory
            steps = going, questions.column, questions.limit, questions.table
            path += b"" if self.memory is None else b"".join(map(np.ndarray.tobytes, steps))
            if path not in memory:
                memory[path] = _send(search, level, here, questions, asked, one)
            branch, surrogates = memory[path]
            record.surrogates += surrogates
            here.node[:] += branch * np.intp(len(ids))  # all the left children come first
            counts, sizes = _add_up(here, 2 * len(ids), classes)
            twice = np.arange(-len(ids), len(ids))  # each node, and then each again
            parents, tree, born = ids[twice], tree[twice], verdict[twice] == GO_ON

    def _reasons(self, counts: Any, sizes: Ints, depth: int, totals: Any) -> Ints:
        """Why each node is a leaf, or GO_ON. As in Stopping, the first reason there prevails."""
        options, reason = self.options, np.zeros(len(counts), dtype=np.intp)
        if options.majority is not None:
            mass = counts * self.assignment.weights(totals)
            leads = mass.max(axis=1) > (options.majority + TOLERANCE) * mass.sum(axis=1)
            reason[leads] = CODE[stopping.MAJORITY]
        if options.max_depth is not None and depth >= options.max_depth:
            reason[:] = CODE[stopping.TOO_DEEP]
        reason[sizes < options.n_min] = CODE[stopping.TOO_FEW]
        reason[self.assignment.is_pure(counts)] = CODE[stopping.PURE]
        return reason

    def _level(
        self, here: Placed, counts: Any, sizes: Ints, criterion: Criterion
    ) -> tuple[Level, Floats, Any]:
        """The level; each node's amount in all; and the impurity that the level takes as 1."""
        labels, classes, amounts, residuals = here.y, counts.shape[1], here.weights, None
        weight: Any = sizes if amounts is None else self.assignment.sizes(counts)
        unit: Any = 1.0
        mass = weight if criterion.weights is None else counts @ criterion.weights
        whole = amounts is None or amounts.dtype != float
        heaviest = int(weight.max() if whole and not self.options.is_regression else UNIT)
        if self.options.is_regression:
            # Residuals are in standard deviations, and a node's whole weight counts as UNIT.
            unit = np.maximum(counts[:, 2] / weight, 1e-300)
            distance = here.y - (counts[:, 1] / weight).take(here.node)
            distance *= (UNIT / weight / np.sqrt(unit)).take(here.node)
            residuals = (distance if amounts is None else distance * amounts).astype(np.int64)
            labels, classes = np.zeros(len(here.y), dtype=np.uint8), 1
            mass = UNIT**2 / weight if whole else mass
        if not whole:
            amounts = fixed_point(amounts / weight.take(here.node))
            mass = UNIT * (mass / weight)
        how = {"amounts": amounts, "residuals": residuals, "min_leaf": self.options.min_leaf}
        tie = TOLERANCE * mass
        level = Level(here.rows, here.node, sizes, tie, criterion, labels, classes, heaviest, **how)
        return level, mass, unit

    def _choose(
        self, search: Searcher, level: Level, here: Placed, tree: Ints, mass: Floats, unit: Any
    ) -> tuple[QuestionArrays, Floats, Ints, Ints]:
        """Each node's question, its gain, its row of the offers, and why it may stop."""
        offers = search.offers(level)
        top = np.fmax.reduce(offers.worth, axis=0, initial=np.nan)  # fmax passes over NaN
        offered, gains = top == top, top / mass
        further = {}
        if self.further:
            for k, cases in enumerate(_cases_by_node(search.cases, level, here)):
                if (found := self.further(cases)) and found[1] > gains[k] + TOLERANCE:
                    further[k], gains[k] = found
        best = offers.worth >= top - level.tolerance
        if self.priority is not None:
            best = best * self.priority.take(tree, axis=1)
        asked = best.argmax(axis=0)
        none = stopping.TOO_SMALL if level.min_leaf > 1 else stopping.NO_QUESTION
        verdict = np.where(offered, GO_ON, CODE[none])
        for k in further:
            asked[k], offered[k] = -1, False
        questions = offers.questions(asked, np.arange(len(top)), offered)
        if further:
            column = np.where(asked < 0, OTHER, questions.column)
            questions = replace(questions, column=column, given=further)
        if self.options.beta:
            verdict[gains < self.options.beta / unit - TOLERANCE] = CODE[stopping.LOW_GAIN]
        return questions, np.where(gains > TOLERANCE / 100, gains * unit, 0), asked, verdict


def _send(
    search: Searcher, level: Level, here: Placed, questions: QuestionArrays, asked: Ints, one: Any
) -> tuple[np.ndarray, list[SurrogateArrays]]:
    """Each case's branch, and the level's surrogates unless `one`, from `one_case`, is None."""
    cases = search.cases
    branch = questions.ask(here.node, cases, here.rows, questions.places(cases))
    by = [] if one is None else [find_surrogates(search, level, here.weights, one, branch, asked)]
    if branch.dtype != bool and len(stuck := (branch == NO_ANSWER).nonzero()[0]):
        if by:
            places = by[0].questions.places(cases)
            branch[stuck] = by[0].ask(here.node[stuck], cases, here.rows[stuck], places)
            stuck = stuck[branch[stuck] == NO_ANSWER]
        if len(stuck):  # these go with the larger child
            sent = np.bincount(here.node * 3 + (branch + 1), here.weights, 3 * len(asked))
            larger = sent[2::3] > sent[1::3] * (1 + TOLERANCE)
            branch[stuck] = larger.take(here.node.take(stuck))
    return branch, by


def _whole(weights: np.ndarray | None) -> Any:
    """The weights as integers, if that is what they are: those pack into fewer words."""
    if weights is None or weights.sum() >= 2**31:
        return weights
    whole = weights.astype(np.int64)
    return whole if (whole == weights).all() else weights


def _add_up(here: Placed, nodes: int, classes: int) -> tuple[Any, Ints]:
    """The counts of each node, and its number of rows."""
    counts = count_groups(here.y, here.weights, here.node, nodes, classes)
    plain = classes and here.weights is None
    return counts, counts.sum(axis=1) if plain else np.bincount(here.node, None, nodes)


def _cases_by_node(cases: Sample, level: Level, here: Placed) -> list[Sample]:
    """The cases of each node, weighted as the splits are scored."""
    weights = here.weights
    if (by_class := getattr(level.goal, "weights", None)) is not None:
        weights = by_class.take(here.y) * (1 if weights is None else weights)
    placed = cases.take(here.rows).with_weights(None if weights is None else weights.astype(float))
    return list(map(placed.take, np.split(here.node.argsort(), level.sizes.cumsum()[:-1])))
