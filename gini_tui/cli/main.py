"""The entry point: arguments to the app, a print command or the server."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from gini_tui.cli.parser import parse
from gini_tui.core.errors import InputError
from gini_tui.draw.locales import takes_unicode
from gini_tui.draw.text import Glyphs, shown


def main(words: Sequence[str]) -> int:
    """The exit status: 2 for bad input."""
    try:
        given = parse(words)
        is_document = getattr(given, "format", "text") != "text"
        Glyphs.ascii = given.ascii or not (is_document or takes_unicode(os.environ))
        if given.command in ("", "serve"):
            from gini_tui.cli.starting import run

            return run(given)
        from gini_tui.cli.printing import print_command

        print_command(given)
    except InputError as error:
        print(f"gini-tui: {shown(str(error))}", file=sys.stderr)
        return 2
    except MemoryError:
        print("gini-tui: There is not enough memory for that. Try fewer rows or columns.", file=sys.stderr)
        return 2
    return 0


def run() -> None:
    # Nothing here needs BLAS, whose threads cost time to start and memory in every process.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 141
    except OSError as error:
        with suppress(OSError):
            print(f"gini-tui: {error.strerror}.", file=sys.stderr)
        status = 1
    with suppress(OSError):
        sys.stderr.flush()
    # Freeing a large table object by object would take longer than reading it did.
    os._exit(status)
