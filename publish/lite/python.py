"""What Python needs in the browser: Pyodide, the course's libraries, and Graphviz."""

import hashlib
import io
import json
import shutil
import tarfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from instructor import Problem
from instructor.student_copy.contents import PACKAGES, files_in

VERSION = "0.27.7"  # with the kernel that pyproject.toml pins: see docs/in-the-browser.md
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
ARCHIVE = (
    f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-{VERSION}.tar.bz2"
)
RUNTIME = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip"]
LOCK = "pyodide-lock.json"
# Pyodide's own packages, with those that they depend on. Each is loaded when it is first imported.
LIBRARIES = ["micropip", "ipython", "traitlets", "numpy", "pandas", "matplotlib", "pillow"]
LIBRARIES += ["scikit-learn", "scipy", "joblib"]
# Pyodide lacks these. They work as plain Python, so they are taken from this environment.
PLAIN = ["ipywidgets", "anywidget", "comm", "psygnal", "typing_extensions", "graphviz", "tqdm"]
PLAIN += ["chardet", "openpyxl", "et_xmlfile", "defusedxml"]
VIZ = "https://registry.npmjs.org/@viz-js/viz/-/viz-3.31.0.tgz"  # Graphviz as WebAssembly
VIZ_SHA256 = "7dc0189874849cca2fed7cbe88bf334cd0e6e012db16657794a812ad6f2b8c70"


def needed(pyodide: Path) -> list[str]:
    """The files of Pyodide's folder that the course needs. A wrong folder is refused."""
    advice = f"Unpack {ARCHIVE}, and give --pyodide the folder that holds {LOCK}."
    try:
        lock = json.loads((pyodide / LOCK).read_bytes())
    except (OSError, ValueError):
        raise Problem(f"{pyodide} has no readable {LOCK}. {advice}") from None
    if (version := lock.get("info", {}).get("version", "another version")) != VERSION:
        raise Problem(f"{pyodide} holds Pyodide {version}, and not {VERSION}. {advice}")
    names = LIBRARIES.copy()
    hashes = {}
    for name in names:  # the list grows as we walk it
        package = lock["packages"][name.replace("_", "-")]
        hashes[package["file_name"]] = package["sha256"]
        names += package["depends"]
    for name in [*RUNTIME, *hashes]:
        if not (pyodide / name).is_file():
            raise Problem(f"{pyodide} lacks {name}. {advice}")
        if name in hashes and _sha256((pyodide / name).read_bytes()) != hashes[name]:
            raise Problem(f"{pyodide / name} is damaged. {advice}")
    return [LOCK, *RUNTIME, *hashes]


def write(copy: Path, folder: Path, pyodide: Path | None) -> dict[str, Any]:
    """The options for kernel.js. The files that they name are written to the folder."""
    (folder / "zips").mkdir()
    if pyodide:
        (folder / "pyodide").mkdir()
        for name in needed(pyodide):
            shutil.copy(pyodide / name, folder / "pyodide")
    (folder / "viz.js").write_bytes(_viz())
    zips = {name: _zip(copy, sorted(files_in(copy, name)), folder) for name in PACKAGES}
    for name in PLAIN:
        library = distribution(name)
        root = Path(str(library.locate_file("")))
        files = [f for f in library.files or [] if f.suffix not in (".so", ".pyd", ".pyc", ".map")]
        zips[name] = _zip(root, [root / f for f in files if ".." not in f.parts], folder)
    return {
        "baseURL": "./",
        "indexURL": "./pyodide/" if pyodide else CDN,
        "packages": [
            "micropip",
            "ssl",
            "sqlite3",
            "comm",
            "jedi",
            "ipython",
        ],  # the kernel skips them
        "libraries": LIBRARIES,
        "zips": zips,
    }


def _zip(root: Path, paths: list[Path], folder: Path) -> str:
    """The zip's address. It changes with the content, so that no browser keeps an old one."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        for path in paths:
            undated = zipfile.ZipInfo(path.relative_to(root).as_posix())
            zipped.writestr(undated, path.read_bytes(), zipfile.ZIP_DEFLATED)
    name = f"zips/{_sha256(file.getvalue())[:16]}.zip"
    (folder / name).write_bytes(file.getvalue())
    return name


def _viz() -> bytes:
    try:
        with urlopen(VIZ, timeout=60) as response:
            packed = response.read()
    except OSError as error:
        raise Problem(f"The build needs the internet, to download {VIZ}: {error}") from None
    if _sha256(packed) != VIZ_SHA256:
        raise Problem(f"{VIZ} arrived damaged. Try again.")
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        return (archive.extractfile("package/dist/viz-global.js") or io.BytesIO()).read()


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
