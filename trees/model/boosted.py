"""C5.0's boosted trials, as a classifier."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats
from trees.data.sample import Sample, Schema
from trees.data.words import class_name, plural
from trees.model.assignment import leading
from trees.model.base import Model
from trees.model.rule_set import RuleSet, count_of
from trees.model.tree import Tree


def vote(model: Model, cases: Sample) -> Floats:
    """[case, class]: a model votes for its predicted class, with that class's probability."""
    probabilities = model._probabilities(cases)
    return probabilities * (leading(probabilities)[:, None] == np.arange(len(model.classes)))


@dataclass(frozen=True, eq=False, repr=False)
class Boosted(Model):
    """Trees or rule sets that vote. The probabilities are the shares of the votes."""

    schema: Schema
    models: tuple[Tree | RuleSet, ...]
    errors: tuple[float, ...]  # of each model on the training set, under that trial's weights
    reason: str  # why there are fewer trials than were asked for, if there are

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        used = {name for model in self.models for name in model.attributes}
        return tuple(column.name for column in self.schema.columns if column.name in used)

    @property
    def table(self) -> pd.DataFrame:
        """Each trial's size and weighted training error."""
        sizes = [m.n_leaves if isinstance(m, Tree) else len(m.found) for m in self.models]
        size = "leaves" if isinstance(self.models[0], Tree) else "rules"
        trials = pd.RangeIndex(1, len(self.models) + 1, name="trial")
        return pd.DataFrame({size: sizes, "weighted_error": self.errors}, trials)

    def __repr__(self) -> str:
        sizes = self.table.iloc[:, 0]
        kind = "tree" if sizes.name == "leaves" else "rule set"
        total = plural(sizes.sum(), "leaf" if kind == "tree" else "rule", str(sizes.name))
        lines = [f"Boosted C5.0: {plural(len(sizes), kind)} with {total} in all"]
        if self.reason:
            lines.append(f"Boosting stopped early: {self.reason}.")
        return "\n".join([*lines, *self.notes])

    def _probabilities(self, cases: Sample) -> Floats:
        tally = sum(vote(model, cases) for model in self.models)
        return tally / np.sum(tally, axis=1, keepdims=True)

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        votes = np.vstack([vote(model, case) for model in self.models])
        steps = [
            f"Trial {k} votes for {class_name(self.classes[row.argmax()])} with {row.max():.3f}."
            for k, row in enumerate(votes, start=1)
        ]
        table = pd.DataFrame(votes, self.table.index, list(self.classes))
        return {"steps": (*steps, count_of(votes.sum(axis=0), self.classes)), "table": table}
