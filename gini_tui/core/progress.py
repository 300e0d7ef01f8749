"""How long work reports its progress, and is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told what share of some long work is done. It may raise to stop the work."""


def unwatched(share: float) -> None:
    """The progress of work that nobody is watching."""
