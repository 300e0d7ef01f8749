"""The pilot on the teacher's screen, with students who join over SSH."""

import asyncio
import csv
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from piloting import User, launch_options
from served import CODE, Door, joined

from gini_tui.classroom import limits
from gini_tui.classroom.orders import for_students
from gini_tui.classroom.server import ServerOptions, serving
from gini_tui.classroom.teacher.screen import TeacherScreen
from gini_tui.tui.app import GiniApp


class Teacher(User, Door):
    async def sees(self, words):
        for _ in range(1500):
            await self.settle()
            if words in self.words:
                return
            await asyncio.sleep(0.01)
        pytest.fail(f"{words!r} never showed:\n{self.text}")

    async def admit(self, *names, **how):
        students = [await self.stack.enter_async_context(joined(self, name, **how)) for name in names]
        return [await student.wait_for("q quit") for student in students]


@pytest.fixture(autouse=True)
def join_code(monkeypatch):
    monkeypatch.setenv("GINI_TUI_CODE", CODE)


@asynccontextmanager
async def class_of(record=None, by_name=False, **how):
    start = for_students(launch_options(**how))
    async with AsyncExitStack() as stack:
        with serving(start, ServerOptions(port=0, record=record, by_name=by_name)) as server:
            app = GiniApp(replace(start, guest=False), partial(TeacherScreen, server))
            async with app.run_test(size=(80, 24)) as pilot:
                teacher = Teacher(pilot)
                teacher.port, teacher.stack = int(server.invitation.command.split()[2]), stack
                await teacher.settle()
                yield teacher


async def test_the_room_shows_places_mistakes_and_who_is_stuck_and_the_board_shows_no_name():
    async with class_of(step=5) as teacher:
        assert "YOURNAME@127.0.0.1" in teacher.text and "SHA256:" in teacher.text and "0 connected" in teacher.text
        ada, zed, _ = await teacher.admit("ada", "zed[/x]", "mia")
        assert "Your teacher sees your place and your answers" in ada.text
        ada.send("0.48\r\x1b[C")
        zed.send("13/25\r3/5\r")
        await teacher.sees("3 connected")
        assert not any(name in teacher.text for name in ("ada", "zed", "mia"))
        await teacher.press("tab")
        await teacher.sees("zed[/x] step 5 3/5, no replacement 0 of 2 2 wrong ada step 6 0.48, right 1 of 1 mia step 5")
        assert "here · · · · 2 1 ·" in teacher.words
        assert "1 the winning area" in teacher.words and "1 no replacement" in teacher.words
        zed.send("\x1b[200~12/25\x1b[201~\rs\x1b[200~secret,y\n1,private\n2,other\n\x1b[201~")
        await zed.wait_for("secret ≤ 3/2")
        await teacher.sees("mia step 5 zed[/x] Splits 12/25, right 1 of 3")
        await teacher.press("end", "enter")
        assert f"Seat {zed.seat}" in teacher.text and "13/25, the winning area" in teacher.text
        assert "secret" not in repr(teacher.panel.view) and "private" not in repr(teacher.panel.view)
    assert [path.name for path in Path().rglob("*") if path.is_file()] == ["host-key"]


async def test_the_teacher_removes_a_student_closes_the_door_and_is_asked_before_quitting():
    async with class_of() as teacher:
        ada, bob = await teacher.admit("ada", "bob")
        await teacher.press("tab")
        await teacher.sees("bob Bag")
        await teacher.press("down", "d", "y", "C")
        assert "Your teacher has removed you" in await bob.last_words()
        async with joined(teacher, "bob") as again:
            await again.wait_for("closed the door")
        async with joined(teacher, "ada") as again:
            again.send(f"{ada.seat}\r")
            await again.wait_for("G = 12/25")
            await teacher.press("C")
            await teacher.admit("bob")
            await teacher.press("q")
            assert "Close the class?" in teacher.text and "2 connected" in teacher.text
            await teacher.press("n")
            assert not teacher.has_exited
            await teacher.press("q", "y")
            assert teacher.has_exited


