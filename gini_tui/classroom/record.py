"""The teacher's record: a private CSV file that gets each answer as it comes."""

from __future__ import annotations

import csv
import io
import os
import re
import stat
import time
from collections.abc import Sequence

from gini_tui.classroom.standing import Given, Standing
from gini_tui.core.errors import InputError
from gini_tui.core.wording import visible

_HEADER = "\ufefftime,student,name,place,question,answer,right,mistake\r\n".encode()
# A spreadsheet would run =1+1, and take 3/5 or may5 for a date.
_is_changed_by_a_spreadsheet = re.compile(
    r"[\W\d_]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\W?\d|(?:true|false)$", re.I
).match


class Record:
    """It adds to an earlier record, and to no other file."""

    def __init__(self, path: str) -> None:
        self.path = path
        try:
            self._file = os.open(os.path.expanduser(path), os.O_RDWR | os.O_CREAT | os.O_APPEND | os.O_NONBLOCK, 0o600)
            status = os.fstat(self._file)
            header = _HEADER[3:].rstrip()
            if not stat.S_ISREG(status.st_mode) or (status.st_size and header not in os.read(self._file, len(_HEADER))):
                os.close(self._file)
                raise InputError(f"{path} is not a record of answers, so nothing is added to it. Name a new file.")
            os.fchmod(self._file, 0o600)
            if not status.st_size:
                os.write(self._file, _HEADER)
            elif os.pread(self._file, 1, status.st_size - 1) != b"\n":
                os.write(self._file, b"\r\n")
        except OSError as error:
            raise InputError(f"Cannot record to {path}: {error.strerror}. Name another file.") from error

    def add(self, standing: Standing, question: str, given: Given) -> None:
        """It raises OSError if the row could not be written."""
        texts = standing.name, given.place, question, given.text, "yes" if given.right else "no", given.mistake
        row = _row([time.strftime("%Y-%m-%d %H:%M:%S"), str(standing.student), *map(_as_text, texts)])
        while row:
            row = row[os.write(self._file, row) :]

    def close(self) -> None:
        os.close(self._file)


def _as_text(text: str) -> str:
    return f"'{visible(text)}" if _is_changed_by_a_spreadsheet(text) else visible(text)


def _row(cells: Sequence[str]) -> bytes:
    # All are quoted, as some spreadsheets would part a cell at a semicolon.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(cells)
    return text.getvalue().encode()
