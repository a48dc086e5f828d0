"""PRISM on a table. It gives the rules of `learners.prism.cover`, by the search of `fast/`."""

from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.data.sample import Sample, encode
from trees.fast.prism import RuleSearch
from trees.fast.ranked import Ranked
from trees.learners.prism import options
from trees.model.conditions import Conditions, Coverage, meets, merged
from trees.model.prism import Prism
from trees.model.rules import Rule


def prism(X: Any, y: Any) -> Prism:
    """The PRISM rules. A number is compared with a threshold; missing is a value of its own."""
    cases = encode(X, y)
    ranked = Ranked.of(cases)
    coverage = Coverage(cases)
    rules, added = [], []
    with progress.task(len(cases)) as advance:
        for j, label in enumerate(cases.schema.classes):
            wanted = cases.y == j
            for chosen, removed in RuleSearch(cases, ranked, j).cover():
                conditions = merged(chosen, cases.schema)
                covered = coverage.of(conditions)
                record = int(np.count_nonzero(covered)), int(np.count_nonzero(covered & wanted))
                rules.append(Rule(conditions, label, *record, cases.schema))
                added.append(chosen)
                advance(removed)
    working = partial(_steps, deepcopy(cases))
    return Prism(cases.schema, tuple(rules), tuple(added), cases.counts, working)


def _steps(cases: Sample, j: int, earlier: list[Conditions], rule: Conditions) -> pd.DataFrame:
    """Every candidate at each step of a rule for class j, which comes after these others."""
    for other in earlier:
        cases = cases.take(~meets(other, cases))
    rows = []
    for step, chosen in enumerate(rule):
        for condition, p, t in options(cases, j, rule[:step]):
            rows.append((step + 1, condition, p, t, p / t, condition == chosen))
        cases = cases.take(chosen.holds(cases))
    return pd.DataFrame(rows, columns=["step", "condition", "p", "t", "p/t", "best"])
