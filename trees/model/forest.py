"""A forest: trees that vote."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats
from trees.data.sample import Sample, Schema
from trees.data.words import figure, plural, tally, word
from trees.model.base import Model
from trees.model.node import Node
from trees.model.routing import route_each
from trees.model.tree import Tree
from trees.model.votes import Votes, VotingRule


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Model):
    """Each tree has one vote. The forest predicts the class with most votes, or their mean.

    Under costs, it predicts the class with the least expected cost.
    """

    schema: Schema
    trees: tuple[Tree, ...]
    n_attributes: int  # how many each node chose among
    oob_errors: Floats  # the out-of-bag error of the first 1, 2, 3... trees
    measure_importance: Callable[[], pd.Series]  # costly, so it waits until it is asked for
    stakes: VotingRule | None = None  # the priors and costs, if there are any

    @property
    def oob_error(self) -> float:
        """The error on the training cases, each judged only by the trees that never saw it."""
        return float(self.oob_errors[-1])

    def importance(self) -> pd.Series:
        """How much a tree's out-of-bag error rises, on average, when an attribute is shuffled."""
        return self._importance.sort_values(ascending=False, kind="stable").rename("importance")

    @cached_property
    def _importance(self) -> pd.Series:
        return self.measure_importance()

    def __repr__(self) -> str:
        columns, leaves = len(self.schema.columns), np.mean([t.n_leaves for t in self.trees])
        kind = "Bagging" if self.n_attributes == columns else "A random forest"
        error = "mean squared error" if self.is_regression else "error"
        if self.stakes:
            rule = self.stakes.assignment
            error = error if rule.costs is None else "mean cost"
            error += "" if rule.priors is None else ", under the given priors"
        value = self.error_text(self.oob_error)
        value = "unknown, since no case was left out" if np.isnan(self.oob_error) else value
        size = plural(round(leaves), "leaf", "leaves")
        lines = [
            f"{kind} of {plural(len(self.trees), 'tree')}, with {size} on average.",
            f"Each node chose among {self.n_attributes} of {plural(columns, 'attribute')}.",
            f"Out-of-bag {error}: {value}.",
        ]
        return "\n".join(lines + self.notes)

    def _trees(self) -> tuple[Tree, ...]:
        return self.trees

    def _votes(self, cases: Sample) -> Votes:
        votes, rows = Votes(cases, self.stakes), np.arange(len(cases))
        for tree, leaves in zip(self.trees, route_each(self.trees, cases), strict=True):
            votes.cast(tree, rows, leaves)
        return votes

    def _probabilities(self, cases: Sample) -> Floats:
        return self._votes(cases).shares()

    def _labels(self, cases: Sample) -> np.ndarray:
        return self._votes(cases).winners()

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        ends = route_each(self.trees, case)
        leaves = [Node(tree, int(end)) for tree, (end,) in zip(self.trees, ends, strict=True)]
        table = pd.DataFrame(
            [(leaf.number, leaf.label) for leaf in leaves], columns=["leaf", "vote"]
        ).rename_axis("tree")
        trees, votes = plural(len(leaves), "tree"), table["vote"].tolist()
        if self.is_regression:
            low, high = figure(min(votes)), figure(max(votes))
            step = f"The predictions of {trees} run from {low} to {high}. Their mean is taken."
        else:
            step = f"The votes of {trees}: {tally({c: votes.count(c) for c in self.classes})}."
        more = "forest.trees[k].explain(case) gives the path in tree k."
        return {"steps": (step, *self._under_stakes(case), more), "table": table}

    def _under_stakes(self, case: Sample) -> Iterator[str]:
        if self.stakes:
            rule, shares = self.stakes.assignment, self._probabilities(case)[0]
            how = "From the leaves' classes" + " and the priors" * (rule.priors is not None)
            yield f"{how}, the probabilities are: {self._each(shares)}."
            if rule.costs is not None:
                yield f"The expected cost of each prediction: {self._each(shares @ rule.costs)}."

    def _each(self, numbers: Floats) -> str:
        pairs = zip(self.classes, numbers, strict=True)
        return ", ".join(f"{word(c)} {figure(x)}" for c, x in pairs)
