"""The colours: legible on the real screens, true to their words, and apart for colour-blind eyes."""

from itertools import combinations

import numpy as np
import pytest
from piloting import piloted
from rich.color import ColorSystem

from gini_tui import Bag
from gini_tui.draw.themes import THEMES, contrast, rgb

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "typical": np.eye(3),
    "protan": np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    "deutan": np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    "tritan": np.array([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
}
TOURS = [
    ({}, [*"vvvvvgggGm?", "escape", "e", "escape", "a", "x", "escape", "s", "up", "tab", "f", "escape", "c", "escape"]),
    ({"example": "penguins"}, ["down", "i", "escape", "t", "+", "3", "enter", "down", "v", "v", "q"]),
    ({"bag": Bag.of(*range(1, 13))}, [*"vvv"]),
    ({"step": 1}, ["right"] * 22),
    ({"seed": "a"}, ["h", "1", "enter", "right", "right"]),
]


def number(colour):
    return colour.downgrade(ColorSystem.EIGHT_BIT).number


def as_seen(colour, eyes):
    """CIE Lab."""
    linear = (EYES[eyes] @ (np.array(rgb(colour)) / 255) ** 2.2).clip(0, 1)
    x, y, z = np.cbrt(np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]) @ linear)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def test_contrast_is_that_of_wcag():
    assert (contrast(16, 231), contrast(231, 243)) == pytest.approx((21, 4.54), abs=0.01)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("how", "keys"), TOURS)
async def test_all_text_on_screen_has_contrast(theme, how, keys):
    async with piloted(theme=theme, **how) as user:
        for key in ["home", *keys]:
            await user.press(key)
            if user.has_exited:
                break
            texts = [each for row in user.strips for each in row if any(map(str.isalnum, each.text))]
            faint = {text for text, style, _ in texts if contrast(number(style.color), number(style.bgcolor)) < 4.5}
            assert texts and not faint, key


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("bag", [Bag.of(1, 1, 1, 1), Bag.of(red=1, black=1)])
def test_the_first_classes_and_a_loss_stay_apart(theme, eyes, bag):
    fills = [THEMES[theme].fill(f"class{kind.colour}") for kind in bag.classes] + [THEMES[theme].fill("lose")]
    assert min(np.linalg.norm(as_seen(a, eyes) - as_seen(b, eyes)) for a, b in combinations(fills, 2)) > 12


@pytest.mark.parametrize("theme", THEMES)
async def test_red_is_red_and_black_is_black_under_the_cursor_too(theme):
    async with piloted(theme=theme) as user:
        for key in "down", "up":
            await user.press(key)
            red, black = (rgb(number(user.style_of(words).bgcolor)) for words in ("R  red", "B  black"))
            assert red[0] > 200 and max(*red[1:], *black) < 40


async def test_a_key_switches_the_theme():
    async with piloted() as user:
        grounds = [user.style_of("Gini impurity").bgcolor]
        await user.press("T")
        grounds.append(user.style_of("Gini impurity").bgcolor)
        assert [number(ground) for ground in grounds] == [THEMES[name].fill("card") for name in ("dark", "light")]
