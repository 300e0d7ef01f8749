"""Text features with many categories."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest

from gini_tui import splits, table_of
from gini_tui.core.analysis import Analysis
from gini_tui.core.measures import ENTROPY
from gini_tui.core.search import grouping_search
from gini_tui.core.settings import SplitSettings


def table_of_counts(counts):
    """The values and labels of a table whose counts are [category, class]."""
    category, label = np.repeat(np.argwhere(counts >= 0), counts.ravel(), axis=0).T
    return [f"c{each:05}" for each in category], label


def brute_force(counts, min_leaf=1):
    """The least weighted Gini of all groupings as a float, or None if none is allowed."""
    members = np.arange(1, 2 ** (len(counts) - 1))[:, None] >> np.arange(len(counts)) & 1
    sides = np.array([members @ counts, counts.sum(axis=0) - members @ counts])
    sizes = sides.sum(axis=2)
    scores = (sizes - (sides**2).sum(axis=2) / sizes).sum(axis=0)[sizes.min(axis=0) >= min_leaf]
    return scores.min() / counts.sum() if len(scores) else None


def random_counts(seed, categories, classes):
    random = np.random.default_rng(seed)
    shares = random.dirichlet(np.full(classes, 0.7), categories)
    return np.array([random.multinomial(random.integers(1, 15), each) for each in shares])


@pytest.mark.parametrize("categories", range(13, 18))
@pytest.mark.parametrize("min_leaf", [1, 25])
def test_up_to_seventeen_categories_the_best_is_exact(categories, min_leaf):
    counts = random_counts(categories, categories, 4)
    found = splits(*table_of_counts(counts), min_leaf=min_leaf)
    assert found.is_proved and float(found.best.weighted) == pytest.approx(brute_force(counts, min_leaf))
    groups = [cut.rule.categories for cut in found]
    assert groups == sorted(groups) and len(groups) == 20


def test_the_search_finds_the_true_best_of_random_tables(monkeypatch):
    monkeypatch.setattr(grouping_search, "MOST_TRIED_IN_FULL", 12)
    for seed in range(100):
        counts = random_counts(seed, 13 + seed % 2, 3 + seed % 4)
        found = splits(*table_of_counts(counts))
        assert not found.is_proved and float(found.best.weighted) == pytest.approx(brute_force(counts)), seed


def test_two_classes_are_exact_with_any_number_of_categories():
    counts = random_counts(1, 19, 2)
    found = splits(*table_of_counts(counts))
    assert found.is_proved and float(found.best.weighted) == pytest.approx(brute_force(counts))


@pytest.mark.parametrize("seed", range(30))
def test_there_is_a_cut_just_when_the_minimum_leaf_allows_one(monkeypatch, seed):
    monkeypatch.setattr(grouping_search, "MOST_TRIED_IN_FULL", 12)
    counts = random_counts(seed, 13, 2 + seed % 2) * (1 + seed % 3)
    counts[5] *= 1 + seed % 7
    min_leaf = int(counts.sum()) // 2
    found, least = splits(*table_of_counts(counts), min_leaf=min_leaf), brute_force(counts, min_leaf)
    assert (found.best is None) == (least is None)
    if found.best:
        assert found.best.leaves(min_leaf)
        assert not found.is_proved or float(found.best.weighted) == pytest.approx(least)


def test_ties_among_many_categories_are_taken_in_sorted_order():
    found = splits(*table_of_counts(np.ones((15, 3), int)))
    assert (found.best.rule.categories, found.best.weighted) == (("c00000",), Fraction(2, 3))


@pytest.mark.parametrize("command", ["splits", "features", "tree"])
@pytest.mark.parametrize("kind", ["text", "json", "markdown", "latex"])
def test_what_is_not_proved_is_never_called_smallest(run, command, kind):
    towns, labels = table_of_counts(random_counts(2, 25, 3))
    # The numeric feature wins, yet a grouping that was not tried might beat it.
    rows = (f"{town},{min(label, 1)},k{label}\n" for town, label in zip(towns, labels, strict=True))
    Path("towns.csv").write_text("town,hint,label\n" + "".join(rows))
    more = {"splits": ["--feature", "town"], "tree": ["--depth", 1]}.get(command, [])
    _, printed, _ = run(command, "towns.csv", "--format", kind, *more)
    if kind == "json":
        assert json.loads(printed).get("root", json.loads(printed))["exact"] is False
    else:
        assert "best found" in printed and "smallest" not in printed.lower()


def test_the_other_measures_score_the_very_groupings_that_are_listed():
    random = Random(1)
    table = table_of(random.choices("ABC", k=300), f=[f"k{random.randrange(20)}" for _ in range(300)])
    analysis = Analysis.of(table, SplitSettings(ENTROPY))
    for other in analysis.compared:
        assert [cut.children for cut in other] == [cut.children for cut in analysis.candidates]
        assert other[0].weighted == other.settings.measure.weighted(other[0].children) and not other.is_proved
