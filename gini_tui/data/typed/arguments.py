"""The reader's options as they are typed: on the command line, or after a path in the open dialog."""

from __future__ import annotations

import argparse
import os
import re
import shlex
from collections.abc import Callable
from typing import Any, NoReturn

from gini_tui.core.errors import InputError
from gini_tui.core.wording import quoted
from gini_tui.data.options import MISSING_WORDS, SEPARATORS, Options


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:].rstrip('.')}. See {self.prog} --help.")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch("[0-9]{1,12}", text.strip()) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from {low:,} to {high:,}")
        return int(text)

    return parse


def _separator(text: str) -> str:
    text = "\t" if text == r"\t" else text
    if text not in SEPARATORS and (len(text) != 1 or text in '"\r\n'):
        raise argparse.ArgumentTypeError(f"give one character, or one of {', '.join(SEPARATORS)}")
    return text


def _mark(text: str) -> str:
    return {".": "point", ",": "comma", "dot": "point"}.get(text, text)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    either = argparse.BooleanOptionalAction
    add = parser.add_argument_group("reading a table (COL is a name, or a number from 1)").add_argument
    add("--label", default="", metavar="COL", help="the column of classes")
    add("--categories", action="append", default=[], metavar="COL", help="treat this numeric column as categories")
    add("--use", action="append", default=[], metavar="COL", help="use this column though it was set aside")
    add("--ignore", action="append", default=[], metavar="COL", help="leave this column out")
    add("--order", action="append", default=[], metavar="COL=A,B,C", help="cut this column only between neighbours")
    add("--frequency", default="", metavar="COL", help="each row stands for as many rows as this column says")
    add("--separator", "--sep", type=_separator, metavar="SEP", help=f"one character, or {', '.join(SEPARATORS)}")
    add("--header", action=either, help="whether the first row names the columns")
    add("--units", action=either, help="whether the row under the header holds units")
    add("--skip", type=whole_number(0, 100_000), metavar="N", help="pass over exactly N lines above the table")
    add("--decimal", type=_mark, choices=["point", "comma"], help="the decimal mark")
    add("--encoding", default="", metavar="NAME", help="such as utf-8 or cp1252")
    add("--sheet", default="", metavar="NAME", help="a workbook's sheet, by name or number")
    add("--missing", metavar="A,B", help="the words for a missing value, in place of NA, ? and the like")
    add("--keep-case", action="store_true", help="keep yes and Yes apart")
    add("--merge-case", action="store_true", help="take a and A as one, even where case may carry meaning")
    add("--verbatim", action="store_true", help="take totals, repeated headers and single quotes as data")


def reading_options(given: argparse.Namespace) -> Options:
    missing = (
        MISSING_WORDS if given.missing is None else frozenset(word.strip() for word in given.missing.split(",")) - {""}
    )
    options = Options(**{name: getattr(given, name) for name in Options._fields if getattr(given, name) is not None})
    lists: dict[str, Any] = {name: tuple(getattr(given, name)) for name in ("categories", "use", "ignore", "order")}
    return options._replace(missing=missing, **lists)


def path_and_options(typed: str) -> tuple[str, Options]:
    """A path, which may hold spaces or be quoted as a dragged file is, and any options after it."""
    if os.path.lexists(os.path.expanduser(typed.strip())):
        return typed.strip(), Options()
    path, *rest = re.split(r" (?='?--[a-z])", typed.strip(), maxsplit=1)
    parser = Parser(prog="gini-tui", add_help=False)
    add_reading_options(parser)
    try:
        if path[0] in "'\"" or (os.sep == "/" and "\\ " in path):
            path = " ".join(shlex.split(path))
        words = shlex.split("".join(rest))
    except ValueError as error:
        raise InputError("A quote is not closed.") from error
    return path.strip(), reading_options(parser.parse_args(words))


def flags(options: Options) -> list[str]:
    """The options that differ from the defaults, as a command line has them."""
    words = []
    for name, value, default in zip(Options._fields, options, Options(), strict=True):
        flag = name.replace("_", "-")
        if value == default:
            continue
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words += [
                f"--{flag}={each}"
                for each in (
                    value
                    if isinstance(value, tuple)
                    else [",".join(sorted(value)) if isinstance(value, frozenset) else value]
                )
            ]
    return words
