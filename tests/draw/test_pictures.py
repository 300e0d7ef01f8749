"""Every picture is true: its pixels are counted and held against the arithmetic."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from gini_tui import Bag
from gini_tui.core.analysis import Analysis
from gini_tui.core.settings import SplitSettings
from gini_tui.data.examples.catalogue import example_named
from gini_tui.data.options import Options
from gini_tui.draw.bag.balls import heap
from gini_tui.draw.bag.square import Highlight, SquareView, areas, square
from gini_tui.draw.figures import mix
from gini_tui.draw.paint import Plot
from gini_tui.draw.splits.picture import cut_axis
from gini_tui.draw.text import only_ascii, plain, with_paint
from gini_tui.draw.tree.regions import Plane, plane_of


def pixels(lines):
    """The fill of each half cell."""
    rows = []
    for spans in lines:
        cells = []
        for text, style, *_ in spans:
            ink, ground = (next(iter(re.findall(rf"{how}:(\S+)", style)), "") for how in ("ink", "on"))
            cells += [(ink if char == "▀" else ground, ink if char == "▄" else ground) for char in text]
        rows += [[cell[half] for cell in cells] for half in (0, 1)]
    return rows


def tiles(lines):
    """The fill of each tile, found by its top left corner."""
    rows = [["", *row, *[""] * 99] for row in [[], *pixels(lines)]]
    spots = product(range(1, len(rows)), range(1, 99))
    return [rows[y][x] for y, x in spots if rows[y][x] and not rows[y][x - 1] and not rows[y - 1][x]]


def analysis_of(example):
    return Analysis.of(example_named(example).read(Options()).table(), SplitSettings())


@pytest.mark.parametrize("seed", range(20))
def test_counted_tiles_agree_with_the_formula_and_keep_their_shape_when_lit(seed):
    random = Random(seed)
    bag = Bag.of(1, *(random.randint(0, 3) for _ in range(random.randint(1, 3))))
    with with_paint(True):
        drawn = {view: square(bag, Highlight(view, 1), 60, 26, key=False) for view in SquareView}
    fills = {view: Counter(re.sub(r"\d", "", fill) for fill in tiles(lines)) for view, lines in drawn.items()}
    assert fills[SquareView.BOTH]["class"] == fills[SquareView.WIN]["class"] == bag.win * bag.pairs
    assert fills[SquareView.BOTH]["lose"] == fills[SquareView.LOSE]["accent"] == bag.impurity * bag.pairs
    assert fills[SquareView.CLASS]["accent"] == bag.loss(1) * bag.pairs
    assert len({str([[*map(bool, row)] for row in pixels(lines)]) for lines in drawn.values()}) == 1


def test_without_paint_fills_and_letters_tell_wins_from_losses():
    text = plain(square(Bag.of(red=2, black=1), Highlight(), 41, 20, key=False))
    assert (len(re.findall("█ ?R ?R ?█|█ ?B ?B ?█", text)), len(re.findall("× ?R ?B ?×|× ?B ?R ?×", text))) == (5, 4)


@pytest.mark.parametrize("seed", range(20))
def test_a_large_square_has_each_area_to_a_pixel_and_a_mixed_bag_never_looks_pure(seed):
    random = Random(seed)
    bag = Bag.of(*(random.randint(1, 10 ** random.randint(1, 12)) for _ in range(3)))
    with with_paint(True):
        drawn, bar = pixels(areas(bag, Highlight(), 15, labelled=False)), pixels([mix(bag, 12)])[0]
    fills = Counter(fill for row in drawn for fill in row)
    assert fills.total() == 900 and fills["lose"] + fills["lose-2"] and len(set(bar)) > 1
    for kind, count in zip(bag.classes, bag.counts, strict=True):
        assert abs(fills[f"class{kind.colour}"] ** 0.5 - 30 * count / bag.size) <= 2


def test_a_class_too_small_to_draw_is_named():
    assert "Too thin to draw to scale: C" in plain(square(Bag.of(10**6, 10**6, 1), Highlight(), 41, 20))


@pytest.mark.parametrize("is_painted", [True, False])
def test_areas_are_labelled_as_the_working_has_them(is_painted):
    with with_paint(is_painted):
        text = plain(square(Bag.of(30, 20, 7), Highlight(), 41, 20))
    assert [text.count(f"{area}/3249") for area in (900, 600, 400)] == [1, 2, 1]


@pytest.mark.parametrize("counts", [(0, 0), (3, 2), (1, 0, 6), (9, 11, 4)])
def test_the_bag_shows_every_ball(counts):
    with with_paint(True):
        text = plain(heap(Bag.of(*counts), 36, 12))
    assert tuple(map(text.count, "ABC"))[: len(counts)] == counts


def test_a_curve_is_braille_or_ascii():
    plot = Plot(3, 1)
    plot.curve([(0, 0), (1, 1)], "")
    assert plain(plot.lines()) == "⡠⠔⠊"
    with only_ascii(True):
        assert plain(plot.lines()).isascii() and len(set(plain(plot.lines()))) > 1


@pytest.mark.parametrize("example", ["iris", "penguins", "wine", "income"])
def test_the_histogram_has_every_row_on_its_own_side_of_every_cut(example):
    candidates = analysis_of(example).candidates
    along = cut_axis(candidates, 61)
    assert tuple(along.counts.sum(axis=0)) == candidates.bag.counts
    for index in range(len(candidates)):
        cut, cell = candidates[index], int(along.position(index))
        assert (along.counts[:cell].sum(axis=0) <= cut.left.counts).all()
        assert (along.counts[cell + 1 : -2].sum(axis=0) <= cut.right.counts).all()
    assert along.nearest_cut(int(along.position(candidates.best_index))) == candidates.best_index


@pytest.mark.parametrize(("example", "depth"), [("iris", 2), ("iris", 5), ("wine", 3), ("penguins", 3)])
def test_a_region_is_painted_only_where_its_two_features_settle_the_class(example, depth):
    tree = analysis_of(example).tree.grown(depth)
    plane = Plane(tree, plane_of(tree), 40, 16)

    def classes_at(index, point):
        cut = tree.nodes[index].cut
        if not cut:
            return {tree.nodes[index].bag.majority}
        children = tree.children[index]
        if cut.rule.column in point:
            children = [children[point[cut.rule.column] > cut.threshold]]
        return {kind for child in children for kind in classes_at(child, point)}

    def middle(axis, cell):
        low, high = axis.column.value(axis.low), axis.column.value(axis.high)
        share = (Fraction(2 * cell + 1, 2) - Fraction(axis.position(low))) / Fraction(
            axis.position(high) - axis.position(low)
        )
        return low + (high - low) * share

    misses = 0
    for y, x in product(range(16), range(40)):
        point = dict(zip(plane.features, map(middle, plane.axes, (x, y)), strict=True))
        possible = classes_at(0, point)
        misses += plane.regions[y, x] != (possible.pop() if len(possible) == 1 else -1)
    assert not misses
    assert plane.dots[1].sum() == sum(sum(leaf) - max(leaf) for leaf in tree.leaves)
