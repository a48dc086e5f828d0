"""Read a zip that anyone may have made: no path leaves its folder, and no file swells."""

import contextlib
import os
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath

from instructor import Problem

MEGABYTES = 50  # in one file
TOTAL_MEGABYTES = 2000  # in a platform's zip
MOST_FILES = 20_000
REFUSED = ".refused"  # ends the name of a note that stands for a file which was not unpacked
TOO_LARGE = f"is larger than {MEGABYTES} MB. Clear its outputs and collect it again."


class Unreadable(Exception):
    """A file that is not this homework. The message continues a sentence that names the file."""


def unpack(download: Path, folder: Path) -> None:
    """Unpack the platform's zip into the folder, and name what has to be left out."""
    damaged = Problem(f"{download} is not a zip, or is damaged. Download it again.")
    with opened(download, damaged) as archive:
        files = list(members(archive))
        size = sum(info.file_size for _, info in files if info.file_size <= MEGABYTES * 2**20)
        if size > TOTAL_MEGABYTES * 2**20 or len(files) > MOST_FILES:
            raise Problem(
                f"{download} holds more than {TOTAL_MEGABYTES} MB or {MOST_FILES} files. "
                "Download fewer students at a time."
            )
        for name, info in files:
            if PureWindowsPath(name).anchor or ".." in name.parts:
                print(f"Left out {str(name)!r}: its path leads out of the folder.")
                continue
            try:
                path, content = folder / name, read(archive, info)
            except Unreadable as why:  # its owner should hear why, and the others are not held up
                path, content = folder / f"{name}{REFUSED}", str(why).encode()
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as file:
                    file.write(content)
                os.utime(path, (time.mktime((*info.date_time, 0, 0, -1)),) * 2)
            except OSError as error:
                print(f"Left out {str(name)!r}: {error.strerror}.")


def opened(path: Path, damaged: Exception) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError) as error:
        raise damaged from error


def members(archive: zipfile.ZipFile) -> Iterator[tuple[PurePosixPath, zipfile.ZipInfo]]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & 0x800:  # many programs write UTF-8 without setting its flag
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if name[-1:] not in "/\\":
            yield PurePosixPath(name.replace("\\", "/")), info


def read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """The member's bytes. A link is read as the text of its target, and is never followed."""
    if info.file_size > MEGABYTES * 2**20:
        raise Unreadable(TOO_LARGE)
    # Only with these two does Python stop at the size that we ask for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("is compressed in an unusual way. Unpack it and collect it again.")
    try:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise Unreadable("is damaged in its zip, or has a password.") from error


def is_hidden(name: PurePosixPath | Path) -> bool:
    """Whether it is a checkpoint, or one of the files that macOS adds."""
    return any(part.startswith(".") and part != ".ipynb" for part in name.parts)
