"""The one kind of error that is the user's to mend."""

from typing import Any


class InputError(ValueError):
    """Bad input. The message gives the cause, the place and the way out."""


class AmbiguousError(InputError):
    """Input that can be read in several ways. Each way, in words, has the reading options that take it."""

    def __init__(self, question: str, advice: str, ways: dict[str, dict[str, Any]]) -> None:
        super().__init__(f"{question} {advice}")
        self.question, self.ways = question, ways
