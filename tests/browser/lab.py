"""Real JupyterLab in real Chromium, on a private copy of some notebooks."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

PATIENCE = 180  # seconds; nothing waits this long unless it is broken
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "docmanager-extension/plugin": {"autosave": False},
}
CONNECTED = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus == "connected" && kernel.status == "idle";
}"""
HANDLE = "input, select"
PICTURES = "e => [...e.querySelectorAll('svg, img')].map(p => p.src ?? p.innerHTML)"
REPORT = re.compile(r"Read [\d,]+ rows")  # read_table's, which is no warning
LAPTOP = {"width": 1366, "height": 630}  # the page, on a screen of 1366 x 768
HIDDEN = """async explorer => {
    const parts = explorer.querySelectorAll(`.trees-controls > *, .trees-says, .trees-foot,
        .trees-pane > svg, img, .trees-panel b, tr:first-child, td[style*=bold]`);
    await Promise.all([...explorer.querySelectorAll("img")].map(img => img.decode()));
    const seen = await new Promise(resolve => {
        const observer = new IntersectionObserver(all => (observer.disconnect(), resolve(all)));
        parts.forEach(part => observer.observe(part));
    });
    const cut = seen.filter(({ intersectionRatio }) => intersectionRatio < 0.98).map(e => e.target);
    const tooLong = [...explorer.querySelectorAll("label > span, .trees-says, .trees-panel")]
        .filter(part => part.scrollWidth > part.clientWidth);
    const tooSmall = [...explorer.querySelectorAll("img, .trees-pane")]
        .filter(part => part.clientHeight < 110);
    const name = part => `${part.tagName} ${part.alt ?? part.textContent}`.slice(0, 60);
    const scrolling = [explorer.closest(".jp-OutputArea")]
        .filter(area => area?.scrollHeight > area?.clientHeight + 1);
    return [...cut, ...tooLong, ...tooSmall, ...scrolling].map(name);
}"""


@contextmanager
def chromium(scrollbars=False):
    """A headless browser. Only one can run in a process at a time."""
    program = shutil.which("chromium")
    if program is None:
        raise RuntimeError("The browser tests need chromium on PATH: apt install chromium.")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking"]
        shown = ["--hide-scrollbars"] * scrollbars  # they take room on a laptop
        yield playwright.chromium.launch(
            executable_path=program, args=quiet, ignore_default_args=shown
        )


@contextmanager
def jupyterlab(notebooks, server="jupyterlab", browser=None):
    """A Lab, or "notebook" 6, on a copy of the folder. It is fresh, so it trusts no notebook."""
    with tempfile.TemporaryDirectory() as folder:
        home, token = Path(folder), secrets.token_hex()
        shutil.copytree(notebooks, home / "notebooks")
        for plugin, values in SETTINGS.items():
            file = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values))
        environment = os.environ | {
            "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "JUPYTER_TOKEN": token,
            "TQDM_DISABLE": "1",  # a slow machine would show progress bars
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        }
        command = [sys.executable, "-m", server, "--no-browser", "--allow-root"]
        with socket.create_server(("127.0.0.1", 0)) as free:
            command += ["--ip=127.0.0.1", f"--port={free.getsockname()[1]}"]
        command += ["--LabApp.expose_app_in_browser=True"]
        command += ["--LabApp.extension_manager=readonly", str(home / "notebooks")]
        with open(home / "log", "w") as log:
            server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            port = _port(server, home)
            with nullcontext(browser) if browser else chromium(scrollbars=True) as browser:
                yield Lab(browser, f"http://127.0.0.1:{port}", token, home / "notebooks")
        finally:
            server.terminate()
            server.wait()


def _port(server, home):
    """The port that the server took, once it says that it is running."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "log").read_text():
            return json.loads(next(home.glob("runtime/*server-*.json")).read_text())["port"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")


class Lab:
    def __init__(self, browser, address, token, folder):
        self.browser, self.address, self.token, self.folder = browser, address, token, folder

    def copy_untrusted(self, name, copy):
        """Copy a notebook as if someone else had sent it. Any change undoes its signature."""
        notebook = nbformat.read(self.folder / name, 4)
        notebook.cells.append(nbformat.v4.new_markdown_cell("From a friend."))
        nbformat.write(notebook, self.folder / copy)

    @contextmanager
    def open(self, name):
        """A laptop's page with the notebook beside the file browser, and its kernel ready."""
        page = self.browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(PATIENCE * 1000)
        try:
            page.goto(f"{self.address}/lab/tree/{name}?reset&token={self.token}")
            page.wait_for_function(CONNECTED)
            yield page
            page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
        finally:
            page.close()


def switch_to(page, name):
    """Drop the open notebook and open another, which is quicker than loading JupyterLab again."""
    page.evaluate(
        """async path => {
            await jupyterapp.serviceManager.sessions.shutdownAll();
            for (const open of [...jupyterapp.shell.widgets("main")]) open.dispose();
            const opened = await jupyterapp.commands.execute("docmanager:open", {path});
            await opened.revealed;
            while (jupyterapp.shell.currentWidget != opened) {
                jupyterapp.shell.activateById(opened.id);
                await new Promise(requestAnimationFrame);
            }
        }""",
        name,
    )
    page.wait_for_function(CONNECTED)