async def test_one_key_brings_everyone_and_one_takes_them_back_to_their_own_work():
    async with class_of() as teacher:
        ada, bob = await teacher.admit("ada", "bob")
        ada.send("++sa9 B\r")
        await ada.wait_for("5 rows")
        bob.send("?")
        await bob.wait_for("Everywhere")
        await teacher.press("enter", "-", "!")
        await ada.wait_for("G = 1/2")
        await bob.wait_for("has brought you here")
        await teacher.press("l", "right", "right", "+", "!")
        await ada.wait_for("Step 3 of 12")
        await ada.wait_for("R red 4")
        await teacher.press("e", *["down"] * 4, "enter", "t", "+", "2", "enter", "end", "enter", "down", "enter", "!")
        shown = "petal width > 1.75", "Working for sepal length ≤ 5.95"
        assert shown[1] in teacher.text
        (late,) = await teacher.admit("late")
        for student in ada, late:
            await student.wait_for(shown[1])
            student.send("\x1b[B\x1b[A")
            await student.wait_for(shown[0])
        ada.send("B")
        await ada.wait_for("This is your own work")
        await ada.wait_for("5 rows")
        ada.send("B")
        await ada.wait_for(shown[1])
        ada.send("Bb")
        await ada.wait_for("G = 20/49")
        late.send("t")
        await late.wait_for("3 leaves")


async def test_a_half_typed_answer_is_never_lost_nor_typed_into_something_else():
    async with class_of(step=5) as teacher:
        (ada,) = await teacher.admit("ada")
        ada.send("12/")
        await ada.wait_for("Your prediction: 12/")
        await teacher.press("b", "+", "!", "A")
        await ada.wait_for("Your teacher has something to show you")
        ada.send("25\r")
        await ada.wait_for("Right.")
        await ada.wait_for("A bag holds 4 red and 2 black")
        ada.send("B")
        await ada.wait_for("G = 4/9")
        ada.send("B")
        await ada.wait_for("Step 5 of 12")


async def test_a_question_is_counted_revealed_worked_and_asked_again():
    async with class_of(record="answers.csv") as teacher:
        students = await teacher.admit("=ada", "bob", "cy", "di")
        assert "sees and records" in students[0].text
        await teacher.press("enter", "A")
        for student, answer in zip(students, ["13/25\r", "1\r0.52\r", "48%\r", "26/50\r"], strict=True):
            await student.wait_for("What is its Gini")
            student.send(answer)
            await student.wait_for(f"Your answer is {answer.split()[-1]}.")
            assert "Right" not in student.text and "winning" not in student.text
        await teacher.sees("4 of 4 answered")
        assert "13/25" not in teacher.text and "12/25" not in teacher.text
        await asyncio.sleep(0.1)
        await teacher.press("right")
        assert "13/25, the winning area: 3 students" in teacher.text and "12/25, right: 1 student " in teacher.text
        await students[1].wait_for("Not 0.52. That is the winning")
        assert "12/25" not in students[1].text
        await teacher.press("A")
        students += await teacher.admit("late")
        for student in students:
            await student.wait_for("round 2")
            student.send("12/25\r" if student is not students[0] else "3/5\r")
        await teacher.sees("5 of 5 answered")
        await teacher.press("right")
        assert "12/25, right: 1 → 4 students" in teacher.text and "round 1 round 2" in teacher.words
        assert "13/25, the winning area: 3 → 0 students" in teacher.text
        await teacher.press("right")
        assert "The answer is 12/25" in teacher.text
        await students[0].wait_for("The answer is 12/25")
        await teacher.press("escape")
        assert teacher.is_at("Bag")
        await students[0].wait_for("+ - count")
        rows = list(csv.DictReader(Path("answers.csv").read_text("utf-8-sig").splitlines()))
    assert Path("answers.csv").stat().st_mode & 0o777 == 0o600 and len(rows) == 10
    assert [rows[0][name] for name in ("name", "answer", "right", "mistake")] == [
        "'=ada",
        "'13/25",
        "no",
        "winning area",
    ]


