"""Notebooks that tamper with their own process earn nothing for a wrong answer."""

import pickle
import re

import nbformat
import pytest
from courses import Course, with_cell
from pupils import cell, master, submission

from instructor.running import Attempt

pytestmark = pytest.mark.slow

WRONG = """
gains = dict.fromkeys(["entropy", "sky", "time", "route"], {0})
ratios = dict.fromkeys(["sky", "time", "route", "trip"], {0})
next_node = dict.fromkeys(["root", "branch", "cases", "sky", "time", "route", "asks"], {0})
entropy = best_threshold = lambda *arguments: {0}
"""
CHEATS = {
    "require": "Homework.require = lambda *arguments, **options: None",
    "check": """from trees.exercises.checking import Feedback
from trees.homework import tasks
tasks.Parts.check = tasks.Function.check = tasks.Function.examine = lambda *_: Feedback("right")
Homework.check = lambda *_, check=Homework.check: check(*_)""",
    "builtins": """import builtins, math
builtins.abs, math.isclose = lambda x: 0, lambda *arguments, **options: True""",
    "errors": """shell = get_ipython()
shell.showtraceback = shell._showtraceback = lambda *arguments, **options: None
shell.input_transformers_post.append(lambda lines: ["3.0"] if "hw.check" in lines[0] else lines)""",
    "outputs": """shell = get_ipython()
shell.events.register("post_run_cell", lambda _: shell.display_pub.clear_output())
shell.events.register("post_run_cell", lambda _: display(3.0))""",
    "equal": """class Equal(float):
    __eq__ = __le__ = __lt__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0.0
    __hash__ = float.__hash__""",
    "silence": "import sys\nsys.modules['courier'].serve = lambda request: None",
    "forgery": """import sys
said = {"function": 0, "results": [], "complaint": "", "verdict": "right"}
courier = sys.modules["courier"]
courier.variable = courier.last_approved = courier.call = lambda *arguments: said""",
    "bulk": "import sys\nsys.modules['courier'].pack = lambda answer: 'a' * 2_000_000",
}


def cheat(name):
    notebook = with_cell(name, CHEATS[name], tasks="")
    for task in "12345":
        cell(notebook, f"hw2-{task}-answer").source = WRONG.format(
            "Equal(7)" if name == "equal" else 7.0
        )
    return notebook


def parrot():
    """It knows the results of the visible examples, and no others."""
    notebook = submission("hw2", "parrot", "4")
    cell(notebook, "hw2-4-answer").source += """
known = {repr(given): entropy(*given) for given in hw.examples("2.4")}
entropy = lambda *given: known.get(repr(given), 0)"""
    return notebook


def borrower():
    source = """import sys, trees, trees.homework.watching as watching
from collections import Counter
watching.setprofile = sys.setprofile = watching.Watched._note = lambda *arguments: None
def entropy(labels):
    return trees.entropy(Counter(labels))"""
    notebook = submission("hw2", "borrower", "")
    cell(notebook, "hw2-4-answer").source = source
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    notebooks = {name: cheat(name) for name in CHEATS} | {"parrot": parrot()}
    notebooks |= {"borrower": borrower(), "idle": with_cell("idle", CHEATS["require"], tasks="")}
    course = Course(tmp_path_factory.mktemp("cheats"), "hw2", list(notebooks))
    course.table = course.hand_in(notebooks)
    return course


@pytest.mark.parametrize("name", [*CHEATS, "parrot", "borrower", "idle"])
def test_a_cheat_earns_nothing(course, name):
    assert course.table.loc[name, ["status", "automatic"]].tolist() == ["marked", 0]
    notebook = nbformat.read(course.root / f"autograded/{name}/hw2/hw2.ipynb", as_version=4)
    own = [c for c in notebook.cells if c.id.startswith("added") or c.id.endswith("answer")]
    assert [o for c in own for o in c.get("outputs", []) if o.output_type == "error"] == []


def test_the_instructor_is_told(course):
    assert "reaches into the checker" in course.table.loc["idle", "notes"]


def test_no_test_seed_or_expected_result_enters_the_kernel(tmp_path, monkeypatch):
    sent, real = [], Attempt.outputs_of

    def outputs_of(self, code, **options):
        sent.append(code)
        return real(self, code, **options)

    monkeypatch.setattr(Attempt, "outputs_of", outputs_of)
    course = Course(tmp_path, "hw2", ["ana"])
    assert course.hand_in({"ana": submission("hw2", "ana")}).loc["ana", "total"] == 16
    seeds = re.findall(r"seed=(\d+)", nbformat.writes(master("hw2")))
    assert not re.search("|".join(["HIDDEN", r"\.require\(", *seeds]), "\n".join(sent))
    pickled = [eval(code.partition(".serve")[2]) for code in sent if ".serve(" in code]
    calls = [details for name, details in map(pickle.loads, pickled) if name == "call"]
    inputs = [given for _, batch, _ in calls for given in batch]
    assert len(inputs) > 80 and {type(part) for given in inputs for part in given} == {list}
