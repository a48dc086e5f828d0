"""Which files of Pyodide go into the site. tests/browser/test_lite.py runs them."""

import hashlib
import json

import pytest

from instructor import COURSE, Problem
from publish.lite import python


@pytest.fixture
def folder(tmp_path):
    """A stand-in for Pyodide, in which pandas needs pytz, and nothing needs sympy."""
    packages = {}
    for name in [*python.LIBRARIES, "pytz", "sympy"]:
        (tmp_path / f"{name}.whl").write_text(name)
        packages[name] = {
            "file_name": f"{name}.whl",
            "sha256": hashlib.sha256(name.encode()).hexdigest(),
            "depends": ["pytz"] if name == "pandas" else [],
        }
    for name in python.RUNTIME:
        (tmp_path / name).touch()
    lock = {"info": {"version": python.VERSION}, "packages": packages}
    (tmp_path / python.LOCK).write_text(json.dumps(lock))
    return tmp_path


def test_only_the_needed_files_are_taken(folder):
    assert {path.name for path in folder.iterdir()} - set(python.needed(folder)) == {"sympy.whl"}


@pytest.mark.parametrize(
    "name, content, message",
    [
        (python.LOCK, None, "no readable pyodide-lock.json"),
        (python.LOCK, "<html>", "no readable pyodide-lock.json"),
        (python.LOCK, '{"info": {"version": "0.29.0"}}', "Pyodide 0.29.0, and not 0.27.7"),
        ("pyodide.asm.wasm", None, "lacks pyodide.asm.wasm"),
        ("pytz.whl", None, "lacks pytz.whl"),
        ("numpy.whl", "cut short", "numpy.whl is damaged"),
    ],
)
def test_a_wrong_folder_is_refused_with_the_mend(folder, name, content, message):
    (folder / name).write_text(content) if content else (folder / name).unlink()
    with pytest.raises(Problem, match=f"{message}.*Unpack https://"):
        python.needed(folder)


def test_the_workflow_and_the_manual_name_the_pinned_archive():
    for name in ".github/workflows/pages.yml", "docs/in-the-browser.md":
        assert python.ARCHIVE in (COURSE / name).read_text("utf-8")
