"""The example files, the steps and the exercises of 10_your_data.

Both files come from `trees.datasets.credit()`, which credits the table. They keep nine of its
attributes under shorter names, as a Spanish or Polish spreadsheet would export them. The loans'
codes, the title, the total, the missing values and the account "frozen" are made up.
"""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from IPython.core.getipython import get_ipython

import trees
from trees.exercises.checking import Choice, Exercise, FunctionExercise

LOANS = Path(__file__).with_name("lesson10_files") / "loans.csv"  # the first 990
APPLICATIONS = LOANS.with_name("applications.csv")  # the last 10, with no class

SETTINGS = ["FILE", "CLASS", "NEW_FILE", "LEAVE_OUT"]
STEPS = [*SETTINGS, "own", "table", "X", "X_train", "tree", "new_file", "predictions", "download"]


def forget(step: str, variables: dict[str, Any]) -> None:
    """Nothing; deletes this step's result and the later ones, so a failure leaves no old one."""
    if "download" in variables:
        variables["download"].links.value = "These files are out of date. Run the steps again."
    for name in STEPS[STEPS.index(step) :]:
        variables.pop(name, None)
    if shell := get_ipython():
        shell.events.register("post_run_cell", _after_a_syntax_error)


def _after_a_syntax_error(result: Any) -> None:
    """Nothing; calls `forget` for a cell that could not run even its first line."""
    if result and result.error_before_exec and (shell := get_ipython()):
        for step in re.findall(r'(?m)^forget\("(\w+)"', result.info.raw_cell):
            forget(step, shell.user_ns)


def read_a_confusion_matrix() -> Exercise:
    caught, missed, false_alarms, cleared = 12, 28, 8, 152
    n = caught + missed + false_alarms + cleared
    error, found = (missed + false_alarms) / n, caught / (caught + missed)

    def pair(error: float, found: float) -> dict[str, float]:
        return {"error": error, "found": found}

    return Exercise(
        pair(error, found),
        "The errors are outside the diagonal. The faulty parts are in the first row.",
        [
            (
                pair(error, caught / (caught + false_alarms)),
                "You divided by a column: the parts predicted faulty. Use the row.",
            ),
            (pair(error, 1 - found), "That is the share of the faulty parts that are missed."),
            (pair(error, caught / n), "Divide by the faulty parts only, not by all the parts."),
            (pair(1 - error, found), "That is the accuracy. The error is the share that is wrong."),
            (pair(missed / n, found), "A good part that is predicted faulty is an error too."),
            (pair(100 * error, 100 * found), "Those are percentages. Divide each by 100."),
            (pair(missed + false_alarms, caught), "Those are counts. Turn each into a share."),
        ],
        "The error is only 0.18, but the tree misses 28 of the 40 faulty parts.",
    )


def _error_of_majority(counted: pd.Series, judged: pd.Series) -> float:
    return float((judged != counted.mode()[0]).mean())


def baseline() -> Exercise:
    samples = [("aaab", "aaaab"), ("abbbb", "aaab"), ("abbcccc", "abbbbcc"), ("aa", "b")]
    samples += [("baabb", "aab"), ("cbbba", "abbbbbc")]
    return FunctionExercise(
        _error_of_majority,
        "Find the most frequent class of y_train, then the share of y_test that differs from it.",
        [
            (
                lambda train, test: _error_of_majority(test, test),
                "You chose the class by looking at the test cases. Choose it from y_train.",
            ),
            (
                lambda train, test: _error_of_majority(train, train),
                "That is the training error. Count the mistakes in y_test.",
            ),
            (
                lambda train, test: 1 - _error_of_majority(train, test),
                "That is the accuracy. Return the share that is wrong.",
            ),
            (
                lambda train, test: _error_of_majority(train, test) * len(test),
                "That is the number of mistakes. Return their share.",
            ),
        ],
        "A tree is useful only if its error is lower than this.",
        trials=[(pd.Series(list(train)), pd.Series(list(test))) for train, test in samples],
    )


