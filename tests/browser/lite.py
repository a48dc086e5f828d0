"""The course in JupyterLite: under a sub-path, in a browser that reaches no other host."""

import json
import shutil
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from lab import CONNECTED, LAPTOP, PATIENCE

EXECUTE = """async code => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const future = kernel.requestExecute({code, store_history: false});
    let printed = "";
    future.onIOPub = ({content}) => { printed += content.text ?? "" };
    const {content} = await future.done;
    if (content.status != "ok") throw Error(`${content.ename}: ${content.evalue}`);
    return printed;
}"""
FILL = """async path => {
    const content = await (await fetch(`../files/${path}`)).json();
    const {model} = jupyterapp.shell.currentWidget;
    model.sharedModel.deleteCellRange(0, model.cells.length);
    model.sharedModel.insertCells(0, content.cells.map(cell => ({...cell, outputs: []})));
}"""


@contextmanager
def served(folder):
    """The address of the folder, and the list of the files that the server sends in full."""
    sent, inner = [], f"/{folder.parent.name}/{folder.name}/"

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")  # as a CDN does
            super().end_headers()

        def log_request(self, code, size=None):
            if code == 200:
                sent.append(self.path.partition("?")[0].removeprefix(inner))

    handler = partial(Handler, directory=folder.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{inner}", sent
        finally:
            server.shutdown()


@contextmanager
def visit(playwright, profile, address, notebook):
    """The notebook's page, in a browser that keeps its data in `profile` when it is closed."""
    closed = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), args=[closed], viewport=LAPTOP
    )
    browser.set_default_timeout(PATIENCE * 1000)
    asked = []
    browser.on("request", lambda request: asked.append(request.url))
    try:
        page = browser.pages[0]
        page.on("pageerror", lambda error: print(error.stack, file=sys.stderr))
        page.goto(f"{address}lab/index.html?path=notebooks/{notebook}")
        page.wait_for_function("() => window.jupyterapp?.shell.currentWidget?.context?.isReady")
        yield page
    finally:
        browser.close()
    assert [url for url in asked if not url.startswith(("http://127.0.0.1", "blob", "data"))] == []


def execute(page, code):
    """What the code prints in the notebook's kernel."""
    page.wait_for_function(CONNECTED)
    return page.evaluate(EXECUTE, code)


def fill_with(page, lesson):
    """Give the open notebook a lesson's cells and no variables. A new kernel would take 15 s."""
    execute(page, "%reset -f\n%env TQDM_DISABLE=1")
    page.evaluate(FILL, f"notebooks/{lesson}")


def shown(page):
    """The open notebook, as it would be saved."""
    return json.loads(page.evaluate("() => jupyterapp.shell.currentWidget.model.toString()"))
