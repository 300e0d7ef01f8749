import json
import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from terminal import PROGRAM, environment

from gini_tui.data.examples.catalogue import EXAMPLES

HOSTILE = 'a_b & <i>x</i>|$1,y\n1,[A](b) \\input{z}%\n2,"猫 #1 ^~ *é* `q` \x1b[31m"\n3,[/x]\n4,[/x]\n'
COMMANDS = [
    ["bag", "[/x]=3", "a_b%=2", "猫=1"],
    ["splits", "data.csv"],
    ["features", "data.csv"],
    ["tree", "data.csv"],
    ["worksheet", "--answers", "--seed", "$_#"],
]


def printed_json(run, *words):
    status, out, _ = run(*words, "--format", "json")
    assert status == 0
    return json.loads(out)


def test_the_json_of_each_command(run):
    assert (
        printed_json(run, "bag", 3, 2).items()
        >= {"classes": ["A", "B"], "counts": [3, 2], "impurity": "12/25", "win": "13/25"}.items()
    )
    splits = printed_json(run, "splits", "--rows", "1:A 2:A 4:B 5:B")
    assert splits["candidates"][0] == {
        "threshold": "3/2",
        "left": [1, 0],
        "right": [1, 2],
        "weighted": "1/3",
        "gain": "1/6",
        "smallest": False,
    }
    best = printed_json(run, "features", "--example", "iris")["features"][0]
    assert (
        best.items()
        >= {"column": 3, "name": "petal length", "threshold": "49/20", "weighted": "1/3", "tied": True}.items()
    )
    root = printed_json(run, "tree", "--example", "iris", "--depth", 2)["root"]
    assert (root["threshold"], root["right"]["left"]["counts"], "left" in root["left"]) == ("49/20", [0, 49, 5], False)
    with_missing = printed_json(run, "splits", "--example", "missing")["candidates"][-1]
    assert (with_missing["threshold"], with_missing["missing"], with_missing["smallest"]) == (None, "right", True)
    text = printed_json(run, "splits", "--example", "penguins", "--feature", "ISLAND")["candidates"][0]
    assert (text["threshold"], text["categories"]) == (None, ["Biscoe"])


def test_each_measure_marks_its_own_winner(run):
    found = printed_json(run, "splits", "--rows", "AAAABAAB", "--measure", "entropy")["candidates"]
    assert [
        [cut["threshold"] for cut in found if cut["measures"][name]["smallest"]] for name in ("gini", "entropy")
    ] == [["15/2"], ["9/2"]]


def test_text_has_the_pictures_and_remarks_go_to_standard_error(run):
    assert "win 13 of 25" in run("bag", "red=3", "black=2")[1]
    _, out, remarks = run("splits", "--example", "iris")
    assert "(1.9+3)/2 = 2.45" in out and "smallest" in out and "150 rows" in remarks and "petal length" in remarks


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
@pytest.mark.parametrize("form", ["text", "json", "markdown", "latex"])
def test_every_example_prints_in_every_format_and_in_ascii(run, example, form):
    for command in ["bag"] if example.bag else ["splits", "features", "tree"]:
        status, out, _ = run(command, "--example", example.name, "--format", form, "--ascii")
        assert (
            status == 0
            and out.strip()
            and out.isascii()
            and "\\u" not in re.sub("usepackage|usebox|unitlength", "", out)
        )


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["bag"], "Give the count"),
        (["bag", "0", "0"], "empty"),
        (["bag", "3", "x"], "not a count"),
        (["bag", "1,000", "2"], "without them"),
        (["bag", "a=1", "a=2"], "already a class"),
        (["splits"], "Name the data"),
        (["splits", "--rows", "1/3:A"], "never end"),
        (["splits", "--rows", "1 A"], "value:label"),
        (["splits", "--example", "iris", "--feature", "nose"], 'no column "nose"'),
        (["splits", "--example", "iris", "--feature", "species"], "is the label"),
        (["features", "--example", "irises"], "no example"),
        (["tree", "--example", "iris", "--depth", "-1"], "not a whole number"),
        (["tree", "a.csv", "--example", "iris"], "only one of"),
        (["--step", "13"], "from 1 to 12"),
        (["--colour"], "--help"),
        ([], "needs a terminal.*splits"),
    ],
)
def test_bad_input_gets_one_plain_message(run, words, says):
    status, out, message = run(*words)
    assert (status, out, message.count("\n")) == (2, "", 1) and re.search(says, message)


