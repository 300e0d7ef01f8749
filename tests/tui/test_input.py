"""Keys, the entry line, the mouse and the clipboard, as the composited screen shows them."""

import pytest
from piloting import key_event, piloted

from gini_tui import Bag
from gini_tui.draw.text import only_ascii

LONG = " ".join(f"{row}:{'AB'[row // 30]}" for row in range(60))


async def test_the_pilots_own_keys_and_clicks_reach_the_app():
    async with piloted() as user:
        await user.pilot.press("minus")
        await user.pilot.click(offset=user.place_of("Splits"))
        await user.settle()
        assert user.workspace.state.bag.counts == (2, 2) and "Working for" in user.text


async def test_the_smallest_row_is_highlighted_wherever_the_cursor_is():
    async with piloted() as user:
        await user.press("s", "up")
        assert user.looks("(2+4)/2", "row:best") and not user.looks("(4+5)/2", "row:best")
        await user.press("tab", "*")
        assert user.looks("(2+4)/2", "row:best") and ">2 | 4" in user.text
        await user.press("m")
        assert user.looks("0*", "row:best")


async def test_the_selected_cut_follows_the_row_and_the_row_the_cut():
    async with piloted() as user:
        await user.press("s", "down")
        assert "Working for x ≤ 9/2" in user.text
        await user.press("tab", "home")
        assert "> 1 A" in user.words


async def test_line_editing():
    async with piloted() as user:
        await user.press("a", *"light grene", "backspace", "backspace", *"en")
        assert "light green " in user.line("New class:")
        await user.press("ctrl+left", *"sea ", "end", "ctrl+w")
        assert user.dialogue.entry.input.value == "light sea "
        await user.click("sea")
        await user.press(*"blue ", "enter")
        assert user.workspace.state.bag.classes[2].name == "light blue sea"


async def test_a_burst_of_keys_goes_where_it_would_have_gone_one_by_one():
    async with piloted() as user:
        keys = [*"sa60 N", "enter", *"70 Y", "enter", "escape", *"t+2", "enter", "e", "escape", "b", "-"]
        await user.send(*map(key_event, keys))
        assert user.workspace.analysis.tree.depth == 2 and user.workspace.analysis.bag.counts == (2, 2, 1, 1)
        assert "G = 1/2" in user.text


async def test_a_new_edit_ends_what_could_be_redone():
    async with piloted() as user:
        await user.press("+", "u", "-", "r")
        assert "nothing to redo" in user.text and "G = 1/2" in user.text


async def test_the_wheel_goes_both_ways():
    async with piloted(rows=LONG) as user:
        for step, cut in (1, "30.5"), (1, "31.5"), (-1, "30.5"):
            await user.wheel("(29+30)/2", step)
            assert f"Working for x ≤ {cut}" in user.text


async def test_a_long_list_has_a_scrollbar_that_scrolls_it():
    async with piloted(rows=LONG) as user:
        bar = user.panel._cuts.vertical_scrollbar.region
        assert bar.height and user.app.get_widget_at(*bar.offset)[0] is user.panel._cuts.vertical_scrollbar
        assert "(29+30)/2" in user.text
        await user.click((bar.x, bar.y))
        await user.pilot.wait_for_scheduled_animations()
        assert "(29+30)/2" not in user.text and "Working for x ≤ 29.5" in user.text
        await user.press("tab", "down")
        assert "(30+31)/2" in user.text


async def test_every_key_shown_is_clickable_as_itself():
    async with piloted() as user:
        x, y = user.place_of("+ - count")
        await user.click((x + 2, y))
        assert user.workspace.state.bag.counts == (2, 2)
        await user.click((x, y))
        await user.click((x, y))
        assert user.workspace.state.bag.counts == (4, 2)
        await user.press("l", "tab")
        await user.click("↓")
        await user.click("enter")
        assert "Step 2" in user.text