def set_cells(page, cells):
    """Replace the open notebook's cells, which is far quicker than opening another notebook.

    A text stands for a code cell.
    """
    cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    page.evaluate(
        """cells => {
            const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
            const old = notebook.cells.length;
            notebook.insertCells(old, cells);
            notebook.deleteCellRange(0, old);
        }""",
        cells,
    )


def execute(page, code):
    """Run code in the notebook's kernel, outside any cell."""
    reply = page.evaluate(
        """async code => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            return (await kernel.requestExecute({ code }).done).content;
        }""",
        code,
    )
    assert reply["status"] == "ok", reply


def scrolled_to(page, number):
    """The cell. Some versions of JupyterLab lay out only those in sight."""
    page.evaluate("k => jupyterapp.shell.currentWidget.content.scrollToItem(k, 'start')", number)
    return page.locator(f".jp-Cell[data-windowed-list-index='{number}']")


def shift_enter(page, number):
    """Run the explorer in this cell as a student does, and give it once it is there."""
    scrolled_to(page, number).locator(".jp-InputPrompt").click()
    old = page.query_selector(".trees-explorer")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(
        """old => ![null, old].includes(document.querySelector(".trees-explorer"))
            || document.querySelector("[data-mime-type$=stderr]")""",
        arg=old,
    )
    page.wait_for_function(CONNECTED)
    assert errors(page) == []
    page.wait_for_timeout(700)  # JupyterLab and the explorer scroll late
    return page.locator(".trees-explorer")


def hidden_parts(explorer):
    """What a student needs of the explorer, and cannot see whole without scrolling."""
    return explorer.evaluate(HIDDEN)


def parts_that_do_not_fit(explorer):
    """What scrolling cannot show. In a resized window, JupyterLab may jump by a cell at first."""
    for _ in range(4):
        explorer.evaluate("e => e.scrollIntoView({ block: 'nearest' })")
        if not (hidden := hidden_parts(explorer)):
            break
        explorer.page.wait_for_timeout(500)
    return hidden


def run_all(page):
    """Run every cell, and give the explorers once their controls and pictures are there."""
    command(page, "notebook:run-all-cells")
    page.wait_for_function(CONNECTED)
    page.wait_for_function("""() => {
        const cells = [...jupyterapp.shell.currentWidget.model.cells];
        const outputs = cells.flatMap(cell => cell.outputs?.toJSON() ?? []);
        const views = outputs.filter(o => o.data?.["text/plain"]?.includes("[Explorer."));
        return document.querySelectorAll(".trees-says:not(:empty)").length == views.length;
    }""")
    return page.locator(".trees-explorer").all()


def errors(page):
    """The errors and warnings that cells have given, and the errors that explorers show."""
    outputs = page.evaluate("""() => [...jupyterapp.shell.currentWidget.model.cells]
        .flatMap(cell => cell.outputs?.toJSON() ?? [])
        .filter(output => output.output_type == "error" || output.name == "stderr")""")
    outputs = [output for output in outputs if not REPORT.match("".join(output.get("text", "")))]
    return outputs + page.locator(".trees-error").all_inner_texts()


def press(explorer, control, key):
    """Press a key on a slider or a menu, and wait until the explorer shows the new setting."""
    with new_frame(explorer):
        control.locator(HANDLE).press(key)


@contextmanager
def new_frame(explorer):
    """Wait, on leaving, until the explorer has shown another frame."""
    says = explorer.locator(".trees-says").element_handle()
    says.evaluate("says => { says.before = says.firstChild }")
    yield
    explorer.page.wait_for_function(
        "says => says.firstChild != says.before && !says.closest('.trees-waiting')", arg=says
    )


@contextmanager
def busy(page):
    """As in a browser too busy to load a widget's script in the time that anywidget allows."""
    page.evaluate("""() => {
        window.timeout = AbortSignal.timeout;
        AbortSignal.timeout = () => timeout.call(AbortSignal, 0);
    }""")
    yield
    page.evaluate("() => { AbortSignal.timeout = timeout }")


def heard(page, keys):
    """Press the keys, and give those that reach the document, where JupyterLite listens."""
    page.evaluate("""() => {
        const keys = window.heard = [];
        document.addEventListener("keydown", event => keys.push(event.key), { capture: true });
    }""")
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("() => heard")


def command(page, name):
    page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)


def write_notebook(path, sources):
    """A notebook with a code cell for each source."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def position(control):
    """The step that a slider or a menu is on, and its last step."""
    return control.locator(HANDLE).evaluate(
        "e => e.options ? [e.selectedIndex, e.length - 1]: [Number(e.value), Number(e.max)]"
    )
