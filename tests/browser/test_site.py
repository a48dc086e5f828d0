"""The site in Chromium, with the network blocked. Needs the extra `lecturer`."""

import re
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, unquote, urljoin, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from exercise_words import as_asked
from lab import LAPTOP, PATIENCE, chromium, hidden_parts, new_frame
from playwright.sync_api import expect
from projector import PROJECTOR, faults_of, present

import trees
from instructor import COURSE
from instructor.student_copy.part import choose
from publish import lessons, slides
from publish.__main__ import main
from trees import exercises
from trees.exercises.closeness import entries

expect.set_options(timeout=PATIENCE * 1000)
LESSONS, RECAP = lessons.read_all(choose(COURSE)), exercises.recap()
PHONE = {"width": 375, "height": 700}
PAPER = {"width": 672, "height": 1000}  # A4 within its margins
# The strokes of formulas, and words of code in a colour already seen, only slow axe down.
AXE = """async () => {
    document.getAnimations().forEach(fading => fading.finish());
    document.querySelectorAll("mjx-container > svg").forEach(svg => svg.replaceChildren());
    const seen = new Set();
    for (const word of document.querySelectorAll("pre span:not(:has(*))")) {
        const look = word.closest("div").className + word.className + word.style.cssText;
        if (seen.has(look)) word.replaceWith(word.textContent);
        seen.add(look);
    }
    const isSerious = rule => rule.enabled && /serious|critical/.test(rule.impact)
        && !rule.tags.some(tag => /experimental|deprecated/.test(tag));
    const runOnly = axe._audit.rules.filter(isSerious).map(rule => rule.id);
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(node => [id, node.html.slice(0, 200)]));
}"""
# Tiny pictures, and parts that are cut off with no sign that they scroll.
HIDDEN = """() => [...document.querySelectorAll("article :is(table, pre, img, .math > * > svg)")]
    .filter(part => part.checkVisibility() && !part.closest(".trees-player"))
    .filter(part => part.clientWidth < 0.48 * (part.getAttribute("width") || part.naturalWidth)
        || !part.closest(".trees-scrolls") && (part.getBoundingClientRect().right > innerWidth
            || part.scrollWidth > part.clientWidth + 1))
    .map(part => part.outerHTML.slice(0, 200))"""
# The verdict on each answer: a letter, or the boxes' texts. test_questions.py uses real keys.
ANSWER = """(form, answers) => answers.map(answer => {
    form.querySelectorAll("input").forEach((box, k) => (box.value = answer[k]));
    form.querySelector(Array.isArray(answer) ? "button" : `[value=${answer}]`).click();
    return form.querySelector("[role=status]").textContent.trim();
})"""
KEPT = "Object.keys(localStorage).filter(key => key.startsWith('trees'))"
READY = """() => [...document.querySelectorAll("[data-plan]")]
    .every(player => player.querySelector(".trees-says:not(:empty)"))"""
