"""Redraw every screenshot from the real app, on a pseudo-terminal."""

import os
import sys
import tempfile
from pathlib import Path

from picture import picture
from PIL import Image

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests" / "support"))

from terminal import Terminal  # noqa: E402


def shot(*words, keys=(), size=(80, 24), light=False, **variables):
    with Terminal(*words, size=size, **variables) as terminal:
        assert terminal.wait_for("Practice").settle(0.5).press(*keys).settle(0.5).text
        return picture(terminal.screen, light)


def side_by_side(*images):
    both = Image.new("RGBA", (sum(image.width + 12 for image in images) - 12, images[0].height))
    for place, image in enumerate(images):
        both.paste(image, (place * (image.width + 12), 0))
    return both


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:
        pictures = {
            "panels": side_by_side(shot(), shot("--example", "income", keys=["*"])),
            "tree": shot("--example", "iris", keys=["t", "+", "3", "enter"]),
            "lesson": shot("--step", 8),
            "practice": shot("--seed", "a", keys=["29/49", "enter"]),
            "wide": shot("--example", "iris", keys=["*"], size=(200, 50)),
            "plain": side_by_side(
                shot("--example", "iris", keys=["*"], light=True, TERM="xterm"), shot("--ascii", NO_COLOR=1)
            ),
        }
    for name, image in pictures.items():
        image.save(HERE / f"{name}.png", optimize=True)
