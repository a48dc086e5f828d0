"""A progress bar that appears only when a fit has already taken a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

PATIENCE = 2.0  # seconds

Advance = Callable[[float], None]


class _NotebookLine:
    """A file whose last line shows in a cell's output. Stderr would leave a pink strip."""

    handle: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        line = {"text/plain": text.strip()} if text.strip() else {}
        if self.handle:
            self.handle.update(line, raw=True)
        elif line:
            self.handle = display(line, raw=True, display_id=True)


@contextmanager
def task(total: float) -> Iterator[Advance]:
    """A function to call with each amount of work done, out of `total`."""
    start, done = time.monotonic(), 0.0
    bar: Any = None

    def advance(amount: float) -> None:
        nonlocal bar, done
        done = min(done + amount, total)
        if bar is None and time.monotonic() - start > PATIENCE:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # or it starts a thread, which a browser does not have
            layout = "Fitting {percentage:3.0f}% |{bar:30}|"
            how = {"bar_format": layout, "leave": False, "miniters": 0, "ascii": False}
            ipython = sys.modules.get("IPython")
            in_kernel = hasattr(ipython and ipython.get_ipython(), "kernel")
            file = _NotebookLine() if in_kernel else None
            bar = tqdm(total=total, initial=done, file=file, **how)
        if bar is not None:
            bar.update(done - bar.n)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
