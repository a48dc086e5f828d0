"""The package works when installed from a wheel or from git, away from the checkout and `dot`."""

import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
USE = """
import shutil, trees
assert shutil.which("dot") is None and "site-packages" in trees.__file__
assert len(trees.lectures.reproduce()) == 187
print(trees.cart(*trees.datasets.iris()).tree.to_svg())
"""


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_grows_and_draws(route, tmp_path):
    def run(*command, **options):
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8", **options)

    package = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run("uv", "venv", "env")
    run("uv", "pip", "install", "--python", python := tmp_path / "env/bin/python", package)
    assert "setosa: 50" in run(python, "-c", USE, env=os.environ | {"PATH": ""})
