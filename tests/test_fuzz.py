"""Seeded junk for every parser."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from samples import QUIRKS

from gini_tui.core.errors import InputError
from gini_tui.core.measures import GINI
from gini_tui.core.numbers import parse_count, parse_decimal
from gini_tui.core.settings import SplitSettings
from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_file
from gini_tui.data.typed.arguments import path_and_options
from gini_tui.data.typed.bag import bag_text, parse_bag
from gini_tui.data.typed.partition import parse_rivals
from gini_tui.data.typed.rows import parse_rows, rows_text
from gini_tui.teach.roster import names_in
from gini_tui.teach.sheet import KINDS, question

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


@pytest.mark.parametrize("seed", range(4))
def test_any_typed_text_gives_a_result_or_a_message(seed):
    random, results = Random(seed), 0
    judges = [question(kind, 1, "fuzz").judge for kind in KINDS if KINDS[kind].draft]
    for _ in range(2500):
        text = junk(random)
        for parse in (
            parse_count,
            parse_decimal,
            lambda text: parse_rivals([f"{text}|{text}", text][: random.randint(1, 2)], GINI),
            names_in,
            random.choice(judges),
            lambda text: text.strip() and path_and_options(text),
        ):
            with suppress(InputError):
                parse(text)
        with suppress(InputError):
            bag = parse_bag([f"{text}={random.randint(0, 9)},3" if random.random() < 0.5 else text])
            results += 1
            assert repr(parse_bag([bag_text(bag)])) == repr(bag), text
        try:
            table = parse_rows(f"1:{text} 2:A" if random.random() < 0.5 else text, Options()).table()
        except InputError:
            continue
        assert repr(parse_rows(rows_text(table), Options()).table().bag) == repr(table.bag), text
    assert results > 100


@pytest.mark.parametrize("seed", range(4))
def test_any_damaged_file_gives_a_result_or_a_message(seed):
    random, results = Random(seed), 0
    for _ in range(400):
        content = random.choice(list(QUIRKS.values()))
        data = bytearray(content.encode() if isinstance(content, str) else content)
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(data) + 1)
            data[at : at + random.choice([0, 1, 3, 40, 400])] = junk(random)[: random.randint(0, 5)].encode(
                errors="replace"
            )
        Path("damaged").write_bytes(data)
        with suppress(InputError):
            results += bool(
                read_file("damaged", Options(header=random.choice([None, None, True, False])))
                .analysis(SplitSettings())
                .ranking
            )
    assert results > 20
