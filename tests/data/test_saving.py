import csv
import json
import os
import shlex
from pathlib import Path

import pytest

from gini_tui import features, read_table
from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.settings import SplitSettings
from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_file
from gini_tui.data.save import recovery
from gini_tui.data.save.saving import needed_options, save_table
from gini_tui.data.typed.arguments import flags, path_and_options


def result(table):
    return table.bag.counts, [kind.name for kind in table.bag.classes], repr(features(table))


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("id;x;note;y\n1;1,5;a, b;+\n2;-2,5;=1+1;-\n3;NA;@home;+\n4;7;'=x;\n", Options()),
        (",a,y\n0,1,u\n1,2,v\n2,3,v\n", Options()),
        ("a;b;y\n1;1;u\n-;2;u\n-1,5;2;v\n", Options(missing=frozenset("-"))),
        ("a;b;y\n1,5;-1,5;u\n2,5;abc;v\n3,5;-2,5;v\n", Options()),
        ("x,y\n1,yes\n2,Yes\n3,no\n", Options(keep_case=True)),
        ("x,y\n1,NA\n-9,EU\n3,NA\n", Options(missing=frozenset(["-9"]))),
        ("y,x\nA,0\nB,1\nA,2\n", Options(label="y", categories=("x",))),
        ("id,x,y\n1,1,A\n2,2,B\n3,2,A\n", Options(use=("id",))),
        ("a,b\na,b\nc,d\n", Options(header=True)),
        ("1,2,3\n4,5,6\n7,8,9\n", Options(header=True)),
        ("w,p,y\n60 kg,-$5,A\n1 kg,$7.50,B\n70 kg,$1,A\n", Options()),
        ("a,y\n1,\"'u'\"\n2,v\n3,v\n", Options()),
        ("a,y\n1,u\n2,v\n3,v\n6,Total\n", Options(verbatim=True)),
        ("a,b,y,n\n1,5,u,2\n2,6,v,0\n2,7,v,3\n", Options(frequency="n", ignore=("b",))),
        (
            "@relation r\n@attribute x real\n@attribute z string\n@attribute y {NA,na}\n@data\n1,01,NA\n2,1,na\n",
            Options(),
        ),
        ("猫,é\n1,猫\n2,犬\n", Options(encoding="utf-8")),
    ],
)
def test_a_saved_table_reopens_to_the_same_result_with_the_options_shown(content, options):
    Path("in.csv").write_text(content, "utf-8")
    loaded = read_file("in.csv", options)
    table, options = loaded.table(), loaded.options
    table = table.with_cells(0, {table.features[0]: "0.25"})
    save_table(table, Path("out.csv"))
    needed = needed_options(table, options, Path("out.csv"))
    assert result(read_file(*path_and_options(shlex.join(["out.csv", *flags(needed)]))).table()) == result(table)
    recovery.keep(Analysis.of(table, SplitSettings()), options, "in.csv", None)
    assert result(recovery.recoveries()[0].read(lambda share: None).table()) == result(table)


def test_every_row_and_column_is_kept_and_no_text_can_run_as_a_formula():
    Path("in.csv").write_text("id,=x,empty,y\n1,-2.50,,+\n2,NA,,-\n3,+4,,\n4,5,,=A1\n")
    save_table(read_table("in.csv"), Path("out.csv"))
    with open("out.csv", encoding="utf-8-sig", newline="") as saved:
        assert list(csv.reader(saved)) == [
            ["id", "'=x", "empty", "y"],
            ["1", "-2.50", "", "'+"],
            ["2", "NA", "", "'-"],
            ["3", "+4", "", ""],
            ["4", "5", "", "'=A1"],
        ]


def test_a_failed_save_leaves_the_old_file_whole(monkeypatch):
    Path("in.csv").write_text("x,y\n1,A\n2,B\n")

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_table(read_table("in.csv").without(0), Path("in.csv"))
    assert os.listdir() == ["in.csv"] and Path("in.csv").read_text() == "x,y\n1,A\n2,B\n"


def test_a_version_1_recovery_file_opens():
    path = recovery.state_folder(create=True) / "recovery-20270104-120000-abcdef.csv"
    path.write_bytes("\ufeffy,x\r\nyes,1\r\nYes,NA\r\nno,2\r\n".encode())
    options = {
        "label": "y",
        "separator": "comma",
        "header": True,
        "units": False,
        "skip": 0,
        "encoding": "utf-8",
        "decimal": "point",
    }
    options |= {"sheet": "", "missing": ["NA"], "keep_case": True, "categories": ["x"], "use": ["x"]}
    path.with_suffix(".json").write_text(json.dumps({"version": 1, "name": "a.csv", "path": "", "options": options}))
    table = recovery.recoveries()[0].read(lambda share: None).table()
    assert (table.bag.counts, table.columns[1].categories) == ((1, 1, 1), ("1", "2"))