async def test_selected_text_is_copied_by_ctrl_c_which_otherwise_quits():
    async with piloted() as user:
        x, y = user.place_of("G = 12/25")
        await user.drag((x + 4, y), (x + 9, y))
        assert user.looks("12/25", "selected") and not user.looks("G = 12", "selected")
        await user.press("ctrl+c")
        assert user.app.clipboard.strip() == "12/25" and not user.has_exited
        await user.press("ctrl+c")
        assert user.has_exited


@pytest.mark.parametrize("opening", ["a", "7"])
async def test_the_apps_own_notation_is_taken_as_rows(opening):
    async with piloted() as user:
        await user.press("s", opening)
        await user.type("7:N 12:N 18:Y".removeprefix(opening))
        assert user.workspace.analysis.bag.counts == (2, 2, 2, 1)


async def test_a_table_pasted_into_the_entry_line_opens_as_one():
    async with piloted() as user:
        await user.press("s", "a")
        await user.paste("hours\tpass\n1\tno\n2\tyes\n")
        assert "Working for hours" in user.text and "Add a row" not in user.text


async def test_a_count_may_come_first_and_letter_case_makes_no_new_class():
    async with piloted() as user:
        await user.type("a2 green")
        await user.type("aGreen")
        assert repr(user.workspace.state.bag) == repr(Bag.of(red=3, black=2, green=3))


async def test_a_prediction_can_be_tried_again_and_never_edits_the_rows():
    async with piloted(step=11) as user:
        await user.type("4.5")
        assert "Not 4.5." in user.text and "Predict:" in user.text
        await user.paste("3\n")
        await user.press("enter")
        assert "Right." in user.text and not user.workspace.history.past


async def test_a_question_whose_answer_is_a_word_offers_choices():
    async with piloted(seed="a") as user:
        await user.press(*["right"] * 2)
        while "Which bag is purer" not in user.text:
            await user.press("right", "right")
        assert "Bag 2" in user.text and "Type its number" in user.text
        await user.press("enter", "down", "enter")
        assert "Right: Bag 2" in user.text or "Not Bag 2." in user.text


async def test_the_copy_page_shows_every_column():
    async with piloted(example="penguins") as user:
        await user.press("m", "c")
        assert all(word in user.text for word in ("between", "entropy", "error", "note"))
        await user.press("escape", "f", "c")
        assert "smallest" in user.text


async def test_no_key_acts_behind_the_notice_of_a_small_window():
    async with piloted(size=(40, 10)) as user:
        await user.press("+", "s", "d")
        await user.paste("1:A 2:B")
        await user.resize(80, 24)
        assert "G = 12/25" in user.text and not user.workspace.history.past
        await user.resize(40, 10)
        await user.press("q")
        assert user.has_exited


async def test_caps_lock_and_other_alphabets_are_told_and_delete_nothing():
    async with piloted() as user:
        await user.press("S")
        assert "Caps Lock" in user.text
        await user.press("ы")
        assert "keyboard's layout" in user.text
        await user.press("s", "D", "enter")
        assert "4 rows" in user.line("Splits")


async def test_an_emoji_keeps_its_line_in_place():
    async with piloted(bag=Bag.listing([("love ❤️", 3), ("👩‍💻", 2)])) as user:
        assert "❤" in user.text and "\ufe0f" not in user.text and "\u200d" not in user.text


async def test_a_page_key_moves_a_page():
    async with piloted(rows=LONG) as user:
        await user.press("tab", "home", "pagedown")
        assert 4 <= user.panel.index <= 12


async def test_typing_a_name_in_a_menu_moves_to_it():
    async with piloted() as user:
        await user.press("e", *"income", "enter")
        assert "x ≤ 97.5" in user.text
        await user.press("e", *"wzir", "enter")
        assert "petal length" in user.text
        await user.press("e", "q")
        assert "Examples" not in user.text


async def test_a_dialog_has_a_frame_in_ascii():
    with only_ascii(True):
        async with piloted() as user:
            await user.press("e")
            assert "+---" in user.text and user.text.isascii()


async def test_copying_a_table_with_no_cuts_says_why_there_are_none():
    async with piloted() as user:
        await user.press("s", "D", "y", "c")
        assert user.app.screen is user.app.main and user.dialogue.status.is_error
