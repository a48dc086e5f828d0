"""What opens a notebook of the students' repository on Colab or Binder."""

import argparse
import re
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

INSTALL = """\
# On Google Colab, this cell installs the course. Anywhere else, it does nothing.
import sys
import warnings

if "google.colab" in sys.modules:
    for module in [name for name in sys.modules if name.startswith("chardet")]:
        del sys.modules[module]  # so that its newer version is used without a restart
    warnings.filterwarnings("ignore", "urllib3.* or chardet")  # Colab's requests works with it
    %pip install --quiet {source}"""


def repository(text: str) -> str:
    """OWNER/NAME, from that or from the repository's address on GitHub."""
    found = re.fullmatch(r"(?:https://github\.com/)?([\w-]+/[\w.-]+?)(?:\.git)?/?", text, re.ASCII)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not OWNER/NAME of a repository on GitHub")
    return found[1]


def colab(repository: str, file: str) -> str:
    """The address that opens a file such as "notebooks/00_start.ipynb"."""
    return f"https://colab.research.google.com/github/{repository}/blob/main/{quote(file)}"


def binder(repository: str, file: str) -> str:
    return f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath=lab/tree/{quote(file)}"


def first_cells(repository: str, file: str) -> list[NotebookNode]:
    install = INSTALL.format(source=f"git+https://github.com/{repository}")
    links = (
        f"[Open on Colab]({colab(repository, file)}) · [Open on Binder]({binder(repository, file)})"
    )
    return [new_code_cell(install, id="colab-install"), new_markdown_cell(links, id="open-online")]
