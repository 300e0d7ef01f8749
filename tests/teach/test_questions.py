import json
from fractions import Fraction
from hashlib import sha256

import oracle
import pytest

from gini_tui import Bag
from gini_tui.core.errors import InputError
from gini_tui.teach.bag_questions import impurity
from gini_tui.teach.practice import Practice
from gini_tui.teach.sheet import USUAL_KINDS, Sheet, question


def balls(counts):
    return [kind for kind, count in enumerate(counts) for _ in range(count)]


def right_answers(asked):
    """Every right answer, from the question's own data."""
    given, kind = asked.given, asked.kind
    if "rows" in given:
        values, labels = zip(*((int(row[:-2]), row[-1]) for row in given["rows"].split()), strict=True)
        cuts = oracle.cuts(values, labels)
        score = {str(cut[0]): cut[2] for cut in cuts}.get(given.get("threshold"), 0)
        return {
            "thresholds": [[cut[0] for cut in cuts]],
            "best-cut": [[cuts[place][0]] for place in oracle.smallest(cuts)],
            "score": [[score]],
            "gain": [[oracle.gini(labels) - score]],
        }[kind]
    if kind == "purer":
        first, second = (oracle.gini(balls(counts)) for counts in given["bags"])
        return [[1 if first < second else 2]] if first != second else []
    if kind == "build":
        counts = list(map(int, asked.answer.split(", ")))
        return (
            [counts, [2 * count for count in counts]]
            if oracle.gini(balls(counts)) == Fraction(given["impurity"])
            else []
        )
    pairs = [(truth, guess) for truth in balls(given["counts"]) for guess in balls(given["counts"])]
    wanted = [
        pair
        for pair in pairs
        if given.get("truth", pair[0]) == pair[0]
        and (pair[1] == given["guess"] if kind == "tile" else pair[0] != pair[1])
    ]
    return [[Fraction(len(wanted), len(pairs))]]


@pytest.mark.parametrize("kind", USUAL_KINDS)
def test_every_key_against_brute_force_and_every_mistake_told_apart(kind):
    for seed in range(1000):
        asked = question(kind, seed % 3, str(seed))
        right = right_answers(asked)
        assert list(map(Fraction, asked.answer.split(", "))) in right, seed
        assert all(asked.judge(" ".join(map(str, answer))).right for answer in right), seed
        assert [asked.judge(str(slip.value))[:2] for slip in asked.slips] == [
            (False, slip.name) for slip in asked.slips
        ], seed


@pytest.mark.parametrize(
    "typed", ["12/25", "24/50", " 12 / 25 ", "0.48", ".48", "0,48", "48%", "48 %", "0.480", "G = 0.48"]
)
def test_answers_are_taken_as_people_type_them(typed):
    assert impurity(Bag.of(3, 2)).judge(typed).right


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("0.67", True),
        ("0.667", True),
        ("67%", True),
        ("66,7%", True),
        ("0.66", False),
        ("0.7", False),
        ("0.670", False),
    ],
)
def test_a_decimal_must_be_rounded_rightly_to_two_places_or_more(typed, right):
    assert impurity(Bag.of(1, 1, 1)).judge(typed).right == right


@pytest.mark.parametrize("typed", ["1-13/25", "__import__('os')", "9**9**9", "1/0", "1e999999999"])
def test_nothing_is_evaluated(typed):
    with pytest.raises(InputError):
        impurity(Bag.of(3, 2)).judge(typed)


def test_the_known_confusions():
    verdicts = [impurity(Bag.of(3, 2)).judge(typed).mistake for typed in ("13/25", "60%", "0.4", "0.1")]
    assert verdicts == ["winning area", "no replacement", "error rate", ""]
    asked = question("thresholds", 0, "a")
    values = [row[:-2] for row in asked.given["rows"].split()]
    assert asked.judge(f"{asked.answer} {max(values, key=values.count)}").mistake == "equal values"
    halves = [str(float(Fraction(each))) for each in asked.answer.split(", ")]
    assert asked.judge(",".join(halves)).right and asked.judge("; ".join(halves).replace(".", ",")).right


def test_a_missed_kind_comes_back_sooner():
    practice, kinds = Practice.of(Sheet("a")).after("reveal"), []
    for _ in range(5):
        practice = practice.after("next")
        kinds.append(practice.asked.kind)
        practice = practice.after(f"={practice.asked.answer}")
    assert kinds == ["tile", "class-loss", "impurity", "maximum", "purer"]


def test_a_seed_gives_the_same_sheet_everywhere(run):
    def sheet(*words):
        return json.loads(run("worksheet", "--format", "json", *words)[1])["questions"]

    key = sheet("--seed", "week 3", "--count", 30, "--answers")
    assert (
        sha256(json.dumps([[each["given"], each["answer"]] for each in key]).encode()).hexdigest()[:16]
        == "ca2ac87c558850fe"
    )
    assert sheet("--seed", " Week  3") == [
        {name: each[name] for name in ("number", "kind", "prompt", "given")} for each in key[:10]
    ]
    assert sheet("--seed", "week 4") != sheet("--seed", "week 3")
    assert Practice.of(Sheet("week 3")).asked.prompt == key[0]["prompt"]
