"""The students' copy in JupyterLite, where it runs in the browser with no server."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from instructor import Problem
from publish.lite import python

HERE = Path(__file__).parent
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
FOR_COLAB = {"colab-install", "open-online"}  # the ids of two cells
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {
        "autosave": False,  # files.js does it
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
    "@jupyterlab/notebook-extension:tracker": {
        "kernelShutdown": True,
        "enableKernelInitNotification": True,
    },
    "@jupyterlab/statusbar-extension:plugin": {"visible": False},  # makes room for bar.html
}


def build(copy: Path, folder: Path, pyodide: Path | None) -> None:
    """Write JupyterLite to the folder. It holds nothing of the course but what the copy holds."""
    with tempfile.TemporaryDirectory() as temporary:
        source = Path(temporary)
        for name in "notebooks", "docs":
            shutil.copytree(copy / name, source / "files" / name)
        for path in source.rglob("*.ipynb"):
            _prepare(path, path.relative_to(source / "files").as_posix())
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab"]
        command += ["--no-sourcemaps", "--ignore-sys-prefix", f"--output-dir={folder.resolve()}"]
        installed = Path(sys.prefix, "share/jupyter/labextensions")
        command += [f"--LiteBuildConfig.federated_extensions={installed / e}" for e in EXTENSIONS]
        done = subprocess.run(command, cwd=source, capture_output=True, errors="replace")
    if done.returncode:
        raise Problem(f"JupyterLite was not built.\n{done.stdout}{done.stderr}")
    for name in "kernel.js", "files.js", "page.js", "page.css":
        shutil.copy(HERE / name, folder)
    page = folder / "lab" / "index.html"
    bar = (HERE / "bar.html").read_text("utf-8")
    page.write_text(page.read_text("utf-8").replace("</body>", f"{bar}</body>"), "utf-8")
    _configure(folder / "jupyter-lite.json", python.write(copy, folder, pyodide))


def _prepare(path: Path, name: str) -> None:
    """Record the cells as published, so that page.js can tell work from corrections."""
    notebook = nbformat.v4.upgrade(nbformat.read(path, as_version=4))
    notebook.cells = [cell for cell in notebook.cells if cell.id not in FOR_COLAB]
    notebook.metadata.published = {"path": name, "cells": {c.id: c.source for c in notebook.cells}}
    nbformat.write(notebook, path, split_lines=False)  # JupyterLite would join them with commas


def _configure(path: Path, options: dict[str, Any]) -> None:
    config = json.loads(path.read_text("utf-8"))
    kernel = {"pyodideUrl": "./kernel.js", "loadPyodideOptions": options}
    config["jupyter-config-data"] |= {
        "exposeAppInBrowser": True,
        "settingsOverrides": SETTINGS,
        "litePluginSettings": {f"{EXTENSIONS[0]}:kernel": kernel},
    }
    path.write_text(json.dumps(config), "utf-8")
