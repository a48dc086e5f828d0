"""The project's own promises: its environments, its layers and its documents."""

import ast
import graphlib
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import trees

ROOT = Path(__file__).parents[2]
CONDA_NAMES = {"matplotlib-base": "matplotlib", "python-graphviz": "graphviz"}
# From the bottom up. A part of `trees` imports only itself and those before it. "" is `trees`.
LAYERS = ["data", "files", "datasets", "model", "fast", "learners", "api", "saving", "estimator"]
LAYERS += ["display", "plots", "explore", "solutions", "", "lectures", "exercises", "homework"]
# A model draws and saves itself, by importing the code for that on first use.
HOOKS = {("model.tree", "display"), ("model.base", "saving")}


def test_environment_yml_has_the_requirements_of_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    listed = re.findall(r"- ([\w-]+)(>=\S+)", (ROOT / "environment.yml").read_text())
    assert sorted(CONDA_NAMES.get(name, name) + least for name, least in listed) == sorted(wanted)


def test_importing_and_fitting_load_no_heavy_library():
    code = "import sys, trees; trees.cart(*trees.datasets.iris()); print(*sys.modules)"
    code += "; trees.exercises.check('1.1', ...); print('sklearn' in sys.modules)"
    *loaded, checked = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"matplotlib", "ipywidgets", "sklearn", "graphviz", "pygraphviz"}.isdisjoint(loaded)
    assert checked == "False", "Each lesson's first check would wait for scikit-learn."


MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for package in ("trees", "trees_course")
    for file in (ROOT / package).rglob("*.py")
}


def imported(module):
    """Our modules that this one imports when it runs: at its top, or inside a function."""
    tree = ast.parse(MODULES[module].read_text(encoding="utf-8"))
    tree.body = [n for n in tree.body if not ast.unparse(n).startswith("if TYPE_CHECKING")]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            for whole in (f"{node.module}.{alias.name}" for alias in node.names):
                yield from [name for name in (whole, node.module) if name in MODULES][:1]


def test_imports_point_one_way():
    def height(module):
        return len(LAYERS) if "course" in module else LAYERS.index(f"{module}.".split(".")[1])

    imports = {module: set(imported(module)) for module in MODULES}
    upwards = {(m, other) for m in imports for other in imports[m] if height(other) > height(m)}
    assert {(m[6:], f"{other}.".split(".")[1]) for m, other in upwards} == HOOKS
    downwards = {m: {other for other in imports[m] if (m, other) not in upwards} for m in imports}
    graphlib.TopologicalSorter(downwards).prepare()  # raises if there is a circle
    lessons = {module for module in MODULES if module.startswith("trees_course.lesson")}
    assert [module for module in imports if imports[module] & lessons] == []


def test_the_reference_page_has_every_public_name():
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    names = [name for name, thing in vars(trees).items() if callable(thing)]
    ours = [name for name in names if getattr(trees, name).__module__.startswith("trees.")]
    assert [name for name in ours + trees.datasets.__all__ if f"`{name}" not in page] == []


def outside_code(page):
    return re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))


def test_links_between_documents_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/*.ipynb")]
    links = [
        (page, target)
        for page in pages
        for target in re.findall(r"\]\(([\w./-]+)[)#]", outside_code(page))
    ]
    assert links and [link for link in links if not (link[0].parent / link[1]).exists()] == []
