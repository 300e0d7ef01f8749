from fractions import Fraction
from itertools import product
from random import Random

import oracle
import pytest

from gini_tui import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.game import Game
from gini_tui.core.measures import ENTROPY, ERROR
from gini_tui.core.numbers import parse_count, parse_decimal
from gini_tui.draw.figures import decimal, percent, places_apart


@pytest.mark.parametrize(
    ("counts", "impurity"), [((3, 2), "12/25"), ((1, 0), "0"), ((1, 1), "1/2"), ((1, 1, 1), "2/3"), ((7,), "0")]
)
def test_the_lessons_bags(counts, impurity):
    assert Bag.of(*counts).impurity == Fraction(impurity)


@pytest.mark.parametrize("seed", range(30))
def test_impurity_is_the_share_of_pairs_that_differ(seed):
    random = Random(seed)
    bag = Bag.of(1, *(random.randint(0, 6) for _ in range(random.randint(0, 5))))
    balls = [kind for kind, count in enumerate(bag.counts) for _ in range(count)]
    losses = sum(truth != guess for truth, guess in product(balls, balls))
    assert (
        bag.impurity
        == Fraction(losses, len(balls) ** 2)
        == sum(map(bag.loss, range(len(bag.counts))))
        <= bag.most_impurity
    )
    assert ERROR.of(bag) == oracle.error(balls)
    assert float(ENTROPY.of(bag)) == pytest.approx(float(oracle.entropy(balls)), abs=1e-13)


def test_an_empty_bag_has_no_impurity():
    with pytest.raises(InputError, match="empty"):
        _ = Bag.of(0, 0).impurity


def test_a_class_keeps_its_letter_and_colour_through_edits():
    bag = Bag.of(red=3, rose=1, black=2)
    assert bag.without(0).with_class("ruby", 1).classes[:2] == bag.classes[1:]
    assert len({kind.letter for kind in Bag.of(*[1] * 100).classes}) == 100


def test_the_losing_rate_settles_on_the_impurity():
    game = Game(Bag.of(3, 2)).after(20_000, Random(1))
    assert abs(game.losing_rate - Fraction(12, 25)) < 0.01


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("13/80", "≈0.163"),
        ("12/25", "0.48"),
        ("0", "0"),
        ("1/30000", "≈0.00003"),
        ("99999/100000", "0.99999"),
        ("2/3", "≈0.667"),
    ],
)
def test_decimals_round_half_up_and_only_zero_reads_as_zero(value, text):
    assert decimal(Fraction(value)) == text


def test_figures():
    assert places_apart(Fraction(1, 3), Fraction(33334, 100000)) == 5
    assert [percent(Fraction(12, 25)), percent(Fraction(2, 3)), percent(Fraction(1))] == ["48%", "about 66.7%", "100%"]


def test_typed_numbers():
    assert [parse_decimal(text) for text in ("3/2", "1,5", "-.5", "1e3")] == ["1.5", "1.5", "-.5", "1e3"]
    assert [parse_count(text) for text in ("0", "1,000", "1e12")] == [0, 1000, 10**12]
    for parse, text, cause in [
        (parse_decimal, "1/3", "never end"),
        (parse_decimal, "1/0", "zero"),
        (parse_decimal, "1e999999999", "out of range"),
        (parse_decimal, "1,234", "could be"),
        (parse_count, "1000000000001", "not a count"),
        (parse_count, "-1", "not a count"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse(text)
