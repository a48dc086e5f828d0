"""Explorers in a class: keys, zooming, restarts and reopening. Needs chromium."""

import re

import pytest
from lab import (
    CONNECTED,
    HANDLE,
    PATIENCE,
    command,
    errors,
    jupyterlab,
    new_frame,
    position,
    press,
    run_all,
    write_notebook,
)
from playwright.sync_api import expect

from trees import datasets, explore
from trees.explore.explorer import SCRIPT, STYLE

expect.set_options(timeout=PATIENCE * 1000)
START = "import trees\nfrom trees import datasets, explore\n"
ODD = "<img src=x onerror=alert(1)> $a$"
NOTEBOOKS = {
    "live": [
        START + "explore.split(*datasets.weather_numeric())",
        "explore.stopping(*datasets.three_classes())",
        "explore.be_the_algorithm(*datasets.plane())",
        "explore.classify(*datasets.credit(), trees.grow(*datasets.credit()))",
        f"import pandas\nX = pandas.DataFrame({{{ODD!r}: [1, 2, 3, 4]}})\n"
        f"explore.growth(X, [{ODD!r}] * 2 + ['b'] * 2, n_min=2)",
    ],
    "restarted": [START + "explore.pruning(*datasets.plane())"],
    "busy": [START + "explore.pruning(*datasets.plane())"],
    "reopened": [START + "display(explore.pruning(*datasets.plane()))\nprint('After it')"],
    "slow": [
        "import os, time\nfrom trees.api import progress\n"
        "del os.environ['TQDM_DISABLE']\nprogress.PATIENCE = -1\n"
        "with progress.task(2) as advance:\n    advance(1)\n    input()"
    ],
}
CELLS = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    return [notebook.activeCellIndex, [...notebook.model.cells].map(cell => cell.type)];
}"""
KERNEL = "jupyterapp.shell.currentWidget.sessionContext"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for name, sources in NOTEBOOKS.items():
        write_notebook(folder / f"{name}.ipynb", sources)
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


@pytest.fixture
def large(live):
    """An explorer that shows the whole of a tree of 135 nodes."""
    explorer = live["stopping"]
    n_min = explorer.locator(".widget-slider").first
    if position(n_min)[0]:
        press(explorer, n_min, "Home")
    explorer.get_by_role("button", name="Show the whole tree").click()
    return explorer


@pytest.mark.parametrize("width", [900, 1400])
def test_explorers_fit_a_laptop_and_use_the_pane(live, width):
    page = live["split"].page
    usual, pane = page.viewport_size, live["split"].bounding_box()["width"]
    page.set_viewport_size(usual | {"width": round(usual["width"] + width - pane)})
    for explorer in live.values():
        element = explorer.element_handle()
        page.wait_for_function(
            "([e, width]) => Math.abs(e.offsetWidth - width) < 120", arg=[element, width]
        )
        outer, screen = explorer.bounding_box(), explorer.locator(".trees-screen").bounding_box()
        assert outer["height"] <= 560 and screen["height"] > 380
        assert screen["y"] + screen["height"] <= outer["y"] + outer["height"] + 1
        assert screen["width"] > outer["width"] - 10
    expect(page.locator(".trees-still:visible")).to_have_count(0)
    page.set_viewport_size(usual)


def test_keys_on_a_menu_stay_there(live):
    explorer, page = live["split"], live["split"].page
    menu = explorer.locator(".widget-dropdown").nth(1)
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
    slider = explorer.locator(".widget-slider").first
    with new_frame(explorer):
        slider.locator(".noUi-base").click()
    step = position(slider)[0]
    with new_frame(explorer):
        explorer.page.keyboard.press("ArrowDown")
    assert position(slider)[0] == step - 1


def test_pointing_at_a_node_describes_it(large):
    assert large.locator(".node").count() == 135
    large.locator("#n135").hover()
    card = large.locator(".trees-card")
    expect(card).to_contain_text(re.compile(r"Leaf 135: class \d.*case.*Gini.*pure"))
    assert card.locator("li").count() == large.locator(".edge.trees-lit").count() > 5
    assert card.evaluate("card => card.scrollHeight <= card.clientHeight")
    large.page.mouse.move(0, 0)
    expect(card).to_be_hidden()


def test_the_keyboard_reaches_the_nodes(large):
    card, keyboard = large.locator(".trees-card"), large.page.keyboard
    large.get_by_role("slider").last.focus()
    keyboard.press("Tab")
    expect(card).to_contain_text(re.compile(r"Node 1: X8 <= 3.45.*300 cases.*g\(t\)"))
    for key in ["ArrowDown", "ArrowRight", "ArrowDown", *"++++++"]:
        keyboard.press(key)
    expect(card.locator("li").first).to_have_text("X8 > 3.45")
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
    large.get_by_role("button", name="Show the whole tree").click()
    assert node.bounding_box()["width"] == pytest.approx(small["width"], abs=2)


def test_full_screen_enlarges_the_tree_and_keeps_the_controls(large):
    root, button = large.locator("#n1").element_handle(), large.get_by_text("Full screen")
    width = root.bounding_box()["width"]
    button.click()
    large.page.wait_for_function(
        "([node, width]) => node.getBoundingClientRect().width > 1.4 * width", arg=[root, width]
    )
    press(large, large.locator(".widget-slider").first, "End")
    expect(large.locator(".node")).to_have_count(1)
    button.click()
    large.page.wait_for_function("() => !document.fullscreenElement")
    assert large.bounding_box()["height"] <= 560


def test_a_menu_has_the_browsers_arrow_which_shows_in_a_dark_theme(live):
    expect(live["split"].locator("select").first).to_have_css("appearance", "auto")


def test_a_sliders_handle_stands_out_from_a_white_page(live):
    handle = live["stopping"].locator(HANDLE).last
    assert handle.evaluate("e => getComputedStyle(e).backgroundColor") != "rgb(255, 255, 255)"


def test_a_sliders_label_keeps_its_subscript(live):
    lowered = live["stopping"].locator(".widget-label").first.locator("*")
    assert lowered.evaluate_all("all => all.map(e => getComputedStyle(e).verticalAlign)") == ["sub"]


def test_a_menu_shows_where_its_text_is_cut_short(live):
    menu = live["play"].locator("select").first
    assert menu.evaluate("e => getComputedStyle(e).textOverflow") == "ellipsis"


def test_a_large_tree_opens_at_its_top(live):
    explorer = live["classify"]
    assert explorer.locator(".node").count() < 30
    explorer.get_by_text("All nodes").click()
    expect(explorer.locator(".node")).to_have_count(301)


def test_two_trees_have_titles_and_one_scale(live):
    explorer = live["play"]
    press(explorer, explorer.locator(".widget-dropdown").last, "End")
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


def test_an_explorer_works_in_a_browser_that_was_slow_to_load_it(lab):
    with lab.open("busy.ipynb") as page:
        page.evaluate(
            "() => { const real = AbortSignal.timeout.bind(AbortSignal); "
            "AbortSignal.timeout = () => real(0) }"
        )
        (explorer,) = run_all(page)
        press(explorer, explorer.locator(".widget-slider"), "End")
        expect(explorer.locator(".node")).to_have_count(1)


def test_frames_show_on_a_page_with_no_kernel(lab):
    explorer = explore.pruning(*datasets.plane())
    page = lab.browser.new_page()
    page.set_content(f"<style>{STYLE.read_text('utf-8')}</style><div style='height:520px'></div>")
    code = SCRIPT.read_text("utf-8") + "window.show = mount(document.querySelector('div'));"
    page.add_script_tag(content=code, type="module")
    page.wait_for_function("() => window.show")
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
    expect(still).to_contain_text("Run All Cells")
    expect(still.locator("img:visible")).to_have_count(3)
    expect(page.locator(".jp-Notebook [role=slider]:visible")).to_have_count(0)
    shown = page.locator(".jp-Notebook").inner_text()
    assert not re.search("model not found|Loading widget|No renderer|trees-still", shown)


def test_a_restart_brings_back_the_still_picture(lab):
    with lab.open("restarted.ipynb") as page:
        run_all(page)
        page.evaluate(f"() => {KERNEL}.restartKernel()")
        expect_only_the_still(page)
        page.wait_for_function(CONNECTED)
        command(page, "notebook:run-all-cells")
        expect(page.get_by_role("slider")).to_be_visible()
        expect(page.locator(".trees-still")).to_be_hidden()


def test_a_shutdown_covers_the_picture_and_reopening_shows_the_still(lab):
    with lab.open("reopened.ipynb") as page:
        (explorer,) = run_all(page)
        page.evaluate(f"() => {KERNEL}.shutdown()")
        if explorer.is_visible():
            explorer.get_by_role("slider").press("End")
            covered = "screen => getComputedStyle(screen, '::after').visibility == 'visible'"
            page.wait_for_function(covered, arg=page.query_selector(".trees-screen"))
        command(page, "docmanager:save")
    lab.copy_untrusted("reopened.ipynb", "untrusted.ipynb")
    for name, trusted in [("reopened", True), ("untrusted", False)]:
        with lab.open(f"{name}.ipynb") as page:
            cell = "jupyterapp.shell.currentWidget.model.cells.get(0)"
            assert page.evaluate(f"() => {cell}.trusted") == trusted
            if trusted:
                expect(page.get_by_text("model not found")).to_be_attached()
            expect_only_the_still(page)
            expect(page.locator(".jp-OutputArea").get_by_text("After it")).to_be_visible()


def test_a_progress_bar_leaves_nothing_behind(lab):
    with lab.open("slow.ipynb") as page:
        page.evaluate("() => void jupyterapp.commands.execute('notebook:run-all-cells')")
        bar = page.locator(".jp-OutputArea-child", has_text="Fitting")
        expect(bar).to_contain_text("50%")
        page.locator(".jp-Stdin-input").press("Enter")
        expect(bar).to_have_count(0)
        assert errors(page) == []
        expect(page.locator(".jp-OutputArea > *").first).to_be_hidden()
