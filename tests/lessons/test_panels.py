"""A chart of several panels is shown in parts, and saved whole."""

import base64
import io
import re

import numpy as np
from PIL import Image

from trees_course.panels import Panels

INKS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def inks(png):
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    return [ink for ink in INKS if (pixels == ink).all(axis=2).any()]


def test_each_image_has_one_whole_panel_and_the_file_has_all(tmp_path):
    panels = Panels(["a", "<b> $x$", "c"], 2, 1.5, rows=2)
    for ax, ink, top in zip(panels.axes, INKS, [1, 100_000, 1], strict=True):
        ax.set(facecolor=np.divide(ink, 255), ylim=(0, top))
    picture = panels.picture("Three colours.")
    parts = [base64.b64decode(data) for data in re.findall('base64,([^"]+)', picture.html)]
    assert [inks(part) for part in parts] == [[ink] for ink in INKS]
    for part in parts:
        assert np.asarray(Image.open(io.BytesIO(part)))[:, [0, -1]].min() == 255
    assert re.findall('alt="(.*?)"', picture.html)[:2] == [
        "Three colours.",
        "Panel 2: &lt;b&gt; $x$",
    ]
    picture.save(tmp_path / "all.png")
    assert inks((tmp_path / "all.png").read_bytes()) == INKS
