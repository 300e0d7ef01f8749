"""Seeded junk for every parser. Each gives a result or a message, and none hangs. GINI_TUI_FUZZ adds seeds."""

import os
import shlex
import signal
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pytest
from samples import QUIRKS

from gini_tui.classroom.reports import Answer, Goodbye, Place, Vote, parse_report, report_line
from gini_tui.core.errors import InputError
from gini_tui.core.measures import GINI
from gini_tui.core.numbers import parse_count, parse_decimal
from gini_tui.core.settings import SplitSettings
from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_file, read_text
from gini_tui.data.typed.arguments import path_and_options
from gini_tui.data.typed.bag import bag_text, parse_bag, parse_class
from gini_tui.data.typed.entries import entry_rows, has_header, split_row, typed_value
from gini_tui.data.typed.order import in_order, name_and_order
from gini_tui.data.typed.partition import parse_rivals
from gini_tui.data.typed.rows import parse_rows, rows_text
from gini_tui.data.typed.tree import parse_tree, tree_text
from gini_tui.teach.roster import names_in
from gini_tui.teach.sheet import KINDS, parse_kinds, question

SEEDS = range(int(os.environ.get("GINI_TUI_FUZZ", 4)))
HANGS_AFTER = 20
TABLE = "kg,size,n,y\n1 kg,S,1,A\n2 kg,M,2,A\n4 kg,L,,B\n5 kg,M,2,B\n,,7,A\n5 kg,S,1,C\n"
FILES = [
    *QUIRKS.values(),
    TABLE,
    "x\tkind\ty\nc\tu v\td\n\tmeta\tclass\n1\tu\tA\n2\tv\tB\n?\tu\tA\n",
    '"x" "y"\n"r1" 2.5 "A"\n"r2" NA "B"\n"r3" 1.5 \'A\'\n',
    "a,b,Freq\nu,p,3\nu,q,0\nv,p,12\nv,q,5\nTotal,,20\n",
]
COMMANDS = [
    "bag red=3 black=2 --measure entropy",
    "compare '7,3 | 3,7' '10,5 | 0,5' --format latex",
    "splits --rows '1:A 2:A 4:B ?:B' --min-leaf 2 --format svg",
    "features t.csv --order size=S,M,L --ignore 3 --missing x --format markdown",
    "tree t.csv --tree 'kg:2|4,? . size:L|M|S' --depth 2 --multiway --format json",
    "tree t.csv --frequency 3 --categories kg --label 4 --skip 0 --separator , --decimal point",
    "worksheet t.csv --seed a --count 3 --kinds root,next --answers",
]
PIECES = [
    *"0123456789" * 2,
    *" ,;:=./-+e%\"'\t\n|?[]AB\\",
    "猫",
    "é",
    "\x1b",
    "\x00",
    "\ud800",
    "٣",
    "²",
    "1e999",
    "NA",
    "inf",
    "--",
    "9" * 120,
    "\r",
    "#",
]


def junk(random):
    return "".join(random.choices(PIECES, k=random.randint(0, 12)))


