"""The files of the students' copy: a fixed list, the chosen notebooks, and what those need.

No folder is copied whole, so a file that merely lies in one is never published.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from instructor import Problem
from instructor.student_copy.links import linked
from instructor.student_copy.part import Portion, read_public

ALWAYS = [
    ".gitattributes",
    ".gitignore",
    "LICENSE",
    "binder/environment.yml",
    "environment.yml",
    "pyproject.toml",
    "uv.lock",
    "notebooks/glossary.md",
    "docs/reference.md",  # with the data sets' credits
    "docs/files.md",
    "docs/plots.md",
    "docs/explorers.md",
    "docs/saved-models.md",
    "trees_course/__init__.py",
    "trees/__init__.py",
    "trees/homework/__init__.py",
]
PACKAGES = ["trees", "trees_course"]
PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg"}


def contents(course: Path, part: Portion) -> list[Path]:
    """Every file of the copy but its README."""
    modules = [f"lesson{n:02}.py" for n in part.lessons] + [f"hw{n}.py" for n in part.homework]
    waiting = [course / name for name in ALWAYS] + part.notebooks
    waiting += filter(Path.exists, (course / "trees_course" / name for name in modules))
    files = files_in(course, *PACKAGES, "notebooks/data")
    found = set()
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _needs(path, course, files)
    return sorted(found)


def files_in(course: Path, *folders: str) -> set[Path]:
    """The files anywhere in the folders, but for hidden ones and Python's caches."""
    paths = (path for folder in folders for path in (course / folder).rglob("*") if path.is_file())
    hidden = (".", "__pycache__")
    return {p for p in paths if not any(n.startswith(hidden) for n in p.relative_to(course).parts)}


def _needs(path: Path, course: Path, files: set[Path]) -> Iterator[Path]:
    """The modules that a file imports, the data that its code names, and what its text shows."""
    data = {file for file in files if file.suffix not in (".py", ".ipynb")}
    code: list[ast.AST] = []
    if path.suffix == ".py":
        try:
            code += ast.walk(ast.parse(path.read_bytes()))
        except SyntaxError as error:
            raise Problem(f"{path}, line {error.lineno}: {error.msg}.") from error
    elif path.suffix == ".ipynb":
        cells = read_public(path).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        sources = [cell.source for cell in cells if cell.cell_type == "code"]
        for source in sources + re.findall(r"```python\n(.*?)```", text, re.DOTALL):
            with suppress(SyntaxError):  # such as an exercise with a gap; it imports nothing
                code += ast.walk(ast.parse(TransformerManager().transform_cell(source)))
        for file in filter(Path.is_file, linked(text, path)):
            if file in data or (file.suffix.lower() in PICTURES and file.is_relative_to(course)):
                yield file
    texts = {n.value for n in code if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    if path == course / "trees" / "__init__.py":  # it quotes the parts that it loads on first use
        code += [ast.Import([ast.alias(f"trees.{text}")]) for text in texts if text.isidentifier()]
    imported = set(_imported(code, path, course))
    yield from (file for file in files if str(file) in imported)
    words = {word for text in texts for word in text.split("/")}
    homes = [path.parent]
    if not path.is_relative_to(course / "trees"):
        homes.append(course / "notebooks")
    for home in homes:
        yield from (file for file in data if _is_named(file, home, words | {path.stem}))


def _imported(code: list[ast.AST], path: Path, course: Path) -> Iterator[str]:
    """Each path that an import may mean. As text, it heeds capitals: Tree is not tree.py."""
    for node in (node for node in code if isinstance(node, ast.Import | ast.ImportFrom)):
        for alias in node.names:
            place = path.parents[level - 1] if (level := getattr(node, "level", 0)) else course
            for name in re.findall(r"\w+", f"{getattr(node, 'module', '') or ''}.{alias.name}"):
                place /= name
                yield from (f"{place}.py", str(place / "__init__.py"))


def _is_named(file: Path, home: Path, words: set[str]) -> bool:
    """Whether the words spell the way from home to the file: "tables", "iris" and "*.csv" do."""
    if not file.is_relative_to(home):
        return False
    in_pieces = file.stem in words and not words.isdisjoint({file.suffix, f"*{file.suffix}"})
    return words.issuperset(file.relative_to(home).parts[:-1]) and (file.name in words or in_pieces)
