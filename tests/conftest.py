import os
from pathlib import Path

import pytest

from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_file
from gini_tui.tui.terminal.launch import prepare_textual

prepare_textual()
os.environ["TEXTUAL_COLOR_SYSTEM"] = "256"


@pytest.fixture(autouse=True)
def private_machine(tmp_path, monkeypatch):
    """No test sees the user's state folder, locale or colours."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    """Run a command line in this process: its status, standard output and standard error."""
    from gini_tui.cli.main import main

    def run(*words):
        status = main(list(map(str, words)))
        return status, *capsys.readouterr()

    return run


@pytest.fixture(params=["lists", "polars"])
def read(request, monkeypatch):
    """Read a text, with each of the two ways to hold cells."""
    if request.param == "polars":
        for name in "data.read.delimited.LIST_CELLS", "data.read.raw_table.LIST_CELLS", "core.threads.LONG":
            monkeypatch.setattr(f"gini_tui.{name}", 2)

    def read(content, **options):
        Path("data").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file("data", Options(**options))

    return read
