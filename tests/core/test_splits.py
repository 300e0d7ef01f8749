from fractions import Fraction
from random import Random

import numpy as np
import oracle
import pytest
from sklearn.tree import DecisionTreeClassifier

from gini_tui import Bag, features, splits, table_of
from gini_tui.core.analysis import Analysis
from gini_tui.core.features import candidates
from gini_tui.core.measures import ERROR, GINI, MEASURES
from gini_tui.core.settings import SplitSettings
from gini_tui.data.typed.rows import typed_analysis


def typed(rows):
    return typed_analysis(rows, SplitSettings()).candidates


def fractions(text):
    return list(map(Fraction, text.split()))


@pytest.mark.parametrize(
    ("rows", "scores", "winners"),
    [
        ("1:A 2:A 4:B 5:B", "1/3 0 1/3", "3"),
        ("60:N 70:N 75:N 85:Y 90:Y 95:Y 100:N 120:N 125:N 220:N", "2/5 3/8 12/35 5/12 2/5 3/10 12/35 3/8 2/5", "97.5"),
        ("AABAB", "2/5 4/15 7/15 3/10", "5/2"),
        ("5:B 6:A 7:B 8:A 9:A", "3/10 7/15 4/15 2/5", "15/2"),
        ("ABBA", "1/3 1/2 1/3", "3/2 7/2"),
        ("1:A 2:A 2:B 3:B", "1/3 1/3", "3/2 5/2"),
        ("2:A 2:B", "", ""),
        ("", "", ""),
        ("0:A 0:B 1:B 1:A", "1/2", "1/2"),
        ("0.1:A 0.2:B", "0", "0.15"),
        ("16777216:A 16777217:B", "0", "16777216.5"),
        ("1700000000000000001:A 1700000000000000002:B 1700000000000000000:A", "1/3 0", "1700000000000000001.5"),
        ("1:A 1.0:B 1e0:A 2:B", "1/3", "3/2"),
        ("1e-30:A 2e-30:B 0:A", "1/3 0", "1.5e-30"),
    ],
)
def test_worked_examples(rows, scores, winners):
    found = typed(rows)
    assert [cut.weighted for cut in found] == fractions(scores)
    assert [found[place].threshold for place in found.smallest] == fractions(winners)


def test_more_worked_examples():
    assert typed("5:B 6:A 7:B 8:A 9:A").best.gain == Fraction(16, 75)
    assert (typed("1:A 2:A ?:B ?:B").best.threshold, typed("1:A 2:A ?:B ?:B").best.weighted) == (None, 0)
    assert (splits([0, 1, 2], "ABA").best.weighted, splits("012", "ABA").best.weighted) == (Fraction(1, 3), 0)
    even, lopsided = [Bag.of(300, 100), Bag.of(100, 300)], [Bag.of(200, 400), Bag.of(200, 0)]
    assert [measure.weighted(bags) for measure in (ERROR, GINI) for bags in (even, lopsided)] == fractions(
        "1/4 1/4 3/8 1/3"
    )


def test_measures_can_disagree_and_equal_entropies_tie():
    assert [splits(range(1, 9), "AAAABAAB", name).best.threshold for name in ("gini", "entropy")] == fractions(
        "15/2 9/2"
    )
    assert len(splits(range(7), "ABAABBA", "entropy").smallest) == 3


@pytest.mark.parametrize("measure", oracle.MEASURES)
@pytest.mark.parametrize("block", range(4))
def test_every_candidate_against_brute_force(measure, block):
    for seed in range(60 * block, 60 * block + 60):
        random = Random(seed)
        rows, min_leaf = random.randint(1, 22), random.choice([1, 1, 2, 4])
        values, labels = oracle.random_column(random, rows), random.choices("ABCDEFG"[: random.randint(1, 7)], k=rows)
        found, expected = splits(values, labels, measure, min_leaf), oracle.cuts(values, labels, measure, min_leaf)
        assert found.smallest.tolist() == oracle.smallest(expected), seed
        for cut, (_, goes_left, score, is_allowed) in zip(found, expected, strict=True):
            assert [cut.rule.branch(value) == 0 for value in values] == goes_left, seed
            assert cut.left.size == sum(goes_left) and cut.leaves(min_leaf) == is_allowed, seed
            assert (
                float(cut.weighted) == pytest.approx(float(score), abs=1e-12)
                if measure == "entropy"
                else cut.weighted == score
            )


@pytest.mark.parametrize("measure", oracle.MEASURES)
def test_many_classes_take_the_row_by_row_sweep_to_the_same_answer(measure):
    random = Random(3)
    values, labels = [*random.sample(range(999), 140), None, None], random.choices(range(40), k=142)
    assert splits(values, labels, measure).smallest.tolist() == oracle.smallest(oracle.cuts(values, labels, measure))


