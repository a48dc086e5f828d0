"""Invented tables that more than one homework draws."""

import numpy as np
import pandas as pd

from trees.datasets.shipped import Table
from trees.homework.tasks import Random

TRIPS = {
    "sky": ["dry", "rain", "snow"],
    "time": ["morning", "noon", "evening"],
    "route": ["bridge", "tunnel"],
    "driver": ["new", "senior"],
}


def trips(random: Random, n: int, d: int) -> Table:
    """Bus trips with d nominal attributes, and whether each was late. Every value occurs."""
    while True:
        names = list(TRIPS)[:d]
        codes = {name: random.randint(len(TRIPS[name]), size=n) for name in names}
        delay = sum(random.randint(-2, 3, size=3)[code] for code in codes.values())
        late = delay + random.randint(-2, 3, size=n) > 0
        complete = all(len(set(codes[name])) == len(TRIPS[name]) for name in names)
        if complete and n / 4 <= late.sum() <= 3 * n / 4:
            rows = pd.RangeIndex(1, n + 1)
            X = pd.DataFrame({name: np.take(TRIPS[name], codes[name]) for name in names}, rows)
            return X, pd.Series(np.where(late, "yes", "no"), rows, name="late")


def pumps(random: Random, n: int) -> Table:
    """Pumps, of which the hot and noisy ones are more often faulty."""
    heat, noise = random.randint(40, 100, size=(2, n))
    faulty = heat + noise + random.randint(-30, 31, size=n) > 148
    X = pd.DataFrame({"heat": heat, "noise": noise})
    return X, pd.Series(np.where(faulty, "faulty", "sound"), name="state")


def labels(random: Random, n: int, classes: str = "abc") -> list[str]:
    """n class labels, of which at least two differ."""
    while len(set(drawn := random.choice(list(classes), n).tolist())) < 2:
        pass
    return drawn


def fold_seed(random: Random) -> int:
    """A seed for `make_folds`."""
    return int(random.randint(2**31 - 1))
