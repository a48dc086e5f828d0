"""The decks, made from the stored outputs. Needs the extra `lecturer`."""

import pytest
from lab import PATIENCE, chromium, command, jupyterlab, run_all
from playwright.sync_api import expect
from projector import PROJECTOR, faults_of, present

from instructor import COURSE
from instructor.student_copy.part import choose
from publish import lessons, site, slides
from publish.__main__ import main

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
        path.write_text(slides.page(deck), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    page.close()


@pytest.mark.parametrize("name", list(LESSONS)[1:])
def test_every_slide_fits_and_can_be_read(show, name):
    deck = [slide for slide in slides.read(name, LESSONS[name]) if not slide.explorer]
    assert faults_of(show(deck), range(len(deck))) == []


def test_a_clicker_turns_the_slides_in_jupyterlab(browser, tmp_path):
    main(["slides", str(tmp_path), "--lessons", "6"])
    with jupyterlab(tmp_path, browser=browser) as lab, lab.open("06_pruning.ipynb") as page:
        page.set_viewport_size(PROJECTOR)
        run_all(page)
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        command(page, "deck:start")
        present(page, LESSONS["06_pruning"], page.locator(".jp-deck-mod-onscreen"))
