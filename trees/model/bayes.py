"""Naive Bayes, as a classifier: the product for a case, and its explanation."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats
from trees.data.sample import Sample, Schema
from trees.data.words import plural, tally, title, word
from trees.model.base import Model
from trees.model.likelihoods import Frequencies, Normal


def posteriors(model: "NaiveBayes", cases: Sample) -> Floats:
    """[case, class]: the prior times each attribute's likelihood, scaled to add up to 1."""
    # Logarithms are added, since a product of many small factors would underflow to 0.
    score = np.log(model.priors)[:, None] + ruled_out(model, cases)
    for name, part in model.parts.items():
        score += part.evidence(cases[name])
    product = np.exp(score - score.max(axis=0))
    return (product / product.sum(axis=0)).T


def ruled_out(model: "NaiveBayes", cases: Sample) -> Floats:
    """[class, case]: log 0 where the class meets a likelihood of 0, and otherwise log 1.

    Without smoothing, every class may meet a zero. Those that meet fewest then stay in.
    """
    zeros = np.zeros((len(model.classes), len(cases)))
    for name, part in model.parts.items():
        if isinstance(part, Frequencies) and (part.likelihoods == 0).any():
            zeros += -np.inf == part.log_likelihood(cases[name]).T
    return np.where(zeros > zeros.min(axis=0), -np.inf, 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayes(Model):
    """The priors, and for each attribute how its values are spread within each class."""

    schema: Schema
    priors: Floats
    parts: dict[Hashable, Frequencies | Normal]

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        return tuple(self.parts)

    @property
    def table(self) -> pd.DataFrame:
        """The calculation: the priors, then each P(value | class), mean and standard deviation."""
        rows: dict[tuple[str, str], Floats] = {("(class)", "prior"): self.priors}
        for name, part in self.parts.items():
            if isinstance(part, Normal):
                rows[title(name), "mean"] = part.mean * part.unit
                rows[title(name), "sd"] = part.sd * part.unit
            else:
                pairs = zip(self.schema[name].values, part.likelihoods, strict=True)
                rows |= {(title(name), word(value)): chances for value, chances in pairs}
        index = pd.MultiIndex.from_tuples(list(rows), names=["attribute", "value"])
        return pd.DataFrame(list(rows.values()), index, list(self.classes))

    def __repr__(self) -> str:
        head = f"Naive Bayes on {plural(len(self.parts), 'attribute')}"
        return "\n".join(
            [head, self.table.to_string(float_format="{:.4g}".format, max_rows=60), *self.notes]
        )

    def _probabilities(self, cases: Sample) -> Floats:
        return posteriors(self, cases)

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        logs, steps = {"prior": np.log(self.priors)}, []
        for name, part in self.parts.items():
            factor, value = part.log_likelihood(case[name])[0], cells[name]
            if not np.isnan(factor).any():
                logs[f"{title(name)} = {word(value)}"] = factor
            elif pd.isna(value):
                steps.append(f"{title(name)} is missing, so it is skipped.")
            else:
                steps.append(f"{title(name)} is {word(value)}, an unseen value, so it is skipped.")
        table = pd.DataFrame(list(logs.values()), list(logs), list(self.classes))
        steps.append(f"Factors: {' × '.join(logs)}")
        for label, column in table.items():
            product = " × ".join(map(_from_log, column))
            steps.append(f"{word(label)}: {product} = {_from_log(column.sum())}")
        if np.isinf(table.sum()).all():
            steps.append("Every product is 0, so the classes with fewest zero factors compete.")
        posterior = self._probabilities(case)[0]
        percent = dict(zip(self.classes, 100 * posterior, strict=True))
        steps.append(f"Scaled to add up to 100%: {tally(percent)}")
        table.loc["product"] = table.sum()
        with np.errstate(over="ignore"):
            table = table.apply(np.exp)
        table.loc["probability"] = posterior
        return {"steps": tuple(steps), "table": table}


def _from_log(log: float) -> str:
    """A number, given its logarithm, written out even if no float could hold it."""
    if log == -np.inf or abs(log) < 600:
        return f"{np.exp(log):.4g}"
    power, rest = divmod(log / np.log(10), 1)
    return f"{10**rest:.4g}e{power:.0f}"
