"""A report as a LaTeX document that needs only the packages of a basic installation."""

from collections.abc import Sequence
from itertools import accumulate

from gini_tui.core.bag import Bag
from gini_tui.core.wording import visible
from gini_tui.export.report import Block, Heading, Report, ReportTable, Room

_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {char: f"{{{char}}}" for char in "[]*-`',"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", '"': r"\textquotedbl{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "…": r"\dots{}", "›": r"\textgreater{}"}
    | {"≤": r"$\le$", "≈": r"$\approx$", "×": r"$\times$", "²": r"$^2$", "Σ": r"$\Sigma$", "→": r"$\to$"}
)
_PREAMBLE = r"""\documentclass{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\else\usepackage{fontspec}\fi
\usepackage[margin=2cm]{geometry}
\usepackage{array,color,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
% pdfLaTeX has no letter for most of Unicode, so it prints such a character's number.
\newcommand{\spare}[2]{%
  \ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{[U+#2]}\fi\fi}"""
_SIDE, _PAGE_CHARACTERS = 150, 104


def escaped(text: str) -> str:
    return visible(text).translate(_ESCAPES).replace("{,} ", ", ").replace(" {-} ", " $-$ ")


def latex(report: Report) -> str:
    body = "\n\n".join([rf"\section*{{{escaped(report.title)}}}", *map(_block, report.blocks)])
    spares = [rf"\spare{{{char}}}{{{ord(char):04X}}}" for char in sorted(set(body)) if not char.isascii()]
    return "\n".join([_PREAMBLE, *spares, r"\begin{document}", body, r"\end{document}"])


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return rf"\subsection*{{{escaped(block.text)}}}"
    if isinstance(block, ReportTable):
        return _table(block)
    if isinstance(block, Bag):
        return _square(block)
    return r"\vspace{2cm}" if isinstance(block, Room) else escaped(block)


def _table(grid: ReportTable) -> str:
    def row(cells: Sequence[str], is_bold: bool) -> str:
        return " & ".join(rf"\textbf{{{escaped(cell)}}}" if is_bold else escaped(cell) for cell in cells) + r" \\"

    # Fixed widths line the header up with the rows on the first run, which longtable's own do not.
    sizes = [min(max(map(len, column)), 40) + 4 for column in zip(grid.header, *grid.rows, strict=True)]
    page = max(sum(sizes), _PAGE_CHARACTERS)
    font = r"\small" if page > _PAGE_CHARACTERS else ""
    kinds = "".join(
        rf"@{{}}>{{\raggedright\arraybackslash{font}}}p{{{size / page - 0.011:.3f}\linewidth}}"
        r"@{\hspace{0.01\linewidth}}"
        for size in sizes
    )
    rows = (row(cells, index in grid.marked) for index, cells in enumerate(grid.rows))
    return "\n".join(
        [rf"\begin{{longtable}}[l]{{{kinds}}}", row(grid.header, False) + r" \hline\endhead", *rows, r"\end{longtable}"]
    )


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
