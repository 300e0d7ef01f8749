"""The entry point: arguments to the app, a print command or the server."""

from __future__ import annotations

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from gini_tui.cli.parser import parse
from gini_tui.core.errors import InputError
from gini_tui.draw.locales import takes_unicode
from gini_tui.draw.text import only_ascii, shown


def main(words: Sequence[str]) -> int:
    """The exit status: 2 for bad input."""
    with ExitStack() as stack:
        try:
            given = parse(words)
            is_document = getattr(given, "format", "text") != "text"
            stack.enter_context(only_ascii(given.ascii or not (is_document or takes_unicode(os.environ))))
            return _run(given)
        except InputError as error:
            print(f"gini-tui: {shown(str(error))}", file=sys.stderr)
        except MemoryError:
            print("gini-tui: There is not enough memory for that. Try fewer rows or columns.", file=sys.stderr)
    return 2


def _run(given: Namespace) -> int:
    if given.command in ("", "serve"):
        from gini_tui.cli.starting import run

        return run(given)
    from gini_tui.cli.printing import print_command

    if not sys.stdout:
        raise InputError("Standard output is closed, so there is nowhere to print.")
    print_command(given)
    return 0


def run() -> None:
    # Nothing here needs BLAS, whose threads cost time to start and memory in every process.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = main(sys.argv[1:])
        if sys.stdout:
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