# By lesson: an explorer, the settings that "Try it" or its answer names, and what is then said.
TRY_IT = {
    1: [(0, {"outlook": "rainy", "windy": "true"}, "predicts no")],
    2: [(0, {"Splits": "5"}, "Split 5 of 5")],
    3: [
        (0, {"Attribute": "X2", "Threshold": "8.35"}, "None on this attribute gains more"),
        (0, {"Impurity": "misclassification", "Threshold": "5.15"}, "None on this attribute"),
    ],
    4: [
        (0, {"Class": "bad", "Cost": "5", "prior": "0.05"}, "bad gets 0 of"),
        (0, {"Cost": "7"}, "bad gets 1 of"),
        (0, {"Cost": "20"}, "bad gets 3 of"),
    ],
    5: [
        (0, {"Nmin": "100"}, r"Cross-validated error: 0\.41"),
        (0, {"Nmin": "2", "β": "0.06"}, "= 2 and β = 0.06"),
    ],
    6: [
        (0, {"α": "0"}, r"0\.042; cross-validated 0\.313"),
        (1, {"Draw": "2"}, "Draw 2, .* disagree"),
    ],
    7: [(1, {"Nmin": "50", "α": "0"}, "whole of"), (1, {"Nmin": "20"}, "At α = 0 ")],
    8: [(0, {"bucket": "1"}, r"53 intervals.*0\.107.*0\.388")],
    9: [(0, {"outlook": "(missing)", "windy": "true", "humidity": "high"}, "predicts no")],
    10: [(0, {"Nmin": "5", "α": "0"}, "with 108 "), (0, {"Nmin": "50"}, "with 19 ")],
    13: [(0, {"α": "0"}, "At α = 0 ")],
    14: [(0, {"trees": "1"}, "With 1 tree,")],
    15: [
        (0, {"Rounds": "1", "rate": "1"}, "After 1 round at a learning rate of 1,"),
        (0, {"Rounds": "200", "rate": "0.01"}, "after 200 rounds"),
    ],
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def visit(browser, address):
    """Opens a page of the site. No page may ask for anything else, or raise an error."""
    context, faults = browser.new_context(reduced_motion="reduce"), []
    context.route(re.compile(f"^(?!{re.escape(address)}|file:)"), lambda to: to.abort())
    context.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
    context.on("requestfailed", lambda r: r.url.startswith(address) or faults.append(r.url))
    context.on("weberror", lambda error: faults.append(error.error.message))
    page = context.new_page()
    page.on("request", lambda asked: "/run/" not in asked.url or faults.append(asked.url))
    page.set_default_timeout(PATIENCE * 1000)

    def visit(name, screen=LAPTOP, home=address):
        page.set_viewport_size(screen)
        page.emulate_media(media="screen")
        page.goto(home + name)
        page.evaluate("async () => { await window.MathJax?.startup?.promise }")
        page.wait_for_function(READY)
        return page

    yield visit
    context.close()
    assert faults == []


def read_here(site, pattern):
    """The files that are neither JupyterLite's nor the theme's."""
    others = {site / "run", site / "_static"}
    return [path for path in site.rglob(pattern) if others.isdisjoint(path.parents)]


def dead_links(site):
    files = read_here(site, "*.html")
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in files}
    anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    dead, published = [], zipfile.ZipFile(site / "trees.zip").namelist()
    for path, page in pages.items():
        for tag in page.select("[href], script[src]"):
            address = urlsplit(urljoin(path.as_uri(), tag.get("href") or tag.get("src")))
            target, anchor = Path(url2pathname(address.path)), unquote(address.fragment)
            if address.scheme != "file":
                assert tag.name == "a" or address.scheme == "data", tag
            elif target.is_relative_to(site / "run"):
                assert tag.name == "a" and target == site / "run/lab/index.html", tag
                (file,) = parse_qs(address.query)["path"]
                dead += [(path.name, file)] * (not any(name.endswith(file) for name in published))
            elif not target.is_file() or anchor and anchor not in anchors[target]:
                dead.append((path.name, address.geturl()))
    assert site / "index.html" in pages
    return dead


