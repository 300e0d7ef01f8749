"""Long work never gets between a user and their data."""

import asyncio
import threading
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from piloting import piloted

from gini_tui.core import analysis
from gini_tui.core.tree import Tree
from gini_tui.data.options import Options
from gini_tui.data.read import reader
from gini_tui.data.save import saving
from gini_tui.tui import state


def with_small_file():
    Path("small.csv").write_text("x,y\n1,A\n2,B\n3,B\n")
    Path("other.csv").write_text("u,v,w\n7,1.5,C\n8,2.5,D\n")
    return piloted(loaded=reader.read_file("small.csv", Options(label="y")))


@asynccontextmanager
async def held(user, module, name):
    """Inside this, a function waits on its thread, and the user does not wait for it."""
    gate, real = threading.Event(), getattr(module, name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, name, lambda *given, **more: gate.wait(20) and real(*given, **more))
        user.patient = False
        try:
            yield
        finally:
            gate.set()
            user.patient = True
        await user.settle()


async def test_a_finished_load_waits_for_an_open_question():
    async with with_small_file() as user:
        async with held(user, reader, "read_file"):
            await user.type("Oother.csv")
            await user.press("a")
        assert "small.csv" in user.line("Splits")
        await user.press("escape")
        assert "other.csv" in user.line("Splits")


async def test_a_save_is_neither_cancelled_nor_cut_short_by_quitting():
    async with with_small_file() as user:
        async with held(user, saving, "save_table"):
            await user.press("w")
            await user.type("new.csv")
            await user.press("escape", "f", "q")
            assert not user.has_exited
        await asyncio.sleep(0.2)
        assert user.has_exited and "3,B" in Path("new.csv").read_text()


async def test_a_long_load_shows_progress_leaves_the_keys_alive_and_can_be_cancelled(monkeypatch):
    stopped = threading.Event()

    def endless(path, options, progress):
        try:
            while True:
                progress(0.5)
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(reader, "read_file", endless)
    async with piloted() as user:
        user.patient = False
        await user.type("Obig.csv")
        await user.press("-")
        assert "50%" in user.line("Reading") and "G = 1/2" in user.text
        await user.press("escape")
        assert "Cancelled" in user.text and stopped.wait(10)


async def test_a_stale_result_never_overwrites_an_edit():
    async with with_small_file() as user:
        await user.press("t", "+")
        async with held(user, Tree, "grown"):
            await user.press("enter", "s", "tab", "d")
        assert "2 rows" in user.line("Splits") and "stopped by a change" in user.text


async def test_a_slow_tree_shows_no_old_number_and_an_edit_inside_it_does_not_wait(monkeypatch):
    monkeypatch.setattr(analysis, "_QUICK_NODES", 0)
    async with piloted(rows="AABBAB") as user:
        await user.press("t", "*", "end", "enter", "tab")
        async with held(user, Tree, "following"):
            await user.press("d")
            assert "x > 5/2" in user.text and "5 rows" in user.line("Splits")
            await user.press("t", "down")
            assert "Working the tree out again" in user.text
        assert "of 5" in user.text


async def test_stale_work_on_a_tree_is_stopped(monkeypatch):
    monkeypatch.setattr(analysis, "_QUICK_NODES", 0)
    running = []

    def endless(tree, plan, progress):
        running.append(tree)
        try:
            while True:
                progress(0)
                time.sleep(0.005)
        finally:
            running.remove(tree)

    async with piloted() as user:
        await user.press("t", "*")
        monkeypatch.setattr(Tree, "following", endless)
        user.patient = False
        await user.press("m", "m")
        await asyncio.sleep(0.3)
        assert len(running) == 1
        await user.press("u", "u")
        await asyncio.sleep(0.3)
        assert not running and "2 leaves" in user.text


@pytest.mark.parametrize("name", ["/", "folder/", "."])
async def test_a_folder_is_no_name_to_save_under(name):
    async with with_small_file() as user:
        await user.press("w")
        await user.type(name)
        assert "is a folder" in user.text


async def test_a_guest_is_asked_before_edits_are_lost():
    async with piloted(example="iris", guest=True) as user:
        await user.press("tab", "d", "ctrl+c")
        assert not user.has_exited and "Save" not in user.text
        await user.press("d")
        assert user.has_exited


async def test_an_ambiguous_paste_is_settled_by_a_question():
    async with piloted(guest=True) as user:
        await user.paste("x\ty\n1,250\tA\n2,750\tB\n")
        assert "It is 1250" in user.text and "--" not in user.text
        await user.press("enter")
        assert "x ≤ 2000" in user.text and "--" not in user.text


async def test_pasted_rows_are_one_edit_or_none_and_each_typed_table_gets_its_command():
    async with piloted(rows="AB") as user:
        await user.press("a")
        for rows, size in ("3 A\nx y\n4 B", 2), ("3 A\n1e308/3e-10 A", 2), ("3 A\n4 B", 4):
            await user.paste(rows)
            assert f"{size} rows" in user.line("Splits")
        await user.press("escape", "u")
        assert "2 rows" in user.line("Splits")
        await user.press("r")
        await user.paste("7:X 8:Y")
        await user.press("d")
        assert user.workspace.reopening_commands() == ["gini-tui --rows '1:A 2:B 3:A 4:B'", "gini-tui --rows 8:Y"]


async def test_undo_of_a_long_table_is_bounded(monkeypatch):
    monkeypatch.setattr(state, "_KEPT_ROWS", 1)
    async with with_small_file() as user:
        await user.press("tab", *["space"] * 30)
        assert len(user.workspace.history.past) == 20
