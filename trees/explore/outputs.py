"""A widget and its still picture are two outputs of a cell, of which the reader sees one.

In a single output, a saved widget would win over its picture even when its kernel is gone.
"""

from pathlib import Path
from typing import Any

import anywidget
from IPython.display import display

KEYS = Path(__file__).with_name("keys.js").read_text("utf-8")  # goes before a widget's own script
WIDGET = "application/vnd.jupyter.widget-view+json"
_STILL, _GONE = ".trees-stored", ".jupyter-widgets-disconnected"
_LIVE = f".trees-live:not({_GONE})"
_HIDDEN = [
    # In any front end: a picture whose next output is live, and a widget that has lost its kernel.
    f":has(+ * {_LIVE}):not(:has(+ * {_STILL})) {_STILL}",
    f".trees-live{_GONE}",
    # What JupyterLab and Notebook 6 say of a saved widget that they cannot find.
    f":has({_STILL}) + :has(> .lm-Panel.jp-OutputArea-output):not(:has({_LIVE}))",
    f":has({_STILL}) + :has(> .jupyter-widgets-view):not(:has({_LIVE}))",
]


def show(widget: Any, words: str, html: str) -> None:
    """Display a widget, and the HTML that stands in for it when it has no kernel."""
    style = f"<style>{','.join(_HIDDEN)}{{display:none}}</style>"
    still = f'{style}<div class="trees-stored">{html}</div>'
    display({"text/plain": words, "text/html": still}, raw=True)
    view = {"model_id": widget.add_class("trees-live").model_id, "version_major": 2}
    # On Colab, anywidget's metadata names the widget manager that can load it.
    bundle = isinstance(widget, anywidget.AnyWidget) and widget._repr_mimebundle_()
    display({WIDGET: view | {"version_minor": 0}}, metadata=bundle[1] if bundle else {}, raw=True)
