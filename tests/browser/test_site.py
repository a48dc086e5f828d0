"""The site and the decks in Chromium, with the network blocked. Needs the extra `lecturer`."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from lab import LAPTOP, PATIENCE, command, jupyterlab, new_frame, run_all
from playwright.sync_api import expect, sync_playwright

import trees
from instructor.student_copy.part import choose
from publish import lessons
from publish.__main__ import COURSE, main

expect.set_options(timeout=PATIENCE * 1000)
LESSONS = lessons.read_all(choose(COURSE))
PHONE, PROJECTOR = {"width": 375, "height": 700}, {"width": 1280, "height": 720}
PAPER = {"width": 672, "height": 1000}  # A4 within its margins
READY = """() => [...document.querySelectorAll("[data-plan]")]
    .every(player => player.querySelector(".trees-says:not(:empty)"))"""
# What is wrong with a slide: parts off the screen, small type, or formulas left as TeX.
FAULTS = r"""slide => {
    const faults = [], walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    const explorer = slide.querySelector(".trees-explorer, .trees-still");
    const parts = explorer ? [explorer] : slide.querySelectorAll("h2, p, li, table, pre, img");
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
        if (/\$.*\$|\*\*\w/.test(text.data) && !parent.closest("pre, code")) faults.push(text.data);
    }
    if (slide.querySelector("[data-mjx-error], mjx-merror")) faults.push("a broken formula");
    return faults.map(fault => `${slide.innerText.slice(0, 40)}: ${fault}`);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    main(["site", str(folder), "--repository", "https://github.com/owner/course.git"])
    return folder


