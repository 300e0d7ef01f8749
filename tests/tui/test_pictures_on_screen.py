"""The pictures as the panels show them, and the mouse on them."""

import re

import pytest
from piloting import piloted

from gini_tui import Bag

BRAILLE = re.compile("[\u2801-\u28ff]")


@pytest.mark.parametrize("example", ["iris", "penguins"])
async def test_real_data_has_its_picture_and_six_candidates_at_80_by_24(example):
    async with piloted(example=example) as user:
        assert len(re.findall(r"\[\d+,\d+,\d+\] +\[\d+,\d+,\d+\]", user.text)) >= 6
        assert BRAILLE.search(user.text) and "▄" in user.text and user.looks("smallest", "best row:best")


async def test_a_click_or_a_drag_on_the_picture_moves_the_cut():
    async with piloted() as user:
        await user.press("s")
        (left, y), right = user.place_of("Thresholds"), 78
        await user.click((left + 2, y + 2))
        assert "Working for x ≤ 3/2" in user.text and "t = 3/2" in user.text
        await user.drag((left + 2, y + 2), (right, y + 9))
        assert "Working for x ≤ 9/2" in user.text


async def test_a_text_feature_has_a_bar_for_each_category_on_its_own_side():
    async with piloted(example="penguins") as user:
        await user.press("f")
        await user.press("down", "down", "down", "down", "enter")
        left, right = zip(*(text.split("│") for text in user.text.splitlines() if "│" in text), strict=True)
        assert "island = Biscoe" in user.text and re.search("Biscoe [▄ ]+ 168", "".join(left))
        assert re.search("Dream [▄ ]+ 124", "".join(right)) and re.search("Torgersen [▄ ]+ 52", "".join(right))


async def test_the_mouse_adds_and_removes_balls():
    async with piloted() as user:
        x, y = user.place_of("- 3 +")
        await user.click((x + 4, y))
        assert user.workspace.state.bag.counts == (4, 2)
        await user.click((user.line("black").index("●"), y + 1))
        await user.click((x, y))
        assert user.workspace.state.bag.counts == (3, 1)


async def test_side_by_side_a_side_of_the_cut_opens_in_place_and_a_click_picks_the_panel():
    async with piloted(size=(200, 55), example="iris") as user:
        await user.press("right", "right", "o")
        assert "Bag: 100 balls" in user.text and "Working for" in user.text and user.is_at("Splits")
        await user.click("Gini impurity")
        assert user.is_at("Bag")


async def test_the_tree_shows_regions_a_drawing_and_a_followed_row():
    async with piloted(example="iris") as user:
        await user.press("t", "+", "2", "enter")
        assert "petal width, by petal length" in user.text and "other features" not in user.text
        await user.press("y", "5", "enter", "2", "enter")
        assert user.text.count("◆") == 1
        await user.press("v")
        assert user.text.count("┴") == 2
    async with piloted(example="wine") as user:
        await user.press("t", "+", "3", "enter", "v")
        assert "other features decide" in user.words_in("#regions")


async def test_labels_read_as_people_write_them():
    async with piloted(bag=Bag.listing([("C0", 1), ("C1", 1), ("Gentoo", 1)])) as user:
        assert [kind.letter for kind in user.workspace.state.bag.classes] == ["C0", "C1", "g"]
    async with piloted(rows="7:A 12:A 18:B 35:B") as user:
        assert "= 9.5" in user.text and "= 26.5" in user.text and "19/2" not in user.text
        await user.paste("Soda,y\nNo,a\nYes,b\nNo,a\n")
        await user.press("enter")
        assert "Soda = No" in user.text and "in {No}" not in user.text
