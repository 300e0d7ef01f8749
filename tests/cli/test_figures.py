"""The vector figures: well formed, true to scale, and with users' text as text."""

from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from gini_tui import Bag, grow, splits, table_of
from gini_tui.data.examples.catalogue import EXAMPLES


def elements(text, name):
    return list(fromstring(text).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


def texts(text):
    return [each.text for each in elements(text, "text")]


def test_the_squares_areas_are_to_scale(run):
    drawn = run("bag", "30", "20", "7", "--format", "svg")[1]
    areas = [float(each.get("width")) * float(each.get("height")) for each in elements(drawn, "rect")[1:10]]
    shares = [one * other / 57**2 for one in (30, 20, 7) for other in (30, 20, 7)]
    assert [area / sum(areas) for area in areas] == pytest.approx(shares, abs=1e-4) and "900/3249" in texts(drawn)


@pytest.mark.parametrize("example", [each.name for each in EXAMPLES if not each.bag])
@pytest.mark.parametrize("command", ["splits", "tree"])
def test_every_example_is_drawn_inside_its_frame_or_has_nothing_to_draw(run, example, command):
    status, drawn, message = run(command, "--example", example, "--multiway", "--format", "svg")
    if example == "empty" or (example, command) == ("constant", "splits"):
        assert status == 2 and "draw" in message
        return
    for box in elements(drawn, "rect"):
        for place, size in ("x", "width"), ("y", "height"):
            assert 0 <= float(box.get(place)) <= float(fromstring(drawn).get(size)) - float(box.get(size))


@pytest.mark.parametrize("command", ["splits", "tree"])
def test_users_text_stays_text(run, command):
    Path("data.csv").write_text("<b>&amp;,y\n" + "</text>,<script>\nb\uffff,]]>\x1b\n" * 3)
    drawn = run(command, "data.csv", "--header", "--separator", ",", "--format", "svg")[1]
    assert "<script>" in texts(drawn) and not elements(drawn, "script") and "\x1b" not in drawn


def test_a_notebook_shows_the_figures():
    assert "9/25" in texts(Bag.of(3, 2)._repr_svg_()) and Bag.of(0)._repr_svg_() is None
    assert "3" in texts(splits([1, 2, 4, 5], "AABB")._repr_svg_())
    assert "x ≤ 3?" in texts(grow(table_of("AABB", x=[1, 2, 4, 5]))._repr_svg_())


def test_a_tree_is_drawn_once_as_text_and_drawn_in_latex(run):
    words = "tree", "--example", "tennis", "--multiway"
    assert run(*words)[1].count("Outlook?") == 1
    assert "{picture}" in (latex := run(*words, "--format", "latex")[1]) and "begin{longtable}" not in latex
