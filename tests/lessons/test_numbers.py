"""The results that the lessons quote in their sentences are those that their cells print.

A cell that works its numbers out itself, or reads them from an explorer, has the tag "by-hand".
"""

import re

import pytest
from lesson_text import NOTEBOOKS, cells, printed

LESSONS = [int(path.name[:2]) for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_quoted_result_is_printed_by_a_cell(lesson):
    prose = "\n\n".join(
        "".join(cell["source"])
        for cell in cells(lesson)
        if cell["cell_type"] == "markdown" and "by-hand" not in cell["metadata"].get("tags", [])
    )
    unfolded = re.sub(r"(?s)<details>.*?</details>", "", prose)
    values = [float(number) for number in re.findall(r"\d+\.\d+", printed(lesson))]
    missing = {
        number
        for number in re.findall(r"\d+\.\d{3,}", unfolded)
        if not any(f"{value:.{len(number.partition('.')[2])}f}" == number for value in values)
    }
    assert missing == set()
