"""A deck as the back row sees it, and as a clicker turns it."""

from itertools import cycle
from pathlib import Path

from lab import new_frame
from playwright.sync_api import expect

from publish import slides

PROJECTOR = {"width": 1280, "height": 720}
CLICKERS = [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"), ("ArrowDown", "ArrowUp")]
FAULTS = Path(__file__).with_name("projector.js").read_text(encoding="utf-8")


def faults_of(page, numbers):
    """What is wrong with these slides of the site's deck, counted from 0."""
    page.wait_for_function("Reveal.isReady()")
    faults = []
    for number in numbers:
        page.evaluate("number => Reveal.slide(number)", number)
        faults += page.locator("section.present > div").evaluate(FAULTS)
    return faults


def present(page, lesson, slide):
    """Go through a deck with a clicker's keys, and use each explorer on the way."""
    deck = slides.read("06_pruning", lesson)
    used = 0
    titles = [made.parts[0].lstrip("# ") for made in deck]
    for k, (forward, _) in zip(range(len(deck) - 1), cycle(CLICKERS)):
        expect(slide).to_contain_text(titles[k])
        assert not (faults := slide.evaluate(FAULTS)), faults
        for there, here in CLICKERS if deck[k].explorer else []:
            for part in slide.locator("button:visible, .trees-readout").all():
                part.click(trial=True, timeout=10_000)  # nothing may cover it
            slider = slide.get_by_role("slider").first
            slider.click()
            with new_frame(slide):
                page.keyboard.press("Shift+ArrowLeft")
            position = slider.input_value()
            page.keyboard.press(there)
            expect(slide).to_contain_text(titles[k + 1])
            page.keyboard.press(here)
            expect(slide).to_contain_text(titles[k])
            assert slider.input_value() == position
            used += 1
        page.keyboard.press(forward)
    expect(slide).to_contain_text(titles[-1])
    page.keyboard.press("PageUp")
    expect(slide).to_contain_text(titles[-2])
    assert used
