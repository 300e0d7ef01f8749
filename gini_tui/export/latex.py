"""A report as a LaTeX document that needs only the packages of a basic installation."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from gini_tui.core.bag import Bag
from gini_tui.core.wording import visible
from gini_tui.draw.themes import rgb
from gini_tui.export.figure import Box, Figure, Label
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

# In an order in which none undoes an earlier one. A null stands in for the backslash meanwhile.
_ESCAPES = (
    {"\\": "\0"}
    | {char: f"\\{char}" for char in "#$%&_{}"}
    | {char: f"{{{char}}}" for char in "[]*-`',"}
    | {"\0": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", '"': r"\textquotedbl{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "…": r"\dots{}", "›": r"\textgreater{}"}
    | {"≤": r"$\le$", "≈": r"$\approx$", "×": r"$\times$", "²": r"$^2$", "Σ": r"$\Sigma$", "→": r"$\to$"}
)
_PREAMBLE = r"""\documentclass{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\else\usepackage{fontspec}\fi
\usepackage[margin=2cm]{geometry}
\usepackage{array,color,graphicx,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
% pdfLaTeX has no letter for most of Unicode, so it prints such a character's number.
\newcommand{\spare}[2]{%
  \ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{[U+#2]}\fi\fi}
% Shrinks what is too wide or too tall for the page.
\newsavebox{\held}
\newcommand{\fitted}[1]{\sbox{\held}{#1}%
  \ifdim\wd\held>\linewidth\sbox{\held}{\resizebox{\linewidth}{!}{\usebox{\held}}}\fi
  \ifdim\dimexpr\ht\held+\dp\held>0.85\textheight\sbox{\held}{\resizebox*{!}{0.85\textheight}{\usebox{\held}}}\fi
  \usebox{\held}}"""
_SIDE, _PAGE_CHARACTERS = 150, 104


def escaped(text: str) -> str:
    return _escaped_lines(visible(text))


def _escaped_lines(text: str) -> str:
    for char, escape in _ESCAPES.items():
        text = text.replace(char, escape) if char in text else text
    return text.replace("{,} ", ", ").replace(" {-} ", " $-$ ")


def latex(report: Report) -> Iterator[str]:
    """The document, some lines at a time."""
    title = rf"\section*{{{escaped(report.title)}}}"
    drafts = [_block(block.sample if isinstance(block, LongTable) else block) for block in report.blocks]
    yield _PREAMBLE
    yield from (rf"\spare{{{char}}}{{{ord(char):04X}}}" for char in sorted(set(title).union(*drafts)) if char > "\x7f")
    yield from (r"\begin{document}", title)
    for block, draft in zip(report.blocks, drafts, strict=True):
        yield ""
        yield from _table(block) if isinstance(block, LongTable) else [draft]
    yield r"\end{document}"


def _block(block: Block) -> str:
    if isinstance(block, Together):
        inside = "\n\n".join(map(_block, block.blocks))
        return (
            f"\\medskip\\begin{{minipage}}{{\\linewidth}}\\setlength{{\\parskip}}{{1ex}}\n{inside}\n\\end{{minipage}}"
        )
    if isinstance(block, NewPage):
        return rf"\clearpage\section*{{{escaped(block.title)}}}"
    if isinstance(block, Grid):
        return _grid(block.table)
    if isinstance(block, Drawing):
        return "\n\n".join([_figure(block.figure), *map(escaped, block.remarks)])
    if isinstance(block, Heading):
        return rf"\subsection*{{{escaped(block.text)}}}"
    if isinstance(block, ReportTable):
        return "\n".join(_table(LongTable(block, [block])))
    if isinstance(block, Bag):
        return _square(block)
    return escaped(block) if isinstance(block, str) else r"\rule{0pt}{2cm}"


def _table(table: LongTable) -> Iterator[str]:
    grid = table.sample
    # Fixed widths line the header up with the rows on the first run, which longtable's own do not.
    sizes = [min(max(map(len, column)), 40) + 4 for column in zip(grid.header, *grid.rows, strict=True)]
    page = max(sum(sizes), _PAGE_CHARACTERS)
    font = r"\small" if page > _PAGE_CHARACTERS else ""
    kinds = "".join(
        rf"@{{}}>{{\raggedright\arraybackslash{font}}}p{{{size / page - 0.011:.3f}\linewidth}}"
        r"@{\hspace{0.01\linewidth}}"
        for size in sizes
    )
    yield rf"\begin{{longtable}}[l]{{{kinds}}}"
    yield " & ".join(map(escaped, grid.header)) + r" \\ \hline\endhead"
    yield from (
        each.written(_escaped_lines, r"\textbf{%s}".__mod__, r"%s \\", " & ") for each in table.pages if each.rows
    )
    yield r"\end{longtable}"


def _grid(table: ReportTable) -> str:
    header, *rows = (" & ".join(map(escaped, row)) + r" \\ \hline" for row in (table.header, *table.rows))
    kinds = "l|" * len(table.header)
    return "\n".join([rf"\fitted{{\begin{{tabular}}{{{kinds}}}", rf"{header}\hline", *rows, r"\end{tabular}}"])


def _figure(figure: Figure) -> str:
    """Its strokes must run level or upright."""

    def put(x: float, y: float, colour: int, what: str) -> str:
        shade = ",".join(f"{part / 255:.2f}" for part in rgb(colour))
        return rf"\put({x:.1f},{figure.height - y:.1f}){{\color[rgb]{{{shade}}}{what}}}"

    def box(x: float, y: float, width: float, height: float, colour: int) -> str:
        return put(x, y + height, colour, rf"\rule{{{width:.1f}\unitlength}}{{{height:.1f}\unitlength}}")

    parts = []
    for shape in figure.shapes:
        if isinstance(shape, Label):
            side = {"start": "[l]", "middle": "", "end": "[r]"}[shape.anchor]
            text = rf"\strut\textbf{{{escaped(shape.text)}}}" if shape.is_bold else rf"\strut {escaped(shape.text)}"
            parts.append(put(shape.x, shape.y, shape.colour, rf"\makebox(0,0){side}{{{text}}}"))
        elif isinstance(shape, Box):
            x, y, width, height, fill, edge = shape
            parts += [] if edge is None else [box(x - 1, y - 1, width + 2, height + 2, edge)]
            parts.append(box(x, y, width, height, fill))
        else:
            for (x0, y0), (x1, y1) in pairwise(shape.points):
                parts.append(box(min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1, shape.colour))
    opening = rf"\fitted{{\setlength{{\unitlength}}{{0.8pt}}\begin{{picture}}({figure.width:.0f},{figure.height:.0f})"
    return "\n".join([opening, *parts, r"\end{picture}}"])


def _square(bag: Bag) -> str:
    """The outcome square to scale, with the wins shaded."""
    ends = list(accumulate(bag.counts))
    strips = [
        (kind, _SIDE * (ends[kind] - count) / bag.size, _SIDE * count / bag.size)
        for kind, count in enumerate(bag.counts)
        if count
    ]
    parts = []
    for kind, start, size in strips:
        name, low = escaped(bag.classes[kind].letter), _SIDE - start - size
        parts.append(rf"\put({start:.2f},{low:.2f}){{\color[gray]{{0.8}}\rule{{{size:.2f}pt}}{{{size:.2f}pt}}}}")
        if size > 7:
            parts.append(rf"\put({start:.2f},{_SIDE}){{\makebox({size:.2f},12){{{name}}}}}")
            parts.append(rf"\put(-14,{low:.2f}){{\makebox(14,{size:.2f}){{{name}}}}}")
    for truth, x, wide in strips:
        for guess, y, tall in strips:
            if wide > 6 * len(area := str(bag.area(truth, guess))) and tall > 11:
                parts.append(rf"\put({x:.2f},{_SIDE - y - tall:.2f}){{\makebox({wide:.2f},{tall:.2f}){{{area}}}}}")
    for edge in [*(start for _, start, _ in strips), _SIDE]:
        parts.append(rf"\put({edge:.2f},0){{\line(0,1){{{_SIDE}}}}}\put(0,{_SIDE - edge:.2f}){{\line(1,0){{{_SIDE}}}}}")
    parts.append(rf"\put(0,{_SIDE + 12}){{\makebox({_SIDE},12){{truth}}}}\put(-45,0){{\makebox(30,{_SIDE}){{guess}}}}")
    parts.append(rf"\put({_SIDE + 10},0){{Shaded tiles win, and the others lose.}}")
    return "\n".join([rf"\begin{{picture}}({_SIDE + 45},{_SIDE + 26})(-45,0)", *parts, r"\end{picture}"])