@pytest.mark.parametrize("seed", range(12))
def test_scikit_learn_picks_one_of_the_smallest(seed):
    random = np.random.default_rng(seed)
    rows = int(random.choice([30, 3000, 20_000]))
    x, y = (
        random.integers(0, random.choice([8, 5000]), rows).astype(float),
        random.integers(0, random.choice([2, 20]), rows),
    )
    x[random.random(rows) < seed % 2 / 10] = np.nan
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y).tree_
    found = splits(x, y)
    assert float(found.best.weighted) == pytest.approx(tree.impurity[1:] @ tree.n_node_samples[1:] / rows, abs=1e-12)
    assert tree.threshold[0] in [
        np.inf if found[place].threshold is None else found[place].threshold for place in found.smallest
    ]


def test_floats_never_decide():
    """These two cuts differ by less than a float can tell."""
    sizes = {(0, 0): 100_000, (0, 1): 99_999, (1, 0): 1, (1, 1): 1, (2, 0): 100_001, (2, 1): 100_000}
    x, y = np.repeat(list(sizes), list(sizes.values()), axis=0).T
    first, second = found = splits(x, y)
    assert first.weighted != second.weighted and abs(first.weighted - second.weighted) < 1e-17
    assert found.smallest.tolist() == [int(second.weighted < first.weighted)]


def test_tied_features_share_a_place_in_column_order():
    ranked = features(table_of("AABB", flat=[1, 1, 1, 1], poor=[1, 2, 1, 2], second=[5, 6, 7, 8], third="xxyy"))
    assert [(each.name, each.place, each.tied) for each in ranked] == [
        ("second", 1, True),
        ("third", 1, True),
        ("poor", 3, False),
        ("flat", 0, False),
    ]


@pytest.mark.parametrize("seed", range(25))
def test_edits_give_what_a_fresh_table_gives(seed):
    random = Random(seed)
    rows = {row: (random.randint(0, 5), random.choice("ABC")) for row in range(5)}
    table = table_of([label for _, label in rows.values()], x=[value for value, _ in rows.values()])
    for _ in range(25):
        row = random.choice([*rows, len(table.deleted)])
        if row in rows and random.random() < 0.2:
            table = table.without(row)
            del rows[row]
        else:
            value, label = rows[row] = random.choice([None, *range(9)]), random.choice("ABCD")
            table = table.with_cells(row, {0: None if value is None else f"{value}.0", 1: label})
        expected = oracle.cuts([value for value, _ in rows.values()], [label for _, label in rows.values()])
        assert [(cut.threshold, cut.weighted) for cut in candidates(table, 0, SplitSettings())] == [
            (each[0], each[2]) for each in expected
        ]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda x: x,
        lambda x: np.round(x),
        lambda x: 1 + x * 1e-12,
        lambda x: np.append(np.round(x), [0.5, -0.0, np.nan]),
        lambda x: 2**62 + (x * 99).astype(int),
    ],
    ids=["many", "few", "close", "few but for a rare one", "huge"],
)
def test_long_columns_are_ranked_and_swept_as_short_ones_are(spoil):
    random = np.random.default_rng(0)
    x = spoil(random.normal(size=70_000))
    y = random.integers(0, 3, len(x))
    distinct, ranks = np.unique(x[x == x], return_inverse=True)
    found = splits(x, y)
    assert found.column.distinct == len(distinct) and (found.column.ranks[x == x] == ranks).all()
    for place in random.integers(0, len(distinct) - 1, 20).tolist():
        cut = found[place]
        left = (x <= distinct[place]) | ((x != x) & (cut.rule.missing == "left"))
        assert cut.left.counts == tuple(np.bincount(y[left], minlength=3)) and float(cut.between[0]) == float(
            distinct[place]
        )
        assert found.costs[place] / len(x) == pytest.approx(float(cut.weighted), abs=1e-12)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("seed", range(20))
def test_the_other_measures_send_missing_values_where_the_listed_cut_does(seed, measure):
    random = Random(seed)
    values, labels = random.choices([1, 2, 3, 4, None], k=9), random.choices("AB", k=9)
    analysis = Analysis.of(table_of(labels, x=values), SplitSettings(measure, 1 + seed % 2))
    for other in map(analysis.candidates_by, MEASURES):
        assert [cut.children for cut in other] == [cut.children for cut in analysis.candidates]
        allowed = [cut.weighted for cut in other if cut.leaves(1 + seed % 2)]
        free = splits(values, labels, other.settings.measure.name, 1 + seed % 2).best
        assert (other.best.weighted, other.is_proved) == (min(allowed), min(allowed) == free.weighted)
