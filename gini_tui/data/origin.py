"""The file that a table was read from: how it is written, and whether it has changed since."""

from __future__ import annotations

import os
from typing import NamedTuple


class Dialect(NamedTuple):
    """How a table is written as text. By default a byte order mark tells Excel, and the reader, that it is UTF-8."""

    separator: str = ","
    line_end: str = "\r\n"
    encoding: str = "utf-8-sig"
    has_header: bool = True


CSV = Dialect()


class Origin(NamedTuple):
    """A file as it was last read or written. It has no `dialect` if a table cannot be written in its own way."""

    path: str
    stamp: tuple[int, ...] = ()
    dialect: Dialect | None = None
    was_saved_here: bool = False

    @property
    def has_changed(self) -> bool:
        return bool(self.stamp) and stamp_of(self.path) != self.stamp

    def is_at(self, path: str) -> bool:
        try:
            return os.path.samefile(os.path.expanduser(self.path), path)
        except OSError:
            return False


def stamp_of(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(os.path.expanduser(path))
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ino
