"""Our speed beside scikit-learn's, rpart's and YDF's. See docs/speed.md.

Name sections to run only those: peers, scaling, shapes, forests, start, lessons.
"""

import os

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}

import subprocess
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
from nbclient import NotebookClient
from peers_timed import (
    grid_search,
    in_turns,
    letter_recognition,
    report,
    rpart_seconds,
    run_sections,
    seconds,
    sklearn_tree,
    ydf_tree,
)
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import trees
from trees.datasets import digits, waveform


def against_sklearn(work, X, y, impurity="gini", runs=3):
    jobs = partial(trees.grow, X, y, impurity), partial(sklearn_tree(impurity).fit, X, y)
    return in_turns(work, *jobs, runs=runs)


def mixed(n):
    """Waveforms with every third column made nominal, in 3 to 9 values, and 5% of cells empty."""
    X, y = waveform(n)
    random = np.random.RandomState(1)
    for values, name in enumerate(X.columns[::3], start=3):
        X[name] = pd.qcut(X[name], values, random.permutation(list("abcdefghi"[:values])))
        X[name] = X[name].astype(str)
    return X.mask(random.rand(*X.shape) < 0.05), y


def amounts(X):
    """A number to predict from the waveforms."""
    return X.iloc[:, 4] * X.iloc[:, 10] + X.iloc[:, 15] + np.random.RandomState(0).randn(len(X))


def peers():
    X, y = waveform(100_000)
    against_sklearn("Grow, waveform 100,000 × 21, Gini", X, y)
    ours = against_sklearn("The same, entropy", X, y, "entropy")
    report("The same, entropy", ours, "YDF", seconds(ydf_tree(X, y), 2))
    against_sklearn("Regression tree, 100,000 × 21", X, amounts(X), "squared_error")
    against_sklearn("Grow, waveform 300 × 21", *waveform(300), runs=100)
    against_sklearn("Grow, digits 50,000 × 24", *digits(50_000, noise_bits=17), runs=7)
    against_sklearn("Grow, LetterRecognition", *letter_recognition(), runs=7)
    for name, table, gaps in [
        ("waveform", waveform(20_000), False),
        ("mixed", mixed(20_000), True),
    ]:
        work = f"Grow, prune, ten-fold CV, {name} 20,000" + ", with surrogates" * gaps
        job = partial(trees.cart, *table)
        ours, theirs = np.min([[seconds(job, 2), rpart_seconds(*table, gaps)] for _ in range(3)], 0)
        report(work, ours, "rpart", theirs)
    small = waveform(1000)
    ours, theirs = seconds(partial(trees.cart, *small), 7), seconds(partial(grid_search, *small), 1)
    report("Grow, prune, ten-fold CV, waveform 1,000", ours, "`GridSearchCV`", theirs)
    new, _ = waveform(100_000, seed=1)
    models = trees.grow(X, y), sklearn_tree().fit(X, y)
    in_turns("Predict 100,000 rows", *(partial(model.predict, new) for model in models), runs=15)


def scaling():
    small, large = (partial(trees.grow, *waveform(n)) for n in (100_000, 1_000_000))
    report("Grow, waveform 1,000,000", seconds(large, 2), "our 100,000", seconds(small))
    tracemalloc.start()
    large()
    peak, size = tracemalloc.get_traced_memory()[1], large.args[0].memory_usage().sum()
    tracemalloc.stop()
    print(f"Peak memory, the table included: {1 + peak / size:.1f} times the table's size")


def shapes():
    random = np.random.RandomState(0)
    against_sklearn("Grow, 200 × 5,000", random.randn(200, 5000), random.randint(2, size=200))
    y = random.randint(100, size=20_000)
    X = random.randn(100, 10)[y] + random.randn(20_000, 10)
    against_sklearn("Grow, 20,000 × 10, 100 classes", X, pd.Series(y, dtype="category"))
    against_sklearn("Grow, a tree 3,000 deep", np.arange(3000)[:, None], np.arange(3000) % 2)
    X, y = waveform(20_000)
    X["kind"] = (random.randint(900, size=len(y)) + 50 * (y - 1)).astype(str)
    ours = seconds(partial(trees.grow, X, y))
    theirs = seconds(partial(sklearn_tree().fit, pd.get_dummies(X), y), 1)
    report("Grow, waveform 20,000 plus 1,000 categories", ours, "scikit-learn, one-hot", theirs)


def forests():
    (X, y), (new, _) = waveform(10_000), waveform(10_000, seed=1)
    for work, ours, theirs in [("Bagging", "all", None), ("Random forest", "sqrt", "sqrt")]:
        peer = RandomForestClassifier(max_features=theirs, random_state=0)
        jobs = partial(trees.forest, X, y, n_attributes=ours), partial(peer.fit, X, y)
        in_turns(f"{work}, 100 trees, waveform 10,000", *jobs, runs=2)
    jobs = (partial(model.predict, new) for model in (trees.forest(X, y), peer))
    in_turns("Random forest, predict 10,000 rows", *jobs, runs=5)
    peer_of_numbers = RandomForestRegressor(max_features=1 / 3, random_state=0)
    ours = partial(trees.forest, X, amounts(X), impurity="squared_error")
    in_turns("Regression forest, 10,000 × 21", ours, partial(peer_of_numbers.fit, X, amounts(X)))
    X, y = mixed(10_000)
    jobs = partial(trees.forest, X, y), partial(peer.fit, pd.get_dummies(X), y)
    in_turns("Random forest, mixed 10,000", *jobs)


def start():
    code = "import pandas, time; t = time.time(); import trees; print(time.time() - t)"
    runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)]
    print(f"import trees, after pandas: {min(runs):.3f} s")


def lessons():
    """From the kernel's start to the last cell. Linux counts the kernel's peak memory in kB."""
    peak = "print(*[line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line])"
    for path in sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb")):
        notebook, began = nbformat.read(path, as_version=4), time.perf_counter()
        notebook.cells.append(last := nbformat.v4.new_code_cell(peak))
        NotebookClient(notebook).execute(cwd=path.parent, stderr=subprocess.DEVNULL)
        megabytes = int(last.outputs[0].text) / 1000
        print(f"{path.stem}: {time.perf_counter() - began:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    run_sections(peers, scaling, shapes, forests, start, lessons)
