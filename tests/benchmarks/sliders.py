"""Milliseconds from a slider's step to the new picture, in real JupyterLab. Run it as a script.

Each slider goes once from its first value to its last, with a pause after each picture.
Give words, such as `credit`, to time only the calls that have one of them.
"""

import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))
from lab import HANDLE, jupyterlab, position, press, run_all, write_notebook  # noqa: E402

PAUSE = 200  # milliseconds
CALLS = [
    "stopping(*three_classes())",
    "pruning(*waveform(300))",
    "study(*digits(200), n_min=2)",
    "study(*waveform(300), n_min=2)",
    "study(*glass())",
    "study(*credit())",
    "pruning(diabetes()[0][['bmi']], diabetes()[1], impurity='squared_error')",
    "growth(*three_classes(), majority=0.6)",
    "split(*plane(), 'X2')",
    "instability(*waveform(300))",
    "buckets(*wine(), 'alcohol')",
    "forest(*waveform(300))",
]
# The clock stops when the frame with the new pictures has been painted. A picture that is
# not ready when its first frame is drawn would be seen to flicker.
WATCH = """explorer => {
    window.timing = new Promise(resolve => {
        let start;
        addEventListener("input", moved => start = moved.timeStamp, {once: true, capture: true});
        const observer = new MutationObserver(() => requestAnimationFrame(async () => {
            observer.disconnect();
            const pictures = [...explorer.querySelectorAll("img")];
            const late = pictures.some(img => !img.naturalWidth);
            if (late) await Promise.all(pictures.map(img => img.decode()));
            setTimeout(() => resolve([performance.now() - start, late]));
        }));
        observer.observe(explorer.querySelector(".trees-says"), {childList: true});
    });
}"""


def measure(explorer, slider):
    """For each step of the slider, the time that it took and whether a picture came late."""
    if position(slider)[0]:
        press(explorer, slider, "Home")
    for _ in range(position(slider)[1]):
        explorer.page.wait_for_timeout(PAUSE)
        explorer.evaluate(WATCH)
        slider.locator(HANDLE).press("ArrowRight")
        yield explorer.page.evaluate("() => window.timing")
    press(explorer, slider, "Home")


def main(words):
    calls = [call for call in CALLS if not words or any(word in call for word in words)]
    cells = ["from trees.datasets import *\nfrom trees.explore import *", *calls]
    with tempfile.TemporaryDirectory() as folder:
        write_notebook(f"{folder}/x.ipynb", cells)
        with jupyterlab(folder) as lab, lab.open("x.ipynb") as page:
            print(f"{'explorer':42}{'slider':20} presses  median   worst  flickers")
            for call, explorer in zip(calls, run_all(page), strict=True):
                explorer.scroll_into_view_if_needed()
                for slider in explorer.locator(".trees-slider").all():
                    name = slider.locator("span").first.inner_text()
                    times, late = zip(*measure(explorer, slider), strict=True)
                    figures = f"{statistics.median(times):8.0f}{max(times):8.0f}{sum(late):10}"
                    print(f"{call[:40]:42}{name:20}{len(times):8}{figures}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
