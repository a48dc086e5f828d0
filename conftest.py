"""How nbval compares a notebook's stored outputs with fresh ones."""

import os
from pathlib import Path

os.environ["TQDM_DISABLE"] = "1"  # whether a progress bar appears depends on the machine's speed
os.environ["OMP_NUM_THREADS"] = "1"  # scikit-learn's threads wait for each other on a busy machine
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each kernel would compile its imports again


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")