def test_rows_may_start_with_a_minus_sign(run):
    assert printed_json(run, "splits", "--rows", "-1:A,2:B")["candidates"][0]["threshold"] == "1/2"


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_users_text_stays_text(run, words):
    Path("data.csv").write_text(HOSTILE, "utf-8")
    for form in "text", "markdown", "json":
        status, out, remarks = run(*words, "--format", form)
        assert status == 0 and "\x1b" not in out + remarks
    assert not re.search(r"(?<!\\)(<i>|\[A\]\(|\*é|\$|_b)", run(*words, "--format", "markdown")[1])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(
    "words", [*COMMANDS, ["splits", "--example", "wine", "--measure", "entropy"]], ids=lambda words: words[0]
)
def test_the_latex_compiles(run, words):
    Path("data.csv").write_text(HOSTILE, "utf-8")
    Path("out.tex").write_text(run(*words, "--format", "latex")[1], "utf-8")
    done = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "out.tex"], capture_output=True)
    assert done.returncode == 0 and Path("out.pdf").stat().st_size, done.stdout[-900:]


def loaded_by(code):
    done = subprocess.run(
        [sys.executable, "-c", f"import sys; {code}; print(*sys.modules, file=sys.stderr)"],
        capture_output=True,
        text=True,
        check=True,
    )
    return set(done.stderr.split())


def test_nothing_is_loaded_before_it_is_needed():
    assert not {"textual", "numpy"} & loaded_by("from gini_tui.cli.main import main; main(['bag', '3', '2'])")
    assert not {"textual", "polars"} & loaded_by(
        "from gini_tui.cli.main import main; main(['tree', '--example', 'iris'])"
    )


def test_nothing_unix_only_is_loaded_by_the_app_itself():
    modules = (
        "cli.main",
        "cli.starting",
        "cli.printing",
        "tui.app",
        "tui.panels.others",
        "data.save.saving",
    )
    loaded = loaded_by("import " + ", ".join(f"gini_tui.{name}" for name in modules))
    assert not {"termios", "resource", "tty", "pty", "asyncssh", "gini_tui.tui.terminal.driver"} & loaded


def test_version_help_and_a_pipe():
    def output(*words, **more):
        return subprocess.run(
            [*PROGRAM, *words], capture_output=True, text=True, env=environment(), check=True, **more
        ).stdout

    assert output("--version").startswith("gini-tui 1.") and "examples:\n  gini-tui\n" in output("--help")
    assert (
        json.loads(output("features", "-", "--format", "json", input="x;y\n1,5;A\n2,5;B\n"))["features"][0]["threshold"]
        == "2"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    ("source", "says"),
    [("yes 1,2,A", "160 MB"), ("yes 1,A | head -n 6000000", "5,000,000 rows"), ("cat /dev/zero", "160 MB")],
)
def test_input_past_the_limits_is_refused_under_a_2_gb_cap(source, says):
    done = subprocess.run(
        ["sh", "-c", f'{source} | "$0" features -', *PROGRAM],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )
    assert done.returncode == 2 and says in done.stderr and "Traceback" not in done.stderr


def test_a_multiway_cut_has_its_own_scores_by_every_measure(run):
    words = "splits", "--example", "tennis", "--multiway", "--measure", "entropy", "--min-leaf", 5, "--format", "json"
    (cut,) = json.loads(run(*words, "--feature", "Outlook")[1])["candidates"]
    assert (cut["measures"]["gini"]["weighted"], cut["measures"]["error"]["weighted"]) == ("12/35", "2/7")
    assert not cut["allowed"]


def test_a_cut_is_called_smallest_by_the_measures_that_prove_it(run):
    """Gini's own best sends the missing rows left, and entropy's list sends them right."""
    assert (
        json.loads(run("features", "--example", "penguins", "--format", "json")[1])["features"][0]["missing"] == "left"
    )
    words = "splits", "--example", "penguins", "--measure", "entropy"
    assert "≈0.306* ≈0.716* ≈0.209* smallest HE\n" in run(*words)[1]
    assert "**smallest by entropy, error**" in run(*words, "--format", "markdown")[1]
