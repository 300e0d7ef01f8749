"""What the server takes from a student's process, and what it makes of the answers."""

import asyncio
import os
import re
import socket
from pathlib import Path

import pytest

import gini_tui
from gini_tui.classroom.fork_client import Fork
from gini_tui.classroom.record import Record
from gini_tui.classroom.reports import Place, report_line
from gini_tui.classroom.seat import Seat
from gini_tui.classroom.standing import Given, Standing
from gini_tui.classroom.teacher.board_pages import _bars, large
from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.draw.text import plain, with_paint
from gini_tui.teach import bag_questions
from gini_tui.teach.poll import Poll
from gini_tui.teach.question import MISTAKES


@pytest.mark.parametrize(
    "sent",
    [b"x" * 5000, b'["Place", "shell", 0]\n', b'["Answer", "tile", "1", false, "\\u001b"]\n', b"\x80\x04K\x01.\n"],
)
async def test_a_process_that_says_what_the_app_never_would_loses_its_seat(sent):
    (link, far), (lifeline, watched), (terminal, other) = socket.socketpair(), socket.socketpair(), os.openpty()
    link.setblocking(False)
    heard, ended = [], []
    seat = Seat(
        Standing(1, 1000, ""), Fork(terminal, link, lifeline), lambda _, report: heard.append(report), ended.append
    )
    with far, watched:
        far.sendall(report_line(Place("lesson", 3)))
        await asyncio.sleep(0.05)
        far.sendall(sent)
        await asyncio.wait_for(seat.life, 10)
        assert await asyncio.to_thread(watched.recv, 1) == b"" and heard == [Place("lesson", 3)] and ended == [seat]
    os.close(other)


def test_every_mistake_that_a_question_can_name_has_words_for_the_teacher():
    source = "".join(path.read_text() for path in Path(gini_tui.__file__).with_name("teach").glob("*.py"))
    assert set(re.findall(r'(?:Slip\(|Verdict\(\s*False,)\s*"([^"]+)"', source)) | {"rounding"} == set(MISTAKES)


def test_equal_values_share_a_bar_and_the_rarest_share_the_last():
    asked = bag_questions.impurity(Bag.of(2, 1))
    poll = Poll(asked)
    for student, text in enumerate(["5/9", "0.56", "0,556", "0.3", "3/10", "30%", "30%", "0.47", "0.9", "0.8"]):
        poll = poll.with_vote(student, asked.judge(text))
    assert poll.bars()[:3] == [
        ("3/10", False, "", (4,)),
        ("5/9", False, "winning area", (3,)),
        ("0.47", False, "", (1,)),
    ]
    lines = plain(_bars(poll, 76, 8)).splitlines()
    assert lines[4::2] == ["4/9, right: 0 students", "3 other answers: 3 students"]
    assert [text.count("█") for text in lines[1::2]] == [72, 54, 0, 54]
    assert poll.again().again().before == poll.votes


def test_the_stuck_come_first_and_a_changed_vote_counts_once():
    wrong, right = Given("", "1", False, ""), Given("", "2", True, "")
    students = [
        Standing(1, 0, "away", answers=(wrong, wrong), is_away=True),
        Standing(2, 0, "fine", answers=(wrong, wrong, right)),
        Standing(3, 0, "quiet", quiet_minutes=4),
        Standing(4, 0, "stuck", answers=(right, wrong, wrong)),
    ]
    assert [each.name for each in sorted(students, key=lambda each: each.order)] == ["stuck", "quiet", "fine", "away"]
    voted = students[2].with_answer(wrong._replace(vote=(1, 1))).with_answer(right._replace(vote=(1, 1)))
    assert (voted.right, len(voted.answers)) == (1, 1)


def test_a_record_is_added_to_but_no_other_file_is():
    for name in "may5", "ada;=1\x1b":
        record = Record("log.csv")
        record.add(Standing(1, 1234, name), "impurity", Given("step 5", "-1", False, ""))
        record.close()
    lines = Path("log.csv").read_text("utf-8-sig").splitlines()
    assert (
        len(lines) == 3 and '"1","\'may5","step 5","impurity","\'-1","no"' in lines[1] and '"ada;=1\\x1b"' in lines[2]
    )
    Path("data.csv").write_text("x,y\n")
    for path in "data.csv", ".", "no/such", os.devnull:
        with pytest.raises(InputError, match=re.escape(path)):
            Record(path)
    assert Path("data.csv").read_text() == "x,y\n"


@pytest.mark.parametrize("is_painted", [True, False])
def test_the_join_code_is_large_and_no_two_of_its_letters_look_alike(is_painted):
    with with_paint(is_painted):
        pictures = [str(large(f"k{char}g-mw2", 80, 8)) for char in "abcdefghjkmnpqrstuvwxyz23456789"]
        assert len(set(pictures)) == 31 and 6 <= len(large("kbg-mw2", 80, 8)) <= 8
        assert large("p²", 80, 8) == large("a" * 40, 80, 8) == []
