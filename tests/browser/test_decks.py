"""The decks, made from the stored outputs. Needs the extra `lecturer`."""

import re

import pandas as pd
import pytest
from lab import PATIENCE, chromium, command, jupyterlab, run_all
from matplotlib.text import Text
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect
from projector import PROJECTOR, faults_of, present

import trees
from instructor import COURSE
from instructor.student_copy.part import choose
from publish import lessons, site, slides
from publish.__main__ import main
from trees import plots
from trees.display.picture import Picture
from trees.plots.canvas import figure

expect.set_options(timeout=PATIENCE * 1000)
LESSONS = lessons.read_all(choose(COURSE))


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def show(browser, tmp_path_factory):
    """Opens a deck as the site has it, but with still pictures for its explorers."""
    folder = tmp_path_factory.mktemp("site")
    site.copy_static(folder / "_static")
    (folder / "slides").mkdir()
    page = browser.new_page(viewport=PROJECTOR)

    def show(deck):
        path = folder / "slides/deck.html"
        path.write_text(slides.page("deck", deck), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    page.close()


@pytest.mark.parametrize("name", list(LESSONS)[1:])
def test_every_slide_fits_and_can_be_read(show, name):
    deck = [slide for slide in slides.read(name, LESSONS[name]) if not slide.explorer]
    assert faults_of(show(deck), range(len(deck))) == []


def test_charts_have_the_type_that_projector_js_counts_on(monkeypatch):
    """A PNG does not tell its least type, so it is held here to 11 points at 144 dots an inch."""
    drawn, draw = set(), Text.draw

    def measured(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn.add(text.get_size() * text.figure.dpi / 144)
        draw(text, renderer)

    monkeypatch.setattr(Text, "draw", measured)
    X, y = trees.datasets.plane()
    tree = trees.grow(X, y)
    for chart in plots.partition, plots.confusion:
        picture(chart(tree, X, y))
    picture(plots.importance(tree))
    trees.explore.pruning(X, y)
    assert min(drawn) == 11
    sources = [*COURSE.glob("trees/[pe]*/*.py"), *COURSE.glob("trees_course/*.py")]
    lines = (line for path in sources for line in path.read_text("utf-8").splitlines())
    small = re.compile(r"(ax|fig|label)\b.*(?<!cap)size=(\d|10)\b")
    assert list(filter(small.search, lines)) == []


def slide_of(*outputs, text="Words."):
    cell = new_code_cell(outputs=[new_output("display_data", data) for data in outputs])
    cell.metadata.slideshow = {"slide_type": "slide", "title": "Title", "text": text}
    return slides.read("21_own", new_notebook(cells=[cell]))


def picture(thing):
    return {"text/html": thing._repr_html_()}


@pytest.mark.parametrize(
    ("fault", "make"),
    [
        ("px: a drawing", lambda: slide_of(picture(trees.grow(*trees.datasets.glass())))),
        ("px: a chart", lambda: slide_of(picture(Picture.of(figure(12, 3)[0], "Wide")))),
        ("px: a formula", lambda: slide_of(text=r"$\tiny x_j$")),
        ("px: aside", lambda: slide_of(text='<span style="font-size:20px">aside</span>')),
        ("no caption", lambda: slide_of({"text/plain": "x = 1"}, text="")),
        ("a name from code", lambda: slide_of(picture(pd.DataFrame({"cv_se": [1]})))),
        ("off the screen", lambda: slide_of({"text/plain": "line\n" * 30})),
    ],
)
def test_a_slide_that_cannot_be_read_is_found(show, fault, make):
    assert fault in " ".join(faults_of(show(make()), [0]))


def test_the_speaker_sees_a_formula_once_and_a_link_leads_to_the_lesson(show):
    deck = slide_of()
    deck[0].notes = ["The gain is $a + b$."]
    page = show(deck)
    page.wait_for_function("Reveal.isReady()")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("The gain is")
    assert notes.locator("svg, math").count() == 1
    opened.value.close()
    link = page.get_by_role("link", name="Back to the lesson")
    assert link.get_attribute("href") == "../notebooks/deck.html"


def test_a_clicker_turns_the_slides_in_jupyterlab(browser, tmp_path):
    main(["slides", str(tmp_path), "--lessons", "6"])
    with jupyterlab(tmp_path, browser=browser) as lab, lab.open("06_pruning.ipynb") as page:
        page.set_viewport_size(PROJECTOR)
        run_all(page)
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        command(page, "deck:start")
        slide = page.locator(".jp-deck-mod-onscreen")
        slide.locator("h1").dblclick()
        for key in "Enter", "y", "x":  # outside a talk: edit, turn into code, and cut
            page.keyboard.press(key)
        assert slide.locator("h1").is_visible()
        present(page, LESSONS["06_pruning"], slide)
