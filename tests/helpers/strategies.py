"""Random tables for property tests: small, and full of ties, gaps and awkward values."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st


def _letters(random, n, values):
    return pd.Categorical([f"v{code:02}" for code in random.randint(values, size=n)])


KINDS = {
    "real": lambda random, n: random.randn(n),
    "rounded": lambda random, n: random.randint(70, size=n) / 10,
    "few": lambda random, n: random.randint(4, size=n),
    "extreme": lambda random, n: random.choice([-np.inf, -1e308, 0, 5e-324, 1, 1e308, np.inf], n),
    "boolean": lambda random, n: pd.array(random.rand(n) < 0.5, dtype="boolean"),
    "text": lambda random, n: random.choice(["red", "green", "blue"], n),
    "category": lambda random, n: _letters(random, n, 6),
    "many": lambda random, n: _letters(random, n, 40),
    "ordered": lambda random, n: pd.Categorical(random.choice(list("SML"), n), list("SML"), True),
    "date": lambda random, n: pd.to_datetime(random.randint(9, size=n), unit="D"),
}
SMALL_KINDS = [kind for kind in KINDS if kind != "many"]


@st.composite
def tables(draw, kinds=SMALL_KINDS, gaps=True, rows=(1, 2, 6, 12, 25, 50, 70), numbers=False):
    """X and y, which holds classes or else numbers."""
    random = np.random.RandomState(draw(st.integers(0, 10**6)))
    n = draw(st.sampled_from(rows[::-1]))
    chosen = draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=4))
    X = pd.DataFrame({f"{kind}{i}": KINDS[kind](random, n) for i, kind in enumerate(chosen)})
    if gaps and draw(st.booleans()):
        X = X.mask(random.rand(*X.shape) < 0.15)
    if numbers:
        return X, pd.Series(random.randint(draw(st.sampled_from([3, 50])), size=n) / 4 + 100)
    classes = draw(st.sampled_from([2, 3, 5]))
    return X, pd.Series(random.choice(list("abcde")[:classes], n))
