"""1R on a table."""

from typing import Any

from trees.api import progress
from trees.data.options import check_number
from trees.data.sample import encode
from trees.learners.one_rule import buckets_of, fewest_errors
from trees.model.node import Draft
from trees.model.one_rule import OneRule, stump
from trees.model.routing import STAY
from trees.model.stopping import NO_QUESTION


def one_rule(X: Any, y: Any, min_bucket: int = 3) -> OneRule:
    """The 1R classifier. A tie between attributes goes to the first column.

    A numeric attribute is cut into intervals that each hold at least `min_bucket` cases of
    their leading class. A missing value is a value of its own.
    """
    check_number("min_bucket", min_bucket, 1, whole=True)
    cases, buckets = encode(X, y), {}
    with progress.task(len(cases.columns)) as advance:
        for column in cases.columns:
            buckets[column.name] = buckets_of(column, cases, min_bucket)
            advance(1)
    if buckets:
        best = fewest_errors(buckets)
        root = stump(buckets[best], cases.schema[best])
    else:
        root = Draft.leaf(cases.counts, NO_QUESTION)
    return OneRule.from_draft(root, cases.schema, fallback=STAY, buckets=buckets)  # type: ignore[return-value]
