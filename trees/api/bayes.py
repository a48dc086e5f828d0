"""Naive Bayes on a table."""

from typing import Any

from trees.data.options import check_number
from trees.data.sample import encode
from trees.learners.bayes import learn
from trees.model.bayes import NaiveBayes


def naive_bayes(X: Any, y: Any, smoothing: float = 1) -> NaiveBayes:
    """The Naive Bayes classifier. `smoothing` is added to every count.

    Missing values are skipped.
    """
    check_number("smoothing", smoothing, 0, 1e12)
    return learn(encode(X, y), smoothing)
