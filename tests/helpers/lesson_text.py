"""The text of the lessons, for tests that hold it to computed values."""

import json
import re
from functools import cache
from pathlib import Path

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@cache
def cells(lesson):
    (path,) = NOTEBOOKS.glob(f"{lesson:02}_*.ipynb")
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


def prose(lesson):
    """All the Markdown of the lesson with this number."""
    return "\n\n".join("".join(c["source"]) for c in cells(lesson) if c["cell_type"] == "markdown")


def printed(lesson):
    """The plain text of all its stored outputs."""
    outputs = [output for cell in cells(lesson) for output in cell.get("outputs", [])]
    return "\n".join("".join(o.get("text") or o["data"].get("text/plain", "")) for o in outputs)


def solution(name):
    """The code of an exercise's folded solution, without its call of `check`."""
    blocks = re.findall(r"(?s)```python\n(.*?)```", prose(int(name.split(".")[0])))
    (code,) = (block for block in blocks if f'check("{name}"' in block)
    return "import numpy as np\nimport trees\n" + code.partition("check(")[0]
