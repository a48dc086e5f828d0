"""A deck as the back row sees it, and as a clicker turns it."""

from itertools import cycle

from lab import new_frame
from playwright.sync_api import expect

from publish import slides

PROJECTOR = {"width": 1280, "height": 720}
CLICKERS = [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"), ("ArrowDown", "ArrowUp")]
# What is wrong with a slide: parts off the screen, small type, or formulas left as TeX.
FAULTS = r"""slide => {
    const faults = [], walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    const explorer = slide.querySelector(".trees-explorer, .trees-builder");
    const parts = explorer ? [explorer] : slide.querySelectorAll("h2, p, li, table, pre, img");
    if (explorer?.getBoundingClientRect().height < 500) faults.push("a low explorer");
    for (const part of parts) {
        const box = part.getBoundingClientRect();
        if (box.top < 0 || box.left < 0 || box.right > innerWidth || box.bottom > innerHeight)
            faults.push(`off the screen: ${part.tagName}`);
        if (part.scrollWidth > part.clientWidth + 2) faults.push(`too wide: ${part.tagName}`);
    }
    for (let text; !explorer && (text = walker.nextNode()); ) {
        const parent = text.parentElement;
        if (!text.data.trim() || parent.closest("mjx-container, sub, sup, .cm-editor")) continue;
        if (parseFloat(getComputedStyle(parent).fontSize) < 20) faults.push(`small: ${text.data}`);
        if (parent.closest("pre, code, .output")) continue;
        if (/\$.*\$|\*\*\w/.test(text.data)) faults.push(text.data);
    }
    if (slide.querySelector("[data-mjx-error], mjx-merror")) faults.push("a broken formula");
    return faults.map(fault => `${slide.innerText.slice(0, 40)}: ${fault}`);
}"""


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
        assert slide.evaluate(FAULTS) == []
        for there, here in CLICKERS if deck[k].explorer else []:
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
