"""What a forest and a gradient-boosted model share: many trees on one table."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from trees.data.arrays import Ints
from trees.data.sample import Sample
from trees.model.base import Model
from trees.model.routing import route_each
from trees.model.tree import Tree


class Ensemble(Model):
    trees: tuple[Tree, ...]

    @cached_property
    def attributes(self) -> tuple[Hashable, ...]:
        used = {name for tree in self.trees for name in tree.attributes}
        return tuple(column.name for column in self.schema.columns if column.name in used)

    @cached_property
    def optional(self) -> frozenset[Hashable]:
        return frozenset(self.attributes).difference(*(t.questions.names for t in self.trees))

    def leaves(self, cases: Sample, rows: Sequence[Ints] | None = None) -> Iterator[Ints]:
        """For each tree k, the position of the leaf that each case, or each of rows[k], ends in."""
        return route_each(self.trees, cases, rows)
