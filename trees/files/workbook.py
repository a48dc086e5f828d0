"""Rows of cells from an xlsx workbook."""

import io
import re
import warnings
import zipfile
from typing import Any

from trees.files.limits import check
from trees.files.options import Doubt, Reading
from trees.files.rows import Rows, record

Cells = dict[int, list[Any]]  # The values in each row that is not empty, by line number.

FAR_CELLS = "Delete any cells far from the table, or save the table as CSV."
MERGED = re.compile(rb'mergeCell ref="([A-Z\d:]+)"')
# A formula that is followed by no value, in a cell whose result is not text.
NO_RESULT = re.compile(
    rb'c r="(\w+)"(?![^>]*t="str")[^>]*><(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[\w:]+>)(?!<[\w:]*v>[^<])'
)


def workbook_rows(data: bytes, how: Reading, first: Reading) -> Rows:
    """The rows of the named sheet, or of the only visible sheet that holds a table."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles, which do not matter here.
            unpacked = sum(part.file_size for part in archive.infolist())
            check(unpacked, "unpacked bytes", "Save the table as CSV.")
            check(unpacked // len(data), "times its size when unpacked", "Save the table as CSV.")
            if part := archive.testzip():  # Also catches a part larger than it claims to be.
                raise zipfile.BadZipFile(f"{part} is damaged")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            earlier = first.sheet if first.sheet in book.sheetnames else None
            page, cells = choose_sheet(book.worksheets, how.sheet or earlier)
            # Streaming keeps memory small, but hides formulas and merged cells: look in the XML.
            xml = archive.read(page._worksheet_path)
    except Exception as error:  # A damaged workbook fails in a dozen ways, none of them clear.
        if type(error) in (ValueError, Doubt):
            raise
        raise ValueError(f"The file is not a sound xlsx ({error}). Save it as CSV.") from error
    if len(book.worksheets) > 1:
        how.sheet = page.title
        how.notes.append(f"Read the sheet {page.title!r}, one of {len(book.worksheets)}.")
    if re.search(rb"f[ >]", xml) and (formula := NO_RESULT.search(xml)):
        raise ValueError(
            f"The formula in cell {formula[1].decode()} has no stored result. "
            "Open the workbook in a spreadsheet and save it again."
        )
    areas = sorted(openpyxl.utils.range_boundaries(ref.decode()) for ref in MERGED.findall(xml))
    covered = sum((x2 - x1 + 1) * (y2 - y1 + 1) for x1, y1, x2, y2 in areas)
    check(covered, "workbook cells", "Unmerge its cells.")
    for area in areas:
        fill(cells, *area)
    lines = [cells.get(line, [""]) for line in range(1, max(cells, default=0) + 1)]
    rows = Rows([record(map(str, row), ",") for row in lines], map(len, lines), ",")
    rows.stored = {str(value) for row in lines for value in row if isinstance(value, float)}
    rows.part = page._worksheet_path
    return rows


def filled(row: list[Any]) -> int:
    """The number of cells that are not empty."""
    return len(row) - row.count("")


def choose_sheet(pages: list[Any], sheet: str | None) -> tuple[Any, Cells]:
    """The sheet to read, and its rows."""
    wanted = [p for p in pages if (p.title == sheet if sheet else p.sheet_state == "visible")]
    if not wanted:
        raise ValueError(f"No sheet is named {sheet!r}. Choose from {[p.title for p in pages]}.")
    found = {page: sheet_rows(page) for page in wanted}
    tables = [p for p in wanted if sum(filled(row) > 1 for row in found[p].values()) > 1]
    tables = tables or [page for page in wanted if found[page]] or wanted[:1]
    if len(tables) > 1:
        names = [page.title for page in tables]
        raise Doubt(f"The sheets {names} all hold data.", {n: {"sheet": n} for n in names})
    return tables[0], found[tables[0]]


def sheet_rows(page: Any) -> Cells:
    """The rows of a sheet that are not empty, all of one length."""
    page.reset_dimensions()  # The size that a sheet declares is often wrong.
    rows, width, seen = {}, 0, 0
    for line, cells in enumerate(page.iter_rows(), start=1):
        row = [cell_value(cell) for cell in cells]
        if filled(row):
            rows[line], width = row, max(width, len(row))
        seen += len(row) or 1
        check(max(seen, line * width if line in rows else 0), "workbook cells", FAR_CELLS)
    return {line: row + [""] * (width - len(row)) for line, row in rows.items()}


def cell_value(cell: Any) -> str | float:
    """What a cell holds: a fraction, or the text that a clean CSV file would have."""
    if cell.value is None or cell.data_type == "e":
        return "" if cell.value is None else "#N/A"
    if isinstance(cell.value, float):
        return cell.value
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))  # A code shown with leading zeros.
    return str(cell.value).strip()


def fill(rows: Cells, left: int, top: int, right: int, bottom: int) -> None:
    """Nothing; copies the value of a merged area into the cells that it covers."""
    if top not in rows or left > len(rows[top]):
        return
    if filled(rows[top]) == 1 and right > left:
        return  # A title or a footer.
    value, above = rows[top][left - 1], rows.get(top - 1, [""] * right)[left - 1 : right]
    width = (
        len(above) if "" not in above else 1
    )  # With no names above it, it heads a group of columns.
    for line in range(top, bottom + 1):
        if line in rows:
            rows[line][left - 1 : left - 1 + width] = [value] * width
