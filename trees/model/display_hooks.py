"""A tree's display hooks. They import the display code on first use, so `import trees` is quick."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import graphviz

    from trees.display.picture import Picture


class Shown:
    """How a Tree prints and draws itself. `trees.display.drawing.graph` lists the options."""

    def __str__(self: Any) -> str:
        from trees.display.text import text

        return text(self)

    def __repr__(self: Any) -> str:
        from trees.display.text import text

        return text(self, most=40)

    def to_graphviz(self: Any, **options: Any) -> "graphviz.Digraph":
        """The drawing as a Graphviz graph."""
        from trees.display.drawing import graph

        return graph(self, **options)

    def to_svg(self, **options: Any) -> str:
        """The drawing as SVG text."""
        return self.draw(**options).render("svg").decode()

    def draw(self: Any, **options: Any) -> "Picture":
        """The drawing as a Picture, which shows itself in a notebook and can be saved."""
        from trees.display.drawing import draw

        return draw(self, **options)

    def _repr_html_(self) -> str:
        return self.draw().html
