"""Which rows are data, other programs' formats, and the two parsers against each other."""

import io
import zipfile
from pathlib import Path
from random import Random

import openpyxl
import pytest
import xlwt
from odf import opendocument
from odf import table as odf_table
from samples import CLEAN, ROWS, notes, result, text

from gini_tui import read_table
from gini_tui.core.errors import AmbiguousError, InputError
from gini_tui.data.options import Options
from gini_tui.data.read import delimited
from gini_tui.data.read import polars_column as polars_column

BODY = text(rows=ROWS[1:])
SAME = {
    "a ruled title": "=" * 90 + " Week 3 " + "=" * 90 + "\n" + CLEAN,
    "totals": CLEAN + "16.5,9651.5,,Total\n",
    "totals in another language": CLEAN + "16.5,9651.5,,Yhteensä\n",
    "totals with no name": CLEAN + "16.5,9651.5,,\n",
    "totals named in a numeric column": CLEAN + "TOTAL,9651.5,,\n",
    "totals on top": CLEAN.replace("label\n", "label\n16.5,9651.5,,Total\n"),
    "totals and means": CLEAN + "16.5,9651.5,,Sum\n2.75,1608.58,,Mean\n",
    "both in another language": CLEAN + "16.5,9651.5,Summa,-\n2.75,1608.58,Keskiarvo,-\n",
    "subtotals": CLEAN.replace("-3.5,", "3.75,2180.25,,Subtotal\n-3.5,") + "12.75,7471.25,,Subtotal\n",
    "a repeated header": text(rows=[*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "a repeated header with a byte order mark": text(rows=ROWS[:4]) + "\ufeff" + text(rows=[ROWS[0], *ROWS[4:]]),
    "single quotes": text(cell=lambda cell: f"'{cell}'"),
    "single quotes after spaces": text(", ").replace("thé", "'thé'"),
    "orange": text("\t", [ROWS[0], ["c", "continuous", "crème thé brûlé", "d"], ["", "", "", "class"], *ROWS[1:]]),
    "orange in one line": text("\t", [["C#size", "mass", "D#café", "cD#label"], *ROWS[1:]]),
    "orange with no flags": text("\t", [ROWS[0], list("ccdd"), [""], *ROWS[1:]]),
}


@pytest.mark.parametrize("quirk", SAME)
def test_it_reads_as_the_clean_file(read, quirk):
    assert result(read(SAME[quirk])) == result(read(CLEAN))


def test_what_was_left_out_is_said_and_can_be_kept(read):
    assert "Left out line 8" in notes(read(SAME["totals"]))
    assert read(SAME["totals"], verbatim=True).table().bag.size == 7


@pytest.mark.parametrize(
    "rows",
    [
        "9,Total 2,Partial 7,Total 3,Partial 8,Total",
        "1,Poor 9,Good 2,Poor 8,Good 6,Average",
        "1,A 2,A 3,B 6,B",
        "1,A 2,A 3,B 4,B 5,B 15,C",
        "1,1 -1,1 1,-1 -1,-1 1,1 1,1",
    ],
)
def test_a_class_is_no_row_of_totals(read, rows):
    assert read("x,y\n" + rows.replace(" ", "\n")).table().bag.size == len(rows.split())


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("eye colour,hair,pick\namber,red,perhaps\n" + "blue,dark,no\nbrown,fair,yes\n" * 3, "eye colour"),
        ("1,2,3,grade\n" + "4,2,2,pass\n3,5,1,fail\n" * 3, "1"),
        ("1,2,3,4\n" + "0.5,2.5,1.5,0\n3.5,0.5,1.5,1\n" * 2, "1"),
        ("who,10,20,30,mark\nAda,4,2,2,1\nBo,3,5,1,0\nCy,3,3,1,0\n", "who"),
        ("x,1,2,y\namber,red,up,perhaps\n" + "blue,dark,low,no\nbrown,fair,high,yes\n" * 3, "x"),
    ],
)
def test_a_header_is_no_title_and_no_row(read, content, first):
    loaded = read(content)
    assert (loaded.columns[0].name, len(loaded.columns[0].cells)) == (first, content.count("\n") - 1)


def test_a_row_that_could_be_a_header_is_asked_about(read):
    content = "1,2,3,4\n2,2,1,4\n1,3,3,2\n2,1,1,2\n"
    with pytest.raises(AmbiguousError, match="--header or --no-header"):
        read(content)
    assert [len(read(content, header=header).columns[0].cells) for header in (True, False)] == [3, 4]


def test_a_name_and_a_rare_class_make_no_row_of_means(read):
    assert read("who,x,y\nAda,2,Poor\nBo,8,Good\nCy,3,Poor\nDi,9,Good\nEd,4,Average\n").table().bag.size == 5


def test_the_header_option_never_passes_over_the_header(read):
    for name in "Q1:,Q2:", "# of legs,kind", "Hours studied, Passed":
        assert read(f"{name}\ntwo,bird\n" + "four,cat\nsix,bug\n" * 2, header=True).columns[0].name in name
    assert read(",,,,y\n" + "1,2,3,4,A\n5,6,7,8,B\n" * 2, header=True).columns[4].name == "y"
    with pytest.raises(InputError, match="Line 2 has 3 cells"):
        read("height,label\n170,60,A\n180,80,B\n175,70,B\n", header=True)


