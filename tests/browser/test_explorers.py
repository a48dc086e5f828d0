"""Explorers in a class: keys, zooming, restarts and reopening. Needs chromium."""

import re

import pytest
from lab import (
    CONNECTED,
    HANDLE,
    PATIENCE,
    busy,
    command,
    errors,
    heard,
    hidden_parts,
    jupyterlab,
    new_frame,
    parts_that_do_not_fit,
    position,
    press,
    run_all,
    set_cells,
    shift_enter,
    switch_to,
    write_notebook,
)
from playwright.sync_api import expect

import trees
from trees import datasets, explore
from trees.explore.explorer import SCRIPT, STYLE

expect.set_options(timeout=PATIENCE * 1000)
START = "import trees\nfrom trees import datasets, explore\n"
ODD = "<img src=x onerror=alert(1)> $a$"
LIVE = [
    START + "explore.split(*datasets.weather_numeric())",
    "explore.stopping(*datasets.three_classes())",
    "explore.be_the_algorithm(*datasets.plane())",
    "explore.classify(*datasets.credit(), trees.grow(*datasets.credit()))",
    f"import pandas\nX = pandas.DataFrame({{{ODD!r}: [1, 2, 3, 4]}})\n"
    f"explore.growth(X, [{ODD!r}] * 2 + ['b'] * 2, n_min=2)",
]
PRUNING = START + "explore.pruning(*datasets.plane())"
SLOW = """import os
from trees.api import progress
del os.environ["TQDM_DISABLE"]
progress.PATIENCE = -1
with progress.task(2) as advance:
    advance(1)
    input()"""
