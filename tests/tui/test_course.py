"""The textbook's ways in the app: multiway, orders, counted splits, predictions and homework."""

import json
import shlex
from pathlib import Path

from piloting import piloted

from gini_tui.core.measures import ENTROPY
from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_text
from gini_tui.data.save import recovery


async def test_a_text_feature_shows_both_scores():
    async with piloted(example="tennis", measure=ENTROPY) as user:
        assert "≈ 0.226" in user.text and "0.247" in user.line("With one branch for each value: information gain")
        await user.press("f")
        assert "≈0.226" in user.line("1 Outlook") and "≈0.247" in user.line("1 Outlook")
        await user.press("escape", "M")
        assert "1.577, so gain ratio ≈ 0.156" in user.text and "0.226" in user.line("The best in two")


async def test_growing_mitchells_tree_by_hand_and_coming_back_to_it(run):
    async with piloted(example="tennis") as user:
        await user.press("M", "right", "right", "o")
        assert "Outlook = Rain" in user.text and "G = 12/25" in user.text
        await user.press("escape", "enter", "right", "tab", "*", "tab", "enter", "enter", "enter")
        assert "14 of 14 rows right" in user.text and "Humidity?" in user.text
        await user.press("y")
        await user.type("sunny")
        await user.type("High")
        assert "predicts No" in user.words
        command = user.workspace.reopening_commands()[0]
    root = json.loads(run("tree", *shlex.split(command)[1:], "--format", "json")[1])["root"]
    assert [len(each.get("children", ())) for each in root["children"]] == [0, 2, 2]


async def test_an_order_is_typed_and_survives_a_lost_connection():
    async with piloted(example="customers", feature="Shirt Size", multiway=True) as user:
        await user.press("<")
        await user.type("small, medium, large, extra large")
        assert len(user.workspace.analysis.candidates) == 3 and "Shirt Size = Small" in user.text
        await user.press("enter", "down", "down", "*")
        grown = [node.bag.counts for node in user.workspace.analysis.tree.nodes]
        assert "--order=Shirt Size=Small,Medium,Large,Extra Large" in user.workspace.farewell()[-1]
    assert len(recovery.recoveries()) == 1
    async with piloted() as user:
        await user.press("enter")
        analysis = user.workspace.analysis
        assert [node.bag.counts for node in analysis.tree.nodes] == grown and len(grown) == 6
        assert analysis.settings.multiway and analysis.table.columns[3].categories[0] == "Small"


async def test_splitting_the_bag_by_hand_beside_a_rival():
    async with piloted() as user:
        await user.press("/")
        assert "3/5 × 4/9 + 2/5 × 1/2 = 7/15" in user.text
        await user.press("enter", "left", "down", "right")
        assert "smallest" in user.line("[3, 0] | [0, 2]") and "smallest" not in user.line("[2, 1] | [1, 1]")
        await user.press("left", "left", "left")
        assert "5/5 × 12/25" in user.text and "smallest" in user.line("[2, 1] | [1, 1]")
        await user.click((user.line("R red").index("→"), user.place_of("R red")[1]))
        assert "[2, 2] | [1, 0]" in user.text
        await user.press("escape")
        assert user.workspace.state.bag.counts == (3, 2)


async def test_hidden_scores_wait_for_a_prediction():
    async with piloted(example="income", hide=True) as user:
        assert "97.5" in user.text and not any(sign in user.text for sign in ("3/10", "= 0.3 ", "⠒", "≈"))
        assert not user.looks("(95+100)", "row:best") and user.panel.index == 0
        await user.press("c")
        assert "hidden" in user.text and not user.app.clipboard
        await user.press("down", "enter")
        assert "Another cut scores less" in user.text and user.looks("(95+100)", "row:best") and user.is_at("Splits")
        await user.press("H", "H", *["down"] * 5, "enter")
        assert "Right" in user.text


async def test_hidden_features_wait_for_a_prediction():
    async with piloted(example="iris", hide=True) as user:
        assert "petal" not in user.text
        await user.press("t")
        assert "best cut," not in user.text and "Which feature" in user.words_in("#node")
        await user.press("enter")
        assert "1/3" not in user.text and "Predict" in user.text
        await user.press("down", "enter")
        assert "Your pick, sepal width, comes in place 4" in user.text and "smallest" in user.line("1  petal length")


async def test_homework_carries_on_ends_and_gives_a_receipt():
    async with piloted(seed="a", count=2) as user:
        await user.type("29/49")
    async with piloted(seed=" A", count=2) as user:
        assert "Not 29/49" in user.text
        await user.type("20/49")
        await user.press("enter")
        await user.type(user.panel.practice.asked.answer)
        await user.press("enter", "enter", "c", "w", "enter", "w", "enter")
        assert "Type another name" in user.text
        receipt = Path("receipt.txt").read_text()
        assert user.app.clipboard == receipt and "1 of 2 right" in receipt and "forge" in receipt
        assert "1. Impurity of a bag: 29/49, wrong (winning area)" in receipt
        await user.press("escape", "R")
        assert "Question 1 of 2" in user.text


async def test_the_lesson_and_unnamed_practice_carry_on_but_not_for_a_guest():
    async with piloted() as user:
        await user.press("l", "right", "p", "right", "right")
        asked = user.text
    async with piloted(guest=True) as user:
        await user.press("l")
        assert "Step 1 " in user.text
        await user.press("right", "right", "p", "right")
    async with piloted() as user:
        await user.press("p")
        assert user.text == asked
        await user.press("l")
        assert "Step 2 " in user.text


async def test_damaged_progress_is_passed_over():
    async with piloted(seed="a") as user:
        await user.press("right", "l", "right")
    for junk in '{"step": "x", "moves": 3}', '{"moves": ["=?", 7]}', "[", "[]":
        for file in recovery.state_folder().glob("progress-*"):
            file.write_text(junk)
        async with piloted(seed="a") as user:
            assert "Question 1 of 10" in user.text
            await user.press("l")
            assert "Step 1 " in user.text


async def test_the_app_practises_the_printed_sheet_of_a_table(run):
    key = json.loads(run("worksheet", "--example", "penguins", "--seed", "b", "--answers", "--format", "json")[1])
    async with piloted(example="penguins", seed="b") as user:
        for each in key["questions"]:
            asked = user.panel.practice.asked
            assert asked.prompt == each["prompt"] and "Enlarge" not in user.text
            await (
                user.press(str(asked.choices.index(each["answer"]) + 1)) if asked.choices else user.type(each["answer"])
            )
            await user.press("enter")
        assert f"{len(key['questions'])} of {len(key['questions'])} right" in user.text


async def test_a_sheet_on_a_file_takes_the_printed_label_and_shows_no_score_unasked():
    loaded = read_text("a,b,y\nu,p,A\nu,q,B\nv,p,A\nv,q,B\nu,p,B\n", "data.csv", Options())
    async with piloted(loaded=loaded, seed="a", kinds=("root",)) as user:
        assert "Question 1 of 1: The root" in user.text and "weighted" not in user.text and "v p A" in user.words


async def test_a_branch_below_the_minimum_leaf_is_named():
    async with piloted(example="tennis", feature="Outlook", multiway=True, min_leaf=5) as user:
        await user.press("down")
        assert 'The branch "Overcast" has 4 rows' in user.text and not user.looks("weighted Gini", "row:best")


async def test_a_sheets_table_keeps_its_header_whole():
    async with piloted(example="tennis", seed="a", kinds=("root",)) as user:
        assert "Outlook Temperature Humidity Wind PlayTennis" in user.words
