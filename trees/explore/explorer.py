"""What every explorer is: controls on top, then a sentence and two columns that follow them."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets as widgets
import traitlets

from trees.display.drawing import FONTS
from trees.display.palette import FAINT, INK, MUTED, PALE
from trees.explore.branches import TreePanel
from trees.explore.controls import neighbours
from trees.explore.outputs import KEYS, show
from trees.explore.panels import Panel, markup
from trees.model.tree import Tree

SCRIPT, LIVE, STYLE = (Path(__file__).with_name(n) for n in ("view.js", "live.js", "view.css"))


class View(NamedTuple):
    """What the controls' present values lead to. A column's panels stand one above another."""

    tree: Tree
    sentence: str
    main: Sequence[Panel | TreePanel]
    side: Sequence[Panel | TreePanel] = ()


class Screen(widgets.Widget):
    """Carries one frame after another to the browser. view.js says what a frame holds.

    The Viewer cannot: in a browser too busy to load it within two seconds, anywidget would drop
    all its later updates.
    """

    frame = traitlets.Dict().tag(sync=True)


class Viewer(anywidget.AnyWidget):
    """Draws the Screen and the controls, so that they look and act alike in every front end."""

    _esm = KEYS + SCRIPT.read_text("utf-8") + LIVE.read_text("utf-8")
    _css = STYLE
    watched: Any = traitlets.List().tag(sync=True, **widgets.widget_serialization)


class Explorer:
    """Shows as live controls in a running notebook, and as a still picture anywhere else.

    A subclass makes its controls, calls `start`, and gives a `view` of their values.
    """

    def view(self) -> View:
        raise NotImplementedError

    def follow(self, moved: Any) -> None:
        """Bring the other controls into line with the one that moved."""

    def prepare(self, moved: Any) -> None:
        """Use the time after a control has moved to get ready for its next step."""

    def start(self, *controls: Any) -> None:
        self.controls, self._busy = controls, False
        self._later: asyncio.TimerHandle | None = None
        self._choices = [control for control in controls if hasattr(control, "options")]
        self.shown = self.view()
        self.screen = Screen(frame=self.frame())
        self.widget = Viewer(watched=[self.screen, *controls])
        for control in controls:
            if control in self._choices:
                control.observe(lambda change: self._moved(change.owner), "value")
            else:
                control.on_click(self._moved)

    @property
    def tree(self) -> Tree:
        """The tree that the controls now stand for."""
        return self.shown.tree

    def frame(self) -> dict[str, Any]:
        """The present view as JSON data, which view.js can show without a kernel."""
        return {
            "sentence": markup(self.shown.sentence),
            "main": [panel.data for panel in self.shown.main],
            "side": [panel.data for panel in self.shown.side],
            "positions": [control.index for control in self._choices],
            "labels": [control.label for control in self._choices],
        }

    def frames(self, *controls: Any) -> Iterator[dict[str, Any]]:
        """The frame at every setting of these controls, which are then put back.

        A control whose options depend on another must come after it.
        """
        if not controls:
            yield self.screen.frame
            return
        starts = [control.index for control in controls]
        for index in range(len(controls[0].options)):
            controls[0].index = index
            yield from self.frames(*controls[1:])
        for control, start in zip(controls, starts, strict=True):
            control.index = start

    def _moved(self, control: Any) -> None:
        if self._busy:  # `follow` is moving the other controls
            return
        self._busy = True
        try:
            self.follow(control)
            self.shown = self.view()
            self.screen.frame = self.frame()
        except Exception as error:  # JupyterLab would only log it, out of sight
            said = markup(f"The picture below is out of date. {type(error).__name__}: {error}")
            self.screen.frame = self.frame() | {"sentence": said, "error": True}
            raise
        finally:
            self._busy = False
        if self._later:  # a slider is being dragged
            self._later.cancel()
        with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody is waiting
            self._later = asyncio.get_running_loop().call_later(0.07, self.prepare, control)

    @property
    def settings(self) -> str:
        """The controls' values, in words."""
        return "; ".join(f"{control.name}: {control.label}" for control in self._choices)

    def __repr__(self) -> str:
        panels = (panel.words for panel in [*self.shown.main, *self.shown.side])
        return "\n".join([f"[Explorer. {self.settings}]", self.shown.sentence, *panels])

    def _repr_html_(self) -> str:
        """The still picture, on its own white ground for dark themes."""
        note = "<b>A still picture. For the controls, run all the cells.</b> "
        # JupyterLab strips flex layout from untrusted output, but keeps inline blocks.
        columns = "".join(
            f'<div style="display:inline-block;vertical-align:top;width:{share}%">'
            f"{''.join(panel.html for panel in column)}</div>"
            for column, share in [(self.shown.main, 62), (self.shown.side, 37)]
        )
        return (
            f'<div class="trees-still" style="background-color:white;color:{INK};width:100%;'
            f"max-width:900px;border:1px solid {FAINT};"
            f'font-family:{FONTS};font-size:15px;line-height:19px">'
            f'<div style="background-color:{PALE};color:{MUTED};padding:2px 10px">'
            f"{note}{markup(self.settings)}</div>"
            f'<div style="padding:3px 10px">{markup(self.shown.sentence)}</div>{columns}</div>'
        )

    def _ipython_display_(self) -> None:
        show(self.widget, repr(self), self._repr_html_())


class Stepper(Explorer):
    """An explorer whose view follows from the controls' values alone, and so can be made ahead."""

    view_at: Callable[..., View]  # a method, which takes the value of each control

    def start(self, *controls: Any) -> None:
        self._kept = lru_cache(32)(self.view_at)
        super().start(*controls)

    def view(self) -> View:
        return self._kept(*(control.value for control in self.controls))

    def prepare(self, moved: Any) -> None:
        for step in neighbours(moved):
            self._kept(*(step if control is moved else control.value for control in self.controls))
