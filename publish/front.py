"""The site's front page."""

from pathlib import Path

from jinja2 import Template

import trees
from instructor.student_copy.online import binder, colab
from instructor.student_copy.part import START, Portion, title
from publish import frames, lessons
from publish.slides import Slide
from trees.data.words import plural
from trees.explore.branches import TreePanel
from trees.explore.explorer import View
from trees.explore.pruning import Pruning

TEMPLATE = Path(__file__).parent / "templates" / "index.md.j2"


class FirstLook(Pruning):
    """The explorer of pruning, for someone who has had no lesson yet."""

    def view(self) -> View:
        full, k = super().view(), self.alpha.index
        tree = full.tree
        sentence = (
            f"With {plural(tree.n_leaves, 'leaf', 'leaves')}, the tree is wrong on "
            f"{tree.risk:.0%} of the loans that it learned from. On loans that it has not seen, "
            f"cross-validation estimates {self.fit.errors[k]:.0%}."
        )
        return View(tree, sentence, [TreePanel(tree)], full.side[-1:])


def page(
    part: Portion,
    decks: dict[str, list[Slide]],
    others: list[str],
    repository: str | None,
    folder: Path,
) -> str:
    """As MyST. `others` are the pages that follow the lessons, and `folder` takes the frames."""
    return Template(TEMPLATE.read_text("utf-8")).render(
        player=frames.player(FirstLook(*trees.datasets.credit()), folder),
        colab=repository and colab(repository, START),
        binder=repository and binder(repository, START),
        run_here=lessons.run_here,
        title=title,
        part=part,
        decks=decks,
        others=others,
    )
