"""A small clean table, and the same as people really save it."""

from gini_tui import features

ROWS = [
    ["size", "mass", "café", "label"],
    ["1.5", "1200.25", "crème", "yes"],
    ["2.25", "980", "thé", "no"],
    ["-3.5", "1500.5", "crème", "yes"],
    ["4.75", "2100", "brûlé", "no"],
    ["5", "870.75", "thé", "no"],
    ["6.5", "3000", "crème", "yes"],
]


def text(separator=",", rows=ROWS, cell=lambda each: each, end="\n"):
    return "".join(separator.join(map(cell, row)) + end for row in rows)


def commas(cell):
    return cell.replace(".", ",")


CLEAN = text()


def result(loaded, with_names=True):
    table = loaded.table()
    ranked = [
        (each.column, each.name * with_names, each.cut and (each.cut.rule, each.cut.weighted))
        for each in features(table)
    ]
    return table.bag, ranked


def notes(loaded):
    return " ".join(loaded.account(loaded.table()))


QUIRKS = {
    "semicolons": text(";"),
    "tabs": text("\t"),
    "bars": text("|"),
    "one space": text(" "),
    "aligned": text("", cell=lambda cell: cell.rjust(10)),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": text("\t", end="\r\n").encode("utf-16"),
    "crlf": text(end="\r\n"),
    "cr": text(end="\r"),
    "no last line end": CLEAN.rstrip(),
    "quotes": text(cell=lambda cell: f'"{cell}"'),
    "spaces round cells": text(cell=lambda cell: f" {cell}\xa0"),
    "spaces round quotes": text(cell=lambda cell: f' "{cell}" '),
    "blank lines": "\n" + text(end="\n\n"),
    "empty rows": text(end="\n,,,\n"),
    "empty columns": text(rows=[["", *row[:2], "", *row[2:]] for row in ROWS]),
    "trailing separator": text(end=",\n"),
    "trailing separator in the header": CLEAN.replace("label", "label,"),
    "trailing separator in the rows": text(end=",\n").replace("label,", "label"),
    "title": "Week 3, part 2\n" + CLEAN,
    "padded title and details": "Week 3,,,\nExported:,2026-01-02,,\nRows,6,,\n,,,\n" + CLEAN,
    "markdown": "|" + text("|", end="|\n|").replace("\n", "\n|---|:---|---|---|\n", 1).removesuffix("|"),
    "padded footer": CLEAN + ",,,\nSource: a survey,,,\n",
    "comments": "# one, two, three\n" + CLEAN,
    "sep line": "sep=;\n" + text(";"),
    "decimal commas": text(";", cell=commas),
    "quoted decimal commas": text(cell=lambda cell: f'"{commas(cell)}"'),
    "thousands": CLEAN.replace("1200.25", '"1,200.25"').replace("3000", '"3,000"'),
    "thousands by points": text(";", cell=commas).replace("1200", "1.200").replace("3000", "3.000"),
    "thousands by spaces": text(";", cell=commas).replace("1200", "1\xa0200"),
    "exponents": CLEAN.replace("980", "9.8E+2").replace("1.5,", "+15e-1,"),
    "minus sign": CLEAN.replace("-3.5", "−3.5"),
    "currency": text(rows=[ROWS[0], *([row[0], f"${row[1]}", *row[2:]] for row in ROWS[1:])]),
    "doubled tabs": text("\t").replace("980\t", "980\t\t"),
    "letter case": CLEAN.replace("yes", "YES", 1),
    "a final point": CLEAN.replace("yes", "yes.", 1),
    "full-width letters": CLEAN.replace("yes", "ｙｅｓ", 1),
    "decomposed accents": CLEAN.replace("è", "e\u0300", 1),
    "arff": "% a, b\n@RELATION r\n@attribute size numeric\n@attribute 'mass' real\n@attribute café {a}\n"
    + "@attribute label {yes,no}\n@data\n% c\n"
    + text(", ", ROWS[1:]).replace("thé", "'thé'"),
}
