"""The room: its seats, where the teacher has led them, and the question that they were asked."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from gini_tui.classroom import limits, orders
from gini_tui.classroom.arrival import Arrival
from gini_tui.classroom.fork_client import ForkClient
from gini_tui.classroom.record import Record
from gini_tui.classroom.reports import Answer, Place, Report, Vote
from gini_tui.classroom.seat import Seat
from gini_tui.classroom.seat_numbers import Guesses, new_number
from gini_tui.classroom.standing import Given, Standing
from gini_tui.core.errors import InputError
from gini_tui.core.wording import quoted
from gini_tui.teach.poll import Poll, Stage
from gini_tui.teach.question import Question
from gini_tui.teach.sheet import plain_seed

_NEWS_SECONDS, _ROUND_SECONDS = 0.12, 10


class RoomView(NamedTuple):
    """The room at one moment, with the students in the teacher's order. Any thread may read it."""

    students: tuple[Standing, ...] = ()
    is_open: bool = True
    poll: Poll | None = None
    trouble: str = ""

    @property
    def connected(self) -> int:
        return sum(not each.is_away for each in self.students)


class Room:
    """It lives on the server's event loop. `log` gets a line for each coming and going, and `watcher` is
    called when there is a new `view`.
    """

    def __init__(self, fork_client: ForkClient, packer: orders.Packer, most: int, record: Record | None) -> None:
        self.most, self.seats = most, dict[int, Seat]()
        self.view = RoomView()
        self.log: Callable[[str], object] = len
        self.watcher: Callable[[], object] | None = None
        self._fork_client, self._pack, self._record = fork_client, packer.pack, record
        self._repaint = packer.pack(orders.REPAINT)
        self._students, self._guesses = count(1), dict[str, Guesses]()
        self._is_open, self._trouble = True, ""
        self._lead = self._recipe = b""
        self._poll: Poll | None = None
        self._question = 0
        self._news: asyncio.TimerHandle | None = None
        self._last_news = 0.0

    # What a student's session asks for.

    def guesses_for(self, name: str) -> Guesses | None:
        """Only a name that has a seat has a number to guess."""
        return self._guesses.get(plain_seed(name))

    def seat_of(self, name: str, number: int) -> Seat | None:
        seat = self.seats.get(number)
        return seat if seat and not seat.last_words and plain_seed(seat.standing.name) == plain_seed(name) else None

    def new_seat(self, name: str, variables: Mapping[str, str], size: tuple[int, int]) -> Seat:
        away = [seat for seat in self.seats.values() if not seat.client]
        if not self._is_open:
            raise InputError("Your teacher has closed the door to newcomers. Ask them to open it.")
        if len(self.seats) - len(away) >= self.most:
            raise InputError(f"All {self.most} seats are taken. Tell your teacher, or try again when someone has left.")
        # As many seats may wait as may be in use. Past that, the longest unused makes room.
        for seat in sorted(away, key=lambda seat: seat.last_typed)[: -max(self.most, 10)]:
            seat.end_after(0)
        number = new_number(self.seats)
        try:
            fork = self._fork_client.fork(Arrival(name, number, dict(variables), bool(self._record)))
        except OSError as error:
            raise InputError("The server has no room for another student. Tell your teacher.") from error
        seat = self.seats[number] = Seat(Standing(next(self._students), number, name), fork, self._hear, self._forget)
        seat.resize(*size)
        self._guesses.setdefault(plain_seed(name), Guesses())
        for order in filter(None, [self._lead, self._asking()]):
            seat.tell(order)
        return seat

    def repaint(self, seat: Seat) -> None:
        seat.tell(self._repaint)

    def tell_of(self, who: str, did: str) -> None:
        connected = sum(bool(seat.client) for seat in self.seats.values())
        self.log(f"{time.strftime('%H:%M:%S')} {who} {did}: {connected} connected")
        self._changed()

    # What the teacher asks for.

    def lead(self, order: bytes) -> None:
        self._lead = order
        self._tell_all(order)

    def ask(self, asked: Question, recipe: bytes) -> None:
        self._question, self._recipe = self._question + 1, recipe
        self._set_poll(Poll(asked))

    def ask_again(self) -> None:
        self._set_poll(self._poll and self._poll.again())

    def reveal(self, stage: Stage) -> None:
        self._set_poll(self._poll and replace(self._poll, stage=stage))

    def end_question(self) -> None:
        self._set_poll(None)

    def switch_door(self) -> None:
        self._is_open = not self._is_open

    def remove(self, number: int) -> None:
        if seat := self.seats.get(number):
            self._dismiss(seat, "Your teacher has removed you from the class.")

    async def close(self, message: str) -> None:
        self._is_open = False
        seats = list(self.seats.values())
        for seat in seats:
            self._dismiss(seat, message)
        await asyncio.gather(*(seat.life for seat in seats), return_exceptions=True)
        await asyncio.sleep(0.5 if seats else 0)  # The last words are still on their way.

    async def go_round(self) -> None:
        """Keep the minutes of quiet up to date, and give up the seats that nobody uses."""
        while True:
            await asyncio.sleep(min(_ROUND_SECONDS, limits.IDLE_SECONDS))
            for seat in self.seats.values():
                if time.monotonic() > seat.last_typed + limits.IDLE_SECONDS:
                    minutes = limits.IDLE_SECONDS // 60
                    self._dismiss(seat, f"No key was pressed for {minutes} minutes, so your seat was given up.")
            self._changed()

    def publish(self) -> None:
        if self._news:
            self._news.cancel()
        self._news, self._last_news = None, time.monotonic()
        for seat in self.seats.values():
            is_away, minutes = not seat.client, int(self._last_news - seat.last_typed) // 60
            if (is_away, minutes) != (seat.standing.is_away, seat.standing.quiet_minutes):
                seat.standing = replace(seat.standing, is_away=is_away, quiet_minutes=minutes)
        students = (seat.standing for seat in self.seats.values() if not seat.last_words)
        view = RoomView(tuple(sorted(students, key=lambda each: each.order)), self._is_open, self._poll, self._trouble)
        view, self.view = self.view, view
        if self.watcher and view != self.view:
            self.watcher()

    def _changed(self) -> None:
        """A busy room is told to the teacher a few times a second, and a quiet one at once."""
        if self.watcher and not self._news:
            wait = self._last_news + _NEWS_SECONDS - time.monotonic()
            self._news = asyncio.get_running_loop().call_later(wait, self.publish)

    def _dismiss(self, seat: Seat, message: str) -> None:
        """The app prints how to carry on at home, and then the student gets the message."""
        if not seat.last_words:
            seat.last_words = message
            seat.tell(self._pack(orders.LEAVE))
            seat.end_after(limits.FAREWELL_SECONDS if seat.client else 0)

    def _forget(self, seat: Seat) -> None:
        del self.seats[seat.standing.seat]
        name = plain_seed(seat.standing.name)
        if not any(plain_seed(other.standing.name) == name for other in self.seats.values()):
            del self._guesses[name]
        self._changed()

    def _tell_all(self, order: bytes) -> None:
        for seat in self.seats.values():
            seat.tell(order)

    def _asking(self) -> bytes:
        poll = self._poll
        return self._pack(orders.Ask(self._question, self._recipe, poll.round, poll.stage)) if poll else b""

    def _set_poll(self, poll: Poll | None) -> None:
        self._poll = poll
        self._tell_all(self._asking() or self._pack(orders.END_QUESTION))

    def _hear(self, seat: Seat, report: Report) -> None:
        if isinstance(report, Place):
            seat.standing = replace(seat.standing, place=report)
        elif isinstance(report, Answer):
            place = seat.standing.place.title if seat.standing.place else ""
            self._take_answer(seat, report.kind, Given(place, report.text, report.right, report.mistake))
        elif isinstance(report, Vote):
            with suppress(InputError):
                self._take_vote(seat, report)
        self._changed()

    def _take_vote(self, seat: Seat, vote: Vote) -> None:
        poll = self._poll
        if poll and poll.stage is Stage.ANSWERING and vote[:2] == (self._question, poll.round):
            verdict = poll.asked.judge(vote.text)
            self._poll = poll.with_vote(seat.standing.student, verdict)
            place = f"asked {vote.question}, round {vote.round}"
            given = Given(place, poll.asked.as_given(vote.text), verdict.right, verdict.mistake, vote[:2])
            self._take_answer(seat, poll.asked.prompt, given)

    def _take_answer(self, seat: Seat, question: str, given: Given) -> None:
        seat.standing = seat.standing.with_answer(given)
        try:
            if self._record:
                self._record.add(seat.standing, question, given)
        except OSError as error:
            if self._record and not self._trouble:
                self._trouble = f"Some answers could not be recorded in {quoted(self._record.path)}: {error.strerror}."
                self.log(self._trouble)
