"""The command line."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence

from gini_tui import __version__
from gini_tui.core.limits import MAX_NODES, MAX_ROWS
from gini_tui.data.options import Options
from gini_tui.data.typed.arguments import Parser, add_reading_options, whole_number

COMMANDS = {
    "bag": "print a bag's outcome square and impurity",
    "splits": "print the candidate cuts of one feature",
    "features": "print every feature's best cut, ranked",
    "tree": "print a greedy tree",
    "compare": "score rival splits that are given as counts",
    "worksheet": "print questions, made up or on your table, or their answers",
    "serve": "let a class in over SSH",
}
_EXAMPLES = {
    "": ["", "--step 1", "--example iris", "titanic.csv --label Survived", '--bag 3,2 --rows "1:A 2:A 4:B 5:B"'],
    "bag": ["3 2", "red=3 black=2 --format latex"],
    "splits": ['--rows "1:A 2:A 4:B 5:B"', '--example iris --feature "petal width" --format json'],
    "features": ["--example penguins", "titanic.csv --label Survived --format markdown"],
    "tree": ["--example iris --depth 2", "titanic.csv --label Survived --min-leaf 20"],
    "compare": ['"7,3 | 3,7" "10,5 | 0,5"', '"2,3 | 4,0 | 3,2" --measure entropy'],
    "worksheet": [
        "--seed week3 --format latex",
        "--example tennis --multiway --answers",
        "--seed week3 --names class.txt",
    ],
    "serve": [
        "",
        "week3.csv --host 0.0.0.0 --step 1",
        "a.csv --label Play b.csv --label Survived --record answers.csv",
    ],
}
LESSON_STEPS = 12
MAX_QUESTIONS = 1000


def parse(words: Sequence[str]) -> argparse.Namespace:
    command = words[0] if words and words[0] in COMMANDS else ""
    name = f"gini-tui {command}".strip()
    examples = "examples:\n" + "\n".join(f"  {name} {each}".rstrip() for each in _EXAMPLES[command])
    commands = "commands (each has its own --help):\n" + "\n".join(
        f"  {each:<11}{does}" for each, does in COMMANDS.items()
    )
    parser = Parser(
        prog=name,
        usage=f"{name} {_USAGE.get(command, 'SOURCE [options]')}",
        description=COMMANDS[command].capitalize().replace("ssh", "SSH") + "."
        if command
        else f"Learn how a decision tree chooses a split.\n\n{commands}",
        epilog=examples,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(command=command, file=None, rows=None, example=None, feature="", guest=False)
    _add_arguments(parser, command)
    rest = list(words[bool(command) :])
    # A row or a count may start with a minus sign, which argparse would take for an option.
    for at in reversed(range(len(rest) - 1)):
        if rest[at] in ("--rows", "--bag", "--missing", "--tree") and re.match(r"-[^-]|-$", rest[at + 1]):
            rest[at : at + 2] = [f"{rest[at]}={rest[at + 1]}"]
    return _with_each_file(parser, rest) if command == "serve" else parser.parse_intermixed_args(rest)


def _with_each_file(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """The options after a file are its own. Those after the last are for all, unless an earlier file has its own."""
    paths, stretches = [], []
    while rest := parser.parse_args(words).files:
        stretches.append(words[: len(words) - len(rest)])
        path, *words = rest[rest[0] == "--" and len(rest) > 1 :]
        paths.append(path)
    common, *own = [*stretches, words]
    given = parser.parse_args([word for stretch in (common, *own) for word in stretch])
    unset, of_a_table = parser.parse_args([]), (*Options._fields, "feature")
    if any(getattr(parser.parse_args(each), name) != getattr(unset, name) for each in own[:-1] for name in of_a_table):
        vars(given).update({name: getattr(parser.parse_args(common), name) for name in of_a_table})
    else:
        own = own[-1:] * len(paths)
    given.each_file = [parser.parse_args(common + each) for each in own]
    for each, path in zip(given.each_file, paths, strict=True):
        each.file = path
    return given


_USAGE = {
    "": "[FILE] [options]",
    "bag": "COUNT... [options]",
    "compare": "SPLIT... [options]",
    "worksheet": "[SOURCE] [options]",
    "serve": "[FILE...] [options]",
}


def _add_arguments(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    is_app, has_table = command in ("", "serve"), command not in ("bag", "compare")
    if command == "serve":
        add(
            "files",
            nargs=argparse.REMAINDER,
            metavar="FILE",
            help="a data file for every student's examples menu, and after it any reading options of its own",
        )
        add("--record", metavar="FILE", help="add each answer to this private CSV file")
        add("--by-name", action="store_true", help="with --seed, give each name a sheet of its own")
        add(
            "--host",
            default="127.0.0.1",
            help="the address to listen on: 0.0.0.0 opens it to the room (default 127.0.0.1)",
        )
        add("--port", type=whole_number(0, 65535), default=2222, help="default 2222")
        add("--host-key", metavar="PATH", help="the server's private key, made if it is not there")
        add(
            "--seats",
            type=whole_number(1, 1000),
            default=120,
            metavar="N",
            help="the most students at once (default 120)",
        )
    elif command == "bag":
        add("counts", nargs="*", metavar="COUNT", help="a count, or NAME=COUNT")
    elif command == "compare":
        add("splits", nargs="*", metavar="SPLIT", help="each child's class counts, with a bar between the children")
    elif has_table:
        add(
            "file",
            nargs="?",
            metavar="SOURCE" if command else "FILE",
            help="a CSV, TSV, text, workbook or ARFF file, or - for standard input",
        )
    if is_app:
        add("--theme", choices=["dark", "light"], default="dark", help="light suits a projector (default dark)")
        add("--hide", action="store_true", help="cover the scores until the student has picked a cut or a feature")
        add("--bag", metavar="COUNTS", help="start with this bag: 3,2 or red=3,black=2")
        add(
            "--step",
            type=whole_number(1, LESSON_STEPS),
            default=0,
            metavar="N",
            help="start at this step of the lesson",
        )
    if has_table:
        add("--rows", metavar="ROWS", help='typed rows: "1:A 2:A 4:B 5:B"')
        add("--multiway", action="store_true", help="split a text feature with one branch for each value")
    if command != "compare":
        add("--example", metavar="NAME", help="a bundled example, such as tennis, iris, penguins or income")
    add("--measure", choices=["gini", "entropy", "error"], help="the measure of impurity (default gini)")
    if command in ("", "serve", "splits"):
        add("--feature", default="", metavar="COL", help="the column to cut (default: the best)")
    if has_table:
        add(
            "--min-leaf",
            type=whole_number(1, MAX_ROWS),
            default=1,
            metavar="N",
            help="the fewest rows on each side of a cut",
        )
    if command in ("", "serve", "tree"):
        add("--tree", default="", metavar="CUTS", help="a tree's own cuts, as the app prints them on quitting")
    if command == "tree":
        add(
            "--depth",
            type=whole_number(0, MAX_NODES),
            metavar="N",
            help="default 3, or with --tree, its own",
        )
    if is_app or command == "worksheet":
        add(
            "--seed",
            metavar="TEXT",
            help="practise the worksheet with this seed" if is_app else "any text: the same seed gives the same sheet",
        )
        add("--kinds", default="", metavar="A,B", help="the kinds of question, such as text,counts,entropy")
        add(
            "--count",
            type=whole_number(1, MAX_QUESTIONS),
            metavar="N",
            help="how many questions (default 10)",
        )
    if command == "worksheet":
        add("--answers", action="store_true", help="print the key, with working")
        add("--names", metavar="FILE", help="print a different sheet for the name on each line of this file")
    if not is_app:
        figures = ["svg"] if command in ("bag", "splits", "tree") else []
        add("--format", choices=["text", "json", "markdown", "latex", *figures], default="text")
    if not command:
        add("--guest", action="store_true", help="no opening or saving of this machine's files")
    add("--ascii", action="store_true", help="draw with ASCII only (the default if the locale is not UTF-8)")
    add("--version", action="version", version=f"gini-tui {__version__}")
    if has_table:
        add_reading_options(parser)