CELLS = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    return [notebook.activeCellIndex, [...notebook.model.cells].map(cell => cell.type)];
}"""
KERNEL = "jupyterapp.shell.currentWidget.sessionContext"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    write_notebook(folder / "live.ipynb", LIVE)
    write_notebook(folder / "other.ipynb", [""])
    with jupyterlab(folder) as running:
        yield running


@pytest.fixture(scope="module")
def live(lab):
    """The running explorers, by name."""
    with lab.open("live.ipynb") as page:
        yield dict(
            zip(["split", "stopping", "play", "classify", "odd"], run_all(page), strict=True)
        )
        assert errors(page) == []


@pytest.fixture(scope="module")
def page(lab):
    """A notebook in which each test puts its own cells."""
    with lab.open("other.ipynb") as opened:
        yield opened


@pytest.fixture
def large(live):
    """An explorer that shows the whole of a tree of 135 nodes."""
    explorer = live["stopping"]
    n_min = explorer.locator(".trees-slider").first
    if position(n_min)[0]:
        press(explorer, n_min, "Home")
    explorer.get_by_role("button", name="Fit the whole tree").click()
    return explorer


@pytest.mark.parametrize(("width", "height"), [(1280, 560), (1920, 960), (1366, 630)])
def test_explorers_fit_the_notebook_and_use_its_room(live, width, height):
    page = live["split"].page
    page.set_viewport_size({"width": width, "height": height})
    for explorer in live.values():
        explorer.scroll_into_view_if_needed()  # JupyterLab lays out only the cells in sight
        page.wait_for_function(
            """([e, width, height]) => e.offsetWidth > width - 480
                && Math.abs(height - e.offsetHeight - 135) < 15""",
            arg=[explorer.element_handle(), width, height],
        )
        assert parts_that_do_not_fit(explorer) == []
    expect(page.locator(".trees-still:visible")).to_have_count(0)


def test_keys_on_a_menu_stay_there(live):
    explorer, page = live["split"], live["split"].page
    menu = explorer.locator(".trees-menu").nth(1)
    menu.locator(HANDLE).focus()
    before = page.evaluate(CELLS)
    for key, step in [("ArrowDown", 1), ("m", 2), ("ArrowUp", 1)]:
        press(explorer, menu, key)
        assert position(menu)[0] == step
    for key in "raxdd":
        page.keyboard.press(key)
    press(explorer, menu, "Home")
    assert page.evaluate(CELLS) == before
    page.keyboard.press("Tab")
    expect(explorer.get_by_role("slider")).to_be_focused()


def test_a_click_on_the_track_gives_the_slider_the_keys(live):
    explorer = live["stopping"]
    slider = explorer.locator(".trees-slider").first
    with new_frame(explorer):
        slider.locator(HANDLE).click()
    step = position(slider)[0]
    with new_frame(explorer):
        explorer.page.keyboard.press("ArrowDown")
    assert position(slider)[0] == step - 1


def test_pointing_at_a_node_describes_it(large):
    assert large.locator(".node").count() == 135
    large.locator("#n135").hover()
    card = large.locator(".trees-card")
    expect(card).to_contain_text(re.compile(r"Leaf 135: class \d.*case.*Gini.*pure"))
    assert card.inner_text().count("→") + 1 == large.locator(".edge.trees-lit").count() > 5
    box, charts = card.bounding_box(), large.locator(".trees-side").bounding_box()
    assert box["x"] + box["width"] <= charts["x"]
    large.page.mouse.move(0, 0)
    expect(card).to_be_hidden()


def test_the_keyboard_reaches_the_nodes(large):
    card, keyboard = large.locator(".trees-card"), large.page.keyboard
    large.get_by_role("slider").last.focus()
    keyboard.press("Tab")
    expect(card).to_contain_text(re.compile(r"Node 1: X8 <= 3.45.*300 cases.*g\(t\)"))
    for key in ["ArrowDown", "ArrowRight", "ArrowDown", *"++++++"]:
        keyboard.press(key)
    expect(card).to_contain_text("Path: X8 > 3.45")
    keyboard.press("End")
    expect(card).to_contain_text("Leaf 135")
    expect(large.locator("#n135")).to_be_in_viewport()
    assert large.locator("#n135").bounding_box()["height"] > 40


def test_a_large_tree_can_be_zoomed_and_dragged(large):
    node, mouse = large.locator("#n20"), large.page.mouse
    small = node.bounding_box()
    node.dblclick()
    near = node.bounding_box()
    assert near["height"] > 40 > small["height"]
    expect(node).to_be_in_viewport()
    mouse.down()
    mouse.move(small["x"] + small["width"] / 2 + 50, small["y"], steps=3)
    mouse.up()
    assert node.bounding_box()["x"] == pytest.approx(near["x"] + 50, abs=3)
    large.get_by_role("button", name="Fit the whole tree").click()
    assert node.bounding_box()["width"] == pytest.approx(small["width"], abs=2)


def test_full_screen_enlarges_the_tree_and_keeps_the_controls(large):
    root, button = large.locator("#n1").element_handle(), large.get_by_text("Full screen")
    width = root.bounding_box()["width"]
    button.click()
    large.page.wait_for_function(
        "([node, width]) => node.getBoundingClientRect().width > 1.2 * width", arg=[root, width]
    )
    press(large, large.locator(".trees-slider").first, "End")
    expect(large.locator(".node")).to_have_count(1)
    button.click()
    large.page.wait_for_function("() => !document.fullscreenElement")
    assert large.bounding_box()["height"] <= 510


@pytest.mark.parametrize("part", [".trees-panel img", ".trees-says", "select:disabled"])
def test_no_key_edits_the_notebook_after_a_click(live, part):
    page = live["play"].page
    live["play"].locator(part).first.click(force=True)
    before = page.evaluate(CELLS)
    assert heard(page, [*"xdmab", "Shift+M", "Alt+Enter", "Control+Shift+ArrowUp"]) == []
    assert page.evaluate(CELLS) == before


def test_a_double_click_makes_one_split(live):
    explorer = live["play"]
    with new_frame(explorer):
        explorer.get_by_text("Split the leaf").dblclick(delay=150)
    with new_frame(explorer):
        explorer.get_by_text("Undo").click()
    expect(explorer.locator(".trees-title").first).to_contain_text("1 leaf")
    before = explorer.page.evaluate(CELLS)
    explorer.page.keyboard.press("x")  # on a button that has just been greyed
    assert explorer.page.evaluate(CELLS) == before


def test_page_keys_move_no_control(live):
    for control in live["split"].locator(".trees-controls label").all():
        before = position(control)
        for key in ["PageDown", "PageUp"]:
            control.locator(HANDLE).press(key)
            assert position(control) == before


def test_every_control_has_its_name(live):
    expect(live["split"].get_by_role("combobox", name="Impurity", exact=True)).to_be_attached()
    expect(live["stopping"].get_by_role("slider", name="Nmin", exact=True)).to_be_attached()


def test_a_large_tree_opens_at_its_top(live):
    explorer = live["classify"]
    assert explorer.locator(".node").count() < 30
    explorer.get_by_text("All nodes").click()
    expect(explorer.locator(".node")).to_have_count(len(trees.grow(*datasets.credit()).nodes))


def test_two_trees_have_titles_and_one_scale(live):
    explorer = live["play"]
    press(explorer, explorer.locator(".trees-menu").last, "End")
    expect(explorer.locator(".trees-title")).to_contain_text(["Your tree", "The greedy tree"])
    mine, greedy = explorer.locator("svg:has(.node)").evaluate_all(
        "all => all.map(s => s.getScreenCTM().a)"
    )
    assert mine == pytest.approx(greedy, rel=0.01)


def test_users_text_stays_text(live):
    explorer = live["odd"]
    explorer.locator("#n2").hover()
    for part in ("svg", ".trees-says", ".trees-key", ".trees-card", "table"):
        expect(explorer.locator(part).first).to_contain_text("onerror=alert(1)>")
    assert explorer.locator("img[src=x], mjx-container").count() == 0


def test_shift_enter_leaves_the_controls_in_view(page):
    set_cells(page, ["#\n" * 20, PRUNING, "#\n" * 60])
    for _ in range(2):  # the second time, over an output that is there already
        assert hidden_parts(shift_enter(page, 1)) == []


def test_an_explorer_works_in_a_browser_that_was_slow_to_load_it(page):
    set_cells(page, [PRUNING])
    with busy(page):
        (explorer,) = run_all(page)
        press(explorer, explorer.locator(".trees-slider"), "End")
    expect(explorer.locator(".node")).to_have_count(1)


def test_a_phone_gets_one_column_that_scrolls_and_no_talk_of_pointing(lab):
    page = lab.browser.new_page(viewport={"width": 390, "height": 700}, has_touch=True)
    mounted(page).evaluate("f => show(f)", explore.stopping(*datasets.three_classes()).frame())
    hint = "e => (e.classList.add('trees-small'), getComputedStyle(e, '::after').content)"
    assert "Tap a node" in page.locator(".trees-pane").evaluate(hint)
    page.get_by_text("Full screen").tap()
    page.wait_for_function("() => document.fullscreenElement")
    page.mouse.move(200, 20)
    page.mouse.wheel(0, 2000)
    expect(page.locator(".trees-panel").last).to_be_in_viewport(ratio=0.99)
    page.close()


def mounted(page):
    """The page, with an explorer's screen on it and a function `show`."""
    page.set_content(f"<style>{STYLE.read_text('utf-8')}</style><p class='trees-explorer'><b>")
    code = SCRIPT.read_text("utf-8") + "window.show = mount(document.querySelector('b'));"
    page.add_script_tag(content=code, type="module")
    page.wait_for_function("() => window.show")
    return page


