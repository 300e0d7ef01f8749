"""The package's own rules: no import circle, and Textual's private names in one folder."""

import ast
import importlib
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from piloting import piloted
from textual.app import App
from textual.screen import ModalScreen
from textual.scroll_view import ScrollView

import gini_tui

ROOT = Path(gini_tui.__file__).parent
TREES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for path in ROOT.rglob("*.py")
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{name.name}" for name in node.names))
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_there_is_no_import_circle_even_for_types():
    graph = {module: set(imports(tree)) & TREES.keys() for module, tree in TREES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)


@pytest.mark.parametrize("module", [name for name in TREES if ".terminal." not in name])
def test_no_private_name_of_textual_is_used_outside_its_folder(module):
    names = set(imports(TREES[module]))
    assert not [name for name in names if name.startswith("textual") and "._" in name]
    if any(name.startswith("textual") for name in names):
        importlib.import_module(module)
        private = {name for each in (App(), ModalScreen(), ScrollView()) for name in dir(each) if name.startswith("_")}
        used = {getattr(node, "attr", getattr(node, "name", "")) for node in ast.walk(TREES[module])}
        assert not {name for name in used & private if not name.startswith("__") and name != "_exit"}  # os._exit


async def test_drawing_changes_no_state():
    async with piloted() as user:
        before = user.workspace.state
        await user.press("s", "t", "l", "p", "?", "escape", "b")
        assert user.workspace.state is before