@pytest.mark.parametrize(
    ("how", "keys", "prompt", "answer", "bar"),
    [
        ({"step": 9}, [], "List every candidate", "4.5 3 1,5", "3/2, 3, 9/2, right"),
        ({"step": 4}, [], "square wins", "0.48", "12/25, the losing area"),
        ({"example": "iris"}, [], "petal length ≤ 2.45", "0.33", "1/3, right"),
        ({"example": "tennis", "multiway": True}, ["t"], "Each feature's best", "1", "Outlook, right"),
        ({"example": "income", "hide": True}, [], "Which of these cuts", "2", "x ≤ 80: 1 student"),
        ({"example": "income", "hide": True}, [], "Which of these cuts", "172.5", "x ≤ 172.5"),
        ({"example": "income", "hide": True}, [], "Which of these cuts", "1", "x ≤ 65, the largest score"),
        ({"example": "tennis", "seed": "a"}, [], "over all 14 rows", "45/98", "45/98, right"),
        ({"seed": "a"}, [], "What is its Gini", "29/49", "29/49, the winning area"),
        ({}, ["m"], "What is its entropy", "0.97", "0.971, right"),
    ],
)
async def test_the_question_is_about_what_is_in_view(how, keys, prompt, answer, bar):
    async with class_of(**how) as teacher:
        (ada,) = await teacher.admit("ada", size=(160, 40))
        await teacher.press("enter", *keys, "A")
        await ada.wait_for("Your teacher asks")
        assert prompt in teacher.panel.view.poll.asked.prompt
        await ada.wait_for(" ".join(teacher.panel.view.poll.asked.prompt.split()[:4]))
        ada.send(f"{answer}\r")
        await teacher.sees("1 of 1 answered")
        await teacher.press("right")
        assert bar in teacher.text


async def test_a_table_that_the_teacher_opens_is_sent_without_its_folder_unless_it_is_too_large(monkeypatch):
    path = Path("own.csv").resolve()
    path.write_text("height,kind\n" + "".join(f"{row}.5,{'cat' if row < 70 else 'dog'}\n" for row in range(90_000)))
    async with class_of() as teacher:
        (ada,) = await teacher.admit("ada")
        await teacher.press("O")
        await teacher.type(str(path))
        await teacher.press("!")
        await ada.wait_for("height ≤ 70")
        monkeypatch.setattr(limits, "ORDER_CELLS", 1000)
        await teacher.press("!")
        assert "too large to send" in teacher.text
        ada.send("iq")
        await ada.wait_for("q quit")
        ada.send("q")
        assert "gini-tui own.csv" in await ada.last_words() and str(path.parent).encode() not in ada.output


async def test_the_plan_for_a_class_asks_what_it_says_and_gives_no_answer_away():
    async def asks(prompt, answer):
        assert answer not in teacher.text
        await teacher.press("A")
        await ada.wait_for(prompt)
        await teacher.press("right", "right")
        assert answer in teacher.text
        await teacher.press("escape")

    async with class_of(step=1, hide=True) as teacher:
        (ada,) = await teacher.admit("ada")
        await teacher.press("enter", "tab", "5", "enter", "+")
        await asks("A bag holds 4 red and 2 black", "4/9")
        await teacher.press("tab", "9", "enter", "!")
        await ada.wait_for("space label")
        await teacher.press("e", *"income", "enter")
        await asks("Which of these cuts", "3/10")
        await teacher.press("!")
        await ada.wait_for("enter pick")
        await teacher.press("e", *"iris", "enter", "t")
        await asks("Each feature's best split", "1/3")
        await teacher.press("*", "!")
        await ada.wait_for("petal length ≤ 2.45")
