"""A first visit to some lessons in JupyterLite. Give the folder of a site that has Pyodide."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))
from lab import CONNECTED, command, scrolled_to  # noqa: E402
from lite import served, shown, visit  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402
from sliders import measure  # noqa: E402

LESSONS = ["01_introduction", "05_stopping", "06_pruning", "07_examples", "15_boosting"]
PICTURE = """() => [...jupyterapp.shell.currentWidget.model.cells].some(cell =>
    cell.outputs?.toJSON().some(output => String(output.data?.["text/html"]).includes("<img")))"""


def first_visit(page, start):
    """Run all the cells as soon as the page opens, and then move each slider."""
    print(f"  open after {time.monotonic() - start:.1f} s")
    command(page, "notebook:clear-all-cell-outputs")
    page.wait_for_function("() => jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
    page.evaluate("() => { window.ran = jupyterapp.commands.execute('notebook:run-all-cells') }")
    page.wait_for_function(PICTURE)
    print(f"  first new picture after {time.monotonic() - start:.1f} s")
    page.evaluate("async () => { await ran }")
    page.wait_for_function(CONNECTED)
    print(f"  all cells after {time.monotonic() - start:.1f} s")
    for k, cell in enumerate(shown(page)["cells"]):
        if "[Explorer." in str(cell.get("outputs")):
            (explorer := scrolled_to(page, k).locator(".trees-explorer")).wait_for()
            for slider in explorer.locator(".trees-slider").all():
                times = [ms for ms, _ in measure(explorer, slider)]
                name = slider.locator("span").first.inner_text()
                print(f"  {name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f}")


def main(playwright, folder):
    for lesson in LESSONS:
        print(lesson)
        with served(folder) as (address, sent), tempfile.TemporaryDirectory() as profile:
            start = time.monotonic()
            with visit(playwright, profile, address, f"{lesson}.ipynb") as page:
                first_visit(page, start)
        print(f"  {sum((folder / name).stat().st_size for name in sent) / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    with sync_playwright() as started:
        main(started, Path(sys.argv[1], "run").resolve())
