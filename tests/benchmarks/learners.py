"""ID3, C4.5, C5.0, 1R, PRISM, Naive Bayes and `splits` beside their peers. See docs/speed.md.

Name sections to run only those: classic, c50. The second needs Rscript with the package C50.
"""

import os

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}

import tempfile
from functools import partial
from pathlib import Path

from peers_timed import _run_r, in_turns, report, run_sections, seconds, sklearn_tree
from sklearn.naive_bayes import GaussianNB

import trees
from trees.datasets import waveform


def classic():
    sizes = {"c45": 10_000, "id3": 10_000, "one_rule": 10_000, "splits": 10_000, "prism": 2000}
    for name, n in sizes.items():
        X, y = waveform(n)
        jobs = partial(getattr(trees, name), X, y), partial(sklearn_tree().fit, X, y)
        in_turns(f"`{name}`, waveform {n:,}", *jobs)
    X, y = waveform(100_000)
    in_turns(
        "`naive_bayes`, fit and predict, waveform 100,000",
        lambda: trees.naive_bayes(X, y).predict(X),
        lambda: GaussianNB().fit(X, y).predict(X),
        "`GaussianNB`",
    )


def c50():
    X, y = waveform(10_000)
    for kind, rules, trials in [("tree", False, 1), ("rules", True, 1), ("ten trials", False, 10)]:
        fit = partial(trees.c50, X, y, rules, trials)
        ours = seconds(fit, 2), seconds(partial(fit().predict, X))
        theirs = c50_seconds(X, y, rules, trials)
        report(f"`c50`, {kind}, waveform 10,000", ours[0], "C5.0", theirs[0])
        report("The same, predicting 10,000 rows", ours[1], "C5.0", theirs[1])


def c50_seconds(X, y, rules, trials):
    """To fit, and to predict. Starting R and reading the file are free."""
    script = f"""
        library(C50)
        d <- read.csv(commandArgs(TRUE))
        x <- d[names(d) != "class"]
        fit <- function() C5.0(x, factor(d$class), trials = {trials}, rules = {str(rules).upper()})
        best <- function(work) min(replicate(2, sum(system.time(work())[1:2])))
        model <- fit()
        cat(best(fit), best(function() predict(model, x)))
    """
    with tempfile.TemporaryDirectory() as folder:
        X.assign(**{"class": y}).to_csv(file := Path(folder) / "table.csv", index=False)
        return list(map(float, _run_r(script, file).split()))


if __name__ == "__main__":
    run_sections(classic, c50)
