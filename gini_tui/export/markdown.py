"""A report as Markdown."""

import re
from collections.abc import Iterable, Iterator

from gini_tui.core.bag import Bag
from gini_tui.core.wording import visible
from gini_tui.draw.bag.square import Highlight, square
from gini_tui.draw.text import plain, shown_lines
from gini_tui.export.report import (
    Block,
    Drawing,
    Grid,
    Heading,
    LongTable,
    NewPage,
    Report,
    ReportTable,
    Together,
)

# Besides markup, these would start a link, a mention, an emoji, mathematics or a list on some site.
_ALWAYS = "`*_|<>&~$#@!"
_IN_CONTEXT = [
    (re.compile(pattern).sub, replacement)
    for pattern, replacement in {
        r"\[(?![0-9, ]+\](?![(\[:]))": r"\\[",
        r":(?=\S)": r"\\:",
        r"www\.": r"www\\.",
        r"\n([0-9])([.)] )": r"\n\1\\\2",
    }.items()
]


def escaped(text: str) -> str:
    return _escaped_lines(f"\n{visible(text)}")[1:]


def _escaped_lines(text: str) -> str:
    """Each line comes after a line break."""
    text = shown_lines(text).replace("\\", "\\\\")
    for sub, replacement in _IN_CONTEXT:
        text = sub(replacement, text)
    for char in filter(text.__contains__, _ALWAYS):
        text = text.replace(char, f"\\{char}")
    for char in filter(text.__contains__, "-+="):
        text = text.replace(f"\n{char}", f"\n\\{char}")
    return text


def markdown(report: Report) -> Iterator[str]:
    """The document, some lines at a time."""
    yield f"# {escaped(report.title)}"
    for block in report.blocks:
        yield ""
        if isinstance(block, LongTable):
            yield _header(block.sample)
            yield from map(_rows, block.pages)
        else:
            yield _block(block)


def _header(table: ReportTable) -> str:
    return "\n".join([_row(map(escaped, table.header)), _row("---" for _ in table.header)])


def _rows(table: ReportTable) -> str:
    return table.written(_escaped_lines, lambda cell: f"**{cell.strip()}**" if cell.strip() else cell, "| %s |", " | ")


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _block(block: Block) -> str:
    if isinstance(block, Together):
        return "\n\n".join(map(_block, block.blocks))
    if isinstance(block, Grid | Drawing):
        return _block(block.table)
    if isinstance(block, NewPage):
        return f"---\n\n# {escaped(block.title)}"
    if isinstance(block, Heading):
        return f"## {escaped(block.text)}"
    if isinstance(block, ReportTable):
        return f"{_header(block)}\n{_rows(block)}".rstrip("\n")
    if isinstance(block, Bag):
        # A class's letter is one character, so no line of the picture can close the fence.
        return f"````text\n{plain(square(block, Highlight(), 60, 20))}\n````"
    return escaped(block) if isinstance(block, str) else "Answer: " + "\\_" * 20
