"""What a forest and a gradient-boosted model share: many trees on one table."""

from collections.abc import Hashable
from functools import cached_property

from trees.model.base import Model
from trees.model.tree import Tree


class Ensemble(Model):
    trees: tuple[Tree, ...]

    @cached_property
    def attributes(self) -> tuple[Hashable, ...]:
        used = {name for tree in self.trees for name in tree.attributes}
        return tuple(column.name for column in self.schema.columns if column.name in used)

    @cached_property
    def optional(self) -> frozenset[Hashable]:
        return frozenset(self.attributes).difference(*(t.switchboard.names for t in self.trees))
