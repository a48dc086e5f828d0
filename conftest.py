"""The environment of all the tests, and how nbval compares stored outputs with fresh ones."""

import gc
import os
import sys
from pathlib import Path

import pytest

pytest_plugins = ["forking"]

os.environ["TQDM_DISABLE"] = "1"  # whether a progress bar appears depends on the machine's speed
os.environ["OMP_NUM_THREADS"] = "1"  # scikit-learn's threads wait for each other on a busy machine
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each kernel would compile its imports again
sys.dont_write_bytecode = False
gc.set_threshold(50_000)  # by default, Python keeps searching the thousands of tests for garbage


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """The whole suite is shared among the cores. Tests that are named start sooner on one."""
    option = config.option
    if hasattr(option, "numprocesses") and not hasattr(config, "workerinput"):
        if option.numprocesses is None and not option.file_or_dir:
            option.numprocesses = min(4, os.cpu_count() or 1)
        if option.numprocesses:
            option.dist = "loadfile"  # a notebook's cells must run in one process
            option.loadscopereorder = False
    return (yield)


def pytest_collection_modifyitems(items):
    """The lessons take longest. They come first, so that no core waits for one at the end."""
    items.sort(key=lambda item: item.path.suffix != ".ipynb")
