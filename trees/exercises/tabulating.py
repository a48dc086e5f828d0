"""An exercise's rows as JSON, so that a web page can judge a typed answer by looking it up.

entries  a box for each: its `name` ("" if it is the only one), and its `kind`
rows     in order, each with `when`, `verdict` and `message`. The first that fits decides

`when` has an item for each entry: null for anything, or a list of the [low, high] intervals and
the texts that fit. Text is in lower case, with single spaces. A set is the text of its members,
sorted and joined by ", ".
"""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from trees.exercises.closeness import ANYTHING, AnyOf, Between, exactly, spelling
from trees.exercises.slips import entries


def tabulate(rows: Iterable[tuple[Any, str, str]]) -> dict[str, Any] | None:
    """Patterns, verdicts and messages as data; None if the answer does not fit a line of boxes."""
    rows = [(one, verdict, said) for tied, verdict, said in rows for one in _alternatives(tied)]
    right = rows[0][0]
    boxes = entries(right) or {"": right}
    if any(entries(option) for entry in boxes.values() for option in _options(entry)):
        return None
    names = [str(key) for key in right] if isinstance(right, Mapping) else list(boxes)
    table = []
    for fitting, verdict, message in rows:
        cells = dict.fromkeys(boxes, ANYTHING) if fitting is ANYTHING else entries(fitting)
        cells = cells or {"": fitting}
        if cells.keys() == boxes.keys():  # a mistake of another shape cannot be typed
            when = [_accepted(cells[name]) for name in boxes]
            table.append({"when": when, "verdict": verdict, "message": message})
    kinds = map(_kind, boxes.values())
    listed = [{"name": name, "kind": kind} for name, kind in zip(names, kinds, strict=True)]
    return {"entries": listed, "rows": table}


def _options(fitting: Any) -> list[Any]:
    if isinstance(fitting, AnyOf):
        return [inner for option in fitting.options for inner in _options(option)]
    return [fitting]


def _alternatives(fitting: Any) -> list[Any]:
    """Tied lists or dicts need a row each. Tied numbers or words share one."""
    return _options(fitting) if any(map(entries, _options(fitting))) else [fitting]


def _accepted(fitting: Any) -> list[Any] | None:
    return None if fitting is ANYTHING else [_item(option) for option in _options(fitting)]


def _item(option: Any) -> list[float] | str:
    if isinstance(option, Integral) and not isinstance(option, bool):
        option = exactly(int(option))
    if isinstance(option, Between):
        return [option.low, option.high]
    if isinstance(option, set | frozenset):
        return ", ".join(sorted(set(map(spelling, option))))
    return spelling(option)


def _kind(fitting: Any) -> str:
    options = _options(fitting)
    if isinstance(options[0], set | frozenset):
        return "set"
    return "number" if all(isinstance(_item(option), list) for option in options) else "text"
