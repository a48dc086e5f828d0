"""Files to and from the machine that runs the notebook: an upload button, and download links."""

from base64 import b64encode
from html import escape
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from trees.explore.outputs import KEYS, show
from trees.files.limits import check


class Sender(anywidget.AnyWidget):
    """The button itself, which sends each file in parts."""

    _esm = KEYS + Path(__file__).with_name("uploading.js").read_text("utf-8")
    # The id of a plain widget for the messages. In a busy browser, anywidget would drop them.
    line = traitlets.Unicode().tag(sync=True)


class Upload:
    """A button that copies a file into `folder`, where it outlives the kernel and Run All."""

    def __init__(self, folder: str | Path = "uploads") -> None:
        self.folder, self.content = Path(folder), bytearray()
        self.line, self.status = widgets.Widget(), widgets.HTML()
        self.button = Sender(line=self.line.model_id)
        self.line.on_msg(lambda _, file, parts: self.receive(file, parts[0]))

    def receive(self, file: dict[str, Any], part: bytes) -> None:
        """Nothing; takes one part of a file, and saves the file after its last part."""
        self.content[file["start"] :] = part
        try:
            check(file["size"], "bytes")
            if len(self.content) < file["size"]:
                return self.line.send({"more": True})
            path = keep(bytes(self.content), file["name"], self.folder)
            line = f"Saved. Use this name below: <code>{escape(repr(path.as_posix()))}</code>"
        except (OSError, ValueError) as error:  # an error raised in a callback is shown nowhere
            line = escape(f"Could not save {file['name']}: {error}")
        self.content.clear()
        self.status.value += f"<div>{line}</div>"
        self.line.send({"more": False})

    def _ipython_display_(self) -> None:
        words = "An upload button, in a running notebook."
        show(widgets.VBox([self.button, self.status]), f"[{words}]", f"<i>{words}</i>")


class Download:
    """A link for each file, which saves it on the computer that shows the notebook."""

    def __init__(self, *paths: str | Path) -> None:
        self.paths = [Path(path) for path in paths]
        # In a widget, the files' contents are not saved with the notebook.
        self.links = widgets.HTML("<br>".join(map(link, self.paths)))

    def _ipython_display_(self) -> None:
        words = f"Links to download {', '.join(p.name for p in self.paths)}, in a running notebook."
        show(widgets.VBox([self.links]), f"[{words}]", f"<i>{escape(words)}</i>")


def link(path: Path) -> str:
    """The HTML of a link that holds the whole file."""
    name, content = escape(path.name), b64encode(path.read_bytes()).decode()
    address = f"data:application/octet-stream;base64,{content}"
    return f'<a download="{name}" href="{address}"><u>Download {name}</u></a>'


def keep(content: bytes, name: str, folder: Path) -> Path:
    """Where the content now lies in the folder. Another file of that name is left as it is."""
    folder.mkdir(parents=True, exist_ok=True)
    plain = Path(PureWindowsPath(name).name)  # drops folders, written with either slash
    paths = (folder / (f"{plain.stem}_{k}{plain.suffix}" if k > 1 else plain) for k in count(1))
    path = next(p for p in paths if not p.exists() or p.is_file() and p.read_bytes() == content)
    path.write_bytes(content)
    return path