@pytest.mark.parametrize("names", ["17 4 99 23 8 61", "1 1.1 2 2.1 3 3.1", "Fiat Audi Saab Opel Seat Kia"])
@pytest.mark.parametrize("header", [None, True])
def test_r_may_have_any_row_names(read, names, header):
    rows = [ROWS[0], *([name, *row] for name, row in zip(names.split(), ROWS[1:], strict=True))]
    table = read(text(" ", rows, lambda cell: f'"{cell}"'), header=header).table()
    assert [table.columns[index].name for index in table.features] == ROWS[0][:3] and table.bag.size == 6


def test_orange_gives_the_types_and_the_class(read):
    table = read("y\tcode\tx\tnote\nd\td\tc\ts\nclass\t\t\tmeta\nA\t0\t1\tu\nB\t1\t2\tu\nA\t2\t3\tv\n").table()
    assert (table.label, table.features, table.columns[1].categories) == (0, [1, 2], ("0", "1", "2"))


def test_single_quotes_may_hold_the_separator_and_apostrophes_are_text(read):
    assert read("x,y\n1,'a, b'\n2,'it\\'s'\n3,\"'c'\"\n").columns[1].categories == ("'c'", "a, b", "it's")
    assert read("x,y,z\n'80s,it's,dogs\n'90s,5',cats\n").columns[0].categories == ("'80s", "'90s")


def test_arff_declarations_stand(read):
    head = "@relation r\n@attribute x numeric\n@attribute zip string\n@attribute y {no,No,NA,'?'}\n@data\n"
    x, zips, y = read(head + "1,007,no\n?,7,No\n3,7,NA\n4,007,'?'\n5,?,?\n").columns
    assert (x.distinct, zips.categories, y.categories) == (4, ("007", "7"), ("?", "NA", "No", "no"))


def cell_values(row):
    return [float(cell) if cell[-1].isdigit() else cell for cell in row]


def test_xls(read):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for down, row in enumerate(ROWS):
        for across, cell in enumerate(cell_values(row)):
            sheet.write(down, across, cell)
    book.save("book.xls")
    assert result(read(Path("book.xls").read_bytes())) == result(read(CLEAN))


def test_ods_and_one_that_repeats_a_cell_past_the_limit(read):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), odf_table.Table(name="Data")
    book.spreadsheet.addElement(sheet)
    for cells in map(cell_values, ROWS):
        sheet.addElement(row := odf_table.TableRow())
        for cell in cells:
            how = (
                {"valuetype": "string", "stringvalue": cell}
                if isinstance(cell, str)
                else {"valuetype": "float", "value": cell}
            )
            row.addElement(odf_table.TableCell(**how))
    book.save("book.ods")
    assert result(read(Path("book.ods").read_bytes())) == result(read(CLEAN))
    row.setAttribute("numberrowsrepeated", 10**7)
    book.save("book.ods")
    with pytest.raises(InputError, match="spans more than"):
        read_table("book.ods")


@pytest.mark.parametrize(("value", "form"), [(1e12, "[h]:mm:ss"), (-1e300, "yyyy-mm-dd")])
def test_an_impossible_date_gets_one_message(capfd, value, form):
    book = openpyxl.Workbook()
    for row in ["x", "y"], [1, "A"], [value, "B"]:
        book.active.append(row)
    book.active["A3"].number_format = form
    book.save("book.xlsx")
    with pytest.raises(InputError, match="formatted as a date"):
        read_table("book.xlsx")
    assert not capfd.readouterr().err


def test_a_zip_that_is_no_workbook(read):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("data.csv", CLEAN)
    with pytest.raises(InputError, match="no xlsx or ods"):
        read(packed.getvalue())


def test_too_many_cells_are_refused_before_they_are_parsed(read, monkeypatch):
    for module in "raw_table", "delimited":
        monkeypatch.setattr(f"gini_tui.data.read.{module}.MAX_CELLS", 1000)
    monkeypatch.setattr(delimited, "gather", None)
    monkeypatch.setattr(delimited, "_regular", None)
    with pytest.raises(InputError, match="cells, and the limit is 1,000"):
        read(CLEAN + BODY * 50)


def test_polars_gives_the_cells_that_csv_gives_or_stands_back(monkeypatch):
    def cells(body, list_cells):
        monkeypatch.setattr(delimited, "LIST_CELLS", list_cells)
        try:
            grid = delimited.delimited_table(body, Options(separator="comma", header=True, skip=0), lambda share: None)
        except InputError as error:
            return str(error)
        rows = zip(grid.lines, *(column.trimmed() for column in grid.columns), strict=False)
        return [row for row in rows if any(row[1:])]

    answers, real = [], polars_column.regular_columns
    monkeypatch.setattr(polars_column, "regular_columns", lambda *given: answers.append(real(*given)) or answers[-1])
    random = Random(1)
    pieces = ['"', '""', ",", "\n", " ", '"a" "b"', '" ', ' "', '"a,b"', '"a\nb"', "\t", "\\", "#", "x^", "\ufeff", ""]
    for _ in range(1500):
        content = random.choice(["", "x^2"]) + text(cell=random.choice([str, lambda cell: f'"{cell}"']))
        for _ in range(random.randint(0, 3)):
            at = random.randrange(len(content))
            content = content[:at] + random.choice(pieces) + content[at + random.randint(0, 2) :]
        assert cells(content.encode(), 0) == cells(content.encode(), 10**9), content
    assert sum(map(bool, answers)) > 200
