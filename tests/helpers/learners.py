"""Every learner, set to grow as far as it will, for tests that apply to them all."""

from functools import partial

import pandas as pd
import pytest

import trees

LEARNERS = {
    "grow": partial(trees.grow, n_min=2),
    "oblique": partial(trees.grow, n_min=2, oblique=True),
    "textbook": partial(trees.grow_textbook, stop=trees.Stopping()),
    "id3": trees.id3,
    "c45": partial(trees.c45, prune=False, min_cases=1),
    "c50": partial(trees.c50, min_cases=1),
    "one_rule": partial(trees.one_rule, min_bucket=1),
    "prism": trees.prism,
    "naive_bayes": trees.naive_bayes,
}


def each(*names, but=()):
    """Run a test with each of these learners, or with all, as its `learn` argument."""
    names = [name for name in names or LEARNERS if name not in but]
    return pytest.mark.parametrize("learn", [LEARNERS[name] for name in names], ids=names)


each_learner = each()
each_tree = each(but=("prism", "naive_bayes"))


def column(values, **more):
    return pd.DataFrame({"x": values, **more})