def serious_faults(page):
    """What axe-core finds. .ci/run has the command that installs it."""
    page.evaluate((COURSE / ".ci/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(AXE)


def test_every_link_leads_to_a_file_and_an_anchor_and_the_site_is_small(site):
    assert dead_links(site) == []
    reading = [path for path in site.rglob("*") if site / "run" not in path.parents]
    assert sum(path.stat().st_size for path in reading) < 60e6


def test_a_part_of_the_course_has_no_dead_link_and_no_more_than_was_chosen(tmp_path):
    main(["site", str(tmp_path), "--lessons", "1", "12", "--homework", "1"])
    assert dead_links(tmp_path) == []
    assert sorted(path.name[:2] for path in tmp_path.glob("slides/*")) == ["01", "12"]
    assert [path.name for path in read_here(tmp_path, "*.ipynb")] == ["hw1.ipynb"]
    names = zipfile.ZipFile(tmp_path / "trees.zip").namelist()
    notebooks = sorted(Path(name).name[:3] for name in names if name.endswith(".ipynb"))
    assert notebooks == ["00_", "01_", "12_", "hw1"]


def test_nothing_is_for_instructors_or_true_only_in_jupyter(site):
    secret = "BEGIN SOLUTION|HIDDEN TESTS|instructor/|m instructor"
    for path in [*read_here(site, "*.html"), *site.rglob("*.ipynb"), site / "searchindex.js"]:
        assert re.findall(secret, path.read_text(encoding="utf-8")) == [], path
    jupyter = r"Not answered yet|Shift\+Enter|[Rr]un (?:the|its|all the) cell|letter in quotes"
    found = [
        (path.name, words)
        for path in [*site.glob("notebooks/*.html"), *site.glob("slides/*.html")]
        for words in re.findall(jupyter, BeautifulSoup(path.read_bytes(), "html.parser").text)
    ]
    assert found == []


def test_every_solution_shows_its_answer_and_is_right(site):
    solved, silent = set(), []
    for path in site.glob("notebooks/*.html"):
        for cell in BeautifulSoup(path.read_bytes(), "html.parser").select("details .tag_solution"):
            *shown, verdict = cell.select(".cell_output > *")
            assert "✔ Right." in verdict.text, cell.text
            task = re.search(r'check\("(.*?)"', cell.text)[1]
            solved.add(task)
            silent += [task] * (not shown and not callable(exercises.exercise(task).right))
    assert solved == set(exercises.names()) and silent == []


def move(player, name, label):
    """Set a control by keys, which fails if the player has no such stop."""
    control = player.locator("label", has_text=re.compile(name)).locator("input, select")
    if control.get_attribute("type") != "range":
        return control.select_option(label=label)
    control.press("Home")
    for _ in range(int(control.get_attribute("max"))):
        if control.get_attribute("aria-valuetext") == label:
            break
        player.page.keyboard.press("ArrowRight")
    assert control.get_attribute("aria-valuetext") == label


@pytest.fixture(scope="class", params=LESSONS)
def name(request):
    return request.param


@pytest.fixture(scope="class")
def page(visit, name):
    return visit(f"notebooks/{name}.html", PHONE)


class TestALesson:
    """These share the lesson's page, which takes seconds to load. It opens on a phone."""

    def test_it_opens_with_run_here_and_its_picture_and_no_code(self, page, name):
        links = page.locator(".trees-launch a").evaluate_all(
            "all => Object.fromEntries(all.map(a => [a.textContent, a.getAttribute('href')]))"
        )
        assert next(iter(links)) == "Run here"
        assert links["Run here"] == f"../run/lab/index.html?path=notebooks/{name}.ipynb"
        for link in links["Colab"], links["Binder"]:
            assert "/owner/course/" in link and link.endswith(f"/notebooks/{name}.ipynb")
        first = page.locator(".cell").first
        assert first.locator(".cell_output img").first.is_visible()
        assert first.locator(".cell_input").is_hidden()
        assert page.locator("article details[open]").count() == 0

    def test_its_formulas_are_typeset(self, page, name):
        count = page.locator("article .math").count()
        assert page.locator("article .math > mjx-container > svg").count() == count
        assert count or not any("$$" in cell.source for cell in LESSONS[name].cells)
        assert page.locator("[data-mjx-error]").count() == 0

    def test_its_explorers_move(self, page):
        for player in page.locator("[data-plan]").all():
            start = player.locator(".trees-says").text_content()
            assert start in player.locator(".trees-still").text_content()
            control = player.locator("input:enabled, select:enabled").first
            with new_frame(player):
                control.press("End" if control.input_value() == "0" else "Home")
            widths = "all => all.map(panel => panel.scrollWidth - panel.clientWidth)"
            assert not any(player.locator(".trees-panel").evaluate_all(widths))

    def test_a_chosen_answer_gets_its_reason(self, page):
        for form in page.locator(".trees-question:has(button[value])").all():
            question = RECAP[form.get_attribute("aria-label").split()[-1]]
            letters = list(question.reasons)
            assert form.evaluate(ANSWER, letters) == [repr(question.check(k)) for k in letters]

    def test_a_typed_answer_gets_the_notebook_s_verdict_and_code_gets_a_link(self, page, name):
        own = [task for task in exercises.names() if task.startswith(f"{int(name[:2])}.")]
        links = page.locator(".trees-elsewhere a").evaluate_all("all => all.map(a => a.hash)")
        assert [re.match(r"#Exercise-([\d.]+)", link)[1] for link in links] == own
        for task in own:
            exercise = exercises.exercise(task)
            form = page.locator(f"form[aria-label='Question {task}']")
            labels = form.locator("label > span").all_text_contents()
            if not callable(exercise.right):
                answers, texts = zip(*answers_to(task, exercise), strict=True)
                expected = [repr(exercise.check(answer)) for answer in answers]
                for k, label in enumerate(labels, 1):
                    expected = [said.replace(f"entry {k}", repr(label)) for said in expected]
                assert form.evaluate(ANSWER, list(texts)) == expected, task

    def test_nothing_is_hidden_even_when_it_is_unfolded(self, page):
        page.locator("article details").evaluate_all("all => all.forEach(one => one.open = true)")
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert page.evaluate(HIDDEN) == []
        assert serious_faults(page) == []

    def test_each_try_it_can_be_done_with_all_in_view_on_a_laptop(self, page, name):
        page.set_viewport_size(LAPTOP)
        players = page.locator("[data-plan]").all()
        for k, settings, said in TRY_IT.get(int(name[:2]), []):
            for control, label in settings.items():
                move(players[k], control, label)
            expect(players[k].locator(".trees-says")).to_contain_text(re.compile(said))
        for explorer in page.locator(".trees-explorer").all():
            explorer.evaluate("e => e.scrollIntoView({block: 'end', behavior: 'instant'})")
            assert hidden_parts(explorer) == []
            assert explorer.bounding_box()["y"] >= 48  # below the theme's header

    def test_nothing_is_cut_off_on_paper(self, page):
        page.set_viewport_size(PAPER)
        page.emulate_media(media="print")
        clipped = page.locator("article :is(pre, table, img, .math > * > svg)").evaluate_all(
            """parts => parts.filter(part => part.getBoundingClientRect().right > innerWidth + 1
                || part.scrollWidth > part.clientWidth + 1).map(p => p.outerHTML.slice(0, 200))"""
        )
        assert clipped == [] and page.locator("article h1").is_visible()


def answers_to(name, exercise):
    """The right answer, a rougher one and the foreseen mistakes, with what a reader would type."""
    right = as_asked(name, exercise.right)
    mistakes = (as_asked(name, value) for value, _ in exercise.mistakes)
    for answer in right, as_asked(name, exercise.right, fewer=1), *mistakes:
        if entries(answer).keys() == entries(right).keys():
            boxes = [entries(answer)[name] for name in entries(right)] or [answer]
            yield answer, [" ".join(map(str, b)) if isinstance(b, set) else str(b) for b in boxes]


def test_answers_survive_a_reload_in_their_own_course_until_they_are_cleared(visit):
    page = visit("notebooks/06_pruning.html")
    page.evaluate("localStorage.clear()")
    typed, unchecked, chosen = (
        page.get_by_role("form", name=f"Question {name}") for name in ("6.6", "6.2", "6.A")
    )
    typed.get_by_label("leaves").fill("4")
    typed.get_by_label("errors").fill("10")
    page.keyboard.press("Enter")
    unchecked.get_by_role("textbox").fill("0,0")
    chosen.locator("[value=b]").press("Enter")
    page.reload()
    expect(typed.get_by_role("status")).to_contain_text("Right")
    expect(unchecked.get_by_role("textbox")).to_have_value("0,0")
    expect(unchecked.get_by_role("status")).to_be_empty()
    expect(chosen.locator("[aria-pressed=true]")).to_have_attribute("value", "b")
    expect(chosen.get_by_role("status")).to_have_text(repr(RECAP["6.A"].check("b")))
    assert all("/course/" in key for key in page.evaluate(KEPT))
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Clear my answers").click()
    expect(typed.get_by_label("leaves")).to_be_empty()
    assert page.evaluate(KEPT) == []


def test_the_site_works_in_a_browser_that_refuses_storage(browser, address):
    with browser.new_page(viewport=PHONE) as page:
        page.add_init_script("window.__defineGetter__('localStorage', () => { throw Error() })")
        page.goto(f"{address}notebooks/00_start.html")
        page.locator("form.trees-question input").fill("1/3")
        page.keyboard.press("Enter")
        expect(page.locator(".trees-question [role=status]")).to_contain_text("Right")
        page.locator(".primary-toggle:visible").click()
        expect(page.get_by_role("link", name="2. Growing a tree").first).to_be_in_viewport()
        page.goto(f"{address}search.html?q=pruning")
        expect(page.locator("#search-results li").first).to_be_visible()


def test_the_front_page_shows_a_slider_a_start_and_the_ways_to_run_it(visit):
    page = visit("index.html")
    for name in "Start with lesson 1", "Run here", "On Colab", "On Binder", "On your computer":
        expect(page.get_by_role("link", name=name).first).to_be_in_viewport()
    expect(page.get_by_role("slider")).to_be_in_viewport()
    page.get_by_role("slider").press("End")
    expect(page.locator(".trees-says")).to_contain_text("With 1 leaf, the tree is wrong on 30%")
    assert serious_faults(page) == []


def test_full_screen_on_a_phone_scrolls_to_the_last_chart(visit):
    page = visit("notebooks/06_pruning.html", PHONE)
    page.get_by_role("button", name="Full screen").first.click()
    page.wait_for_function("document.fullscreenElement")
    page.mouse.move(180, 400)
    page.mouse.wheel(0, 3000)
    expect(page.locator(":fullscreen img").last).to_be_in_viewport(ratio=0.99)
    expect(page.locator(":fullscreen input")).to_be_in_viewport()


def test_no_control_resets_another_even_from_a_disk(visit, site):
    page = visit("notebooks/07_examples.html", home=f"{site.as_uri()}/")
    player = page.locator("[data-plan]").last
    n_min, alpha = player.get_by_role("slider").all()
    alpha.press("Home")
    for step in "0", "2":
        n_min.fill(step)
        size = int(n_min.get_attribute("aria-valuetext"))
        tree = trees.grow(*trees.datasets.glass(), n_min=size).prune(0)
        expect(player.locator(".trees-says")).to_contain_text(re.compile(rf"with {tree.n_leaves} "))

    player = visit("notebooks/05_stopping.html").locator("[data-plan]").first
    for control, key in zip(
        player.get_by_role("slider").all(), ["Home", "ArrowRight", "Home"], strict=True
    ):
        control.press(key)
    expect(player.locator(".trees-says")).to_contain_text("= 2, β = 0.005 and a stop above 60%")


def test_a_tree_built_by_hand_can_beat_the_greedy_one(visit):
    builder = visit("notebooks/02_construction.html").locator(".trees-builder")
    splits = ["outlook in {overcast, rainy}", "outlook in {overcast}", "windy", "humidity"]
    for k, split in enumerate(splits):
        menu = builder.locator("select").nth(k)
        menu.select_option(label=menu.locator("option", has_text=split).text_content())
    expect(builder.get_by_role("status")).to_have_text("Leaves in your tree: 5. Not yet pure: 0.")


def test_a_search_finds_first_the_lesson_that_teaches_the_term(visit):
    page = visit("index.html", PHONE)
    page.locator(".search-button__button:visible").click()
    page.keyboard.type("weakest link\n")
    first = page.locator("#search-results li a").first
    expect(first).to_have_attribute("href", re.compile("/06_"))
    assert serious_faults(page) == []
    lesson = {"gain ratio": 3, "Gini": 3, "cross validation": 5, "pruning": 6, "naive Bayes": 8}
    for term, number in (lesson | {"confusion matrix": 4, "random forests": 14}).items():
        visit(f"search.html?q={term}")
        assert f"/{number:02}_" in first.get_attribute("href"), term


def test_a_search_lists_a_page_once_with_a_readable_excerpt(visit):
    page = visit("search.html?q=weakest link")
    expect(page.locator(".search-summary")).to_contain_text("finished")
    links = page.locator("#search-results li a").evaluate_all("all => all.map(a => a.pathname)")
    assert len(links) == len(set(links)) > 1
    expect(page.locator("#search-results .context")).to_have_count(len(links))
    excerpts = page.locator("#search-results .context").all_text_contents()
    assert "weakest link" in excerpts[0]
    assert not any(re.search(r"\\|Contents", excerpt) for excerpt in excerpts)


def test_the_reference_on_a_phone(visit):
    page = visit("docs/reference.html", PHONE)
    assert page.locator("article table").first.bounding_box()["width"] <= PHONE["width"]
    assert serious_faults(page) == []


@pytest.mark.parametrize("name", list(LESSONS)[1:])
def test_every_explorer_s_slide_fits_and_can_be_read(visit, name):
    """test_decks.py has the other slides, which need no build."""
    deck = slides.read(name, LESSONS[name])
    if numbers := [k for k, slide in enumerate(deck) if slide.explorer]:
        assert faults_of(visit(f"slides/{name}.html", PROJECTOR), numbers) == []


def test_a_clicker_turns_the_slides_on_the_site_and_tab_reaches_a_slider(visit):
    page = visit("slides/06_pruning.html", PROJECTOR)
    present(page, LESSONS["06_pruning"], page.locator("section.present > div"))
    while not page.locator(".present .trees-explorer").count():
        page.keyboard.press("PageUp")
    slider = page.locator(".present input")
    page.locator(".present h2").click()
    page.keyboard.press("Tab")
    position = int(slider.input_value())
    page.keyboard.press("ArrowRight")
    assert int(slider.input_value()) == position + 1 and serious_faults(page) == []
