from dataclasses import replace
from numbers import Rational

import pytest
from piloting import piloted

from gini_tui import Bag
from gini_tui.core.settings import SplitSettings
from gini_tui.data.typed.rows import typed_analysis
from gini_tui.draw.layout import sized
from gini_tui.draw.text import only_ascii, plain
from gini_tui.teach.lesson import STEPS
from gini_tui.teach.pages import question_page
from gini_tui.teach.practice import Practice
from gini_tui.teach.sheet import KINDS, USUAL_KINDS, Sheet, question

PREDICTIONS = {3: "6/25", 4: "52%", 5: "0.48", 7: "2/3", 9: "1.5 3 4.5", 10: "1/3", 11: "3"}


async def test_the_whole_lesson_with_every_prediction_right():
    async with piloted(step=1) as user:
        for number, step in enumerate(STEPS, 1):
            assert f"Step {number} of 12: {step.title}" in user.text
            assert ("Predict:" in user.text) == (number in PREDICTIONS)
            if number in PREDICTIONS:
                await user.type(PREDICTIONS[number])
                assert "Right." in user.text
            await user.press("right")
        await user.press("m")
        assert "H ≈ 0.971" in user.text
        await user.press("l", "t")
        assert user.is_at("Tree")


async def test_a_prediction_keeps_its_answer_back_and_understands_a_mistake():
    async with piloted(step=5) as user:
        assert "12" not in user.text.replace("of 12:", "")
        await user.type("13/25")
        assert "winning area" in " ".join(line[:37].strip() for line in user.text.splitlines())
        assert "12/25" not in user.text
        await user.press("right")
        assert "12/25" in user.text


async def test_a_step_is_live_and_leaves_the_users_own_bag_alone_until_carried():
    async with piloted(step=8) as user:
        await user.press("-")
        assert "50% of the time" in user.text
        await user.press("b")
        assert "G = 12/25" in user.text
        await user.press("l", "o")
        assert user.is_at("Bag") and "G = 1/2" in user.text
        await user.press("l", "tab", "end", "up", "enter", "right", "space")
        assert "t = 5/2" not in user.text and "t = 3/2 or 3" not in user.text and "Step 11" in user.text
        await user.press("o")
        assert user.workspace.analysis.bag.counts == (1, 3)


@pytest.fixture
def unclipped(monkeypatch):
    """Fail if a block of lines ever has to be cut to fit."""

    def strictly(lines, cells, height):
        assert not plain(lines[height:]).strip(), plain(lines)
        assert all(len(plain([spans])) <= cells for spans in lines), plain(lines)
        return sized(lines, cells, height)

    monkeypatch.setattr("gini_tui.teach.pages.sized", strictly)


@pytest.mark.parametrize("is_ascii", [False, True])
@pytest.mark.parametrize("counts", [(3, 2), (4, 0), (1,), (1, 2, 3, 4, 5), (10**12, 1), (40, 30, 30), (1,) * 100])
async def test_every_step_fits_80_by_24(unclipped, counts, is_ascii):
    with only_ascii(is_ascii):
        async with piloted(step=1) as user:
            rows = typed_analysis("ABACBBACAB"[: 2 + 2 * len(counts)], SplitSettings())
            user.workspace.amend(lesson_bag=Bag.of(*counts), lesson_analysis=rows)
            for _ in range(20):
                await user.press("G")
                if "Predict:" in user.text:
                    await user.type("0.5")
                assert (user.text.isascii() or not is_ascii) and "\\u" not in user.text
                await user.press("right")
            assert "Step 12" in user.text


@pytest.mark.parametrize("is_ascii", [False, True])
@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.draft])
def test_every_question_and_its_working_fit_80_by_24(unclipped, kind, is_ascii):
    with only_ascii(is_ascii):
        for seed in range(30):
            practice = Practice(Sheet(""), asked := question(kind, seed % 3, str(seed)))
            while not practice.is_over:
                slip = asked.slips[seed % len(asked.slips)].value if asked.slips else 77
                if asked.choices:
                    slip = 2 if asked.judge("1").right else 1
                practice = practice.after(f"={slip if isinstance(slip, Rational) else round(float(slip), 4)}")
                text = plain(question_page(practice, False, True, 80, 21))
            assert "The answer is" in text and "\\u" not in text


async def test_every_kind_answered_rightly():
    async with piloted(seed="right") as user:
        for kind in map(KINDS.get, USUAL_KINDS):
            assert kind.title in user.text
            await user.type(user.panel.practice.asked.answer)
            assert "Right: " in user.text
            await user.press("enter")
        await user.press("tab")
        assert user.text.count("known") == 10


async def test_every_kind_answered_wrongly():
    async with piloted(seed="wrong") as user:
        for name in USUAL_KINDS:
            asked = question(name, 0, "wrong")
            user.panel.practice = replace(user.panel.practice, asked=asked)
            wrong = str(asked.slips[0].value) if asked.slips else "77"
            await user.type(wrong)
            assert (
                f"Not {'Bag ' if asked.choices else ''}{wrong}." in user.text
                and " ".join(asked.judge(wrong).says.split()[:3]) in user.text
            )
            if name != "purer":
                assert "Hint:" in user.text
                await user.type(wrong)
            assert f"The answer is {asked.every_answer}." in user.text
            await user.press("enter")
        await user.press("tab")
        assert user.text.count("revisit") == 10


async def test_left_goes_back_a_step():
    async with piloted(step=2) as user:
        await user.press("left")
        assert "Step 1 " in user.text


async def test_practice_gives_a_hint():
    async with piloted(seed="a") as user:
        assert "Hint" not in user.text
        await user.press("h")
        assert "Hint" in user.text


async def test_in_a_small_window_the_prose_gives_way_to_the_question():
    async with piloted(step=3, size=(60, 20)) as user:
        await user.type("3/5")
        assert all(words in user.words for words in ("Predict:", "Not 3/5. That is one"))


async def test_the_header_counts_what_the_receipt_counts():
    async with piloted(seed="week3") as user:
        while "Once more" not in user.text:
            await user.press("right")
        before = user.line("Once more").split(",")[-1]
        await user.press("right")
        assert user.line("Once more").endswith(before) and "0 of 3 right" in before
