"""A student's own file: buttons answer the reader's questions, and results go back in its form."""

import io
import json
import warnings
from hashlib import sha1
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from trees.data.words import plural, short, some, word
from trees.explore.outputs import show
from trees.files import Doubt, write_csv
from trees.files.limits import check
from trees.files.new_columns import with_columns
from trees.files.options import Reading, spelt
from trees.files.read import read

ANSWERS = Path("uploads", ".answers")
ENCODING = ANSWERS / "encoding"  # the last one chosen: a student's files come from one machine


class Unanswered(ValueError):
    """A step that the student must take first. Jupyter shows it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class OwnFile:
    """`read_table` with a button for each answer to its questions. It takes the same options.

    The answers are kept in the folder `uploads`, so a file is asked about only once.
    """

    def __init__(self, path: str | Path, like: "OwnFile | None" = None, **options: Any) -> None:
        self.path, self.like = Path(path).expanduser(), like
        if not self.path.is_file():
            uploaded = sorted(p.as_posix() for p in Path("uploads").glob("[!.]*"))
            advice = f"The uploaded files are {uploaded}." if uploaded else "Upload it first."
            raise Unanswered(f"There is no file {str(path)!r}. Check the name. {advice}")
        check(self.path.stat().st_size, "bytes")
        self.content, self.given = self.path.read_bytes(), options
        self.given.pop("quiet", None)
        self.first = like.table if like else None
        self.memory = ANSWERS / sha1(self.content).hexdigest()
        self.answers = json.loads(self.memory.read_bytes()) if self.memory.exists() else {}
        self.widget = widgets.VBox()
        self.read()

    @property
    def table(self) -> pd.DataFrame:
        """The table, once every question has an answer."""
        if isinstance(self.result, Doubt):
            raise Unanswered(f"Answer the question on {self.path.name} above, then run this again.")
        if isinstance(self.result, ValueError):
            raise self.result
        return self.result

    def read_with(self, **more: Any) -> tuple[pd.DataFrame, Any]:
        """The table and its rows, with the answers so far, the given options, and these."""
        options: dict[str, Any] = {"name": self.path.name} | merged(self.answers, self.given) | more
        return read(io.BytesIO(self.content), Reading(**options), self.first)

    def read(self) -> None:
        """Nothing; reads the file with the answers so far, and shows the outcome."""
        self.result: pd.DataFrame | ValueError
        try:
            self.result, self.rows = self.read_with()
        except ValueError as error:
            self.result = error
        choices = self.result.choices if isinstance(self.result, Doubt) else {}
        usual = {"encoding": ENCODING.read_text("utf-8")} if ENCODING.exists() else None
        if usual and usual in choices.values():
            self.answers |= usual
            return self.read()
        buttons = [self.button(label, merged(self.answers, way)) for label, way in choices.items()]
        buttons += [self.button("Forget my answers", {})] if self.answers else []
        row = widgets.Box(buttons, layout={"flex_flow": "row wrap"})
        self.widget.children = [widgets.HTML(self.html()), row]

    def button(self, label: str, answers: dict[str, Any]) -> widgets.Button:
        """A button that reads the file again with these answers."""

        def choose(_: Any) -> None:
            ANSWERS.mkdir(parents=True, exist_ok=True)
            if "encoding" in answers:
                ENCODING.write_text(answers["encoding"], "utf-8")
            elif "encoding" in self.answers:
                ENCODING.unlink(missing_ok=True)
            self.answers = answers
            self.memory.write_text(json.dumps(answers), "utf-8")
            self.read()

        button = widgets.Button(description=label, tooltip=spelt(answers), layout={"width": "auto"})
        button.button_style = "primary" if answers else ""
        button.on_click(choose)
        return button

    def lines(self) -> list[str]:
        """The question, the error or the size of the table; then the notices."""
        answers = [f"Your answers, as options: {spelt(self.answers)}"] if self.answers else []
        if isinstance(self.result, Doubt):
            return [f"{self.path.name}: {self.result.question}", "Press your answer.", *answers]
        if isinstance(self.result, ValueError):
            return [f"{self.path.name} cannot be read. {self.result}", *answers]
        size = f"{plural(len(self.result), 'row')}, {plural(self.result.shape[1], 'column')}"
        notes = self.result.attrs["notes"]
        if self.first is not None and (absent := [c for c in self.first if c not in self.result]):
            notes = [f"Of the first file's columns, it lacks {some(absent, 20)}.", *notes]
        return [f"{self.path.name}: {size}", *notes, *answers]

    def html(self) -> str:
        """The same lines, above the first rows of the table."""
        head, *notes = map(escape, self.lines())
        html = (
            f"<b>{head}</b><ul style='margin:4px 0'>{''.join(f'<li>{n}</li>' for n in notes)}</ul>"
        )
        if isinstance(self.result, pd.DataFrame):
            rows = self.result.iloc[:3, :30].astype(object).map(lambda cell: short(word(cell), 20))
            html += (
                f"<div style='overflow-x:auto;white-space:nowrap'>{rows.to_html(border=0)}</div>"
            )
        return f"<div class='jp-RenderedHTMLCommon' style='line-height:1.4'>{html}</div>"

    def _ipython_display_(self) -> None:
        asks = isinstance(self.result, Doubt)
        note = "<i>Run this cell to see the buttons, or the answer that you gave.</i>" * asks
        show(self.widget, "\n".join(self.lines()), self.html() + note)

    def predict(self, model: Any) -> pd.DataFrame:
        """The model's prediction for each case and, for classes, the probability of each."""
        with warnings.catch_warnings(record=True) as caught:
            columns = {"predicted": model.predict(self.table)}
            shares = [] if model.is_regression else model.predict_proba(self.table).round(3).T
        for message in dict.fromkeys(str(warning.message) for warning in caught):
            print(message)
        truths = Reading.of(self.table).truths
        for label, share in zip(map(word, model.classes), shares, strict=True):
            columns[f"p({truths.get(label, label)})"] = share
        predictions = pd.DataFrame(columns, self.table.index)
        predictions.attrs["file"] = self.memory.name
        return predictions

    def save_with(self, columns: pd.DataFrame, folder: str | Path = "results") -> str:
        """The name of a new copy of this file, which has these columns too."""
        table = self.table
        other = columns.attrs.get("file", self.memory.name) != self.memory.name
        if other or len(columns) != len(table):
            raise Unanswered(f"These are not the cases of {self.path.name}. Predict those first.")
        columns = columns.set_axis(new_names(columns, [*table, table.index.name]), axis=1)
        in_place = self.rows is not None and not self.rows.unwrapped
        suffix = self.path.suffix if in_place else ".csv"
        path = Path(folder, f"{self.path.stem}_predictions{suffix}")
        if self.like and path.exists() and path.samefile(self.like.path):
            raise ValueError(f"{path} is the file that you learned from. Give another folder.")
        path.parent.mkdir(parents=True, exist_ok=True)
        if in_place:
            path.write_bytes(with_columns(self.content, self.rows, Reading.of(table), columns))
        else:
            cells, _ = self.read_with(text=True)
            write_csv(
                cells.assign(**{str(n): c.to_numpy() for n, c in columns.items()}), path, like=table
            )
        return path.as_posix()


def new_names(columns: pd.DataFrame, taken: list[Any]) -> list[str]:
    """The names of the columns, each with a number added if the file already has it."""
    used = {str(name).lower() for name in taken}
    ways = ((f"{name}_{k}" if k > 1 else str(name) for k in count(1)) for name in columns)
    return [next(name for name in names if name.lower() not in used) for names in ways]


def merged(options: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    """Both sets of options. Two lists, such as two of lines to skip, are joined."""
    lists = [name for name in more if isinstance(more[name], list) and name in options]
    return options | more | {name: [*options[name], *more[name]] for name in lists}
