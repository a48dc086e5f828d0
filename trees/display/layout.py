"""From DOT text to a finished image."""

import os
import threading

import pygraphviz

_ONE_AT_A_TIME = threading.Lock()  # Graphviz is not safe to share between threads


def lay_out(dot: str, format: str) -> bytes:
    """The graph as SVG, PNG or PDF."""
    with _ONE_AT_A_TIME, open(os.devnull, "w") as nowhere:
        usual = os.dup(2)
        os.dup2(nowhere.fileno(), 2)  # keeps Fontconfig's remarks about fonts out of the notebook
        try:
            graph = pygraphviz.AGraph(string=dot)
            if format == "png":
                graph.graph_attr.update(dpi="144", size="60,60")
            return graph.draw(format=format, prog="dot")
        finally:
            os.dup2(usual, 2)
            os.close(usual)
