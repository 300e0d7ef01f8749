"""No pattern in the package takes long over long, repetitive text."""

import ast
import importlib
import re
import signal
from itertools import product
from pathlib import Path

import pytest

import gini_tui
from gini_tui.core.unit import Unit

ROOT = Path(gini_tui.__file__).parent
LENGTH = 60_000
SECONDS = 2
"""Of processor time, for work that takes a few milliseconds if it is linear, and over five seconds if quadratic."""
LOCALS = {"unit": Unit("$", " years"), "separator": ",", "mark": "point"}
HOW = {"matching": "fullmatch", "replaced": "findall", "sub": "findall", "split": "findall", "finditer": "findall"}
# These hand on a pattern that is written, and tried, where they are called.
PASSED_ON = ("pattern", "others")


def patterns():
    """Each pattern's place, text, flags and way of use."""
    for path in sorted(ROOT.rglob("*.py")):
        tree = ast.parse(path.read_text("utf-8"))
        parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        for node in ast.walk(tree):
            if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args):
                continue
            how, is_re = node.func.attr, getattr(node.func.value, "id", "") == "re"
            if how == "escape" or not (is_re or how in ("matching", "replaced")):
                continue
            if getattr(node.args[0], "id", "") in PASSED_ON:
                continue
            flags = re.I if how == "compile" and node.args[1:] else 0
            how = getattr(parents[node], "attr", "search") if how == "compile" else how
            module = ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)
            for source in choices(node.args[0], parents):
                yield pytest.param(module, source, flags, HOW.get(how, how), id=f"{path.stem}:{node.lineno}")


def choices(argument, parents):
    """The source of a pattern, or of each that the loop round it goes through."""
    node = argument
    while node := parents.get(node):
        if isinstance(node, ast.For) and ast.unparse(node.target) == ast.unparse(argument):
            return list(map(ast.unparse, node.iter.elts))
    return [ast.unparse(argument)]


def texts(pattern):
    """Runs of one or two of the characters that the pattern names, after a start and before an end that spoil it."""
    marks = sorted(set(re.sub(r"[A-Za-z0-9\\]|[^\x00-\x7f]", "", pattern)) & set("\"',.:;=-+%<>/[{_ \t") | set("1a "))
    runs = [*marks, *(one + other for one, other in product(marks, repeat=2) if one < other), ",000", "<c ", "\\'"]
    for run, start in product(runs, ["", "1", "a", '"']):
        yield start + run * (LENGTH // len(run)) + "\x01"


@pytest.mark.parametrize(("module", "source", "flags", "how"), list(patterns()))
def test_a_pattern_is_quick(module, source, flags, how):
    pattern = eval(source, vars(importlib.import_module(module)) | LOCALS)
    is_bytes = isinstance(pattern, bytes)
    use = getattr(re.compile(pattern, flags), how)

    def too_slow(*_):
        pytest.fail(f"{pattern!r} is slow on {text[:12]!r}...", pytrace=False)

    before = signal.signal(signal.SIGVTALRM, too_slow)
    try:
        for text in texts(pattern.decode() if is_bytes else pattern):
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
            use(text.encode() if is_bytes else text)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
