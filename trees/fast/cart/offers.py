"""The scoreboard of a level: each column's best question at each node."""

from typing import Any

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, running, stretches
from trees.data.sample import Schema
from trees.model.question_arrays import NONE, QuestionArrays
from trees.model.questions import NO_ANSWER

UNANSWERED = np.array([NO_ANSWER], dtype=np.int16)


class Offers:
    """worth[k, node] is what the node's k-th column offers; NaN if it has no question.

    That is column k of the table, or drawn[k, node] where each node has drawn its own.
    A threshold lies between the two values around[:, k, node]. For a nominal column, these two
    give the stretch of the noted groups that lists the node's values and their sides.
    """

    def __init__(self, schema: Schema, nodes: int, drawn: Ints | None = None) -> None:
        self.schema, self.drawn = schema, drawn
        self.board = np.full((3, len(schema.columns if drawn is None else drawn), nodes), np.nan)
        self.worth, self.around = self.board[0], self.board[1:]
        self.groups: list[Ints] = []  # the codes above their sides

    def enter(self, place: Ints, worth: Floats, low: Any, high: Any) -> None:
        """The offer of column k at a node has the place k * nodes + node."""
        board = self.board.reshape(3, -1)
        board[0][place], board[1][place], board[2][place] = worth, low, high

    def note(self, bounds: Ints, codes: Floats, side: np.ndarray) -> tuple[Ints, Ints]:
        """Keep the values of some segments and their sides. Where each stretch begins and ends."""
        start = sum([earlier.shape[1] for earlier in self.groups])
        self.groups.append(np.array([codes, side], dtype=np.int16))
        return start + bounds[:-1], start + bounds[1:]

    def questions(self, k: Ints, node: Ints, asks: Bools | None = None) -> QuestionArrays:
        """The question that k[i] offers at node[i], or none where `asks` is false.

        Its limit is the lower value, which divides the node's own cases as the midpoint does.
        """
        place = k * self.worth.shape[1] + node
        column = k if self.drawn is None else self.drawn.take(place)
        column = column if asks is None else np.where(asks, column, NONE)
        around = self.around.reshape(2, -1).take(place, axis=1)
        if not self.groups:
            lengths, table = np.ones(len(k), dtype=np.intp), UNANSWERED.repeat(len(k))
            return QuestionArrays(self.schema, column, around[0], around, lengths, table, {})

        lengths = self.schema.table_lengths.take(column)
        start, nominal = running(lengths), (lengths > 1).nonzero()[0]
        table = UNANSWERED.repeat(start[-1])
        begin, end = around.take(nominal, axis=1).astype(np.intp)
        _, entries = stretches(begin, many := end - begin)
        codes, side = np.concatenate(self.groups, axis=1).take(entries, axis=1)
        table[1:][start.take(nominal).repeat(many) + codes] = side
        return QuestionArrays(self.schema, column, around[0], around, lengths, table, {})