def damaged(random, text):
    for _ in range(random.randint(1, 2)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + junk(random)[: random.randint(0, 3)] + text[at + random.choice([0, 1, 2, 5]) :]
    return text


@contextmanager
def survived(given, refusal=InputError):
    """The limit is on the processor's time, so a busy machine does not trip it."""
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail(f"{given!r} hangs"))
    signal.setitimer(signal.ITIMER_VIRTUAL, HANGS_AFTER)
    try:
        with suppress(refusal):
            yield
    except Exception as error:
        error.add_note(f"Given {given!r}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_typed_text_gives_a_result_or_a_message(seed):
    random, results = Random(seed), 0
    sample = read_text(TABLE, "sample", Options()).table()
    judges = [question(kind, 1, "fuzz").judge for kind in KINDS if KINDS[kind].draft]
    for _ in range(2500):
        text = junk(random)
        for parse in (
            parse_count,
            parse_decimal,
            lambda text: parse_rivals([f"{text}|{text}", text][: random.randint(1, 2)], GINI),
            names_in,
            parse_class,
            entry_rows,
            split_row,
            lambda text: parse_kinds(text, random.random() < 0.5),
            lambda text: typed_value(text, random.choice(sample.columns), Options()),
            lambda text: has_header(text.splitlines() or [""], sample, random.randrange(3), Options()),
            lambda text: in_order(sample.columns[1], name_and_order(sample.columns, damaged(random, "size=S,M,L"))[1]),
            random.choice(judges),
            lambda text: text.strip() and path_and_options(text),
        ):
            with survived(text):
                parse(text)
        with survived(text):
            bag = parse_bag([f"{text}={random.randint(0, 9)},3" if random.random() < 0.5 else text])
            results += 1
            assert repr(parse_bag([bag_text(bag)])) == repr(bag), text
        table = None
        with survived(text):
            table = parse_rows(f"1:{text} 2:A" if random.random() < 0.5 else text, Options()).table()
        assert not table or repr(parse_rows(rows_text(table), Options()).table().bag) == repr(table.bag), text
    assert results > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_any_damaged_file_gives_a_result_or_a_message(seed):
    random, results = Random(seed), 0
    for _ in range(400):
        content = random.choice(FILES)
        data = bytearray(content.encode() if isinstance(content, str) else content)
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(data) + 1)
            data[at : at + random.choice([0, 1, 3, 40, 400])] = junk(random)[: random.randint(0, 5)].encode(
                errors="replace"
            )
        Path("damaged").write_bytes(data)
        with survived(data):
            results += bool(
                read_file("damaged", Options(header=random.choice([None, None, True, False])))
                .analysis(SplitSettings())
                .ranking
            )
    assert results > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_any_damaged_tree_is_refused_or_can_be_written_and_read_again(seed):
    random, table, results = Random(seed), read_text(TABLE, "sample", Options()).table(), 0
    for _ in range(800):
        text = damaged(random, random.choice(["kg:2|4,? . size:L|M|S", 'size:"S",?|L,M n:1|7 . . kg:2|4', "n:|?"]))
        settings, tree = SplitSettings(multiway=random.random() < 0.5), None
        with survived(text):
            tree = parse_tree(text, table, settings)
        if tree:
            results += 1
            assert (parse_tree(tree_text(tree), table, settings).leaves == tree.leaves).all(), text
    assert results > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_any_damaged_command_gives_a_result_or_a_message(run, seed):
    random, statuses = Random(seed), []
    Path("t.csv").write_text(TABLE)
    for _ in range(150):
        words = shlex.split(random.choice(COMMANDS))
        at = random.randrange(1, len(words))
        words[at] = damaged(random, words[at]).replace("\0", "").replace("\ud800", "\udc80")
        with survived(words, SystemExit):
            status, out, error = run(*words)
            statuses.append(status)
            assert (status, bool(out)) in ((0, True), (2, False)) and "\x1b" not in out + error
    assert statuses.count(0) > 5


@pytest.mark.parametrize("seed", SEEDS)
def test_any_damaged_report_from_a_student_is_refused_or_sound(seed):
    reports = [Place("lesson", 3), Answer("impurity", "1/2\n", False, "always 1/2"), Vote(1, 2, "é"), Goodbye(0)]
    assert [parse_report(report_line(each)) for each in reports] == reports
    parts = [b"[" * 2000, b"null", b"true", b"-1", b"1e999", b"9" * 900, b'"', b"{}", b"\xff", b"\\ud800", b",", b""]
    random, taken = Random(seed), 0
    for _ in range(2000):
        text = report_line(random.choice(reports))
        at = random.randrange(len(text))
        with survived(text := text[:at] + random.choice(parts) + text[at + random.randrange(6) :], ValueError):
            report = parse_report(text)
            taken += 1
            assert len(report_line(report)) < 300 and type(report) in map(type, reports)
    assert 0 < taken < 400
