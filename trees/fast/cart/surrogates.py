"""Surrogate splits: the questions that best imitate a node's own (Breiman et al., section 5.3).

Finding them is the usual search with other classes: LEFT and RIGHT, as the node's own question
sends each case. The cases that cannot answer it are not counted.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.fast.cart.counting import Tally
from trees.fast.cart.level import UNIT, Level, fixed_point
from trees.fast.cart.random_search import Searcher
from trees.model.question_arrays import SurrogateArrays
from trees.model.questions import NO_ANSWER

MOST = 5
LEFT, RIGHT, UNKNOWN = 0, 1, 2
CLOSE = 1e-9  # amounts that differ by less than this share are equal


@dataclass
class Agreement:
    """How many cases a split sends the right way. Its worth is negative if read in reverse."""

    two_cases: float  # the amount that each side must have
    convex = True
    terms = None

    def merit(self, sides: Floats) -> Floats:
        same, opposite = sides[LEFT, 0] + sides[RIGHT, 1], sides[LEFT, 1] + sides[RIGHT, 0]
        n = sides[LEFT] + sides[RIGHT]
        return np.maximum(same, opposite) * (np.minimum(n[0], n[1]) >= self.two_cases)

    def worth(self, sides: Floats, merit: Floats) -> Floats:
        return np.where(merit == sides[LEFT, 0] + sides[RIGHT, 1], merit, -merit)


def find_surrogates(
    search: Searcher, level: Level, weights: Any, one: float, branch: Ints, asked: Ints
) -> SurrogateArrays:
    """For each node, the surrogates that beat going with the majority, best first.

    branch[i] is the answer of case i, and asked[node] the row of the offers that holds the
    node's question (-1 for a linear combination). A surrogate must send two cases each way,
    where `one` is as `one_case` gives it.
    """
    nodes, way = len(level.sizes), np.minimum(branch.astype(np.uint8), UNKNOWN)  # -1 becomes 255
    amounts = weights
    if amounts is not None and amounts.dtype == float:
        amounts, one = fixed_point(amounts / amounts.sum()), UNIT * one / amounts.sum()
    two_cases = 2 * (1 - CLOSE) * one
    sent = np.bincount(3 * level.node + way, amounts, 3 * nodes).reshape(nodes, 3).T
    known, majority = sent[LEFT] + sent[RIGHT], np.maximum(sent[LEFT], sent[RIGHT])
    tolerance = CLOSE * known
    handicap = np.copysign(CLOSE, sent[RIGHT] - sent[LEFT] - tolerance)  # of the left, in a tie

    def follow_each_value(tally: Tally, level: Level) -> tuple[Floats, np.ndarray]:
        """Each value goes the way that most of its cases do, or on a tie with the majority."""
        to_left, to_right, *rows = level.unpack(tally.marks)
        n, segment = to_left + to_right, tally.segments()
        left = to_left - to_right > n * handicap.take(tally.node).take(segment)
        size, two = (rows[0], 2) if rows else (n, two_cases)
        agreeing, seen, sizes, sent_left = (
            np.bincount(segment, amount, len(tally.node))
            for amount in (np.maximum(to_left, to_right), n, size, size * left)
        )
        lopsided = np.minimum(sent_left, sizes - sent_left) < two
        # A near-perfect match that rests on one case is luck, and rpart passes over it too.
        agreeing[lopsided if rows else lopsided & (seen - agreeing < two)] = 0
        present = n.nonzero()[0][::-1]  # a value that only uncounted cases have gets no side
        first_left = np.ones(len(tally.node), dtype=bool)
        first_left[segment.take(present)] = left.take(present)  # what is written last stays
        side = np.where(n, left != first_left.take(segment), NO_ANSWER)
        return np.where(first_left, agreeing, -agreeing), side

    how = {"labels": way, "classes": 2, "heaviest": int(known.max()), "amounts": amounts}
    how |= {"goal": Agreement(two_cases), "min_leaf": 1 if one else 2}
    imitate = Level(level.rows, level.node, level.sizes, tolerance, **how)
    offers = search.offers(imitate, follow_each_value)
    node, column = (abs(offers.worth) > majority + tolerance).T.nonzero()
    node, column = node[other := column != asked[node]], column[other]  # not the question itself
    worth, known, majority = offers.worth[column, node], known[node], majority[node]
    agreeing = abs(worth)
    agreement, adjusted = agreeing / known, (agreeing - majority) / (known - majority)
    ranked = np.lexsort((np.rint(agreement * -1e10), node))
    place = np.arange(len(node)) - node.searchsorted(node)  # among those of its node
    kept = ranked[place < MOST]
    node, column = node[kept], column[kept]
    facts = np.array([worth < 0, agreement, adjusted]).take(kept, axis=1)
    return SurrogateArrays(np.bincount(node, None, nodes), offers.questions(column, node), facts)


def one_case(weights: Floats | None) -> float:
    """The weight of one case, if each weight is so many cases. Otherwise 0: rows are counted."""
    if weights is None:
        return 1
    multiples = weights / weights.min()
    return weights.min() if np.allclose(multiples, multiples.round(), 0, CLOSE) else 0
