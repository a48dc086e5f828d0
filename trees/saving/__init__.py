"""Saving a model as JSON, and loading it. docs/saved-models.md describes the format."""

import gzip
import io
import json
import zlib
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from trees.model.base import Model
from trees.saving.records import read_model, write_model, write_part

FORMAT, VERSION = "trees model", 1
MOST_UNPACKED = 250_000_000  # bytes; a small .gz file can hold more than the memory does


def save(model: Model, path: str | PathLike[str]) -> None:
    text = _text(write_model(model))
    head = f'{{"format":"{FORMAT}","version":{VERSION},"sha256":"{_checksum(text)}",'
    content = (head + text[1:].replace("\n", "")).encode()
    Path(path).write_bytes(gzip.compress(content, 4, mtime=0) if _is_gzip(path) else content)


def load(path: str | PathLike[str]) -> Any:
    """The model that `model.save(path)` wrote. Loading runs no code from the file."""
    mend = "Save the model again with model.save(path)."
    content = Path(path).read_bytes()
    try:
        if _is_gzip(path):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_UNPACKED + 1)
        too_large = _is_gzip(path) and len(content) > MOST_UNPACKED
        whole = None if too_large else json.loads(content)
    except (ValueError, RecursionError, OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is damaged, or is not a saved model: {error}. {mend}") from None
    if too_large:
        raise ValueError(
            f"{path} is past the limit of {MOST_UNPACKED:,} unpacked bytes. "
            "If you trust it, unpack it with gunzip, and load the .json file."
        )
    if not isinstance(whole, dict) or whole.pop("format", None) != FORMAT:
        raise ValueError(f"{path} is not a saved model, or is damaged. {mend}")
    version, checksum = whole.pop("version", None), whole.pop("sha256", None)
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            f"{path} was saved by a newer release of trees, in format version {version}. "
            f"This one reads up to version {VERSION}: update the package."
        )
    try:
        if version != VERSION or checksum != _checksum(_text(whole)):
            raise ValueError("it has changed since it was saved")
        return read_model(whole)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as error:
        raise ValueError(f"{path} is damaged: {error}. {mend}") from None


def _is_gzip(path: str | PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".gz"


def _text(record: dict[str, Any]) -> str:
    """JSON with a line end, which no string in it can hold, wherever a space may stand."""
    how: dict[str, Any] = {"sort_keys": True, "allow_nan": False, "check_circular": False}
    return json.dumps(record, separators=(",\n", ":\n"), default=write_part, **how)


def _checksum(text: str) -> str:
    """Spaces and the order of the keys do not count, so a JSON editor may lay the file out anew."""
    return sha256(text.replace("\n", " ").encode()).hexdigest()
