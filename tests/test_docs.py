"""Every gini-tui command in the docs is run, and every key and option is in them."""

import doctest
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from piloting import piloted
from served import Server
from terminal import PROGRAM, Terminal, environment

import gini_tui
from gini_tui.cli.parser import COMMANDS
from gini_tui.tui.options import PANELS
from gini_tui.tui.widgets.key_bar import first_of_each_action, spelled

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
EVERYTHING = "\n".join(PAGES.values())
LINES = sorted(
    {line or cell for line, cell in re.findall(r"(?m)^((?:cat .*)?gini-tui .*)$|^\| `(gini-tui[^`]*)` \|", EVERYTHING)}
)


@pytest.fixture(autouse=True)
def data_file(private_machine):
    shutil.copy(Path(gini_tui.__file__).parent / "data" / "examples" / "iris.csv", "data.csv")
    Path("class.txt").write_text("Student A\nStudent B\n")


@pytest.mark.parametrize("line", LINES)
def test_a_command_in_the_docs(line):
    words = shlex.split(line.partition("gini-tui")[2])
    if words[:1] == ["serve"]:
        with Server(*words[1:]) as server:
            assert "join code" in server.log
    elif words and words[0] in COMMANDS:
        done = subprocess.run(
            line.replace("gini-tui", shlex.join(PROGRAM)), shell=True, env=environment(), capture_output=True
        )
        assert done.returncode == 0 and (done.stdout or Path(words[-1]).read_text()), done.stderr
    else:
        with Terminal(*words) as terminal:
            assert terminal.wait_for("q quit").press("q").status() == 0


@pytest.mark.parametrize(
    "row", [row for row in PAGES[ROOT / "docs" / "textbook.md"].splitlines() if "| `gini-tui" in row]
)
def test_a_textbook_figure(run, row):
    *figures, command = re.findall("`([^`]+)`", row)
    status, out, _ = run(*shlex.split(command)[1:])
    assert status == 0 and figures and all(figure in out for figure in figures)


def test_the_notebook_example():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "commands.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_every_option_is_documented(capsys, run):
    for command in "", *COMMANDS:
        with pytest.raises(SystemExit):
            run(*command.split(), "--help")
        options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--version", "--sep"}
        assert not [option for option in options if option not in EVERYTHING]


async def test_every_key_is_documented():
    page = PAGES[ROOT / "docs" / "keys.md"]
    async with piloted() as user:
        for panel in PANELS:
            await user.press(panel[0])
            bindings = first_of_each_action(each.binding for each in user.app.screen.active_bindings.values())
            shown = {spelled(binding) for binding in bindings if binding.description} - {"0-9"}
            assert len(shown) > 12 and not [key for key in shown if f"`{key}`" not in page]


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", text)):
            assert (path.parent / target).exists()
            assert not anchor or f"## {anchor.replace('-', ' ')}" in (path.parent / target).read_text("utf-8").lower()
