"""A figure as SVG, in the plain elements that browsers and slide programs all read."""

from html import escape

from gini_tui.core.wording import visible
from gini_tui.draw.themes import rgb
from gini_tui.export.figure import PAPER, SIZE, Box, Figure, Label, Shape


def svg(figure: Figure) -> str:
    width, height = round(figure.width), round(figure.height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'font-family="Helvetica, Arial, sans-serif" font-size="{SIZE}" role="img">',
            f"<title>{_text(figure.title)}</title>",
            *map(_element, [Box(0, 0, width, height, PAPER), *figure.shapes]),
            "</svg>",
        ]
    )


def _text(text: str) -> str:
    # XML has no way at all to write these two.
    return escape(visible(text).translate({0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"}))


def _colour(number: int) -> str:
    return "#" + bytes(rgb(number)).hex()


def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        edge = "" if shape.edge is None else f' stroke="{_colour(shape.edge)}"'
        size = f'width="{shape.width:.2f}" height="{shape.height:.2f}"'
        return f'<rect x="{shape.x:.2f}" y="{shape.y:.2f}" {size} fill="{_colour(shape.fill)}"{edge}/>'
    if isinstance(shape, Label):
        look = f'text-anchor="{shape.anchor}" fill="{_colour(shape.colour)}"'
        look += ' font-weight="bold"' if shape.is_bold else ""
        return f'<text x="{shape.x:.2f}" y="{shape.y + 0.35 * SIZE:.2f}" {look}>{_text(shape.text)}</text>'
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in shape.points)
    return f'<polyline points="{points}" fill="none" stroke="{_colour(shape.colour)}" stroke-width="{shape.width}"/>'
