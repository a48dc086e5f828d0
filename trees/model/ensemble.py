"""What a forest and a gradient-boosted model share: many trees on one table."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from trees.model.base import Model
from trees.model.routing import Paths
from trees.model.tree import Tree


class Ensemble(Model):
    trees: tuple[Tree, ...]

    @cached_property
    def attributes(self) -> tuple[Hashable, ...]:
        used = self.optional.union(*(part.questions.names for part in self._parts))
        return tuple(column.name for column in self.schema.columns if column.name in used)

    @cached_property
    def optional(self) -> frozenset[Hashable]:
        found = frozenset().union(*(part.surrogates.questions.names for part in self._parts))
        return found.difference(*(part.questions.names for part in self._parts))

    @property
    def _parts(self) -> Sequence[Tree | Paths]:
        return self.trees
