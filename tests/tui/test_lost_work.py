"""No save loses text, and no way out loses a tree."""

import os
import shlex
from pathlib import Path

import pytest
from piloting import piloted

from gini_tui import grow, table_of
from gini_tui.core.errors import InputError
from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_file
from gini_tui.data.save import recovery, saving
from gini_tui.data.typed.tree import parse_tree, tree_text


def opened(content, name="a.csv"):
    Path(name).write_bytes(content.encode())
    return piloted(loaded=read_file(name, Options(label="2")))


@pytest.mark.parametrize(
    "content", ["x,y\n1,A\n2,B\n3,B\n", "\ufeffx;y\r\n1 kg;A\r\n2 kg;B\r\n3 kg;B\r\n", "1\tA\n2\tB\n3\tB\n"]
)
async def test_a_plain_file_is_offered_back_and_only_the_edits_change(content):
    async with opened(content) as user:
        await user.press("tab", "end", "space", "w", "enter", "y")
        assert Path("a.csv").read_bytes().decode() == "A".join(content.rsplit("B", 1))


@pytest.mark.parametrize(
    "content",
    ["# CC BY\nx,y\n1,A\n2,B\n", "x;y\n1,5;A\n2,5;B\n", "x,y\n1,yes\n2,Yes\n3,no\n", "x,y\n1,A\n2,B\n3,B\n6,Total\n"],
)
async def test_any_other_is_offered_a_new_name_and_is_not_replaced_unwarned(content):
    async with opened(content) as user:
        await user.press("w", "enter", "y")
        assert Path("a.csv").read_text() == content and Path("a-edited.csv").exists()
    async with opened(content) as user:
        await user.press("w")
        await user.type("a.csv")
        assert "would lose more" in user.text


async def test_a_file_that_changed_on_disk():
    async with opened("x,y\n1,A\n2,B\n") as user:
        Path("a.csv").write_text("x,y\n1,A\n2,B\n3,C\n")
        await user.press("w")
        assert "has changed on disk" in user.text and "a-edited.csv" in user.text


async def test_csv_never_goes_under_another_formats_name():
    async with opened("@relation r\n@attribute x real\n@attribute y {A,B}\n@data\n1,A\n2,B\n", "weather") as user:
        for name in "weather", "b.ods":
            await user.press("w")
            await user.type(name)
            assert "saved as CSV" in " ".join(user.text.split())
            await user.press("escape")


@pytest.mark.parametrize("panel", "blp")
async def test_w_saves_only_a_table_on_screen(panel):
    async with piloted() as user:
        await user.press(panel, "w")
        assert "no table here" in user.text and not user.dialogue.entry.prompt


def test_any_tree_survives_its_text():
    towns = ["a b", "?", 'c"|', None, "a b", ".", "x,y", None]
    table = table_of("ABCABCAB", **{"the town": towns, "x:y": [-1.5, None, 2, 2, 3, None, 1e30, 4]})
    tree = grow(table, 9)
    again = parse_tree(tree_text(tree), table, tree.settings)
    assert tree.depth > 2 and list(map(repr, again.nodes)) == list(map(repr, tree.nodes))
    for text in "nonsense", '"x:y":1|2|3', '"x:y":1e40|1e41', "label:A|B", '"the town":.|nowhere', ". .":
        with pytest.raises(InputError):
            parse_tree(text, table, tree.settings)


async def hand_built():
    """The workspace of a user who has made a poor cut on purpose."""
    async with piloted(example="iris", guest=True) as user:
        await user.press("t", "*", "end", "enter", "end", "enter", "enter")
        assert "against the best" in user.text
        return user.workspace


async def test_the_command_on_quitting_has_the_tree(run):
    (command,) = (await hand_built()).reopening_commands()
    assert "sepal width" in run("tree", *shlex.split(command)[1:])[1]


async def test_a_tree_on_a_paste_is_asked_about():
    async with piloted() as user:
        await user.paste("x,y\n1,A\n2,B\n")
        await user.press("t", "*", "q")
        assert "Quit without saving?" in user.text


async def test_every_recovery_is_offered_with_its_tree():
    for _ in range(3):
        (await hand_built()).farewell()
    async with piloted() as user:
        await user.press("n", "o")
        assert "Recover unsaved work?" in user.text
        await user.press("D")
        assert "depth 2" in user.text and "sepal width" in user.text and len(recovery.recoveries()) == 2


async def test_a_failed_recovery_leaves_no_half(monkeypatch):
    def full(*_, **__):
        raise InputError("No space left.")

    monkeypatch.setattr(saving, "save_table", full)
    assert "could not be kept" in (await hand_built()).farewell()[0]
    assert not os.listdir(recovery.state_folder())


async def test_the_ranking_switches_a_feature_off_and_on():
    async with piloted(example="iris") as user:
        await user.press("f", "space")
        assert "switched off" in user.text and "tie" not in user.text
        await user.press("space")
        assert "switched off" not in user.text and "tie" in user.text
