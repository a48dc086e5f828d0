"""Call a student's function, and notice if it lets the package do its work."""

import os
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from sys import getprofile, setprofile
from types import FrameType
from typing import Any

import numpy as np

TREES = os.path.dirname(os.path.dirname(__file__))
PACKAGES = (TREES + os.sep, TREES + "_course" + os.sep)


class Watched:
    """A function that notes when it runs code of the package, under whatever name."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.allowed: Collection[str] = ()
        self.complaint = ""
        self.inside: FrameType | None = None  # the call that entered the package, until it returns

    def results(self, inputs: Sequence[tuple[Any, ...]], allowed: Collection[str]) -> list[Any]:
        """What it returns or raises for each input. It may call the functions that are allowed."""
        self.allowed = allowed
        with np.errstate(all="ignore"):
            return [self._call(deepcopy(arguments)) for arguments in inputs]

    def _call(self, arguments: tuple[Any, ...]) -> Any:
        before, self.inside = getprofile(), None
        setprofile(self._note)
        try:
            result = self.function(*arguments)
            if getprofile() != self._note:
                self.complaint = "It changes Python's profiler, which the check needs."
            return result
        except Exception as error:  # a student's function may fail in any way
            return error
        finally:
            setprofile(before)

    def _note(self, frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame is self.inside:
            self.inside = None
        elif event == "call" and self.inside is None:
            code = frame.f_code
            if code.co_filename.startswith(PACKAGES):
                self.inside = frame
                if code.co_qualname not in self.allowed and not self.complaint:
                    self.complaint = (
                        f"It calls the package's {code.co_name}. Calculate the result yourself."
                    )