def test_frames_show_on_a_page_with_no_kernel(lab):
    explorer = explore.pruning(*datasets.plane())
    page = mounted(lab.browser.new_page())
    sequence = explorer.fit.t_max.pruning_sequence()
    for tree, frame in zip(sequence, explorer.frames(explorer.alpha), strict=True):
        page.evaluate("frame => show(frame)", frame)
        expect(page.locator(".node")).to_have_count(len(tree.nodes))
        page.locator("#n1").hover()
        expect(page.locator(".trees-card")).to_contain_text("46 cases")
    page.close()


def expect_only_the_still(page):
    still = page.locator(".trees-still")
    expect(still).to_be_visible()
    expect(still).to_contain_text("run all the cells")
    expect(still.locator("img").last).to_be_visible()
    expect(page.locator(".jp-Notebook .trees-slider:visible")).to_have_count(0)
    shown = page.locator(".jp-Notebook").inner_text()
    assert not re.search("model not found|Loading widget|No renderer|trees-still", shown)


def test_a_progress_bar_leaves_nothing_behind(page):
    set_cells(page, [SLOW])
    page.evaluate("() => void jupyterapp.commands.execute('notebook:run-all-cells')")
    bar = page.locator(".jp-OutputArea-child", has_text="Fitting")
    expect(bar).to_contain_text("50%")
    page.locator(".jp-Stdin-input").press("Enter")
    expect(bar).to_have_count(0)
    assert errors(page) == []
    expect(page.locator(".jp-OutputArea > *").first).to_be_hidden()


def test_the_still_picture_is_back_after_a_restart_and_after_reopening(lab, page):
    set_cells(page, [START + "display(explore.be_the_algorithm(*datasets.plane()))\nprint('Next')"])
    run_all(page)
    page.evaluate(f"() => {KERNEL}.restartKernel()")
    expect_only_the_still(page)
    page.wait_for_function(CONNECTED)
    (explorer,) = run_all(page)
    expect(page.get_by_role("slider")).to_be_visible()
    expect(page.locator(".trees-still")).to_be_hidden()

    page.evaluate(f"() => {KERNEL}.shutdown()")
    if explorer.is_visible():
        explorer.get_by_text("Split the leaf").click()
        covered = "screen => getComputedStyle(screen, '::after').visibility == 'visible'"
        page.wait_for_function(covered, arg=page.query_selector(".trees-screen"))
    command(page, "docmanager:save")
    lab.copy_untrusted("other.ipynb", "untrusted.ipynb")
    for name, trusted in [("other", True), ("untrusted", False)]:
        switch_to(page, f"{name}.ipynb")
        assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted") == trusted
        if trusted:
            expect(page.get_by_text("model not found")).to_be_attached()
        expect_only_the_still(page)
        expect(page.locator(".jp-OutputArea").get_by_text("Next", exact=True)).to_be_visible()
