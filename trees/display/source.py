"""The package's own source code, shown in a notebook."""

import inspect
import textwrap
from typing import Any

from trees.display.picture import Output


def show_source(*things: Any) -> Output:
    """The real source of these functions or classes."""
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    code = "\n\n".join(textwrap.dedent(inspect.getsource(thing)) for thing in things)
    spans = highlight(code, PythonLexer(), HtmlFormatter(noclasses=True, nowrap=True))
    style = "background-color:#f8f8f8;color:#111;padding:0.8em;margin:0;line-height:1.35"
    return Output(code, f'<pre class="source" style="{style}">{spans}</pre>')
