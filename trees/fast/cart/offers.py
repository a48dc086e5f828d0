"""The scoreboard of a level: each column's best question at each node."""

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, running, stretches
from trees.data.sample import Schema
from trees.model.question_arrays import NONE, QuestionArrays
from trees.model.questions import NO_ANSWER

UNANSWERED = np.array([NO_ANSWER], dtype=np.int16)


class Offers:
    """worth[k, node] is what the node's k-th column offers; NaN if it has no question.

    That is column k of the table, or drawn[k, node] where each node has drawn its own.
    A threshold lies between the two values around[:, place]. For a nominal column, these two
    give the stretch of the noted groups that lists the node's values and their sides.
    """

    def __init__(self, schema: Schema, nodes: int, drawn: Ints | None = None) -> None:
        self.schema, self.drawn = schema, drawn
        self.board = np.full((3, len(schema.columns if drawn is None else drawn), nodes), np.nan)
        self.worth, self.around = self.board[0], self.board.reshape(3, -1)[1:]
        self.groups: list[Ints] = []  # the codes above their sides

    def enter(self, place: Ints, worth: Floats, around: Floats) -> None:
        """The offer of column k at a node has the place k * nodes + node."""
        self.worth.ravel()[place] = worth
        self.around[0][place], self.around[1][place] = around[0], around[1]

    def note(self, place: Ints, bounds: Ints, codes: Floats, side: np.ndarray) -> None:
        """Keep the values and the sides of the subsets that are offered at these places."""
        if self.groups:
            bounds = bounds + sum(earlier.shape[1] for earlier in self.groups)
        self.around[0][place], self.around[1][place] = bounds[:-1], bounds[1:]
        self.groups.append(np.array([codes, side], dtype=np.int16))

    def questions(self, k: Ints, node: Ints, asks: Bools | None = None) -> QuestionArrays:
        """The question that k[i] offers at node[i], or none where `asks` is false.

        Its limit is the lower value, which divides the node's own cases as the midpoint does.
        """
        place = k * self.worth.shape[1] + node
        column = k if self.drawn is None else self.drawn.take(place)
        column = column if asks is None else np.where(asks, column, NONE)
        around, lengths = self.around.take(place, axis=1), self.schema.table_lengths.take(column)
        start = running(lengths)
        table = UNANSWERED.repeat(start[-1])
        if len(table) > len(lengths):
            nominal = (lengths > 1).nonzero()[0]
            ends = around.take(nominal, axis=1).astype(np.intp)
            _, entries = stretches(ends[0], many := ends[1] - ends[0])
            noted = np.concatenate(self.groups, axis=1).take(entries, axis=1)
            table[1:][start.take(nominal).repeat(many) + noted[0]] = noted[1]
        return QuestionArrays(self.schema, column, around[0], around, lengths, table, {})
