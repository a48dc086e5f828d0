"""Every threshold on an attribute, from one sort. ID3, C4.5 and PRISM all begin here."""

from collections.abc import Iterator

from trees.data.columns import Column
from trees.data.sample import Sample
from trees.model.questions import Threshold, threshold_between


def scan(cases: Sample, column: Column) -> Iterator[tuple[Threshold, list[list[float]]]]:
    """Each threshold, from the lowest, with the class counts on its left and on its right."""
    # 1. Sort the values, and count the classes at each. Missing values are on neither side.
    values, counts = cases.by_value(column.name)

    # 2. Moving the threshold past a value takes its cases from the right to the left.
    running = counts.cumsum(axis=0)
    for i in range(len(values) - 1):
        left, right = running[i], running[-1] - running[i]
        threshold = threshold_between(column, float(values[i]), float(values[i + 1]))
        yield threshold, [left.tolist(), right.tolist()]