def row_numbers() -> Exercise:
    X, y = trees.datasets.wine()
    fair, leaky = trees.cart(X, y), trees.cart(X.assign(bottle=np.arange(len(X))), y)

    def report(fit: trees.Fit, column: str = "cv_error") -> dict[str, Any]:
        return {"root": fit.tree.root.question.attribute, "error": fit.table[column][fit.row()]}

    return Exercise(
        report(fair),
        "Draw the tree. Can its attributes be measured on a new wine? When they can, give the "
        "name of the root's attribute, and the cross-validated error to three decimals.",
        [
            (report(leaky), "The table is sorted by class, so bottle shows the class. Drop it."),
            (report(fair, "error"), "That is the training error. Give the cross-validated one."),
        ],
        "The larger error is the honest one. Cross-validation cannot detect this leak.",
        decimals=3,
    )


def count_splits() -> Exercise:
    values = 6
    subsets = 2 ** (values - 1) - 1
    return Exercise(
        (subsets, values),
        "Count the ways to divide six values into two groups, then the 0/1 columns.",
        [
            ((2**values, values), "Leave out the empty and full sets, and count each pair once."),
            ((2 * subsets, values), "A subset and its complement make the same split."),
            ((2**values - 1, values), "Leave out the full set too, and count each pair once."),
            ((subsets + 1, values), "One of those sends every case the same way."),
            ((subsets, values - 1), "Each value has its own 0/1 column, and its own split."),
            ((values, subsets), "Give the number of subset splits first."),
        ],
        "One-hot splits are the subsets with one value on a side.",
    )


def two_alphas() -> Exercise:
    left, right = np.array([6, 0]), np.array([1, 3])
    node, n = left + right, 10
    in_error = float(node.min() - left.min() - right.min()) / n
    in_gini = trees.gini(node) - trees.mean_impurity([left, right], trees.gini)

    def pair(alpha: float, ccp_alpha: float) -> dict[str, float]:
        return {"alpha": alpha, "ccp_alpha": ccp_alpha}

    return Exercise(
        pair(in_error, in_gini),
        "For each measure, subtract the weighted mean of the leaves from the value of the root.",
        [
            (pair(in_error, in_error), "scikit-learn prunes on Gini impurity, not on error."),
            (pair(in_gini, in_gini), "Our alpha is in error, though growth used Gini impurity."),
            (
                pair(in_gini, in_error),
                "You have exchanged them: ours is in error, theirs in impurity.",
            ),
            (
                pair(in_error, trees.gini(node) - trees.gini(right)),
                "Weight each leaf's impurity by its share of the cases.",
            ),
            (pair(in_error / 2, in_gini / 2), "Pruning turns two leaves into one: divide by 1."),
            (pair(in_error, trees.gini(node)), "Subtract the leaves' impurity from the root's."),
            (pair(in_error * n, in_gini), "Alpha is a share of the cases, not a count."),
        ],
        "The two values differ, so you cannot use our alpha as ccp_alpha.",
    )


EXERCISES = {
    "10.1": row_numbers,
    "10.2": read_a_confusion_matrix,
    "10.3": baseline,
    "10.4": count_splits,
    "10.5": two_alphas,
}

RECAP = {
    "10.A": Choice(
        "c",
        a="The held-out cases have this column too, so cross-validation rewards it.",
        b="Pruning keeps a split that removes many errors, and this split does.",
        c="The column is a leak: it is not known yet when a new patient arrives.",
    ),
    "10.B": Choice(
        "a",
        a="The test set took part in the choice, so the lowest of its errors is optimistic.",
        b="No tree was grown on those cases, but they were used to choose among the trees.",
        c="Choosing the lowest of twenty errors cannot make the estimate higher.",
    ),
    "10.C": Choice(
        "b",
        a="Compare 0.04 with the error of a classifier that always predicts good.",
        b="Always predicting good has an error of 0.03. Look at the recall of the faulty parts.",
        c="The error counts all the parts together. It does not give the recall of one class.",
    ),
    "10.D": Choice(
        "c",
        a="Both programs use Gini impurity by default.",
        b="Both programs make only binary splits.",
        c="A 0/1 column separates one value from the others. A subset can hold several values.",
    ),
}
