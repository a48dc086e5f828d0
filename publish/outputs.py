"""A cell's outputs as Markdown for a slide. static/slides.css gives them their look."""

import base64
import io
from html import escape
from xml.etree import ElementTree

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from PIL import Image

MOST_ENLARGED = 2.4
ROOM_BELOW, ROOM_BESIDE = (1180, 500), (760, 680)  # for a picture, in pixels of 1280 x 720


def markdown(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/markdown" in data:
        return str(data["text/markdown"])
    if "image/png" in data:
        return _html(f'<img alt="" src="data:image/png;base64,{data["image/png"].strip()}">')
    if "text/html" in data:
        return _html(data["text/html"])
    return listing(output.get("text", data.get("text/plain", "")))


def listing(text: str) -> str:
    return _html(f"<pre>{escape(text)}</pre>")


def _html(html: str) -> str:
    """Without the notebook's sizes, and on one line, which Markdown leaves alone."""
    page = BeautifulSoup(html.strip(), "html.parser")
    for style in page.select("style"):
        style.decompose()
    for part in page.select("table, th, td"):
        part.attrs = {name: part[name] for name in ("colspan", "rowspan") if name in part.attrs}
    for pre in page.select("pre"):
        pre.attrs = {"class": "wide"} if max(map(len, pre.text.split("\n"))) > 80 else {}
    rows: dict[int, list[Tag]] = {}
    for image in page.select("img"):  # `beside` puts each in a cell of a row
        rows.setdefault(id(image.parent and image.parent.parent), []).append(image)
    pictures = "".join(_pictures([image.extract() for image in row]) for row in rows.values())
    text = str(page).replace("\n</pre>", "</pre>") if page.text.strip() else ""
    text = f'<div class="output">{text}</div>{pictures}' if text else pictures
    return text.translate({ord(mark): f"&#{ord(mark)};" for mark in "\n$\\`*["})


def _pictures(images: list[Tag]) -> str:
    """Side by side at one scale, in the room that is left. A deep tree stands beside the words."""
    sizes = list(map(_size, images))
    tallest = max(height for _, height in sizes)
    for image, (width, height) in zip(images, sizes, strict=True):
        image.attrs = {"src": image["src"], "alt": image.get("alt") or ""}
        image["width"], image["height"] = f"{MOST_ENLARGED * width:.0f}", f"{height / tallest:.0%}"
    below, beside = (min(w / sizes[0][0], h / tallest) for w, h in (ROOM_BELOW, ROOM_BESIDE))
    tall = len(images) == 1 and below < min(1.5, beside / 1.15)
    return f'<div class="pictures{" tall" * tall}">{"".join(map(str, images))}</div>'


def _size(image: Tag) -> tuple[float, float]:
    """The width and height that the picture has in the lesson."""
    kind, _, data = str(image["src"]).partition(",")
    content = base64.b64decode(data)
    if "svg" in kind:
        svg = ElementTree.fromstring(content)
        width, height = (float(n) * 96 / 72 for n in svg.attrib["viewBox"].split()[2:])
    else:
        width, height = Image.open(io.BytesIO(content)).size
    shown = float(str(image.get("width") or width))
    return shown, height * shown / width
