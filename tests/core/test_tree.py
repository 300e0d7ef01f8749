import gc
import json
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import log2, prod
from operator import add, mul
from random import Random
from unittest import mock

import numpy as np
import oracle
import pytest
from sklearn.tree import DecisionTreeClassifier

from gini_tui import Bag, grow, table_of
from gini_tui.core.features import best_of, each_candidates
from gini_tui.core.measures import ENTROPY, GINI, SURE_OF_ANY_PARTING
from gini_tui.core.nodes import Nodes
from gini_tui.core.settings import SplitSettings
from gini_tui.core.tree import Tree
from gini_tui.data.examples.catalogue import example_named
from gini_tui.data.options import Options
from gini_tui.data.typed.order import in_order


def test_iris_at_depth_two():
    tree = grow(example_named("iris").read(Options()).table(), 2)
    assert [node.bag.counts for node in tree.nodes] == [(50, 50, 50), (50, 0, 0), (0, 50, 50), (0, 49, 5), (0, 1, 45)]
    assert (tree.nodes[0].cut.threshold, tree.nodes[0].best.columns) == (Fraction("2.45"), (2, 3))
    assert (tree.nodes[2].cut.threshold, tree.rows_right) == (Fraction("1.75"), 144)


def test_xor_needs_a_cut_that_gains_nothing():
    tree = grow(table_of("ABBA", a=[0, 0, 1, 1], b=[0, 1, 0, 1]), 2)
    assert (tree.nodes[0].cut.gain, tree.weighted(1), tree.weighted(2), tree.rows_right) == (0, Fraction(1, 2), 0, 4)


@pytest.mark.parametrize("measure", oracle.MEASURES)
@pytest.mark.parametrize("seed", range(20))
def test_every_node_against_brute_force(seed, measure):
    random = Random(seed)
    size, depth, min_leaf = random.randint(5, 30), random.randint(1, 5), random.choice([1, 1, 3])
    columns, labels = [oracle.random_column(random, size) for _ in range(3)], random.choices("ABC", k=size)
    tree = grow(table_of(labels, **dict(zip("uvw", columns, strict=True))), depth, measure, min_leaf)
    pending = [(list(range(size)), 0)]
    for index, node in enumerate(tree.nodes):
        rows, level = pending.pop()
        here = [labels[row] for row in rows]
        assert sorted(tree.rows(index)) == rows
        assert node.bag.counts == tuple(here.count(kind.name) for kind in node.bag.classes)
        found = [
            (at, cut)
            for at, column in enumerate(columns)
            for cut in oracle.cuts([column[row] for row in rows], here, measure, min_leaf)
        ]
        tied = [found[place] for place in oracle.smallest([cut for _, cut in found])]
        assert bool(node.cut) == (level < depth and len(set(here)) > 1 and bool(tied))
        if node.cut:
            assert list(node.best.columns) == sorted({at for at, _ in tied})
            pending += [
                ([row for row, left in zip(rows, tied[0][1][1], strict=True) if left == side], level + 1)
                for side in (False, True)
            ]
        else:
            assert {tree.follow({at: column[row] for at, column in enumerate(columns)}) for row in rows} == {index}
    assert not pending


@pytest.mark.parametrize("measure", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(3))
def test_every_node_scores_as_scikit_learn_does(seed, measure):
    random = np.random.default_rng(seed)
    x, y = random.integers(0, 50, (600, 4)).astype(float), random.integers(0, 3, 600)
    x[random.random(x.shape) < 0.05 * seed] = np.nan
    tree = grow(table_of(y, **{f"x{at}": column for at, column in enumerate(x.T)}), 4, measure)
    for index, node in enumerate(tree.nodes):
        if node.cut:
            stump = (
                DecisionTreeClassifier(criterion=measure, max_depth=1)
                .fit(x[tree.rows(index)], y[tree.rows(index)])
                .tree_
            )
            assert float(node.cut.weighted) == pytest.approx(
                stump.impurity[1:] @ stump.n_node_samples[1:] / node.bag.size, abs=1e-9
            )


def test_a_value_that_a_node_never_saw_follows_its_larger_child():
    tree = grow(table_of("ABBB", colour=["red", "blue", "blue", "blue"]), 1)
    assert [tree.nodes[tree.follow({0: value})].bag.counts for value in ("red", "green", None)] == [
        (1, 0),
        (0, 3),
        (0, 3),
    ]


def test_after_an_edit_the_rules_stay_and_every_number_is_new():
    tree = grow(table_of("AABBA", x=[1, 2, 4, 5, 6]), 2)
    edited = tree.on(tree.table.with_cells(0, {1: "B"}), tree.settings)
    assert [node.bag.counts for node in edited.nodes] == [(2, 3), (1, 1), (1, 2), (0, 2), (1, 0)]
    assert len(tree.on(tree.table.without(4), tree.settings).nodes) == 3
    assert len(tree.on(tree.table.without(np.array([0, 1])), tree.settings).nodes) == 1


def test_a_tree_2000_levels_deep(run):
    rows = "AB" * 1000 + "A"
    status, printed, _ = run("tree", "--rows", rows, "--depth", 5000, "--format", "json")
    assert status == 0 and printed.count("{") == printed.count("}") == 4002
    assert json.loads(run("tree", "--rows", rows, "--depth", 40, "--format", "json")[1])["root"]["right"]["counts"] == [
        1000,
        1000,
    ]


@pytest.mark.parametrize(("colours", "counts"), [("rbbb", [(1, 0), (1, 3)]), ("rrrb", [(0, 1), (2, 2)])])
def test_a_row_that_a_rule_never_saw_joins_the_larger_side_after_an_edit(colours, counts):
    tree = grow(table_of("ABBB", colour=list(colours)), 1)
    edited = tree.on(tree.table.with_cells(4, {0: "g", 1: "A"}), tree.settings)
    assert sorted(map(tuple, edited.leaves)) == counts


