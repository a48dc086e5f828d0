"""Calling a student's function, and saying what came of it."""

import linecache
import re
import traceback
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from trees.data.words import short

OURS = ("trees", "trees_course", "courier")  # the last calls a function during marking


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What the function returns or raises for a copy of the arguments."""
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(arguments))
    except Exception as error:  # a student's function may fail in any way
        return error


def raised(error: BaseException) -> str:
    """The error, with the student's last function and line that led to it."""
    steps = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in OURS
    ]
    if not steps:
        return repr(error)
    home = {"__main__", steps[0][0].f_globals.get("__name__")}  # and not NumPy, say
    frame, line = [step for step in steps if step[0].f_globals.get("__name__") in home][-1]
    name = frame.f_code.co_qualname.replace(".<locals>", "")
    name = re.sub(r"\.<\w+>", "", name)  # a comprehension belongs to the function around it
    source = linecache.getline(frame.f_code.co_filename, line).strip()
    place = f"in {name}, at line {line}" + (f": `{source}`" if source else "")
    return f"{type(error).__name__} ({short(str(error), 70)}) {place}"


def in_full(value: Any) -> str:
    """An argument as code that a student can paste."""
    if isinstance(value, pd.DataFrame):
        return f"pd.DataFrame({value.to_dict('list')})"
    if isinstance(value, pd.Series | np.ndarray):
        return f"{'pd.Series' if isinstance(value, pd.Series) else 'np.array'}({value.tolist()})"
    return brief(value, 2000)


def brief(value: Any, most: int = 120) -> str:
    """An argument or a result, on one short line."""
    if isinstance(value, pd.DataFrame):
        return f"a table of {len(value)} rows"
    value = value.tolist() if isinstance(value, np.ndarray | np.generic | pd.Series) else value
    text = f"{value:.6g}" if isinstance(value, float) else repr(value).partition("\n")[0]
    text = re.sub(r"np\.\w+\((.*?)\)", r"\1", text)  # np.float64(0.5) is 0.5 to a student
    return text if len(text) <= most else text[:most] + "..."
