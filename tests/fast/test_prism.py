"""Fast PRISM gives the rules of the plain code."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import tables

import trees
from trees.fast import prism as fast_prism
from trees.learners import prism

few = settings(max_examples=settings().max_examples // 3)


@few
@given(tables(rows=(1, 2, 6, 12, 25, 40)), st.sampled_from([0, fast_prism.MANY]))
def test_prism_gives_the_plain_rules(table, many):
    cases = trees.encode(*table)
    plain = [rule for j in range(len(cases.counts)) for rule in prism.cover(cases, j)]
    with patch.multiple(fast_prism, MANY=many, SHORT=3):  # at 0, small tables get short lists too
        model = trees.prism(*table)
    assert list(model.added) == plain
    for rule in model.rules():
        covered = table[1][rule.covers(table[0])]
        assert (rule.coverage, rule.correct) == (len(covered), (covered == rule.label).sum())
