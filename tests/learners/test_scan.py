"""The running counts at each threshold."""

from hypothesis import given, settings
from strategies import tables

import trees
from trees.learners.candidates import thresholds
from trees.learners.scan import scan

few = settings(max_examples=settings().max_examples // 3)


@few
@given(tables())
def test_the_scan_counts_as_each_threshold_does(table):
    cases = trees.encode(*table)
    for column in (column for column in cases.columns if not column.nominal):
        expected = [(cut, cut.counts(cases).tolist()) for cut in thresholds(cases, column)]
        assert list(scan(cases, column)) == expected
