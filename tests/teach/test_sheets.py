"""Sheets on a table, for a roster, and of the further kinds."""

import json
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import oracle
import pytest

from gini_tui.teach.sheet import Sheet, question

NAMES = "Name\n" + "".join(f"Student {number}\n" for number in range(30))


def sheet(run, *words):
    status, out, message = run("worksheet", "--format", "json", *words)
    assert status == 0, message
    return json.loads(out)


def labels_of(counts):
    return [kind for kind, count in enumerate(counts) for _ in range(count)]


def weighted(children, measure):
    return sum(float(measure(labels_of(each))) * sum(each) for each in children) / sum(map(sum, children))


@pytest.mark.parametrize("seed", range(40))
def test_the_further_kinds_against_brute_force(seed):
    text, rivals, entropy, gain = asked = [
        question(kind, seed % 3, str(seed)) for kind in ("text", "counts", "entropy", "information-gain")
    ]
    assert Fraction(text.answer) == pytest.approx(weighted(text.given["children"], oracle.gini))
    scores = [weighted(each, oracle.gini) for each in rivals.given["splits"]]
    assert rivals.answer == f"Split {1 + scores.index(min(scores))}"
    assert float(entropy.answer) == pytest.approx(weighted([entropy.given["counts"]], oracle.entropy), abs=5e-4)
    parent, children = list(map(sum, zip(*gain.given["children"], strict=True))), gain.given["children"]
    assert float(gain.answer) == pytest.approx(
        weighted([parent], oracle.entropy) - weighted(children, oracle.entropy), abs=5e-4
    )
    for each in asked:
        assert each.judge(each.answer).right
        assert [each.judge(f"{float(slip.value) + 1e-9:.4f}").mistake for slip in each.slips] == [
            slip.name for slip in each.slips
        ]


def test_mitchells_exercise(run):
    key = sheet(run, "--example", "tennis", "--multiway", "--measure", "entropy", "--answers")
    assert [each["answer"] for each in key["questions"]] == [
        "0.940",
        "0.694",
        "0.911",
        "0.788",
        "0.892",
        "Outlook",
        "Wind",
        "Humidity",
    ]


@pytest.mark.parametrize("example", ["iris", "penguins", "wine", "loans"])
@pytest.mark.parametrize("seed", "abc")
def test_a_key_follows_from_the_printed_table_alone(run, example, seed):
    key = sheet(run, "--example", example, "--seed", seed, "--answers")
    header, *rows = key["table"]
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    labels = columns[header[-1]]
    assert len(rows) <= 12 and len(header) <= 4 and Fraction(key["questions"][0]["answer"]) == oracle.gini(labels)
    scores = {}
    for each in (each for each in key["questions"] if each["kind"] == "feature"):
        texts = columns[name := each["given"]["feature"]]
        values = [Fraction(text.rstrip("K")) for text in texts] if texts[0][0].isdigit() else texts
        scores[name] = min(cut[2] for cut in oracle.cuts(list(values), labels))
        assert Fraction(each["answer"]) == scores[name]
    root = next(each for each in key["questions"] if each["kind"] == "root")
    assert root["answers"] == [name for name, score in scores.items() if score == min(scores.values())]


def test_a_key_lists_every_tied_answer(run):
    assert "Answer: Marital Status or Annual Income" in run("worksheet", "--example", "loans", "--answers")[1]
    tied = next(each for each in Sheet.of("a", 60, ("best-cut",)).questions if each.ties)
    assert all(tied.judge(answer).right for answer in tied.every_answer.split(" or "))


@pytest.mark.parametrize("source", [[], ["--example", "tennis"]])
def test_a_roster_has_different_answers_and_a_name_alone_gives_no_key(run, source):
    Path("class.txt").write_text(NAMES, "utf-16")
    keys, others = (
        sheet(run, *source, "--names", "class.txt", "--seed", salt, "--answers")["sheets"]
        for salt in ("salt", "pepper")
    )
    answers = [tuple(each["answer"] for each in key["questions"]) for key in keys]
    assert len(set(answers)) == 30 and keys != others and keys[0]["name"] == "Student 0"
    printed = run("worksheet", *source, "--names", "class.txt", "--seed", "salt")[1]
    assert printed.count("\f") == 29 and "salt" not in printed and keys[7]["questions"][0]["prompt"][:40] in printed


def test_a_name_that_is_listed_twice_is_refused(run):
    Path("class.txt").write_text("Student A\nstudent  a\n")
    assert "twice" in run("worksheet", "--names", "class.txt")[2]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_grid_of_a_large_class_is_one_page(run):
    Path("class.txt").write_text("".join(f"Student_{number} & %\n" for number in range(70)))
    Path("key.tex").write_text(run("worksheet", "--names", "class.txt", "--answers", "--format", "latex")[1])
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "key.tex"], capture_output=True)
    assert done.returncode == 0 and b"(1 page," in done.stdout and b"Overfull" not in done.stdout
