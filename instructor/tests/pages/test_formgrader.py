"""A marker types points and a comment in a real browser, and the student reads the feedback."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from courses import Course
from nbgrader.api import Gradebook
from pupils import submission

pytestmark = pytest.mark.slow
playwright = pytest.importorskip("playwright.sync_api")

COMMENT = "Where x1<x2 and x2>40 the area is w*h, not 2*w.\n\n  It costs $5 & $$6$$ </pre> [a](b)"
PATIENCE = 120_000  # milliseconds


@contextmanager
def formgrader(root, home):
    """A browser's page on the Formgrader of a JupyterLab that is started in the class folder."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token=marker"]
    server = subprocess.Popen(command, cwd=root, env=os.environ | folders, stderr=subprocess.PIPE)
    try:
        assert any(b"is running at" in line for line in server.stderr)
        with playwright.sync_playwright() as driver:
            quiet = ["--disable-background-networking"]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
            page = browser.new_page()
            page.set_default_timeout(PATIENCE)
            page.route("https://**", lambda route: route.abort())  # MathJax
            page.goto(f"http://127.0.0.1:{port}/formgrader/manage_assignments?token=marker")
            yield page
    finally:
        server.terminate()
        server.communicate()


def test_points_and_a_comment_arrive_as_typed(tmp_path):
    playwright.expect.set_options(timeout=PATIENCE)
    course = Course(tmp_path, "hw2", ["ana"], ["Ana Ruiz"])
    course.hand_in({"ana": submission("hw2", "ana", written=True)})
    with Gradebook(f"sqlite:///{course.root}/gradebook.db", "trees") as book:
        book.find_grade("hw2-5", "hw2", "hw2", "ana").needs_manual_grade = True  # as if unread
        book.db.commit()
    with formgrader(course.root, tmp_path) as page:
        assert page.locator(".alert-warning").count() == 0
        page.get_by_role("link", name="Manual Grading").click()
        for address in "**/gradebook/hw2", "**/gradebook/hw2/hw2":
            page.locator("#main-table").get_by_role("link", name="hw2").click()
            page.wait_for_url(address)
        playwright.expect(page.locator("#main-table")).to_contain_text("Ana Ruiz, ana")
        page.get_by_role("link", name="Submission #1").click()
        comment, points = page.locator("#hw2-6-comment"), page.locator("input#hw2-6")
        playwright.expect(comment).to_have_attribute(
            "placeholder", "A comment. The student sees it as you type it."
        )
        playwright.expect(page.locator("input#hw2-5")).to_have_attribute("placeholder", "5")
        assert page.locator("a[href^='..']").count() == 0

        def type_in(box, text):
            box.select_text()
            box.press_sequentially(text)
            box.press("Tab")

        with page.expect_response("**/api/comment/*"):
            type_in(comment, COMMENT)
        with page.expect_response("**/api/grade/*"):
            type_in(points, "0,5")
        for wrong in "5", "-1", "1,2,3", "two":
            type_in(points, wrong)
            playwright.expect(page.get_by_role("alert")).to_contain_text(f"{wrong} was not saved")
            playwright.expect(points).to_have_value("0.5")
        assert course.marks().loc["ana", "status"] == "recheck"
        with page.expect_response("**/api/grade/*"):
            page.get_by_role("button", name="Resolve").click()
        assert course.marks().loc["ana", ["status", "total"]].tolist() == ["marked", 16.5]

        course("feedback")
        page.goto((course.root / "feedback/ana/hw2/hw2.html").as_uri())
        assert page.locator(".panel-footer pre").text_content() == COMMENT
        assert "Task 2.6: in your own words (Score: 0.5" in page.locator("#toc").inner_text()
        assert page.locator("a[href]:not([href^='#'])").count() == 0
