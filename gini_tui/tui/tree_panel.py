"""The Tree panel: grow a tree by hand, and see that each node is a bag and a candidate table again."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_NODES
from gini_tui.core.numbers import decimal_text, exact
from gini_tui.core.tree import Tree
from gini_tui.core.wording import counted, listed
from gini_tui.data.typed.rows import typed_cell
from gini_tui.draw.figures import counts_by_letter, equals, legend
from gini_tui.draw.layout import box, indented, listed_row, position, rule, stacked, window
from gini_tui.draw.rules import breadcrumb, rows_line
from gini_tui.draw.text import Line, clip, dim, line, paragraphs, short
from gini_tui.draw.tree import outline as draw
from gini_tui.draw.tree.diagram import diagram
from gini_tui.tui import choices
from gini_tui.tui.bag_panel import BorrowedBag
from gini_tui.tui.keys import Key, clamped, moving
from gini_tui.tui.panel import Panel
from gini_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from gini_tui.core.progress import Progress
    from gini_tui.export.report import ReportTable
    from gini_tui.tui.desk import Desk


class TreePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cursor = self._top = 0
        self._page = 10

    @property
    def tree(self) -> Tree:
        return self.desk.analysis.tree

    @property
    def cursor(self) -> int:
        return clamped(self._cursor, len(self.tree.nodes))

    def bindings(self) -> list[Key]:
        is_split = bool(self.tree.nodes[self.cursor].cut)
        return [
            Key("*", self._take_best, "split the node at its best cut", "" if is_split else "best cut"),
            Key(
                "enter f",
                lambda: choices.rank_features(self.desk, self.cursor),
                "choose the node's feature and cut yourself",
                "choose",
            ),
            Key("+ =", self._ask_depth, "grow every leaf to a depth", "grow"),
            Key(
                "d delete -",
                self._collapse,
                "delete the node's cut, and all below it",
                ("collapse" if is_split else ""),
            ),
            Key("o", self._open, "open the node in the Bag panel", "open"),
            Key(
                "y",
                self._try_row,
                "type a row's values, and follow it to its leaf",
                ("try a row" if self.tree.depth else ""),
            ),
            *moving(lambda step: self.click("node", self.cursor + step), self._page, "the nodes"),
            Key(
                "left",
                lambda: self.click("node", self.tree.parents[self.cursor]),
                "go to the parent, or to the first child",
                shown="← →",
            ),
            Key("right", lambda: self.click("node", self.cursor + is_split)),
            Key("tab", self._to_sibling, "go to the other child of the same parent"),
            self.desk.measure_key(),
            *choices.study_keys(self.desk),
        ]

    def click(self, name: str, place: int) -> None:
        self._cursor = clamped(place, len(self.tree.nodes))

    def grid(self) -> ReportTable | None:
        from gini_tui.export.tree import tree_table

        return tree_table(self.tree)

    def draw(self, cells: int, height: int, focused: bool) -> list[Line]:
        tree, cursor, inner = self.tree, self.cursor, cells - 4
        outline_cells = min(inner - 1, 130)
        fit = paragraphs(draw.progress(tree, inner), inner)
        about = paragraphs(draw.about_node(tree, cursor), inner)[:4]
        if not draw.counts_mark(tree, outline_cells):
            about.insert(0, clip(line(dim("Counts: "), counts_by_letter(tree.nodes[cursor].bag)), inner))
        about = [
            rows_line(breadcrumb(tree, cursor, inner - 6)),
            *about,
            *[[]] * (3 - len(about)),
        ]
        room = height - len(fit) - len(about) - 5
        shown = window(cursor, self._top, len(tree.nodes), room)
        self._top, self._page = shown.start, room
        header, *rows = indented(draw.outline(tree, shown, outline_cells))
        rows = [
            listed_row(row, cells - 2, ("node", index), index == cursor) for index, row in zip(shown, rows, strict=True)
        ]
        rows += indented([[], *diagram(tree, inner, room - len(rows) - 1, cursor)])
        if not tree.depth and not tree.table.bag.is_pure:
            rows += indented(
                paragraphs([dim("A tree starts as one bag. Press * to cut it in two, or + to grow it.")], inner - 1),
                2,
            )
        bag, measure = tree.nodes[cursor].bag, tree.settings.measure
        impurity = f", {measure.symbol} {equals(measure.of(bag), cells - 36)}" if bag.size else ""
        title = f"Tree: depth {tree.depth:,}, {counted(len(tree.leaves), 'leaf', 'leaves')}"
        lines = box(title, [*indented([header]), *rows], cells, room + 3, position(shown, len(tree.nodes)))
        lines = stacked(lines, f"This node: {counted(bag.size, 'row')}{impurity}", indented(about), len(about) + 1)
        lines = stacked(lines, "The whole tree", indented(fit), len(fit) + 1)
        return [*lines[:-1], rule("", cells, "└┘", clip(legend(tree.table.bag, tree.table.label_name), cells - 6))]

    def _to_sibling(self) -> None:
        if cursor := self.cursor:
            self._cursor = self.tree.child(
                self.tree.parents[cursor], "right" if self.tree.side(cursor) == "left" else "left"
            )

    def _take_best(self) -> None:
        node = self.cursor

        def split(analysis: Analysis, progress: Progress) -> Analysis:
            tree = analysis.tree
            if not (best := tree.best_cuts(node)) or tree.nodes[node].bag.is_pure:
                raise InputError(draw.why_leaf(tree, node))
            if (cut := tree.nodes[node].cut) and cut.rule == best[0].rule:
                raise InputError("This node has its best cut already. Move to a leaf.")
            return analysis.but(grown=tree.split(node, best[0]), path=())

        choices.derive(
            self.desk, "Splitting", split, lambda analysis: choices.commit_tree(self.desk, "splitting a node", analysis)
        )

    def _ask_depth(self) -> None:
        def submit(text: str) -> None:
            depth, path = choices.whole_entry(text, 0, MAX_NODES), self.tree.path(self.cursor)

            def grown(analysis: Analysis) -> None:
                choices.commit_tree(self.desk, "growing the tree", analysis)
                self._cursor = analysis.tree.reached_by(path)
                if analysis.tree.depth < depth:
                    self.desk.say(f"It stops at depth {analysis.tree.depth:,}: no leaf can or need split further.")

            choices.derive(
                self.desk,
                "Growing",
                lambda analysis, progress: analysis.but(grown=analysis.tree.grown(depth, progress), path=()),
                grown,
            )

        hint = f"the minimum leaf is {self.desk.state.min_leaf:,}; k changes it"
        self.desk.prompt = Prompt("Grow to depth", submit, str(self.tree.depth + 1), hint, offered=True)

    def _collapse(self) -> None:
        if not self.tree.nodes[self.cursor].cut:
            raise InputError("This is a leaf already. Move to its parent with ←.")
        self.desk.commit(
            "collapsing a node", analysis=self.desk.analysis.but(grown=self.tree.collapsed(self.cursor), path=())
        )

    def _open(self) -> None:
        if not self.tree.table.bag.size:
            raise InputError(draw.why_leaf(self.tree, 0))
        self.desk.go(
            "bag", BorrowedBag(self.tree.nodes[self.cursor].bag, breadcrumb(self.tree, self.cursor, 70), "tree")
        )

    def _try_row(self) -> None:
        if not self.tree.depth:
            raise InputError("With no cut yet, every row stays at the root. Press * to make one.")
        self._follow(self.tree, {})

    def _follow(self, tree: Tree, values: dict[int, Fraction | str | None]) -> None:
        """Walk down as far as the values typed so far lead, and ask for the next one."""
        self._cursor = tree.follow(values)
        node = tree.nodes[self._cursor]
        if not node.cut:
            spelled = {
                place: "?" if value is None else value if isinstance(value, str) else decimal_text(value)
                for place, value in values.items()
            }
            row = listed(
                [
                    f"{short(tree.table.columns[place].name, 20)} = {short(value, 20)}"
                    for place, value in spelled.items()
                ]
            )
            cuts = filter(None, (tree.nodes[index].cut for index in tree.lineage(self._cursor)))
            unseen = {spelled[cut.rule.column] for cut in cuts if not cut.rule.side(values[cut.rule.column])}
            aside = (
                f" A node never saw {listed(sorted(unseen))}, so the row followed its larger child." if unseen else ""
            )
            self.desk.say(
                f"A row with {row} reaches this leaf, "
                f"which predicts {node.bag.classes[node.bag.majority].name}.{aside}",
                is_note=True,
            )
            return
        place = node.cut.rule.column
        column = tree.table.columns[place]

        def submit(text: str) -> None:
            cell = typed_cell(text, column, self.desk.state.source.options)
            value = cell and (
                exact(cell)
                if column.is_numeric
                else column.unit.around(decimal_text(exact(cell)))
                if column.numbers_as_categories
                else cell
            )
            self._follow(tree, values | {place: value})

        kinds = "a number" if column.is_numeric else ", ".join((column.categories or ())[:6])
        self.desk.prompt = Prompt(f"The row's {column.name}", submit, hint=f"{kinds}, or ? if missing")
