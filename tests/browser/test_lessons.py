"""The lessons as a student meets them. Run with `pytest tests/browser`; needs chromium."""

import ast
import re
from pathlib import Path

import nbformat
import pytest
from lab import (
    LAPTOP,
    PATIENCE,
    PICTURES,
    errors,
    execute,
    hidden_parts,
    jupyterlab,
    parts_that_do_not_fit,
    position,
    press,
    set_cells,
    shift_enter,
)
from playwright.sync_api import expect

from trees import explore

FOLDER = Path(__file__).parents[2] / "notebooks"
LESSONS = {path.stem: nbformat.read(path, 4).cells for path in sorted(FOLDER.glob("*.ipynb"))}
CALL = re.compile(r"(?m)^[^#\n]*\bexplore\.(\w+)\(")
EXPLORERS = [
    pytest.param(lesson, k, name, id=f"{lesson}-{name}")
    for lesson, cells in LESSONS.items()
    for k, cell in enumerate(cells)
    if cell.cell_type == "code"
    for name in CALL.findall(cell.source)
]
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def page():
    with jupyterlab(FOLDER) as lab, lab.open("00_start.ipynb") as opened:
        yield opened


def test_every_explorer_is_in_some_lesson():
    assert {case.values[2] for case in EXPLORERS} == set(explore.__all__)


@pytest.mark.parametrize("lesson", LESSONS)
def test_pictures_show_before_running_in_a_notebook_that_is_not_trusted(page, lesson):
    cells = [
        cell for cell in LESSONS[lesson] if re.search("<img |widget", str(cell.get("outputs")))
    ]
    outputs = [output for cell in cells for output in cell.outputs]
    set_cells(page, [nbformat.v4.new_code_cell(outputs=outputs, execution_count=1)])
    assert not page.evaluate("() => jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    pictures = page.locator(".jp-OutputArea img")
    expect(pictures).to_have_count(html.count("<img "))
    for alt, width in pictures.evaluate_all(
        "all => Promise.all(all.map(async img => (await img.decode(), [img.alt, img.width])))"
    ):
        assert len(alt) > 10 and width > 40, alt
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()


@pytest.mark.parametrize(("lesson", "k", "name"), EXPLORERS)
def test_an_explorer_is_in_view_after_shift_enter_and_moves(page, lesson, k, name):
    explorer = run(page, LESSONS[lesson], k)
    assert hidden_parts(explorer) == []
    check_controls(explorer)
    if name == "study" and lesson == "07_examples":
        check_both_sliders_change_the_tree(explorer)
    assert errors(page) == []
    page.set_viewport_size(LAPTOP | {"height": 560})
    page.wait_for_function("e => e.offsetHeight < 460", arg=explorer.element_handle())
    assert parts_that_do_not_fit(explorer) == []


def run(page, cells, k):
    """The explorer of cell k, among the cells around it. nbval runs the rest of the lesson."""
    page.set_viewport_size(LAPTOP)
    set_cells(page, cells[k - 2 : k + 3])
    execute(page, "%reset -f\n" + needed(cells[:k], cells[k].source))
    explorer = shift_enter(page, 2)
    made = page.evaluate("() => jupyterapp.shell.currentWidget.model.cells.get(2).outputs.toJSON()")
    assert settings(made) == settings(cells[k].outputs)
    return explorer


def settings(outputs):
    return re.findall(r"\[Explorer\. .*?\]", str([output.get("data") for output in outputs]))[0]


def needed(cells, source):
    """Those statements of the cells that the source depends on."""

    def names(code, use):
        return {n.id for n in ast.walk(code) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}

    wanted, kept = names(ast.parse(source), ast.Load), []
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for statement in reversed(ast.parse(code).body):
        made = names(statement, ast.Store) | {getattr(statement, "name", None)}
        if made & wanted or isinstance(statement, ast.Import | ast.ImportFrom):
            kept.append(ast.unparse(statement))
            wanted -= made if isinstance(statement, ast.Assign) else set()
            wanted |= names(statement, ast.Load)
    return "\n".join(reversed(kept))


def check_controls(explorer):
    """One key press is one step. It changes a picture, and leaves everything in view."""
    expect(explorer.locator(".trees-says")).not_to_have_text("", use_inner_text=True)
    before, box = explorer.evaluate(PICTURES), explorer.bounding_box()
    assert all(explorer.locator(".trees-controls label > :first-child").all_inner_texts())
    sliders = [s for s in explorer.locator(".trees-slider").all() if position(s)[1] > 0]
    changed = False
    for slider in sliders:
        step, last = position(slider)
        way = 1 if step < last else -1
        press(explorer, slider, "ArrowRight" if way == 1 else "ArrowLeft")
        assert position(slider)[0] == step + way
        assert hidden_parts(explorer) == []
        changed |= explorer.evaluate(PICTURES) != before
    # A picture changes only where a value crosses a threshold, so some must go further.
    ends = [(slider, key) for slider in sliders for key in ("End", "Home")]
    menus = explorer.locator(".trees-menu").all()
    for control, key in ends + [(menu, key) for menu in menus for key in ("End", "Home")]:
        if not changed and not at_end(control, key):
            press(explorer, control, key)
            changed = explorer.evaluate(PICTURES) != before
    assert changed and explorer.bounding_box() == box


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
            assert hidden_parts(study) == []
        assert study.evaluate(PICTURES)[0] != tree and leaves() < size
    # N_min gave the α slider other breakpoints, and the last of them must still be the root's.
    if not at_end(alpha, "End"):
        press(study, alpha, "End")
    assert leaves() == 1
