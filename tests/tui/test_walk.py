"""Seeded random use of the real app. GINI_TUI_WALK=100000 makes the walk a long one."""

import os
import re
from fractions import Fraction
from random import Random

import oracle
import pyte
import pytest
from piloting import piloted
from rich.cells import cell_len

from gini_tui.core.measures import GINI
from gini_tui.core.table.ranks import MISSING
from gini_tui.draw.text import only_ascii
from gini_tui.tui.terminal.cell_diff import CellDiff

WALKS = 8
KEYS = [
    *"bsstlpeurrf?c+-adnvvgGmk*oDxLiyhwOTMH/<n0123.",
    *["space", "backspace", "pageup", "pagedown", "home", "end", "tab", "ctrl+u"],
]
KEYS += ["enter", "escape", "up", "down", "left", "right"] * 4
ENTRIES = [
    "0",
    "1",
    "2",
    "7",
    "3 A",
    "2.5 B",
    "-1 猫",
    "? A",
    "4 ?",
    "1e30 [/x]",
    "5 c",
    "1000000000000",
    "1/3",
    "x",
    "y,x",
    "é 4",
    "a very long class name 2",
    "0.5 \x1b",
]
ENTRIES += ["9" * 99, "1:A 7:B"]
PASTES = [
    "a\tb\tc\n1\tx\tA\n2\t\tB\n\ty\tA\n4\tx\tC\n",
    "x,y\n1,A\n",
    "1:A 2:B",
    "junk",
    "\n\n\x00\n1",
    "n,m,k\n" + "".join(f"{row % 17}.{row},{row * row % 11} kg,{row % 13}\n" for row in range(40)),
]
SIZES = [(80, 24)] * 6 + [(60, 20), (61, 45), (100, 22), (140, 36), (160, 24), (200, 55), (20, 5), (1, 1)]


def values_of(column, rows):
    """A category stands as its place in the column's order, since numbers read as categories sort by value."""
    return [
        None if rank == MISSING else column.value(rank) if column.is_numeric else f"{rank:06}"
        for rank in column.ranks[rows].tolist()
    ]


def check_numbers(user, text):
    """Whether the screen had an exact number to hold against the oracle."""
    workspace, text = user.workspace, text.replace("~", "≈")
    if user.app.screen is not user.app.main or workspace.state.measure is not GINI:
        return False
    if workspace.front == "bag" and (shown := re.search(r"(?m)^ G = ([0-9]+(?:/[0-9]+)?) [=≈ ]", text)):
        counts = user.panel.editor.bag.counts
        assert Fraction(shown[1]) == 1 - sum(Fraction(count, sum(counts)) ** 2 for count in counts)
        return True
    if workspace.front not in ("splits", "tree"):
        return False
    analysis = workspace.analysis
    rows = analysis.rows if workspace.front == "splits" else analysis.tree.rows(user.panel.cursor)
    labels = values_of(analysis.table.columns[analysis.table.label], rows)
    if shown := re.search(r"This node: [0-9,]+ rows?, G = ([0-9]+/[0-9]+|0 )", text):
        assert Fraction(shown[1]) == oracle.gini(labels)
        return True
    candidates = analysis.candidates
    if (shown := re.search(r"gain += ([0-9/]+) - ([0-9/]+) ", text)) and len(candidates) < 60 and len(rows) < 160:
        values = values_of(candidates.column, rows)
        is_grouped = len(set(values)) < 7 and not workspace.state.multiway and not candidates.column.is_ordinal
        if candidates.column.is_numeric or is_grouped:
            cuts = oracle.cuts(values, labels, min_leaf=workspace.state.min_leaf)
            assert candidates.smallest.tolist() == oracle.smallest(cuts)
            assert (Fraction(shown[1]), Fraction(shown[2])) == (oracle.gini(labels), cuts[user.panel.index][2])
            return True
    return False


async def act(user, random):
    chance, size = random.random(), user.app.size
    spot = random.randrange(size.width), random.randrange(size.height)
    if size.width < 60 or chance > 0.985:
        await user.resize(*random.choice(SIZES))
    elif user.dialogue.entry.prompt and chance < 0.6:
        await user.paste(random.choice(ENTRIES))
        await user.press("enter")
    elif (user.dialogue.entry.prompt or user.app.screen is not user.app.main) and chance < 0.7:
        await user.press(random.choice(["escape", "down", "enter"]))
    elif chance < 0.86:
        await user.press(random.choice(KEYS))
    elif chance < 0.93 and spot[1] < size.height - 1:
        await user.click(spot)
    elif chance < 0.945 and spot[1] < size.height - 1:
        await user.drag(spot, (random.randrange(size.width), random.randrange(size.height - 1)))
    elif chance < 0.975:
        await user.wheel(spot, random.choice([-1, 1]))
    else:
        await user.paste(random.choice(PASTES))


@pytest.mark.parametrize("seed", range(WALKS))
async def test_a_random_walk(seed, monkeypatch):
    """A terminal that is sent only the patches must show what the compositor has."""
    random, checked, is_ascii = Random(seed), 0, seed % 4 == 3
    terminal, patch = pyte.Screen(200, 55), CellDiff.patch
    stream = pyte.Stream(terminal)
    monkeypatch.setattr(CellDiff, "patch", lambda *given: (sent := patch(*given)) and stream.feed(sent.sequence))
    with only_ascii(is_ascii):
        async with piloted(seed="walk", count=3, guest=seed % 2 == 1) as user:
            for _ in range(int(os.environ.get("GINI_TUI_WALK", 2400)) // WALKS):
                await act(user, random)
                (width, height), text = user.app.size, user.text
                assert list(map(cell_len, text.split("\n"))) == [width] * height and "\x1b" not in text, text
                shown = "\n".join("".join(terminal.buffer[y][x].data for x in range(width)) for y in range(height))
                assert shown.isascii() if is_ascii else shown == text, f"{shown}\n{text}"
                checked += check_numbers(user, text)
    assert checked
