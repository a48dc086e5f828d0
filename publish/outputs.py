"""A cell's outputs as Markdown for a slide. static/slides.css gives them their look."""

import base64
import io
from html import escape
from xml.etree import ElementTree

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from PIL import Image

MOST_ENLARGED = 1.7  # times the size at which a picture can just be read
FOR_DRAWINGS, FOR_CHARTS = 18 / 9, 18 / 11  # pixels to a point, so that their least type has 18
ROOM_BELOW, ROOM_BESIDE = (1220, 500), (870, 700)  # for pictures, below or beside the words


def markdown(output: NotebookNode, names: dict[str, str]) -> str:
    data = output.get("data", {})
    if "text/markdown" in data:
        return str(data["text/markdown"])
    if "image/png" in data:
        return _html(f'<img alt="" src="data:image/png;base64,{data["image/png"].strip()}">', {})
    if "text/html" in data:
        return _html(data["text/html"], names)
    return listing(output.get("text", data.get("text/plain", "")))


def listing(text: str) -> str:
    return _html(f"<pre>{escape(text)}</pre>", {})


def _html(html: str, names: dict[str, str]) -> str:
    """With a table's plain `names`, no sizes, and on one line, which Markdown leaves alone."""
    page = BeautifulSoup(html.strip(), "html.parser")
    for style in page.select("style"):
        style.decompose()
    for part in page.select("table, th, td"):
        part.attrs = {name: part[name] for name in ("colspan", "rowspan") if name in part.attrs}
        if part.text in names:
            part.string = names[part.text]
    for pre in page.select("pre"):
        width = max(map(len, pre.text.split("\n")))
        short = width <= 68 and pre.text.count("\n") <= 10
        pre.attrs = {"class": "wide" if 80 < width <= 92 else "short" if short else ""}
    rows: dict[int, list[Tag]] = {}
    for image in page.select("img"):  # `beside` puts each in a cell of a row
        rows.setdefault(id(image.parent and image.parent.parent), []).append(image)
    pictures = "".join(_pictures([image.extract() for image in row]) for row in rows.values())
    text = str(page).replace("\n</pre>", "</pre>") if page.text.strip() else ""
    text = f'<div class="output">{text}</div>{pictures}' if text else pictures
    return text.translate({ord(mark): f"&#{ord(mark)};" for mark in "\n$\\`*["})


def _pictures(images: list[Tag]) -> str:
    """Side by side with type of one size. If that is too small, the tallest is beside the words."""
    widths, heights = zip(*map(_legible_size, images), strict=True)
    for image, width, height in zip(images, widths, heights, strict=True):
        image.attrs = {"src": image["src"], "alt": image.get("alt") or ""}
        image["width"] = f"{MOST_ENLARGED * width:.0f}"
        image["height"] = f"{height / max(heights):.0%}"
    k = heights.index(max(heights))
    across = min(ROOM_BELOW[0] / sum(widths), ROOM_BESIDE[0] / widths[k])
    beside = min(across, ROOM_BESIDE[1] / heights[k])
    tall = ""
    if sum(h > ROOM_BELOW[1] for h in heights) == 1 and beside > ROOM_BELOW[1] / heights[k]:
        images[k]["width"] = f"{beside * widths[k]:.0f}"
        tall = f'<div class="pictures tall">{images.pop(k)}</div>'
    return f'<div class="pictures">{"".join(map(str, images))}</div>{tall}'


def _legible_size(image: Tag) -> tuple[float, float]:
    """The width and height at which the picture's least type is large enough."""
    kind, _, data = str(image["src"]).partition(",")
    content = base64.b64decode(data)
    if "svg" in kind:
        width, height = map(float, ElementTree.fromstring(content).attrib["viewBox"].split()[2:])
        return width * FOR_DRAWINGS, height * FOR_DRAWINGS
    width, height = Image.open(io.BytesIO(content)).size
    points = float(str(image.get("width") or width)) * 72 / 96
    return points * FOR_CHARTS, points * FOR_CHARTS * height / width
