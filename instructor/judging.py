"""Run a master's test in the marker's own process, on answers fetched from the student's kernel.

The kernel is sent the names of variables and the inputs of functions. It is never sent a test,
a seed or an expected result, and nothing that it says is taken for a verdict.
"""

import ast
import builtins
import contextlib
import io
import math
import pickle
import re
import traceback
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import trees
from instructor import Problem, wire
from trees.exercises.checking import Feedback
from trees.homework import Homework, NoMarks, _module, watching
from trees.homework.tasks import Function, Parts, Task, Trial

MODULES = {"math": math, "np": np, "pd": pd, "trees": trees}  # which a test need not import
FILES = [Path(watching.__file__), Path(wire.__file__), Path(__file__).with_name("courier.py")]

# The courier has its own built-ins and its own `Watched`, whatever the notebook does to others.
INSTALL = """
import builtins, sys, types
courier = sys.modules["courier"] = types.ModuleType("courier")
vars(courier).update(__file__=file, __builtins__=dict(vars(builtins)))
for source in sources:
    exec(source, vars(courier))
"""


class Stop(BaseException):
    """The kernel hung or died. It is no Exception, so that no test takes it for a wrong answer."""


class Score(NamedTuple):
    """The verdict on each entry of a test, as data, and why the test failed, if it did."""

    verdicts: list[dict[str, Any]]
    error: Exception | None = None

    def share(self) -> float:
        return sum(v["verdict"] == "right" for v in self.verdicts) / (len(self.verdicts) or 1)


class Judge:
    """`run` runs code in the kernel, and gives the courier's reply or raises Stop."""

    def __init__(self, number: int, student: str, run: Callable[[str], Any]) -> None:
        self.number, self.student, self.run = number, student, run
        self.tasks = tasks_of(number, student)

    def install_courier(self) -> None:
        names = {"file": watching.__file__, "sources": [f.read_text("utf-8") for f in FILES]}
        self.run(f"exec({INSTALL!r}, {names!r})")

    def judge(self, test: str, read_variables: bool = True) -> Score:
        """What this test earns. Variables that are not read are blank."""
        judge, scores = self, []

        class Marked(Homework):
            def _task(self, name: str) -> Task:
                ours = (self.number, self.student) == (judge.number, judge.student)
                return judge.tasks[name] if ours and name in judge.tasks else super()._task(name)

            def require(
                self, name: str, answer: Any, seed: int = 0, trials: Sequence[Trial] = ()
            ) -> None:
                """An answer that the student checked under another name, or elsewhere, counts."""
                score = _score(self, name, answer, seed, trials)
                if score.error:
                    other = _score(self, name, judge.answer("last_approved", name), seed, trials)
                    score = score if other.error else other
                scores.append(score)

        names = MODULES | {"Homework": Marked, "STUDENT_ID": self.student}
        try:
            names["hw"] = Marked(self.number, self.student)
            used = {node.id for node in ast.walk(ast.parse(test)) if isinstance(node, ast.Name)}
            for name in sorted(used - names.keys() - vars(builtins).keys()):  # the notebook's
                names[name] = self.answer("variable", name) if read_variables else ...
            with contextlib.redirect_stdout(io.StringIO()):
                exec(test, names)
        except Exception as error:  # an answer may be data of any shape
            return Score([], error)
        reasons = " ".join(str(score.error) for score in scores if score.error)
        verdicts = [verdict for score in scores for verdict in score.verdicts]
        return Score(verdicts, NoMarks(reasons) if reasons else None)

    def answer(self, request: str, name: str) -> Any:
        reply = self.ask(request, name)
        if "function" in reply:
            return Remote(self, int(reply["function"]))
        return wire.unpack(reply["value"])

    def ask(self, request: str, *arguments: Any) -> Any:
        """The result of one of the courier's functions. Pickles go in, and never come out."""
        message = pickle.dumps((request, arguments))
        return wire.read(self.run(f"__import__('courier').serve({message!r})"))


class Remote(watching.Watched):
    """A student's function, which stays in the kernel."""

    def __init__(self, judge: Judge, position: int) -> None:
        super().__init__(self)
        self.judge, self.position = judge, position

    def results(self, inputs: Sequence[tuple[Any, ...]], allowed: Collection[str]) -> list[Any]:
        reply = self.judge.ask("call", self.position, inputs, allowed)
        self.complaint = str(wire.unpack(reply["complaint"]))
        return [wire.unpack(result) for result in reply["results"]]

    def __call__(self, *arguments: Any) -> Any:
        """For a test that calls the function itself: `assert entropy(["a"]) == 0`."""
        (result,) = self.results([arguments], ())
        if isinstance(result, Exception):
            raise result
        return result


def tasks_of(number: int, student: str) -> dict[str, Task]:
    """This student's checkers, by name."""
    try:
        hw = Homework(number, student)
        tasks = {name: hw._task(name) for name in _module(number).TASKS}
        for task in tasks.values():
            if isinstance(task, Function):
                task.examples()
    except Exception as error:  # a lecturer's module may fail in any way
        where = f"trees_course/hw{number}.py fails for the id {student}"
        raise Problem(f"{where}: {_traced(error)}") from error
    return tasks


def _score(hw: Homework, name: str, answer: Any, seed: int, trials: Sequence[Trial]) -> Score:
    task, whole, error = hw._task(name), Feedback("right"), None
    try:
        Homework.require(hw, name, answer, seed, trials)
    except NoMarks as refusal:
        whole, error = refusal.feedback, refusal
    entries = task.verdicts(answer) if isinstance(task, Parts) else {"": whole}
    verdicts = [
        {"task": name, "seed": seed, "entry": str(entry), "verdict": said.verdict}
        | {"hint": said.cause or said.message}
        for entry, said in entries.items()
    ]
    return Score(verdicts, error)


def _traced(error: Exception) -> str:
    """The error, and the last line of a homework's module that led to it."""
    steps = traceback.extract_tb(error.__traceback__)
    lines = [step.lineno for step in steps if re.fullmatch(r"hw\d+", Path(step.filename).stem)]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")
