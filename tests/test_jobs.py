"""Long work never gets between a user and their data."""

import threading
from pathlib import Path

import pytest
from sitting import Sitting

from gini_tui.core.tree import Tree
from gini_tui.data.options import Options
from gini_tui.data.read import reader
from gini_tui.data.save import saving
from gini_tui.draw.text import plain
from gini_tui.tui import state
from gini_tui.tui.frame import frame
from gini_tui.tui.terminal.launch import reopening_commands

SMALL = "x,y\n1,A\n2,B\n3,B\n"


@pytest.fixture
def sitting():
    Path("small.csv").write_text(SMALL)
    Path("other.csv").write_text("u,v,w\n7,1.5,C\n8,2.5,D\n")
    return Sitting(loaded=reader.read_file("small.csv", Options(label="y")))


def held(monkeypatch, module, name):
    """Make a function wait until the event is set."""
    gate, real = threading.Event(), getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **more: gate.wait(20) and real(*given, **more))
    return gate


def press(sitting, *keys):
    for key in keys:
        sitting.desk.press(key)


def test_a_finished_load_waits_for_an_open_question(sitting, monkeypatch):
    gate = held(monkeypatch, reader, "read_file")
    press(sitting, "O", *"other.csv", "enter", "tab", "a")
    gate.set()
    sitting.desk.job.thread.join()
    sitting.desk.tick()
    assert sitting.desk.state.source.name == "small.csv"
    sitting.press("escape", "escape")
    assert sitting.desk.state.source.name == "other.csv"


def test_a_save_is_neither_cancelled_nor_cut_short_by_quitting(sitting, monkeypatch):
    gate = held(monkeypatch, saving, "save_table")
    press(sitting, "w", *"new.csv", "enter", "escape", "f", "q")
    assert not sitting.has_exited
    gate.set()
    sitting.settle()
    assert sitting.has_exited and "3,B" in Path("new.csv").read_text()


@pytest.mark.parametrize("name", ["/", "folder/", "."])
def test_a_folder_is_no_name_to_save_under(sitting, name):
    sitting.press("w")
    sitting.type(name)
    assert "is a folder" in sitting.text


def test_a_guest_is_asked_before_edits_are_lost():
    sitting = Sitting(example="iris", guest=True)
    sitting.press("tab", "d", "ctrl+c")
    assert not sitting.has_exited and "Save" not in sitting.text
    sitting.press("d")
    assert sitting.has_exited


def test_an_ambiguous_paste_is_settled_by_a_question():
    sitting = Sitting(guest=True)
    sitting.desk.paste("x\ty\n1,250\tA\n2,750\tB\n")
    sitting.settle()
    assert "It is 1250" in sitting.text and "--" not in sitting.text
    sitting.press("enter")
    assert "x ≤ 2000" in sitting.text and "--" not in sitting.text


def test_pasted_rows_are_added_all_or_not_at_all_and_each_typed_table_gets_its_command():
    sitting = Sitting(rows="AB")
    sitting.press("a")
    for rows, size in ("3 A\nx y\n4 B", 2), ("3 A\n1e308/3e-10 A", 2), ("3 A\n4 B", 4):
        sitting.desk.paste(rows)
        assert sitting.desk.analysis.bag.size == size
    sitting.press("escape")
    sitting.desk.paste("7:X 8:Y")
    sitting.settle()
    sitting.press("d")
    assert reopening_commands(sitting.desk) == ["gini-tui --rows '1:A 2:B 3:A 4:B'", "gini-tui --rows 8:Y"]


def test_undo_of_a_long_table_is_bounded(sitting, monkeypatch):
    monkeypatch.setattr(state, "_KEPT_ROWS", 1)
    sitting.press("tab", *["space"] * 50)
    assert len(sitting.desk.history.past) == 20


def test_a_slow_tree_shows_no_old_number_and_leaves_the_keys_alive(sitting, monkeypatch):
    sitting.press("t", "*", "s", "tab", "space")
    gate = held(monkeypatch, Tree, "on")
    press(sitting, "t", "down")
    assert "Working the tree out again" in plain(frame(sitting.desk, 80, 24).lines)
    gate.set()
    sitting.settle()
    assert "3 of 3 rows right" in sitting.text and "[3]" in sitting.text


def test_pasted_rows_are_one_edit_or_none_even_when_undo_is_full(sitting, monkeypatch):
    monkeypatch.setattr(state, "_KEPT_ROWS", 1)
    sitting.press("tab", *["space"] * 30, "u", "a")
    history = sitting.desk.history
    past, future = list(history.past), list(history.future)
    sitting.desk.paste("7 A\n8 B\nx y")
    assert (history.past, history.future) == (past, future)
    sitting.desk.paste("7 A\n8 B\n9 B")
    sitting.press("escape", "u")
    assert sitting.desk.analysis.bag.size == 3
