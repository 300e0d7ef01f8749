"""What each column is taken for: an identifier, numbers with a unit, frequencies, or categories."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from gini_tui import features, splits
from gini_tui.core.errors import AmbiguousError, InputError

LABELS = ["yes", "yes", "no", "yes", "no", "no"]
WINDS = ["calm", "gale", "calm", "calm", "gale", "gale"]


def beside_wind(name, cells, separator=","):
    rows = [(name, "wind", "sail"), *zip(cells, WINDS * 9, LABELS * 9, strict=False)]
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def values(column):
    return [column.text(rank) for rank in range(column.distinct)]


@pytest.mark.parametrize(
    ("cells", "is_identifier"),
    [
        ("J1 J2 J3 J4 J5 J6", True),
        ("Д1 Д2 Д3 Д4 Д5 Д6", True),
        ("1号 2号 3号 4号", True),
        ("Ada Bo Cy Di", True),
        ("Ada Bo Cy Di Ed Flo Gus Hal Ida Ada", True),
        ("1 2 3 4 5 6", True),
        ("0 1 2 3", True),
        ("101 102 103 104 105", True),
        ("3 1 2 10 4 9 8 5 6 7", True),
        ("Ada Bo Cy Ada Bo Di", False),
        ("1 2 4 5 6 7", False),
        ("2 1 3 4 6 5", False),
        ("18 19 20 21 22 23", False),
        ("1kg 2kg 3kg 4kg", False),
    ],
)
def test_an_identifier_is_known_by_what_it_holds(read, cells, is_identifier):
    content = beside_wind("päivä", cells.split())
    assert read(content).table().features == ([1] if is_identifier else [0, 1])
    assert read(content, use=("1",)).table().features == [0, 1]


def test_the_only_feature_stays_one_and_a_counter_is_first(read):
    assert read("x,y\n1,A\n2,A\n3,B\n4,B\n").table().features == [0]
    assert read("size,y\nS,A\nM,A\nL,B\nXL,B\n").table().features == [0]
    assert read(beside_wind("x", range(1, 7)), ignore=("wind",)).table().features == [0]
    assert read("x1,x2,y\n1,1,A\n2,3,A\n3,1,B\n4,3,B\n").table().features == [0, 1]
    assert read(",day,w,y\n0,1,u,A\n1,2,v,A\n2,3,u,B\n3,4,u,B\n").table().features == [2]
    assert read("w,x,y\nu,1,A\nv,2,A\nu,3,B\nu,4,B\n").table().features == [0, 1]


def test_ignoring_a_column(run):
    Path("a.csv").write_text(beside_wind("knots", [5, 9, 2, 7, 1, 1]))
    result = json.loads(run("features", "a.csv", "--ignore", "KNOTS", "--format", "json")[1])
    assert [each["name"] for each in result["features"]] == ["wind"] and result["set_aside"][0]["name"] == "knots"
    assert json.loads(run("features", "a.csv", "--ignore", "3", "--format", "json")[1])["label"] == "wind"
    assert "left out by --ignore" in run("features", "a.csv", "--ignore", "3", "--label", "sail")[2]


@pytest.mark.parametrize("form", ["{}K", "{} kg", "{}°C", "{} km/h", "{} m2", "R$ {}", "USD {}", "${}k", "{} years"])
def test_numbers_with_one_unit_are_numbers_and_keep_it(read, run, form):
    column = read(beside_wind("x", map(form.format, [95, 100, 220, 7.5, 300, 220]))).columns[0]
    assert column.is_numeric and values(column) == list(map(form.format, [7.5, 95, 100, 220, 300]))
    assert f"x ≤ {form.format(160)}" in run("splits", "data", "--feature", "x")[1]


def test_a_unit_may_be_singular_and_a_stray_is_named(read):
    assert values(read(beside_wind("x", ["2 years", "1 year", "10 years", "2 years"])).columns[0])[:2] == [
        "1 year",
        "2 years",
    ]
    assert read(beside_wind("x", ["60kg", "70 Kg", "80 kg", "55 KG"])).columns[0].distinct == 4
    assert 'line 3 has "1.2M"' in read(beside_wind("x", ["125K", "1.2M", "70K", "90K"])).columns[0].aside
    assert 'line 4 has "n.k."' in read(beside_wind("x", ["2 kg", "3 kg", "n.k.", "4 kg"])).columns[0].aside


@pytest.mark.parametrize(
    "cells",
    [
        "Q1 Q2 Q3 Q4",
        "1st 2nd 3rd",
        "4th 5th",
        "1A 2A 3A 1B",
        "К1 К2 К3",
        "0 1 2 0 1 2 0 3+",
        "<1 1 2 1 2",
        "≤30 ≤30 >30",
        "1e 2e 3e",
    ],
)
def test_codes_stay_categories(read, cells):
    column = read(beside_wind("x", (cells.split() * 3)[: max(8, len(cells.split()) * 2 - 1)])).columns[0]
    assert not column.aside and set(column.categories) == set(cells.split())


@pytest.mark.parametrize("form", ["£{}", "¥{}", "{} €", "{}°C", "€{}"])
@pytest.mark.parametrize("taken_for", ["", "cp1250", "cp1251", "cp874", "cp1253"])
def test_a_wrong_encoding_never_changes_a_number(read, form, taken_for):
    content = beside_wind("x", (form.format(price) for price in [3, 1, 2, 2, 11, 1] * 5)).encode("cp1252")
    column = read(content, encoding=taken_for).columns[0]
    assert column.is_numeric and list(map(column.value, range(4))) == [1, 2, 3, 11]


@pytest.mark.parametrize("separator", ",;\t| ")
def test_points_beside_bare_hundreds_are_ambiguous(read, separator):
    content = beside_wind("rent", ["640", "1.150", "975", "2.475"], separator)
    with pytest.raises(AmbiguousError, match=r"1150 or 1\.150.*--decimal"):
        read(content)
    assert values(read(content, decimal="comma").columns[0]) == ["640", "975", "1150", "2475"]


def test_three_decimals_beside_whole_numbers_of_their_size_are_decimals(read):
    assert values(read(beside_wind("x", ["2.125", "3", "1.375"])).columns[0]) == ["1.375", "2.125", "3"]


COUNTED = "deck,sex,fate,{}\nup,f,saved,40\nup,f,lost,0\nup,m,saved,12\nup,m,lost,31\n"
COUNTED += "low,f,saved,9\nlow,f,lost,7\nlow,m,saved,5\nlow,m,lost,66\n"


@pytest.mark.parametrize("name", ["Freq", "count", "Häufigkeit"])
def test_a_frequency_table_gets_the_question(read, name):
    with pytest.raises(AmbiguousError, match=f'--frequency "{name}"'):
        read(COUNTED.format(name), label="fate")
    table = read(COUNTED.format(name), frequency=name).table()
    assert (table.label_name, table.bag.counts, table.features) == ("fate", (104, 66), [0, 1])
    assert features(table)[0].cut.left.counts == (7, 49)
    assert read(COUNTED.format(name), label="fate", use=(name,)).table().bag.size == 8


def test_a_plain_feature_called_count_does_not(read):
    assert read(beside_wind("count", [3, 9, 4, 4, 12, 7])).table().features == [0, 1]
    assert read("size,y,count\n1.5,A,3\n2.5,B,9\n3.5,A,1\n4.5,B,7\n", label="y").table().features == [0, 2]
    assert read("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n").table().bag.counts == (2, 2)


@pytest.mark.parametrize(("cell", "says"), [("1.5", "whole"), ("-1", "whole"), ("", "whole"), (10**9, "add up to")])
def test_bad_frequencies(read, cell, says):
    with pytest.raises(InputError, match=says):
        read(COUNTED.format("n").replace(",66", f",{cell}"), frequency="n")


@pytest.mark.parametrize(
    "codes", ["TT Tt tt unknown", "AaBb aabb AABB other", "mW MW kW", "A/A A/a a/a B/B", "XAXA XAXa XaXa other"]
)
def test_letter_case_that_carries_meaning_is_kept(read, codes):
    assert set(read(beside_wind("x", codes.split() * 3)).columns[0].categories) == set(codes.split())


def test_letter_case_that_may_carry_meaning_is_asked_about(read):
    content = beside_wind("allele", ["R", "r", "W", "w"] * 3)
    with pytest.raises(AmbiguousError, match=r"--keep-case.*--merge-case"):
        read(content)
    assert [read(content, **{option: True}).columns[0].distinct for option in ("keep_case", "merge_case")] == [4, 2]
    assert read(beside_wind("x", ["y", "Y", "n", "N"] * 3)).columns[0].distinct == 2


def test_the_note_names_the_words_taken_as_missing(read):
    loaded = read("region,x,y\nEU,1,A\nNA,?,B\nEU,3,B\n")
    assert 'Took "?" and "NA" as missing, in "region" and "x" (--missing).' in loaded.notes


@pytest.mark.parametrize("kind", [int, float, str])
def test_a_masked_value_is_missing(kind):
    best = splits(np.ma.array([1, 2, 1, 2], kind, mask=[0, 0, 1, 1]), "AABB").best
    assert (best.weighted, best.rule.missing) == (Fraction(0), "right")
