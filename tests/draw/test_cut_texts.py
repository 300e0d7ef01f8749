"""A table that is written a column at a time must say what each cut would say alone."""

import json
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from gini_tui import splits
from gini_tui.core.numbers import decimal_text
from gini_tui.draw.figures import counts, figure
from gini_tui.draw.rules import arithmetic
from gini_tui.draw.splits.candidate_table import candidate_table, candidate_text
from gini_tui.draw.splits.cut_texts import CutTexts
from gini_tui.draw.text import only_ascii, plain
from gini_tui.export.splits import json_cut

ODD = [1e-30, 2e30, 0.0, -0.0, 1.5, 1000.0, 1.23e-7, 1e21, -1e-7]


def some_candidates(seed, measure):
    random = Random(seed)
    rows = [8, 16, 200][seed % 3]
    draw = [lambda: random.choice(ODD), lambda: random.randint(-9, 9), lambda: round(random.gauss(0, 50), 3)][seed % 3]
    values = [None if seed % 2 and random.random() < 0.2 else draw() for _ in range(rows)]
    return splits(values, random.choices("ABC"[: 2 + seed // 6], k=rows), measure, min_leaf=1 + 2 * (seed % 4 == 3))


@pytest.mark.parametrize("measure", ["gini", "entropy", "error"])
@pytest.mark.parametrize("seed", range(12))
def test_each_column_against_the_cuts_one_by_one(seed, measure):
    found = some_candidates(seed, measure)
    places = range(len(found))[seed % 2 :]
    texts, cuts = CutTexts(found, places), [found[index] for index in places]
    assert texts.counts("left") == [counts(cut.left.counts) for cut in cuts]
    assert texts.arithmetic("") == [arithmetic(cut) if cut.between else "" for cut in cuts]
    assert texts.between("|", "") == ["|".join(map(decimal_text, cut.between or ())) for cut in cuts]
    assert texts.is_allowed == [cut.leaves(found.settings.min_leaf) for cut in cuts]
    assert not found.has_missing or texts.missing_sides() == [cut.rule.missing for cut in cuts]
    for digits in 1, 3, 17:
        assert texts.figures(texts.decimals(digits), 15) == [figure(cut.weighted, 15, digits) for cut in cuts]


@pytest.mark.parametrize("is_ascii", [False, True])
@pytest.mark.parametrize("width", [30, 60, 100])
def test_the_printed_table_is_the_one_on_screen(width, is_ascii):
    for found in some_candidates(2, "gini"), some_candidates(5, "entropy"), splits("猫犬鳥猫", "ABAB"):
        with only_ascii(is_ascii):
            header, rows = candidate_table(found, range(len(found)), width)
            assert candidate_text(found, range(len(found)), width, ()) == plain(header + rows)


def test_scores_stay_exact_where_the_cube_of_the_rows_overflows():
    found = splits(np.arange(4_000_000) // 1_999_999, np.arange(4_000_000) % 7 // 4)
    assert CutTexts(found, range(2)).scores.texts() == [str(cut.weighted) for cut in found]


@pytest.mark.parametrize("form", ["json", "markdown", "latex", "text"])
def test_a_table_of_several_pages_has_every_cut_once(run, form):
    values, labels = [*range(4500), None], Random(0).choices("AB", k=4501)
    rows = "".join(f"{'' if value is None else value},{label}\n" for value, label in zip(values, labels, strict=True))
    Path("long.csv").write_text(f"x,y\n{rows}")
    printed, found = run("splits", "long.csv", "--format", form)[1], splits(values, labels)
    if form == "json":
        alone = [json_cut(cut) | {"smallest": found.is_smallest(index)} for index, cut in enumerate(found)]
        assert json.loads(printed)["candidates"] == json.loads(json.dumps(alone))
    else:
        assert re.findall(r"(?m)^(?:\| )?(?:\*\*|\\textbf{)?([0-9]+) ?(?:\\?\||\\textbar)", printed) == list(
            map(str, range(4499))
        )
