"""Lesson 10's upload button, question buttons and download links, in real JupyterLab."""

from lab import busy, errors, heard, jupyterlab, run_all, write_notebook

CELLS = [
    "from trees.explore.uploading import Upload\nUpload()",
    "from trees.explore.reading import OwnFile\nOwnFile('prices.csv')",
    "from trees.explore.uploading import Download\nDownload('prices.csv')",
]


def test_a_large_file_and_then_a_small_one_arrive_and_a_button_answers(tmp_path):
    (folder := tmp_path / "lesson").mkdir()
    write_notebook(folder / "x.ipynb", CELLS)
    (folder / "prices.csv").write_text("price;kind\n12.990;a\n990;b\n")
    files = {"large.csv": bytes(range(256)) * 50_000, "small.csv": b"a,b\n1,2\n"}
    with jupyterlab(folder) as lab, lab.open("x.ipynb") as page, busy(page):
        run_all(page)
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Upload a file").click()
            chooser.value.set_files(tmp_path / name)
            page.get_by_text(f"uploads/{name}").wait_for()
            assert (lab.folder / "uploads" / name).read_bytes() == content
        page.get_by_role("button", name="Upload a file").focus()
        assert heard(page, ["x", "ArrowLeft", "Escape"]) == ["Escape"]
        page.get_by_role("button", name="12 thousand and 990").click()
        page.get_by_text("prices.csv: 2 rows, 2 columns").wait_for()
        with page.expect_download() as download:
            page.get_by_text("Download prices.csv", exact=True).click()
        assert download.value.suggested_filename == "prices.csv"
        assert download.value.path().read_bytes() == (folder / "prices.csv").read_bytes()
        assert errors(page) == []
