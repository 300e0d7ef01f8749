"""A report as Markdown."""

import re
from collections.abc import Iterable

from gini_tui.core.bag import Bag
from gini_tui.draw.bag.square import Highlight, square
from gini_tui.draw.text import plain, shown
from gini_tui.export.report import Block, Drawing, Grid, Heading, NewPage, Report, ReportTable, Room, Together

# Besides markup, these would start a link, a mention, an emoji or mathematics on some site.
_special = re.compile(r"[\\`*_|<>&~$#@!]|\[(?![0-9, ]+\](?![(\[:]))|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^[0-9])[.)](?= )").sub


def escaped(text: str) -> str:
    return _special(lambda match: "\\" + match[0], shown(text))


def markdown(report: Report) -> str:
    return "\n\n".join([f"# {escaped(report.title)}", *map(_block, report.blocks)])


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
        rows = (
            _row(
                f"**{escaped(cell).strip()}**" if cell.strip() and index in block.marked else escaped(cell)
                for cell in row
            )
            for index, row in enumerate(block.rows)
        )
        return "\n".join([_row(map(escaped, block.header)), _row("---" for _ in block.header), *rows])
    if isinstance(block, Bag):
        # A class's letter is one character, so no line of the picture can close the fence.
        return f"````text\n{plain(square(block, Highlight(), 60, 20))}\n````"
    return "Answer: " + "\\_" * 20 if isinstance(block, Room) else escaped(block)
