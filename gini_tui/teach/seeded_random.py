"""Chance that is the same on every machine and Python version, which `random` does not promise."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    def __init__(self, seed: str) -> None:
        self._state = seed.encode(errors="backslashreplace")

    def roll(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        self._state = sha256(self._state).digest()
        return low + int.from_bytes(self._state[:8]) % (high - low + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(0, len(choices) - 1)]

    def places(self, count: int, among: int) -> list[int]:
        """Some different whole numbers below `among`, in order."""
        chosen: set[int] = set()
        while len(chosen) < count:
            chosen.add(self.roll(0, among - 1))
        return sorted(chosen)
