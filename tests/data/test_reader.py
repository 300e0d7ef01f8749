"""Each quirk of real files, against the result of its clean twin."""

import io
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from samples import CLEAN, QUIRKS, ROWS, notes, result, text

from gini_tui import features, read_table
from gini_tui.core.errors import InputError


@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_quirk_changes_nothing(read, quirk):
    assert result(read(QUIRKS[quirk])) == result(read(CLEAN))


@pytest.mark.parametrize(
    ("encoding", "words"), [("cp1252", "größe süß mäßig"), ("cp1250", "třída dítě žena"), ("cp1251", "класс да нет")]
)
def test_windows_code_pages(read, encoding, words):
    name, *classes = words.split()
    content = f"x;{name}\n1;{classes[0]}\n2;{classes[1]}\n".encode(encoding)
    assert (
        read(content).columns[1].categories
        == read(content, encoding=encoding).columns[1].categories
        == tuple(sorted(classes))
    )


def test_the_clean_file(read):
    loaded = read(CLEAN)
    assert features(loaded.table())[0].cut.rule.categories == ("brûlé", "thé")
    assert notes(loaded) == (
        "data: 6 rows, 4 columns, with a header, comma-separated, "
        'utf-8. The label is "label", the last column (--label).'
    )


@pytest.mark.parametrize(
    ("content", "rows", "has_header"),
    [
        (text(rows=ROWS[1:]), 6, False),
        ("sunny,no\nrain,yes\nsunny,yes\nrain,no\n", 4, False),
        ("outlook,play\nsunny,no\nrain,yes\nsunny,yes\n", 3, True),
        ("?,2,A\n1,3,B\n2,4,A\n", 3, False),
        (",2,A\n1,3,B\n2,4,A\n", 3, False),
        ("1,A\n2,B\n3,B\n", 3, False),
        ("0,1,2\n1.5,2.5,A\n2.5,1.5,B\n", 2, True),
        ("2019,2020,class\n1.5,2.5,A\n2.5,1.5,B\n", 2, True),
        ("Exported,Monday\n\nx,label\n1,A\n2,B\n", 2, True),
        ("Exported,2024-01-01\nx,y\n1,A\n2,B\n", 2, True),
        ("Exam results, 2024\nhours,passed\n1,no\n2,yes\n3,yes\n", 3, True),
        ("hours,pass\n1,fail\n2,fail\n4,pass\n5,pass\n", 4, True),
        ("x,1.2,A\n3,2.2,B\n4,2.5,B\n", 3, False),
        ("Source,UCI,2024\noutlook,wind,play\nsun,a,no\nrain,b,yes\nsun,b,no\n", 3, True),
        ("x,y\n1,Y\n2,N\n", 2, True),
        ("outlook,windy,play\n" + "sunny,windy,play\nrain,calm,stay\n" * 3, 6, True),
        (",0,1,2\n0,5.1,3.5,0\n1,4.9,3.0,1\n", 2, True),
        ("0,1,y\n0.3,0.8,a\n0.1,0.2,b\n", 2, True),
        ("0,1\n5.1,a\n4.2,b\n", 2, True),
        ("country,2019,2020,group\nFrance,1.5,2.5,a\nSpain,2.5,3.5,b\n", 2, True),
        ("0,1,2\n1,1,0\n2,0,1\n", 3, False),
        ("0,1,A\n2,3,B\n4,5,B\n", 3, False),
        ("Weather data, week 3\noutlook,play\n" + "sun,no\nrain,yes\n" * 2, 4, True),
        ("# Source: Quinlan, 1986\noutlook,play\nsun,no\nrain,yes\nsun,yes\n", 3, True),
        ("Exported,2024-01-01\nRows,4\n\noutlook,play\nsun,no\nrain,yes\nsun,yes\n", 3, True),
        ("outlook,play\n\novercast,maybe\n\nrain,yes\n\nsun,no\n", 3, True),
        ("1,-,a\n" + "1,2,b\n3,4,c\n" * 3, 7, False),
        ("red,,,apple\ngreen,big,3,melon\nyellow,big,4,banana\ngreen,big,5,melon\n", 4, False),
        ("Age:,Income:,Buys:\n1,2,a\n3,4,b\n", 2, True),
        ("# x y label\n5.1 3.5 0\n4.9 3.0 1\n", 2, True),
        ("1.5 2.5\tA\n2.5 3.5\tB\n", 2, False),
        ("x,y\r\n1,A\r\n2,B\r\n\x1a", 2, True),
    ],
)
def test_whether_there_is_a_header(read, content, rows, has_header):
    loaded = read(content)
    assert (loaded.table().bag.size, "with a header" in notes(loaded)) == (rows, has_header)


