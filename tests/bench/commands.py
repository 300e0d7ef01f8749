"""The print commands as whole processes, beside a pandas and scikit-learn script."""

import subprocess
from pathlib import Path

from measuring import baseline, heading, made_up_file, report, whole_process
from terminal import PROGRAM

import gini_tui

IRIS = Path(gini_tui.__file__).parent / "data" / "examples" / "iris.csv"


def commands():
    heading("The print commands, whole process", "script")
    for what, path, most in [
        ("iris", IRIS, 0.2),
        ("100,000 × 8", made_up_file("medium.csv", 100_000, 8, 3), 0.3),
        ("1,000,000 × 8", made_up_file("large.csv", 1_000_000, 8, 3), 0.25),
        ("500,000 × 8, 100 classes, a third missing", made_up_file("gappy.csv", 500_000, 8, 100, missing=0.3), 0.3),
        ("5,000 × 1,000", made_up_file("wide.csv", 5000, 1000), 0.25),
    ]:
        ours, theirs = whole_process([*PROGRAM, "features", path], [*baseline("stumps"), path])
        report(f"`features`, {what}", ours[0], "ms", theirs[0], most)
        report("… peak memory", ours[1], "MB", theirs[1], 1.25)
    for what, path in ("iris", IRIS), ("1,000,000 × 8", "large.csv"):
        ours, theirs = whole_process([*PROGRAM, "tree", path], [*baseline("stumps"), path, 3])
        report(f"`tree`, {what}", ours[0], "ms", theirs[0], 0.5)
    commas = made_up_file("commas.csv", 1_000_000, 8, 3, separator=";")
    ours, points = whole_process([*PROGRAM, "features", commas], [*PROGRAM, "features", "large.csv"])
    report("`features`, 1,000,000 × 8 with decimal commas, beside points", ours[0], "ms", points[0], 1.3)
    for what, path in ("iris", IRIS), ("100,000 × 8", "medium.csv"):
        report(f"`tree` as SVG, {what}", whole_process([*PROGRAM, "tree", path, "--format", "svg"])[0][0], "ms")
    long, formats = made_up_file("long.csv", 100_001), ("text", "json", "markdown", "latex")
    theirs, *ours = whole_process(
        [*baseline("candidates"), long], *([*PROGRAM, "splits", long, "--format", form] for form in formats)
    )
    for form, each in zip(formats, ours, strict=True):
        report(f"`splits`, 100,000 candidates as {form}", each[0], "ms", theirs[0], 0.5)
    million = made_up_file("million.csv", 1_000_001)
    read, *ours = whole_process(
        [*PROGRAM, "features", million], *([*PROGRAM, "splits", million, "--format", form] for form in formats), times=1
    )
    report("Peak memory printing a million, beside ranking alone", max(each[1] for each in ours), "MB", read[1], 1.25)
    for count in 4000, 10_000, 40_000:
        Path(f"tied{count}.csv").write_text("f,y\n" + "".join(f"kind{at},A\nkind{at},B\n" for at in range(count)))
    few, many = whole_process(*([*PROGRAM, "features", f"tied{count}.csv"] for count in (4000, 40_000)))
    report("`features`, 40,000 tied categories beside 4,000", many[0], "ms", few[0], 10)
    printed = subprocess.run([*PROGRAM, "splits", "tied10000.csv", "--format", "json"], capture_output=True).stdout
    size = Path("tied10000.csv").stat().st_size
    report("`splits`, 10,000 categories as JSON, beside the file", len(printed) / 1024, "KB", size / 1024)
    report(
        "`splits` as SVG, 1,000,000 × 8",
        whole_process([*PROGRAM, "splits", "large.csv", "--format", "svg"])[0][0],
        "ms",
    )
    with open("names.txt", "w") as names:
        names.writelines(f"Student {number}\n" for number in range(30))
    print("\n| Command | text | json | markdown | latex |\n|---|---|---|---|---|")
    for what, words in {
        "bag 3 2": ["bag", 3, 2],
        "bag, 100 classes": ["bag", *range(1, 101)],
        "splits, iris": ["splits", IRIS],
        "splits, 10,000 candidates": ["splits", made_up_file("column.csv", 10_001)],
        "splits, 10,000 candidates, entropy": ["splits", "column.csv", "--measure", "entropy"],
        "features, iris": ["features", IRIS],
        "tree, 100,000 × 8, depth 8": ["tree", "medium.csv", "--depth", 8],
        "tree, 10,000 × 8, fully grown": ["tree", made_up_file("small.csv", 10_000, 8, 3), "--depth", 99],
        "compare, two splits": ["compare", "7,3 | 3,7", "10,5 | 0,5"],
        "tree, tennis, multiway": ["tree", "--example", "tennis", "--multiway", "--measure", "entropy"],
        "worksheet on 100,000 × 8": ["worksheet", "medium.csv", "--seed", "bench", "--answers"],
        "worksheet, 30 names": ["worksheet", "--seed", "bench", "--names", "names.txt"],
        "worksheet, 10 questions": ["worksheet", "--seed", "bench", "--answers"],
        "worksheet, 1,000 questions": ["worksheet", "--seed", "bench", "--answers", "--count", 1000],
    }.items():
        taken = whole_process(
            *([*PROGRAM, *words, "--format", form] for form in ("text", "json", "markdown", "latex")),
            times=1 if "000" in what else 3,
        )
        print(f"| {what} | " + " | ".join(f"{each[0]:,.0f} ms" for each in taken) + " |", flush=True)
