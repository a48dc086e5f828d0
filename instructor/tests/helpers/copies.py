"""The instructor's commands in a copy of the course, without importing nbgrader for each."""

import contextlib
import io
import multiprocessing
import os
import runpy
import sys
from concurrent.futures import ProcessPoolExecutor


def instructor(folder, words):
    """The status and the output of `python -m instructor` in this folder."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["nbgrader.apps.api", "pandas", "pytest"])
    with ProcessPoolExecutor(1, context) as fresh:
        return fresh.submit(_run, str(folder), words.split()).result()


def _run(folder, words):
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.argv[1:] = words
    with contextlib.redirect_stdout(printed := io.StringIO()):
        try:
            runpy.run_module("instructor", run_name="__main__")
        except SystemExit as problem:
            return 1, f"{printed.getvalue()}{problem}"
    return 0, printed.getvalue()