@pytest.fixture(scope="module")
def address(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(site, address):
    """Opens a page of the site. No page may ask for anything else, or raise an error."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        context, faults = browser.new_context(), []
        context.route(lambda url: not url.startswith((address, "file:")), lambda to: to.abort())
        context.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        context.on("requestfailed", lambda request: faults.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error.message))
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)

        def visit(name, screen=LAPTOP, home=address):
            page.set_viewport_size(screen)
            page.goto(home + name)
            page.evaluate("async () => { await window.MathJax?.startup?.promise }")
            page.wait_for_function(READY)
            return page

        yield visit
        assert faults == []


def test_every_link_leads_to_a_file_and_an_anchor(site):
    files = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in files}
    anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for tag in page.select("[href], script[src]"):
            address = urlsplit(urljoin(path.as_uri(), tag.get("href") or tag.get("src")))
            target, anchor = Path(url2pathname(address.path)), unquote(address.fragment)
            if address.scheme != "file":
                assert tag.name == "a", tag
            elif not target.is_file() or anchor and anchor not in anchors[target]:
                broken.append((path.name, address.geturl()))
    assert len(pages) > 2 * len(LESSONS) and broken == []


def test_nothing_is_for_instructors_or_asks_for_an_answer(site):
    unwanted = ["Not answered yet", "BEGIN SOLUTION", "HIDDEN TESTS", "instructor/", "m instructor"]
    files = [path for path in site.rglob("*.*") if path.suffix in (".html", ".ipynb", ".md")]
    for path in [*files, site / "searchindex.js"]:
        text = path.read_text(encoding="utf-8")
        homework = "_downloads" in path.parts  # the students' own notebooks
        assert [words for words in unwanted[homework:] if words in text] == [], path


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_on_a_phone_and_on_paper(visit, name):
    page = visit(f"notebooks/{name}.html", PHONE)
    binder = page.get_by_role("link", name="Run on Binder").get_attribute("href")
    assert binder.endswith(f"/gh/owner/course/HEAD?urlpath=lab/tree/notebooks/{name}.ipynb")
    count = page.locator("article .math").count()
    assert page.locator("article .math > mjx-container > svg").count() == count
    assert count or not any("$$" in cell.source for cell in LESSONS[name].cells)
    assert page.locator("[data-mjx-error], article details[open]").count() == 0
    folded = sum(cell.source.count("<details>") for cell in LESSONS[name].cells)
    assert page.locator("article details").count() >= folded
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    for player in page.locator("[data-plan]").all():
        before = player.locator(".trees-screen").inner_html()
        control = player.locator("input:enabled, select:enabled").first
        control.press("End" if control.input_value() == "0" else "Home")
        page.wait_for_function(
            "([screen, before]) => screen.innerHTML != before",
            arg=[player.locator(".trees-screen").element_handle(), before],
        )

    page.set_viewport_size(PAPER)
    page.emulate_media(media="print")
    clipped = page.locator("article :is(pre, table, img, .math > * > svg)").evaluate_all(
        """parts => parts.filter(part => part.getBoundingClientRect().right > innerWidth + 1
            || part.scrollWidth > part.clientWidth + 1).map(part => part.outerHTML.slice(0, 200))"""
    )
    assert clipped == [] and page.locator("article h1").is_visible()


def test_the_sliders_give_the_trees_that_the_package_grows_even_from_a_disk(visit, site):
    page = visit("notebooks/07_examples.html", home=f"{site.as_uri()}/")
    player = page.locator("[data-plan]").last
    n_min, alpha = player.get_by_role("slider").all()
    for step in "0", "2":
        n_min.fill(step)
        t_max = trees.grow(
            *trees.datasets.glass(), n_min=int(n_min.get_attribute("aria-valuetext"))
        )
        sizes = t_max.pruning_sequence().table["leaves"].tolist()
        assert alpha.get_attribute("max") == str(len(sizes) - 1)
        for k in 0, len(sizes) - 3:
            alpha.fill(str(k))
            said = f"with {sizes[k]} of Tmax's {t_max.n_leaves} leaves"
            if sizes[k] == t_max.n_leaves:
                said = f"the whole of Tmax, with {sizes[k]} leaves"
            expect(player.locator(".trees-says")).to_contain_text(said)
    expect(player.locator(".trees-pane .node")).to_have_count(2 * sizes[-3] - 1)


def test_a_long_call_leaves_room_for_its_meaning_on_a_phone(visit):
    table = visit("docs/reference.html", PHONE).locator("article table").first
    assert table.bounding_box()["width"] <= PHONE["width"]


def test_search_on_a_phone_finds_a_lesson_and_the_glossary(visit):
    page = visit("index.html", PHONE)
    page.locator(".search-button__button:visible").click()
    page.keyboard.type("weakest\n")
    for target in "06_pruning", "glossary":
        expect(page.locator(f"#search-results a[href*={target!r}]").first).to_be_visible()


@pytest.mark.parametrize("name", LESSONS)
def test_every_slide_fits_and_can_be_read(visit, name):
    page = visit(f"slides/{name}.html", PROJECTOR)
    page.wait_for_function("Reveal.isReady()")
    faults, count = [], page.evaluate("Reveal.getTotalSlides()")
    for _ in range(count):
        faults += page.evaluate(f"() => ({FAULTS})(Reveal.getCurrentSlide().firstElementChild)")
        page.keyboard.press("PageDown")
    assert count > 3 and page.evaluate("Reveal.isLastSlide()") and faults == []


def test_a_deep_tree_is_as_high_as_the_screen_and_can_be_enlarged(visit):
    page = visit("slides/06_pruning.html", PROJECTOR)
    page.wait_for_function("Reveal.isReady()")
    tree = page.locator(".tall img").first
    tree.evaluate("tree => Reveal.slide(Reveal.getIndices(tree.closest('.slides > *')).h)")
    assert tree.bounding_box()["height"] == 700
    tree.click(modifiers=["Alt", "Control"])
    page.wait_for_function(
        "tree => tree.getBoundingClientRect().height > 1300", arg=tree.element_handle()
    )


def test_a_deck_in_jupyterlab_fits_and_has_live_sliders(tmp_path):
    main(["slides", str(tmp_path)])
    with jupyterlab(tmp_path) as lab, lab.open("06_pruning.ipynb") as page:
        page.set_viewport_size(PROJECTOR)
        explorers = len(run_all(page))
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        command(page, "deck:start")
        slide, faults, moved = page.locator(".jp-deck-mod-onscreen"), [], 0
        for _ in range((tmp_path / "06_pruning.ipynb").read_text("utf-8").count('"slide"')):
            faults += slide.evaluate(FAULTS)
            for explorer in slide.locator(".trees-explorer").all():
                with new_frame(explorer):
                    handle = explorer.get_by_role("slider")
                    handle.hover()
                    page.mouse.down()
                    page.mouse.move(handle.bounding_box()["x"] + 150, 30, steps=3)
                    page.mouse.up()
                moved += 1
            command(page, "deck:forward")
        assert faults == [] and moved == explorers > 0
        expect(slide).to_contain_text("Summary")
