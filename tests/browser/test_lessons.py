"""The lessons as a student meets them. Run with `pytest tests/browser`; needs chromium."""

import re
from pathlib import Path

import nbformat
import pytest
from lab import PICTURES, errors, jupyterlab, position, press, run_all, switch_to
from playwright.sync_api import expect

from trees import explore

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
CALL = re.compile(r"(?m)^[^#\n]*\bexplore\.(\w+)\(")
expect.set_options(timeout=180_000)


@pytest.fixture(scope="module")
def page():
    with jupyterlab(LESSONS[0].parent) as lab, lab.open(LESSONS[0].name) as opened:
        yield opened


def stored(lesson):
    """The source of the lesson's code, and the HTML of its stored outputs."""
    cells = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    outputs = (output.get("data", {}) for cell in cells for output in cell.outputs)
    return "\n".join(c.source for c in cells), "".join(o.get("text/html", "") for o in outputs)


def calls(lesson):
    """The explorers that the lesson calls, in order."""
    return CALL.findall(stored(lesson)[0])


def test_every_explorer_is_in_some_lesson():
    assert {name for lesson in LESSONS for name in calls(lesson)} == set(explore.__all__)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_pictures_show_before_running_and_explorers_move_after(page, lesson):
    switch_to(page, lesson.name)
    check_stored_pictures(page, lesson)
    explorers = run_to_the_last_explorer(page, lesson)
    assert errors(page) == []
    assert len(explorers) == len(calls(lesson))
    for explorer in explorers:
        check_controls(explorer)
    assert errors(page) == []
    if lesson.stem == "07_examples":
        assert explorers
        for study in explorers:
            check_both_sliders_change_the_tree(study)


def run_to_the_last_explorer(page, lesson):
    """The cells after it need no browser, and nbval runs them."""
    cells = enumerate(nbformat.read(lesson, 4).cells, 1)
    ends = [k for k, cell in cells if cell.cell_type == "code" and CALL.search(cell.source)]
    page.evaluate(
        """end => {
            const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
            notebook.deleteCellRange(end, notebook.cells.length);
        }""",
        max(ends, default=1),
    )
    return run_all(page)


def check_stored_pictures(page, lesson):
    pictures = page.locator(".jp-OutputArea img")
    expect(pictures).to_have_count(stored(lesson)[1].count("<img "))
    trusted = "() => [...jupyterapp.shell.currentWidget.model.cells].map(cell => cell.trusted)"
    assert not all(page.evaluate(trusted))
    for alt, width in pictures.evaluate_all(
        "all => Promise.all(all.map(async img => (await img.decode(), [img.alt, img.width])))"
    ):
        assert len(alt) > 10 and width > 40, alt
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()


def check_controls(explorer):
    """One key press is one step, and changes a picture but not the layout."""
    explorer.scroll_into_view_if_needed()  # JupyterLab lays out only the cells in sight
    expect(explorer.locator(".trees-says")).not_to_have_text("", use_inner_text=True)
    assert explorer.bounding_box()["height"] <= 560
    before, height = explorer.evaluate(PICTURES), explorer.bounding_box()["height"]
    for label in explorer.locator(".trees-controls label > :first-child").all():
        assert label.evaluate("e => e.innerText != '' && e.scrollWidth <= e.clientWidth")
    sliders = [s for s in explorer.locator(".trees-slider").all() if position(s)[1] > 0]
    changed = False
    for slider in sliders:
        step, last = position(slider)
        way = 1 if step < last else -1
        press(explorer, slider, "ArrowRight" if way == 1 else "ArrowLeft")
        assert position(slider)[0] == step + way
        changed |= explorer.evaluate(PICTURES) != before
    # A picture changes only where a value crosses a threshold, so some must go further.
    ends = [(slider, key) for slider in sliders for key in ("End", "Home")]
    menus = explorer.locator(".trees-menu").all()
    for control, key in ends + [(menu, key) for menu in menus for key in ("End", "Home")]:
        if not changed and not at_end(control, key):
            press(explorer, control, key)
            changed = explorer.evaluate(PICTURES) != before
    assert changed and explorer.bounding_box()["height"] == height


def at_end(control, key):
    step, last = position(control)
    return step == {"Home": 0, "End": last}[key]


def check_both_sliders_change_the_tree(study):
    def leaves():
        size = r"with (\d+) of|the whole of Tmax, with (\d+) lea"
        pruned, whole = re.search(size, study.locator(".trees-says").inner_text()).groups()
        return int(pruned or whole)

    n_min, alpha = study.locator(".trees-slider").all()
    for slider in (alpha, n_min):
        if not at_end(slider, "Home"):
            press(study, slider, "Home")
    for slider, keys in [(n_min, ["ArrowRight"] * 10), (alpha, ["ArrowRight"])]:
        tree, size = study.evaluate(PICTURES)[0], leaves()
        for key in keys:
            press(study, slider, key)
        assert study.evaluate(PICTURES)[0] != tree and leaves() < size
    # N_min gave the α slider other breakpoints, and the last of them must still be the root's.
    if not at_end(alpha, "End"):
        press(study, alpha, "End")
    assert leaves() == 1
