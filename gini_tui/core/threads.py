"""Long work on threads. NumPy and polars let other threads run meanwhile."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
LONG = 20_000


def side_by_side(work: Callable[[T], R], columns: Sequence[T], rows: int) -> list[R]:
    if rows < LONG or len(columns) < 2:
        return list(map(work, columns))
    from concurrent.futures import ThreadPoolExecutor

    keep_freed_memory()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
        return list(threads.map(work, columns))


@cache
def keep_freed_memory() -> None:
    """Have the allocator keep temporary arrays' pages for the next, which can halve the time of a sweep.

    glibc returns to the system whatever is freed above twice the largest block that it has seen freed.
    """
    bytes(2**23)


def give_way() -> None:
    """Let all other work on this machine come before this thread's. Only on Linux has a thread its own priority."""
    if sys.platform == "linux":
        os.nice(19)