def mixed_table(seed):
    """Coarse, fine and gappy features, one that repeats another, and from seed 12 on, text features."""
    random = np.random.default_rng(seed)
    rows, classes = [40, 300, 2500][seed % 3], [2, 3, 12, 4][seed % 4]
    columns = {f"x{at}": random.integers(0, most, rows) * 1.0 for at, most in enumerate([2, 4, 9, rows, 3])}
    for name in "x1", "x3":
        columns[name][random.random(rows) < 0.2 * (seed % 2)] = np.nan
    columns["again"] = -columns["x2"]
    if seed >= 12:
        words = {"few": ["p", "q", None], "ordinal": ["p", "q", "r", "s", None], "many": list("abcdefghijklmn")}
        texts = {name: random.choice(each, rows).tolist() for name, each in words.items()}
        columns = texts if seed % 5 == 0 else {"x0": columns["x0"]} | texts | columns
    table = table_of(random.integers(0, classes, rows), **columns)
    if seed < 12:
        return table
    at = list(columns).index("ordinal")
    return table.with_column(at, in_order(table.columns[at], "s,p,r,q"))


@pytest.mark.parametrize("measure", oracle.MEASURES)
@pytest.mark.parametrize("seed", range(24))
def test_a_level_decides_each_node_as_it_would_be_decided_alone(seed, measure, monkeypatch):
    monkeypatch.setattr("gini_tui.core.search.level_numbers.lanes_at_once", lambda rows: 1 + seed % 12)
    table = mixed_table(seed)
    tree = grow(table, 7, measure, min_leaf=1 + seed // 6 % 2, multiway=seed % 4 > 1)
    for index, node in enumerate(tree.nodes):
        alone = best_of(each_candidates(table, table.features, tree.rows(index), tree.settings))
        assert node.bag == table.bag_of(tree.rows(index))
        assert node.best == (None if node.depth == 7 or node.bag.is_pure else alone)
    again = Tree.of(table, tree.settings).following([node.cut for node in tree.nodes])
    assert again.nodes[:] == tree.nodes[:] and again.nodes.are_greedy


def test_two_cuts_that_floats_cannot_tell_apart_do_not_tie():
    blurred = replace(GINI, slack=lambda rows: 0.3 * rows, sure_up_to=0)
    table = table_of("AAAABBBB", worse=[0, 0, 0, 1, 0, 1, 1, 1], better=[0, 0, 0, 0, 0, 1, 1, 1])
    assert Tree.of(table, SplitSettings(blurred)).grown(1).nodes[0].best.columns == (1,)


@pytest.mark.parametrize("measure", [GINI, ENTROPY])
def test_estimates_tell_the_ties_of_small_nodes_as_far_as_is_claimed(measure):
    def bags(size, most):
        return [(first, *rest) for first in range(1, min(size, most) + 1) for rest in bags(size - first, first)] or [()]

    def child(counts):
        """Its cost, or for entropy the number that its cost is the logarithm of."""
        size = sum(counts)
        return size * Bag.of(*counts).impurity if measure is GINI else prod(Fraction(size, n) ** n for n in counts)

    join, as_cost = (add, float) if measure is GINI else (mul, log2)
    partings = [{Fraction(measure is ENTROPY)}]
    for rows in range(1, SURE_OF_ANY_PARTING + 1):
        firsts = [(size, child(counts)) for size in range(1, rows + 1) for counts in bags(size, size)]
        partings.append({join(first, rest) for size, first in firsts for rest in partings[rows - size]})
        assert all(
            as_cost(high) - as_cost(low) > 4 * measure.slack(rows) for low, high in pairwise(sorted(partings[-1]))
        )


def test_a_node_is_made_exact_only_when_it_is_looked_at(monkeypatch):
    made = []
    monkeypatch.setattr("gini_tui.core.search.level_numbers.threshold_cut", lambda *facts: made.append(facts))
    tree = grow(table_of("AB" * 50, x=np.arange(100)), 200)
    assert (len(tree.nodes), tree.depth, tree.rows_right, tree.columns, made) == (199, 99, 100, [0], [])
    assert tree.nodes[-3].depth == 98 and len(made) == 1


def test_a_tree_of_too_many_nodes_is_refused(monkeypatch):
    monkeypatch.setattr("gini_tui.core.search.growth.MAX_NODES", 20)
    with pytest.raises(ValueError, match="over 20 nodes"):
        grow(table_of("AB" * 50, x=np.arange(100)), 200)


def test_leaves_that_cannot_split_do_not_count_twice_against_the_limit(monkeypatch):
    monkeypatch.setattr("gini_tui.core.search.growth.MAX_NODES", 3)
    assert len(grow(table_of("ABAB", x=[1, 1, 2, 2]), 5).nodes) == 3


def test_a_grown_tree_keeps_no_copy_of_its_features():
    random = np.random.default_rng(0)
    table = table_of(random.integers(0, 2, 10_000), **{f"x{at}": random.random(10_000) for at in range(40)})
    grow(table, 1)
    tracemalloc.start()
    tree = grow(table, 2)
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert tree.nodes[1].cut and held < 3 * tree.order.nbytes


def test_cutting_a_tree_back_looks_at_no_node_below_the_new_depth():
    tree = grow(table_of("AB" * 50, x=np.arange(100)), 200)
    with mock.patch.object(Nodes, "uncut", autospec=True, side_effect=Nodes.uncut) as looked:
        assert tree.grown(2).depth == 2
    assert looked.call_count < 10
