"""One branch for each value, ordinal features, and splits given as counts, against brute force."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import oracle
import pytest

from gini_tui import features, grow, read_table, table_of
from gini_tui.core.measures import ENTROPY
from gini_tui.core.settings import SplitSettings
from gini_tui.data.typed.partition import parse_rivals
from gini_tui.data.typed.tree import parse_tree, tree_text


def multiway_score(values, labels, measure):
    groups = [[label for own, label in zip(values, labels, strict=True) if own == value] for value in set(values)]
    return sum(float(oracle.MEASURES[measure](group)) * len(group) / len(labels) for group in groups)


def random_columns(random, rows):
    columns = {f"f{at}": random.choices(["a", "b", "c", "d|e", None][: 2 + at], k=rows) for at in range(4)}
    return columns | {"x": [random.randint(0, 5) for _ in range(rows)]}, random.choices("ABC", k=rows)


@pytest.mark.parametrize("measure", oracle.MEASURES)
@pytest.mark.parametrize("seed", range(12))
def test_every_node_of_a_multiway_tree(seed, measure):
    columns, labels = random_columns(Random(seed), 40)
    table, names = table_of(labels, **columns), list(columns)
    tree = grow(table, 4, measure, multiway=True)
    for index, node in enumerate(tree.nodes):
        rows = tree.rows(index).tolist()
        held, own = [labels[row] for row in rows], {name: [columns[name][row] for row in rows] for name in names}
        assert node.bag.counts == tuple(held.count(kind.name) for kind in node.bag.classes)
        if node.cut:
            scores = [multiway_score(own[name], held, measure) for name in names[:4] if len(set(own[name])) > 1]
            scores += [float(cut[2]) for cut in oracle.cuts(own["x"], held, measure)]
            assert float(node.cut.weighted) == pytest.approx(min(scores), abs=1e-12)
            assert len(tree.children[index]) == (len(set(own[names[at]])) if (at := node.cut.rule.column) < 4 else 2)
        else:
            values = [
                {at: Fraction(v) if at == 4 else v for at, v in enumerate(row)}
                for row in zip(*own.values(), strict=True)
            ]
            assert {tree.follow(row) for row in values} == {index}
    again = parse_tree(tree_text(tree), table, tree.settings)
    assert [(node.bag, node.cut and node.cut.rule) for node in again.nodes] == [
        (node.bag, node.cut and node.cut.rule) for node in tree.nodes
    ]


def test_after_an_edit_a_multiway_cut_has_a_branch_for_each_value_and_keeps_what_grew_below():
    table = table_of("ABCABB", f=[*"abcccc"], x=[0, 0, 1, 2, 3, 3])
    tree = parse_tree("f:a|b|c . . x:1|2", table, SplitSettings(multiway=True))
    for edited, text in (table.without(0), "f:b|c . x:1|2"), (table.with_cells(5, {0: "bb"}), "f:a|b|bb|c . . . x:1|2"):
        assert tree_text(tree.on(edited, tree.settings)) == text
    assert not tree.on(table.without([0, 1]), tree.settings).depth


def test_the_minimum_leaf_holds_for_every_branch():
    table = table_of("AABBA", f=[*"aabbc"])
    assert [bool(features(table, min_leaf=least, multiway=True)[0].cut) for least in (1, 2)] == [True, False]


def test_the_gain_ratio():
    han, even, lone = (parse_rivals([text], ENTROPY)[0] for text in ("2,2|2,4|1,3", "1,0|1,0|0,1|0,1", "3,2|0,0"))
    assert (round(float(han.gain_ratio), 4), even.gain_ratio, lone.gain_ratio) == (0.0188, Fraction(1, 2), None)


@pytest.mark.parametrize("multiway", [False, True])
def test_an_ordinal_feature_is_cut_only_between_neighbours(multiway):
    Path("data.csv").write_text("size,y\nS,A\nM,B\nL,A\nS,A\nM,B\nL,A\n")
    plain, ordered = read_table("data.csv"), read_table("data.csv", order="SIZE=S, M, L, XL")
    assert [features(table, multiway=multiway)[0].cut.weighted for table in (plain, ordered)] == [0, Fraction(1, 3)]


@pytest.mark.parametrize("seed", range(20))
def test_an_ordinal_feature_scores_as_its_numbers_would(seed):
    random, words = Random(seed), ["low", "mid", "high", "top"]
    codes, labels = [0, 1, 2, 3, *random.choices([0, 1, 2, 3, None], k=10)], random.choices("AB", k=14)
    rows = (f"{'?' if code is None else words[code]},{label}\n" for code, label in zip(codes, labels, strict=True))
    Path("data.csv").write_text("f,y\n" + "".join(rows))
    best = features(read_table("data.csv", label="y", order="f=low,mid,high,top"))[0].cut
    assert best.weighted == min(cut[2] for cut in oracle.cuts(codes, labels))


def test_the_json_of_multiway_and_compare(run):
    def printed(*words):
        return json.loads(run(*words, "--format", "json")[1])

    outlook = printed("features", "--example", "tennis")["features"][0]
    assert (outlook["weighted"], outlook["multiway"]["weighted"]) == ("5/14", "12/35")
    assert {"category": "Rain", "counts": [2, 3]} in outlook["multiway"]["branches"]
    root = printed("tree", "--example", "tennis", "--multiway", "--measure", "entropy")["root"]
    assert [(each["category"], each.get("name")) for each in root["children"]] == [
        ("Overcast", None),
        ("Rain", "Wind"),
        ("Sunny", "Humidity"),
    ]
    mixed = printed("tree", "--example", "penguins", "--multiway", "--ignore", "bill_depth_mm")["root"]
    assert [each["category"] for each in mixed["right"]["children"]] == ["Biscoe", "Dream", "Torgersen"]
    splits = printed("compare", "7,3 | 3,7", "10,5 | 0,5", "5,0|0,5|5,5")["splits"]
    assert [(each["weighted"], each["smallest"]) for each in splits] == [
        ("21/50", False),
        ("1/3", False),
        ("1/4", True),
    ]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["bag", "7,3", "3,7"], 'compare "7,3 | 3,7"'),
        (["compare", "7,3", "3,7"], "a bar between"),
        (["compare", "7,3|3,7", "1,1|1,1"], "the same bag"),
        (["compare", "7,3|3,7,1"], "one count for each class"),
        (["compare", "0,0|0,0"], "no balls"),
        (["splits", "--example", "tennis", "--order", "Wind=Weak,Strog"], 'lacks "Strong"'),
        (["splits", "--example", "tennis", "--order", "Wind=Weak,Strong,weak"], "twice"),
        (["tree", "--example", "tennis", "--tree", "Outlook:Rain|Sunny|Rain"], "both sides"),
        (["worksheet", "--kinds", "root"], "no kind"),
        (["worksheet", "--rows", "AAA"], "nothing to ask"),
    ],
)
def test_a_mistake_is_named(run, words, says):
    status, _, message = run(*words)
    assert status == 2 and says in message
