"""The questions that the plain learners choose among."""

import pandas as pd
import pytest

import trees


@pytest.mark.parametrize("regression", [False, True])
def test_a_node_where_no_case_has_a_category_is_offered_no_subset(regression):
    X = pd.DataFrame({"colour": ["red", "blue", None, None]})
    cases = trees.encode(X, [0, 1, 0, 1], regression=regression)
    assert len(list(trees.standard_questions(cases))) == 1
    assert list(trees.standard_questions(cases.take([2, 3]))) == []
