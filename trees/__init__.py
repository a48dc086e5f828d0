"""Classification trees, written to be read.

>>> X, y = trees.datasets.iris()
>>> fit = trees.cart(X, y)
>>> fit.tree
"""

from importlib import import_module
from typing import Any

from trees import datasets
from trees.api.bayes import naive_bayes
from trees.api.c45 import c45, c45_splits
from trees.api.c50 import c50
from trees.api.cart import cart, grow
from trees.api.folds import make_folds, one_se_rule
from trees.api.forest import forest
from trees.api.gradient_boosting import gradient_boosting
from trees.api.id3 import id3, value_questions
from trees.api.one_rule import one_rule
from trees.api.prism import prism
from trees.api.splits import splits
from trees.api.textbook import grow_textbook
from trees.data.sample import describe, encode
from trees.display.picture import Picture, beside
from trees.display.source import show_source
from trees.files import read_table, write_csv
from trees.learners.c45_pruning import pessimistic_errors
from trees.learners.candidates import equality_questions, standard_questions
from trees.model.fit import Fit
from trees.model.impurity import (
    entropy,
    gain,
    gain_ratio,
    gini,
    mean_impurity,
    misclassification,
    split_information,
    twoing,
)
from trees.model.questions import EachValue, Equality, Intervals, Linear, Subset, Threshold
from trees.model.stopping import Stopping
from trees.model.tree import Tree
from trees.saving import load
from trees.solutions import worked


def __getattr__(name: str) -> Any:
    """Load the heavier parts, such as trees.plots, when they are first used."""
    if name in ("estimator", "exercises", "explore", "lectures", "plots"):
        return import_module(f"trees.{name}")
    raise AttributeError(f"module 'trees' has no attribute {name!r}")
