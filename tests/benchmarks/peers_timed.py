"""Timing ourselves and the peers: processor seconds on one thread, the best of a few runs."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

N_MIN = 5


def seconds(work, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def report(work, ours, peer, theirs):
    print(f"| {work} | {ours:.3g} | {peer} | {theirs:.3g} | {ours / theirs:.2g} |", flush=True)


def in_turns(work, our_job, their_job, peer="scikit-learn", runs=3):
    """The two take turns, so that a busy moment slows both."""
    ours, theirs = np.min([[seconds(our_job, 1), seconds(their_job, 1)] for _ in range(runs)], 0)
    report(work, ours, peer, theirs)
    return ours


def run_sections(*sections):
    """Those that the command line names, or all."""
    print("| Work | Ours (s) | Peer | Theirs (s) | Ratio |\n| --- | --- | --- | --- | --- |")
    named = {section.__name__: section for section in sections}
    for name in sys.argv[1:] or named:
        named[name]()


def sklearn_tree(impurity="gini"):
    kind = DecisionTreeRegressor if impurity == "squared_error" else DecisionTreeClassifier
    return kind(criterion=impurity, min_samples_split=N_MIN, random_state=0)


def grid_search(X, y):
    path = sklearn_tree().cost_complexity_pruning_path(X, y)
    return GridSearchCV(sklearn_tree(), {"ccp_alpha": path.ccp_alphas.clip(0)}, cv=10).fit(X, y)


def ydf_tree(X, y):
    """YDF's CART, unpruned. It has only a least leaf size; 2 is the nearest to our Nmin."""
    import ydf

    learner = ydf.CartLearner(
        label="class", max_depth=-1, min_examples=2, validation_ratio=0.0, num_threads=1
    )
    table = X.assign(**{"class": y.astype(str)})
    return lambda: learner.train(table, verbose=0)


def rpart_seconds(X, y, surrogates):
    """Growth, pruning and ten-fold cross-validation. Starting R and reading the file are free."""
    script = f"""
        library(rpart)
        d <- read.csv(commandArgs(TRUE), na.strings = "", stringsAsFactors = TRUE)
        d$class <- factor(d$class)
        control <- rpart.control(minsplit = {N_MIN}, minbucket = 1, cp = 0, xval = 10,
                                 maxcompete = 0, maxsurrogate = {5 * surrogates})
        cat(min(replicate(2, sum(system.time(rpart(class ~ ., d, control = control))[1:2]))))
    """
    with tempfile.TemporaryDirectory() as folder:
        X.assign(**{"class": y}).to_csv(file := Path(folder) / "table.csv", index=False)
        return float(_run_r(script, file))


def letter_recognition():
    """20,000 letters, 16 whole-number features, 26 classes (Frey and Slate), from R's mlbench."""
    script = """
        data(LetterRecognition, package = "mlbench")
        write.csv(LetterRecognition, commandArgs(TRUE), row.names = FALSE)
    """
    with tempfile.TemporaryDirectory() as folder:
        _run_r(script, file := Path(folder) / "letters.csv")
        table = pd.read_csv(file)
    return table.drop(columns="lettr"), table["lettr"]


def _run_r(script, file):
    Path(code := file.with_suffix(".R")).write_text(script)
    return subprocess.run(["Rscript", code, file], capture_output=True, check=True).stdout