@pytest.mark.parametrize(
    ("content", "says", "option"),
    [
        ("x;y\n1,234;A\n2,345;B\n", 'line 2 of "x" could be 1234 or 1.234.*--decimal', {"decimal": "comma"}),
        ("x;y\n1.234;A\n2.345;B\n", "could be 1234 or 1.234.*--decimal", {"decimal": "point"}),
        ("x,y\n-,-\n1.234,A\n2.345,B\n", "Line 2 has words.*--units", {"units": True}),
        ("x,y\ncm,\n1.234,A\n2.345,B\n", "Line 2 has words.*--units", {"units": True}),
    ],
)
def test_what_is_ambiguous_is_named_with_the_option_that_settles_it(read, content, says, option):
    with pytest.raises(InputError, match=says):
        read(content)
    assert features(read(content, **option).table())[0].cut.threshold == Fraction("1.7895")


def test_another_column_settles_the_decimal_mark(read):
    assert read("x;z;y\n1.234;0,5;A\n2.345;1,5;B\n").columns[0].value(0) == 1234
    assert read("x;z;y\n1,234;0,5;A\n2,345;1,5;B\n").columns[0].value(0) == Fraction("1.234")


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (CLEAN.replace("980,", ""), "Line 3 has 3 cells where the table has 4"),
        (CLEAN.replace("980,", "980,7,"), "Line 3 has 5 cells"),
        (text(rows=ROWS[1:]).replace("1200.25,", ""), "Line 1 has 3 cells"),
        (text("\t").replace("980\t", "980\t\t7\t"), "Line 3 has 6 cells"),
        (CLEAN.replace("thé", '"thé', 1), "Line 3 has a quote"),
        (CLEAN.replace("980", "1e999999999"), 'line 3 of "mass".*out of range'),
        (CLEAN.replace("980", "1e-999"), "out of range"),
        (CLEAN.replace("980", "1" * 101), "too long"),
        ("height,label\n170,60,A\n180,80,B\n175,70,B\n", "Line 1 has 2 cells"),
        ("a;y\n98,125;u\n99,375;v\n100;u\n", "could be 98125 or 98.125"),
        ("x,y,\n1,A,\n2,B,check\n3,B,\n", "Line 3 has 3 cells"),
        (b"\xd0\xcf\x11\xe0", "xls"),
        ("", "no rows"),
        ("x,y\n", "no rows"),
        ("x\n1\n2\n", "only one column"),
        ("1," * 2001 + "A\n", "limit is 2,000"),
        (bytes(range(256)) * 9, "not utf-8 text|not text"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_a_fault_is_named(read, content, says):
    with pytest.raises(InputError, match=says):
        read(content)


def test_doubled_tabs_in_a_row_of_the_right_length_are_a_missing_value(read):
    assert read(text("\t").replace("980", "")).columns[1].distinct == 5


@pytest.mark.parametrize("word", ["", "NA", "N/A", "NaN", "?", "null", "#DIV/0!"])
def test_missing_values(read, word):
    loaded = read(CLEAN.replace("980", word).replace("brûlé", word).replace("crème,yes\n", f"crème,{word}\n", 1))
    assert [column.distinct for column in loaded.columns] == [6, 5, 2, 2]
    assert "Left out 1 row with no label" in notes(loaded)


def test_none_is_a_category_and_the_missing_words_can_be_replaced(read):
    assert read("x,y\n1,None\n2,NA\n").columns[1].categories == ("None",)
    loaded = read("x,y\n-999,A\n2,NA\n3,A\n", missing=frozenset(["-999"]))
    assert (loaded.columns[0].distinct, loaded.columns[1].categories) == (2, ("A", "NA"))


def test_letter_case(read):
    assert 'merged "YES" with "yes"' in notes(read(QUIRKS["letter case"]))
    assert read(QUIRKS["letter case"], keep_case=True).columns[3].distinct == 3
    assert read("x,y\n1,AA\n2,Aa\n3,aa\n").columns[1].distinct == 3


def test_numeric_classes_are_sorted_by_value(read):
    assert [kind.name for kind in read("x,y\n1,10\n2,9.0\n3,9\n").table().bag.classes] == ["9", "10"]


@pytest.mark.parametrize(
    ("name", "cell", "why"),
    [
        ("x", lambda row: "oops" if row == 3 else row, 'line 5 has "oops"'),
        ("x", lambda row: "inf" if row == 3 else row, 'line 5 has "inf"'),
        ("PassengerId", lambda row: row, "identifier"),
        ("Person ID", lambda row: row // 2, "identifier"),
        ("", lambda row: row, "index"),
        ("row.names", lambda row: row, "index"),
        ("EmployeeNumber", lambda row: 3 * row, "index"),
        ("Roll No.", lambda row: row, "index"),
        ("Unnamed: 0", lambda row: row, "index"),
        ("who", lambda row: f"name {row}", "identifier"),
        ("when", lambda row: f"2026-01-{row % 5 + 1:02}", "dates"),
        ("when", lambda row: f"{row % 5 + 1}/1/2026 10:30", "dates"),
        ("x", lambda row: row + 1, "index"),
        ("x", lambda row: row + 18, ""),
        ("has_id", lambda row: row % 2, ""),
        ("acid", lambda row: 2 * row, ""),
    ],
)
def test_what_is_set_aside_and_can_still_be_chosen(read, name, cell, why):
    content = f"{name},z,y\n" + "".join(f"{cell(row)},{row % 3},{'AB'[row % 2]}\n" for row in range(30))
    assert why in read(content).columns[0].aside
    assert read(content).table().features == ([1] if why else [0, 1])
    assert read(content, use=("1",)).table().features == [0, 1]


def test_words_among_numbers_never_become_categories_quietly(read):
    def column(cells):
        return read("x,z,y\n" + "".join(f"{cell},1,{'AB'[row % 2]}\n" for row, cell in enumerate(cells)))

    assert 'line 2 has "-"' in column(["-"] * 150 + [*range(20)] * 3 + ["-"] * 150).columns[0].aside
    assert 'Read "x" as categories' in notes(column([2, 4, "more"] * 9))
    assert read("@relation r\n@attribute x {1,2,U}\n@attribute y {a,b}\n@data\n1 a\n2 b\nU b\n").columns[
        0
    ].categories == ("1", "2", "U")


def test_points_in_a_comma_separated_file_are_decimal_points(read):
    assert read('w,tags,y\n1.125,"1,2",u\n2.375,"3,4",v\n').columns[0].value(0) == Fraction("1.125")
    assert read('w,y\n"1,125",u\n850,v\n').columns[0].value(1) == 1125


def test_r_writes_no_name_over_its_row_names(read):
    loaded = read('"x" "y"\n"1" 2.5 "A"\n"2" 3.5 "B"\n"3" 1.5 "A"\n')
    assert [column.name for column in loaded.columns] == ["unnamed 1", "x", "y"] and loaded.table().features == [1]


def test_a_quoted_cell_may_hold_anything(read):
    assert read('x,y\n1,"a,""b""\nc"\n2,\x1b[d\n').columns[1].categories == ("\x1b[d", 'a,"b"\nc')


def test_a_last_column_that_cannot_be_the_label(read):
    with pytest.raises(InputError, match=r'"size", cannot be the label.*Choose "label" or "café" with --label'):
        read(text(rows=[row[::-1] for row in ROWS])).table()
    assert read(CLEAN, label="CAFÉ").table().label == read(CLEAN, label="3").table().label == 2
    with pytest.raises(InputError, match="at most 100 classes"):
        read("x,y\n" + "".join(f"1,{row}\n" for row in range(101)), label="y").table()


def test_a_workbook_is_read_from_the_sheet_that_holds_the_table(read):
    book = openpyxl.Workbook()
    book.active.append(["About these data"])
    sheet = book.create_sheet("Data")
    for row in [["Week 3"], [], ROWS[0], *([float(row[0]), float(row[1]), *row[2:]] for row in ROWS[1:])]:
        sheet.append([None, *row])
    sheet["H5"] = "check this"
    book.save("book.xlsx")
    assert result(read(Path("book.xlsx").read_bytes())) == result(read(CLEAN))
    assert read_table("book.xlsx", sheet="data").bag.size == 6
    with pytest.raises(InputError, match='no sheet "x"'):
        read_table("book.xlsx", sheet="x")
    sheet["XFD1048576"] = 1
    book.save("book.xlsx")
    with pytest.raises(InputError, match="spans more than"):
        read_table("book.xlsx")


def test_a_workbook_that_unpacks_past_the_limit(monkeypatch):
    monkeypatch.setattr("gini_tui.data.read.workbook.MAX_BYTES", 2**20)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 2**21)
    Path("bomb.xlsx").write_bytes(packed.getvalue())
    with pytest.raises(InputError, match="unpacks to more than"):
        read_table("bomb.xlsx")


def test_a_folder_and_a_file_that_is_not_there():
    for path, says in (".", "folder"), ("nowhere.csv", "no file"):
        with pytest.raises(InputError, match=says):
            read_table(path)


@pytest.mark.parametrize("odd", ["", "NA", " 2,5 ", "1.200,5", "1.200", "−3,5", "1,2,3", "-999,0"])
def test_the_quick_way_with_decimal_commas_reads_as_the_slow_way_does(read, monkeypatch, odd):
    def facts():
        loaded = read(
            f"a;b;y\n1,25;1,200;u\n-3;2,300;v\n{odd};1,500;u\n7,5e2;850;v\n", missing=frozenset(["NA", "-999,0"])
        )
        return loaded.notes, [(each.aside, list(map(each.text, each.ranks.tolist()))) for each in loaded.columns]

    quick = facts()
    monkeypatch.setattr("gini_tui.data.read.column_types.needs_decimal_comma", lambda text: False)
    assert quick == facts() and quick[1][1][1] == ["1.2", "2.3", "1.5", "850"]
