import re
from random import Random

import pytest
from piloting import piloted

from gini_tui import Bag


async def test_it_opens_on_the_lessons_bag_and_follows_each_key():
    async with piloted() as user:
        assert "G = 12/25 = 0.48" in user.text and "win 13 of 25" in user.text and "lose 12 of 25" in user.text
        assert "/ split  e examples" in user.text
        await user.press("-")
        assert "G = 1/2 = 0.5" in user.text and "16 equally likely pairs" in user.text
        await user.press("down", "+", "u", "u")
        assert "G = 12/25" in user.text
        await user.press("r")
        assert "G = 1/2" in user.text


async def test_a_count_shows_while_it_is_typed_and_escape_takes_it_back():
    async with piloted() as user:
        await user.press("8")
        assert "G = 8/25" in user.text
        await user.press("escape")
        assert "G = 12/25" in user.text
        await user.type("1000000000000")
        assert "1,000,000,000,000" in user.text and "Too thin to draw to scale: B" in user.text


async def test_a_bad_entry_is_explained_in_place_and_changes_nothing():
    async with piloted() as user:
        await user.type("2q")
        assert '"2q" is not a count' in user.text and "Count of red: 2q" in user.text
        await user.press("escape", "u")
        assert "nothing to undo" in user.text


async def test_adding_renaming_and_deleting_classes():
    async with piloted() as user:
        await user.press("a")
        await user.type("green 5")
        assert "G = 31/50" in user.text and "2/3" in user.line(" 0 ━")
        await user.press("n")
        await user.type("red")
        assert "already a class" in user.text
        await user.press("escape", "home", "d", "d", "d")
        assert "at least one class" in user.text and "a bag is always" in user.text
        await user.type("0")
        assert "An empty bag has no impurity" in user.text


async def test_each_reading_shows_its_own_sum():
    async with piloted() as user:
        for shown in (
            "9/25 + 4/25 = 13/25 = 0.52",
            "1 - 13/25",
            "3/5 × 2/5 + 2/5 × 3/5",
            "truth R, lose 6 of 25",
            "Wins and losses",
        ):
            await user.press("v")
            assert shown in user.text


async def test_the_game():
    async with piloted() as user:
        user.panel.editor.random = Random(4)
        await user.press("g")
        assert user.text.count("?") == 2 and "g draws the guess" in user.text
        await user.press("g")
        assert user.text.count("?") == 2 and "g reveals the truth" in user.text
        await user.press("g")
        assert "of 1 game" in user.text and user.text.count("?") == 1 and re.search("a win|a loss", user.text)
        await user.press("G")
        assert 0.43 < float(user.line("of 1,001 games").split("≈")[1][:6]) < 0.53
        assert re.search("[\u2801-\u28ff]", user.line("G │"))
        await user.press("escape")
        assert "games" not in user.text and "Wins and losses" in user.text


async def test_the_three_measures():
    async with piloted() as user:
        await user.press("m")
        assert all(shown in user.text for shown in ("H ≈ 0.971", "E = 2/5", "G = 12/25", "this bag, p = 0.6"))


@pytest.mark.parametrize(("name", "shown"), [("[/x]", "[/x]"), ("[A]", "[A]"), ("猫", "猫"), ("a\x1b[2J", r"a\x1b[2J")])
async def test_a_label_shows_as_text(name, shown):
    async with piloted(bag=Bag.listing([(name, 3), ("b", 2)])) as user:
        assert shown in user.text and "\x1b" not in user.text


async def test_the_mouse():
    async with piloted() as user:
        await user.click("black")
        await user.click("+ -")
        assert "G = 1/2" in user.text
        await user.wheel("black", -1)
        assert user.line("R  red").startswith(">")
        await user.click("Splits")
        assert user.is_at("Splits")


async def test_help_and_examples():
    async with piloted() as user:
        await user.press("?")
        assert "rename the class" in user.text
        await user.press("escape", "e")
        await user.click("puzzles")
        await user.click("three-even")
        assert "G = 2/3" in user.text


async def test_sizes():
    async with piloted(size=(200, 55)) as user:
        assert "win 13 of 25" in user.text and "smallest" in user.text
        for size, shown in ((30, 10), "needs 60×20"), ((1, 1), ""), ((60, 20), "G = 12/25"), ((80, 24), "win 13 of 25"):
            await user.resize(*size)
            await user.press("down")
            assert shown in user.text


async def test_editing_a_borrowed_bag_makes_it_your_own():
    async with piloted(rows="ABAAA") as user:
        await user.press("o", "+")
        assert user.workspace.state.bag.counts == (5, 1) and "all rows" not in user.text


async def test_an_arrow_takes_the_entry_and_moves_on_but_a_click_leaves_it_open():
    async with piloted() as user:
        await user.press("7")
        await user.click("black")
        assert "Count of red: 7" in user.text
        await user.press("down")
        assert user.workspace.state.bag.counts == (7, 2) and user.line("black").startswith(">")


async def test_undo_goes_to_the_panel_of_the_edit():
    async with piloted() as user:
        await user.press("+", "s", "u")
        assert user.is_at("Bag") and "G = 12/25" in user.text


async def test_help_scrolls_and_a_click_outside_closes_a_dialog():
    async with piloted(size=(80, 20)) as user:
        await user.press("s", "?")
        top = user.text
        await user.press("down")
        assert user.text != top
        await user.press("escape", "e")
        await user.click((0, 0))
        assert user.app.screen is user.app.main
