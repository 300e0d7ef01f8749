from pathlib import Path

import pytest
from piloting import piloted

from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_file

TAN = "125 N,100 N,70 N,120 N,95 Y,60 N,220 N,85 Y,75 N,90 Y"


def squeezed(text):
    return " ".join(text.split())


async def test_it_opens_on_the_lessons_column():
    async with piloted() as user:
        await user.press("s")
        assert "1 | 2 (1+2)/2 = 3/2 [1, 0] [1, 2] 1/3 ≈ 0.333" in squeezed(user.text)
        assert "(2+4)/2 = 3 [2, 0] [0, 2] 0 smallest" in squeezed(user.text)
        assert all(
            shown in user.text
            for shown in ("─ t = 3 ─", "[A, B]", "2/4 × 0 + 2/4 × 0 = 0", "1/2 - 0 = 1/2", "these rows only")
        )


async def test_typing_a_textbook_column():
    async with piloted() as user:
        await user.press("s", "D", "y")
        assert "No rows yet" in user.text
        await user.press("a")
        for row in TAN.split(","):
            await user.type(row)
        await user.press("escape")
        assert "> 90 Y" in squeezed(user.text) and "(95+100)/2 = 97.5" in user.line("smallest")
        assert user.text.count(")/2 = ") == 9
        await user.press("*")
        assert "─ t = 97.5 ─" in user.text and "= 3/25 = 0.12" in user.text


async def test_the_cursor_follows_an_edited_row_and_all_can_be_undone():
    async with piloted() as user:
        await user.press("s")
        before = user.workspace.analysis.table
        await user.type("9/2")
        assert "> 4.5 A" in squeezed(user.text)
        await user.press("space")
        assert "> 4.5 B" in squeezed(user.text)
        await user.type("1/3")
        assert "never end" in user.text
        await user.press("escape", "d", "u", "u", "u")
        assert user.workspace.analysis.table.same_as(before)


async def test_the_editor_applies_the_readers_rules():
    async with piloted(rows="1:yes 2:no") as user:
        await user.press("a")
        for row in "3 YES", "NA no", "5 ?":
            await user.type(row)
        assert "left out" in user.text
        assert (user.workspace.analysis.bag.counts, user.workspace.analysis.candidates.has_missing) == ((2, 2), True)


async def test_every_tied_row_says_smallest_and_one_key_visits_each():
    async with piloted(rows="ABBA") as user:
        assert user.text.count("  smallest") == 2 and "2 cuts tie" in user.text
        await user.press("*")
        assert "Working for x ≤ 7/2" in user.text


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("", "No rows yet"),
        ("1:A", "One row cannot"),
        ("AAA", "of one class"),
        ("2:A 2:B", "the same value"),
        ("1:A 2:A 2:B 3:B 4:B", "Equal values"),
    ],
)
async def test_each_special_column_is_explained(rows, says):
    async with piloted(rows=rows) as user:
        assert says in user.text


async def test_a_side_opens_in_the_bag_panel_and_leaves_the_users_bag_alone():
    async with piloted(rows="ABAAA") as user:
        await user.press("right", "o")
        assert "all rows › x ≤ 5/2" in user.text and "G = 1/2" in user.text
        await user.press("escape", "b")
        assert "G = 12/25" in user.text


async def test_threshold_score_and_smallest_show_however_little_room_there_is():
    async with piloted(rows=" ".join(f"{10**18 + row}:{'ABCDEFG'[row // 2]}" for row in range(14))) as user:
        assert "1000000000000000001.5" in user.text and "smallest" in user.line(">1000000000000000001.5")
        assert "[0, 2, 2, 2, 2, 2, 2]" in user.text


async def test_iris_opens_at_its_best_split_and_another_feature_is_two_keys_away():
    async with piloted(example="iris") as user:
        await user.press("left", "right")
        assert "2.45" in user.line("1/3 ≈ 0.333 ")
        await user.press("f")
        assert user.text.count("smallest, tie") == 2
        await user.press("down", "enter")
        assert "Working for petal width ≤ 0.8" in user.text


async def test_categories_minimum_leaf_and_measures():
    async with piloted(rows="0:A 1:B 2:A") as user:
        await user.press("x", "tab", "tab")
        assert "smallest" in user.line(">{0, 2}")
    async with piloted(rows="AAAABAAB") as user:
        await user.press("m")
        assert "9/2" in user.line("smallest H") and "15/2" in user.line("smallest GE")
        await user.press("u", "k")
        await user.type("2")
        assert user.text.count("too few") == 2 and "9/2" in user.line("  smallest")


async def test_copying_sends_the_table_and_shows_it_plainly():
    async with piloted(rows="1:+ 2:-") as user:
        await user.press("c")
        assert user.app.clipboard.splitlines()[1] == "1 | 2\t(1+2)/2 = 3/2\t[1, 0]\t[0, 1]\t0\tsmallest"
        assert "(1+2)/2 = 3/2" in user.text and "│" not in user.text


async def test_a_paste_is_read_and_the_label_is_asked_for():
    async with piloted() as user:
        await user.paste("kind\tx\tsex\r\ncat\t1,5\tf\r\ncat\t2,5\tm\r\ndog\t3,5\tf\r\n")
        assert "Which column is the label?" in user.text and "cat (2), dog (1)" in user.text
        await user.press("up", "enter")
        assert "Working for x ≤ 3" in user.text and "decimal commas" in user.text


async def test_opening_with_completion_then_saving_and_quitting():
    Path("week three.csv").write_text("x,y\n1,A\n2,B\n3,B\n")
    async with piloted() as user:
        await user.press("O", "w", "tab", "enter")
        assert "week three.csv: 3 rows" in user.text
        await user.press("tab", "d", "q")
        assert "Quit without saving?" in user.text
        await user.press("w", "enter")
        assert "exists already" in user.text and "1,A" in Path("week three.csv").read_text()
        await user.press("y")
        assert user.workspace.has_left
    assert read_file("week three.csv", Options()).table().bag.counts == (2,)


async def test_a_guest_has_no_way_to_the_files():
    async with piloted(guest=True) as user:
        await user.press("s", "O", "w", "ctrl+p", "ctrl+s", "?", "end")
        assert not user.dialogue.entry.prompt and "Keys" in user.text and " file" not in user.text


async def test_the_next_label_is_one_of_this_columns_own():
    async with piloted() as user:
        await user.press("s", "D", "y", "a")
        await user.paste("1 N\n2\tY\n3,M\n")
        await user.press("escape")
        seen = []
        for _ in range(4):
            await user.press("space")
            seen.append(squeezed(user.line(">    3"))[4])
        assert seen == ["N", "Y", "M", "N"]


async def test_left_picks_the_bags_backwards():
    async with piloted(rows="ABAAA") as user:
        await user.press("left", "o")
        assert "all rows › x > 5/2" in user.text


async def test_the_quit_question_lets_you_stay():
    async with piloted() as user:
        await user.paste("x,y\n1,A\n2,B\n3,B\n")
        await user.press("tab", "d", "q")
        await user.click("Stay")
        assert not user.workspace.has_left and user.app.screen is user.app.main
