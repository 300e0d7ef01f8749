"""The number that, with a name, gives a seat back."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Collection

from gini_tui.classroom import limits


def new_number(taken: Collection[int]) -> int:
    return secrets.choice([number for number in range(1000, 10_000) if number not in taken])


class Guesses:
    """The tries at one name's seats. They take turns, and each wrong one holds up the next for twice as long."""

    def __init__(self) -> None:
        self._turn, self._wait = asyncio.Lock(), limits.WRONG_SECONDS

    async def take_turn(self) -> None:
        await self._turn.acquire()

    def end_turn(self, was_right: bool) -> float:
        """The seconds until the next turn. Hanging up does not shorten them."""
        wait = 0.0 if was_right else self._wait
        self._wait = min(self._wait + wait, limits.LONGEST_WRONG_SECONDS)
        asyncio.get_running_loop().call_later(wait, self._turn.release)
        return wait
