"""The project's own promises: its environments, its layers and its documents."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import trees

ROOT = Path(__file__).parent.parent
CONDA_NAMES = {"matplotlib-base": "matplotlib", "python-graphviz": "graphviz"}
LAYERS = [
    ["data"],
    ["files", "datasets"],
    ["model"],
    ["fast"],
    ["learners"],
    ["api"],
    ["saving", "estimator", "display", "plots", "explore"],
    ["solutions"],
    ["exercises", "homework", "lectures"],
]
# A model draws and saves itself, by importing the code for that on first use.
HOOKS = {("shown.py", "display"), ("base.py", "saving")}


def test_environment_yml_has_the_requirements_of_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    listed = re.findall(r"- ([\w-]+)(>=\S+)", (ROOT / "environment.yml").read_text())
    assert sorted(CONDA_NAMES.get(name, name) + least for name, least in listed) == sorted(wanted)


def test_importing_and_fitting_load_no_heavy_library():
    code = "import sys, trees; trees.cart(*trees.datasets.iris()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"matplotlib", "ipywidgets", "sklearn", "graphviz", "pygraphviz"}.isdisjoint(loaded)


def imported_parts(file):
    """The parts of `trees` that a file imports, anywhere in it. "" is the whole package."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        yield from (f"{name}.".split(".")[1] for name in names if name.split(".")[0] == "trees")


def test_imports_point_downwards():
    height = {part: k for k, layer in enumerate(LAYERS) for part in layer}
    upwards = set()
    for file in set((ROOT / "trees").rglob("*.py")) - {ROOT / "trees" / "__init__.py"}:
        own = height[file.relative_to(ROOT / "trees").parts[0].removesuffix(".py")]
        parts = imported_parts(file)
        upwards |= {(file.name, part) for part in parts if height.get(part, len(LAYERS) - 1) > own}
    assert upwards == HOOKS


def test_the_reference_page_has_every_public_name():
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    names = [name for name, thing in vars(trees).items() if callable(thing)]
    ours = [name for name in names if getattr(trees, name).__module__.startswith("trees.")]
    assert [name for name in ours + trees.datasets.__all__ if f"`{name}" not in page] == []


def test_links_between_documents_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/*.ipynb")]
    links = [
        (page, target)
        for page in pages
        for target in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not (link[0].parent / link[1]).exists()] == []
