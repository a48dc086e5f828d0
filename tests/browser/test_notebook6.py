"""An explorer in Notebook 6, a front end for the ipywidgets 7.7 that Colab has. Needs chromium."""

import pytest
from lab import LAPTOP, PATIENCE, jupyterlab, new_frame, press, write_notebook
from playwright.sync_api import expect

if not pytest.importorskip("notebook").__version__.startswith("6."):
    pytest.skip("This is not Notebook 6.", allow_module_level=True)

expect.set_options(timeout=PATIENCE * 1000)
CELLS = [
    "from trees import datasets, explore\nexplore.pruning(*datasets.plane())",
    "explore.be_the_algorithm(*datasets.plane())",
]
READY = "() => window.Jupyter?.notebook?.kernel?.info_reply.status && Jupyter.WidgetManager"


def test_controls_move_and_one_picture_shows_before_and_after_reopening(tmp_path):
    write_notebook(tmp_path / "x.ipynb", CELLS)
    with jupyterlab(tmp_path, "notebook") as server:
        page = server.browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("dialog", lambda leaving: leaving.accept())
        page.goto(f"{server.address}/notebooks/x.ipynb?token={server.token}")
        page.wait_for_function(READY)
        page.evaluate("() => Jupyter.notebook.execute_all_cells()")
        expect(page.locator(".trees-says:not(:empty)")).to_have_count(2)
        expect(page.locator(".trees-still:visible")).to_have_count(0)

        pruning, building = page.locator(".trees-explorer").all()
        press(pruning, pruning.locator(".trees-slider"), "End")
        expect(pruning.locator(".node")).to_have_count(1)
        with new_frame(building):
            building.get_by_text("Split the leaf").click()
        expect(building.locator(".trees-title")).to_contain_text("2 leaves")
        page.keyboard.press("x")
        expect(page.locator(".code_cell")).to_have_count(2)

        page.evaluate("() => Jupyter.notebook.save_notebook()")
        page.evaluate("() => new Promise(done => Jupyter.notebook.session.delete(done))")
        page.reload()
        page.wait_for_function(READY)
        expect(page.locator(".trees-still:visible")).to_have_count(2)
        expect(page.locator(".jupyter-widgets-view")).to_have_count(2)
        expect(page.locator(".jupyter-widgets-view:visible")).to_have_count(0)
