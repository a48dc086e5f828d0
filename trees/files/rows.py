"""The rows of a text with separators. Python looks at single rows, and pandas parses the bulk."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any
from unicodedata import is_normalized, normalize
from warnings import catch_warnings

import numpy as np
import pandas as pd

from trees.files.limits import check
from trees.files.numbers import bare, plain_mark
from trees.files.options import Reading
from trees.files.words import is_missing

SAMPLE = 250  # Rows enough to show what a column holds.
BATCH = 1000  # Rows that are handled at one time, so that the text is never all copied.
# Before version 3.1, pandas rounds the last digit of a long number unless it is told not to.
OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
EXACT: dict[str, Any] = {"float_precision": "round_trip"} if OLD_PANDAS else {}
IN_QUOTES = re.compile(r'"(?:\\"(?=.*")|[^"])*(?:"|\Z)')
IN_APOSTROPHES = re.compile(r"(?m)(^|[,;\t]) *'((?:[^'\\\n]|\\.)*+)' *(?=[,;\t]|$)")
UNESCAPED = re.compile(r"""\\(?=['"%])|(?<=\\)\\""").sub
R_WORDS = re.compile(r"NA|TRUE|FALSE|Inf|NaN|\de").sub
WORD = re.compile(r"(?i)(?!true|false|inf|nan)[^\W\d]|\d+[-/:]").match
ALIGNED = re.compile(r"^ | $|  |\t").search


@dataclass
class Cells:
    """The cells of one column: each distinct word, and for each row the position of its word.

    A column of many plain numbers comes with its `numbers` ready. Its words are then only a
    sample, with the spelling of its missing values last, and `codes` only points to those.
    """

    lines: np.ndarray
    words: list[str]
    codes: np.ndarray
    numbers: np.ndarray | None = None

    def where(self, words: Iterable[str]) -> np.ndarray:
        """For each row, whether it holds one of these words."""
        wanted = set(words)
        return np.array([word in wanted for word in self.words])[self.codes]

    def take(self, rows: np.ndarray) -> "Cells":
        """The column in these rows only."""
        if self.numbers is not None:
            return Cells(self.lines[rows], self.words, self.codes[rows], self.numbers[rows])
        codes, used = pd.factorize(self.codes[rows])
        return Cells(self.lines[rows], [self.words[i] for i in used], codes)


class Rows:
    """Well-formed CSV records by line number. A record with line breaks stands at its first."""

    def __init__(self, records: list[str], widths: Iterable[int], sep: str, quoted: bool = False):
        self.records, self.sep = ["", *records], sep
        self.widths = np.array([0, *widths])
        blank = sep + ' "\t\xa0'
        maybe = [n for n, x in enumerate(self.records) if x[:1] in blank and not x.strip(blank)]
        self.empty = [n for n in maybe if not any(self[n])]
        self.lines = np.delete(np.arange(len(self.records)), self.empty)
        inside = {n + k for n in self.empty for k in range(self.records[n - 1].count("\n"))}
        self.empty = [n for n in self.empty if n not in inside]  # Those are parts of a record.
        self.quoted = quoted  # whether all text is in quotes, as R writes it
        self.suffix = ""  # of the file's name
        self.stored: set[str] | None = None  # the cells that a workbook holds as numbers
        self.part = ""  # where a workbook keeps the sheet
        self.unwrapped = False  # whether each line stood in one cell
        self.row_names = False  # whether the first column has no cell in the header
        self.top, self.cases = 0, self.lines  # the table's first line, and its cases, once found

    def __getitem__(self, line: int) -> list[str]:
        """The cells of one row, without the spaces around them."""
        record = self.records[line]
        if '"' not in record:
            return [cell.strip() for cell in record.split(self.sep)]
        end = f"[{re.escape(self.sep)}\n]"
        cells = re.findall(f'"((?:[^"]|"")*+)"{end}|(.*?){end}', record + "\n")
        return [(quoted.replace('""', '"') or plain).strip() for quoted, plain in cells]

    def after_empty(self, above: int, line: int) -> bool:
        """Whether an empty row lies between two rows that follow each other."""
        return line > above + 1 + self.records[above].count("\n")

    def columns(self, lines: np.ndarray, width: int, text: Iterable[int]) -> list[Cells]:
        """The columns of these rows. Those at the positions in `text` are never parsed."""
        width = max(width, int(self.widths[lines].max()))
        rows = [self[n] + [""] * width for n in lines[:: len(lines) // SAMPLE + 1]]
        samples = [list(dict.fromkeys(row[j] for row in rows)) for j in range(width)]
        marks = [plain_mark([word for word in words if not is_missing(word)]) for words in samples]
        mark = "," if "," in marks and self.sep != "," else "."
        # Fractions with few values may be versions, such as 3.10, so their spelling is kept.
        plain = {
            j for j in range(width) if marks[j] == "" or marks[j] == mark and len(samples[j]) > 30
        }
        plain = plain.difference(text) if len(lines) > SAMPLE else set()
        if any(marks[j] == "" for j in plain) and any(map(has_codes, self.batches(lines))):
            plain = {j for j in plain if marks[j]}
        absent = {j: next(filter(is_missing, samples[j]), "") for j in plain}
        # pandas is fastest at text when it is not told the type.
        worded = {j for j in range(width) if j not in plain and any(map(WORD, samples[j]))}
        types = {j: object for j in range(width) if j not in plain | worded}
        table = self.parse(lines, width, dtype=types, decimal=mark, na_values=absent)
        texts = [*types, *(j for j in worded if pd.api.types.is_string_dtype(table[j]))]
        columns = {j: words_column(lines, table[j]) for j in texts}
        for j in plain:
            x = table[j].to_numpy()
            if x.dtype.kind in "if" and not (abs(x) >= 2**53).any() and (marks[j] or is_whole(x)):
                words = [word for word in samples[j] if word != absent[j]] + [absent[j]]
                columns[j] = Cells(lines, words, -np.isnan(x).astype(np.int8), x)
        if again := set(range(width)) - set(columns):  # The sample did not show all that they hold.
            table = self.parse(lines, width, dtype=object)
            columns |= {j: words_column(lines, table[j]) for j in again}
        return [columns[j] for j in range(width)]

    def batches(self, lines: np.ndarray) -> Iterator[str]:
        """The text of these rows, a part at a time."""
        for part in np.split(lines, range(BATCH, len(lines), BATCH)):
            yield "\n".join(map(self.records.__getitem__, part.tolist())) + "\n"

    def parse(self, lines: np.ndarray, width: int, **options: Any) -> pd.DataFrame:
        """These rows as pandas parses them, with its own guesses turned off."""
        parts = self.batches(lines)
        file: Any = SimpleNamespace(read=lambda size: next(parts, ""), __iter__=None)
        options |= EXACT | {"keep_default_na": False, "skip_blank_lines": False}
        with catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(file, sep=self.sep, names=range(width), **options)


def is_whole(numbers: np.ndarray) -> bool:
    """Whether no cell had a mark, as far as the numbers show. A late 1.234 may be a thousand."""
    return numbers.dtype.kind == "i" or bool(
        np.isnan(numbers).any() and not (numbers % 1 > 0).any()
    )


def has_codes(text: str) -> bool:
    """Whether some cell may have a leading zero, as 007 has, which parsing would lose."""
    chars = np.frombuffer(f"\n{text}".encode(), np.uint8)
    inner = (chars - ord("-")) <= ord(":") - ord("-")  # The figures, and - . / : among them.
    starts = (chars[1:-1] == ord("0")) & ~inner[:-2] & (chars[2:] - ord("0") < 10)
    return bool(starts.any() and re.search(r"0(?<![\w./:-]0)\d+(?![\w./:-])", text))


def words_column(lines: np.ndarray, cells: pd.Series) -> Cells:
    """The Cells of these cells, without the spaces around them and with whole accents."""
    codes, distinct = pd.factorize(cells)
    raw = distinct.tolist()
    words = [word.strip() for word in raw]
    if words != raw or not is_normalized("NFC", "".join(words)):
        merged, distinct = pd.factorize(pd.Index([normalize("NFC", w) for w in words], dtype="O"))
        codes, words = merged[codes], distinct.tolist()
    return Cells(lines, words, codes.astype(np.int32))


def record(cells: Iterable[str], sep: str) -> str:
    """The cells as one well-formed record."""
    awkward = re.compile(f'[{re.escape(sep)}"\n\r;\t]').search
    return sep.join('"' + c.replace('"', '""') + '"' if awkward(c) else c for c in cells)


def delimited_rows(content: str, suffix: str, how: Reading, first: Reading) -> Rows:
    """The rows of a text, whose separator is named, declared in its first line, or found."""
    if len(content) > 50_000_000:  # Many short lines would fill the memory before they are counted.
        check(content.count("\n"), "rows")
    if content.startswith("```"):  # Copied from a page with its code fence.
        content = re.sub(r"(?m)^```\w*$", "", content)
    if declared := re.match(r'(?i)"?sep=(.)"?\1* *(?=\n)', content):
        content, how.sep = content[declared.end() :], how.sep or declared[1]
    if "'" in content and not re.search("['\"]", IN_APOSTROPHES.sub("", content)):
        how.notes.append("Read the apostrophes around cells as quotation marks, as Weka has them.")
        content = IN_APOSTROPHES.sub(lambda m: m[1] + record([UNESCAPED("", m[2])], ","), content)
    head = "\n".join(content[:100_000].split("\n")[:100])
    sep = how.sep or separator(head, suffix, first.sep or ",")
    if len(sep) != 1 or not sep.isascii():
        raise ValueError(f"sep must be one ASCII character, not {sep!r}.")
    rows = split(content, sep)
    cells = ([*filter(None, rows[n])] for n in map(int, rows.lines))
    if not how.sep and all(len(row) == 1 and re.search("[,;].*[,;]", row[0]) for row in cells):
        # A spreadsheet that expected another separator has left each line in one cell.
        content = "\n".join("".join(rows[n]) for n in range(1, len(rows.records)))
        rows = split(content, separator(content[:300_000], ".csv", ","))
        rows.unwrapped = True
    how.sep, rows.suffix = rows.sep, suffix
    return rows


def separator(head: str, suffix: str, usual: str) -> str:
    """The separator that cuts the most lines into the same number of cells."""

    def agreement(sep: str) -> int:
        rows = split(head, sep, strict=False)
        widths = Counter(rows.widths[rows.lines].tolist())
        width, count = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
        return count if width > 1 and 2 * count >= widths[1] else 0

    top, *below = head.strip().split("\n")
    commas = [line.strip() for line in below if "," in line]
    if commas and all(map(bare, commas)) and not re.search("[,\t|]", top):
        return ";"  # One column of numbers with decimal commas.
    # A tie goes to the first: commas are common inside cells, semicolons and tabs are not.
    scores = {sep: agreement(sep) for sep in dict.fromkeys("\t;,|" + usual.strip()) if sep in head}
    best = max(scores, key=scores.__getitem__, default=usual)
    spaces = suffix not in (".csv", ".tsv") and " " in top or re.search(r'" ["\dN]|\d "', head)
    if spaces and (not scores.get(best) or re.search(r'\d  +\d|" "', head)):
        best = " " if agreement(" ") >= max(scores.get(best, 0), 1) else best
        scores[" "] = best == " "
    return best if scores.get(best) else usual.strip() or ","


def split(content: str, sep: str, strict: bool = True) -> Rows:
    """The rows of a text with this separator."""
    s = re.escape(sep)
    outline = IN_QUOTES.sub("0", content[:20_000]).split("\n")[:-1]
    if sep == " " and (len({x.count(" ") for x in outline if x}) != 1 or ALIGNED(outline[0])):
        content = re.sub(r'("[^"\n]*")|[ \t]+', lambda match: match[1] or " ", content)
        content = re.sub(r"(?m)^ | $", "", content)
    # R quotes all text. It writes a missing value as NA without quotes, and may escape a quote.
    like_r = '"' in content[:200] and not any(
        re.search(r"[^\W\d_]", R_WORDS("", x)) for x in outline
    )
    if like_r and sep in " \t":
        content = re.sub(rf'\\"(?!\n|{s}["\d-]|{s}NA)', '""', content)
    lines, widths = content.split("\n"), list[int]()
    for start in range(0, len(lines), BATCH):
        if found := regular_widths("\n".join(lines[start : start + BATCH]), sep):
            widths += found
            continue
        for n in range(start, min(start + BATCH, len(lines))):
            cells, used = loose_cells(lines, n, sep, strict)
            lines[n : n + used] = [sep.join(cells)] + [""] * (used - 1)
            widths.append(len(cells))
    if like_r:
        na = re.compile(rf'NA(?<![^{s}]NA)(?![^{s}])(?=[^"]*+(?:"[^"]*+"[^"]*+)*+$)')
        lines = [na.sub('""', line) if "NA" in line else line for line in lines]
    return Rows(lines, widths, sep, like_r)


def regular_widths(text: str, sep: str) -> list[int]:
    """The number of cells in each line; or nothing, unless all quotes enclose cells in one line."""
    chars = np.frombuffer(f"\n{text}\n".encode(), np.uint8)
    breaks, seps = chars == ord("\n"), chars == ord(sep)
    if '"' in text:
        quotes = chars == ord('"')
        inside = np.logical_xor.accumulate(quotes)
        at = quotes.nonzero()[0]
        edges = breaks | seps | quotes
        if (inside & breaks).any() or not (edges[at[::2] - 1].all() and edges[at[1::2] + 1].all()):
            return []
        seps &= ~inside
    return (np.diff(seps.nonzero()[0].searchsorted(breaks.nonzero()[0])) + 1).tolist()


def loose_cells(lines: list[str], n: int, sep: str, strict: bool) -> tuple[list[str], int]:
    """The well-formed cells of a row with padding, breaks or stray quotes, and its line count."""
    if '"' not in lines[n]:
        return lines[n].split(sep), 1
    s, pad = re.escape(sep), "" if sep == " " else "[ \xa0]*"
    cell = re.compile(rf'{pad}("(?:[^"]|"")*+"){pad}{s}|([^{s}\n]*){s}')
    text, used, cells, at = lines[n] + sep, 1, [], 0
    while at < len(text):
        if re.fullmatch(rf'{pad}"(?:[^"]|"")*+', text[at:]):  # The cell goes on in later lines.
            later = (i for i in range(n + used, len(lines)) if '"' in lines[i].replace('""', ""))
            last = next(later, n)
            longer = "\n".join(lines[n : last + 1]) + sep
            if (match := cell.match(longer, at)) and match[1]:
                text, used = longer, last + 1 - n
            elif strict and sep != "\t":
                raise ValueError(f"Line {n + 1} has a stray quotation mark. Mend it in the file.")
        match = cell.match(text, at)
        assert match
        cells.append(match[1] or record([match[2]], sep))
        at = match.end()
    return cells, used
