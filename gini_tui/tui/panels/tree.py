"""The Tree panel: grow a tree by hand, and see that each node is a bag and a candidate table again."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.worker import get_current_worker

from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_NODES
from gini_tui.core.progress import Progress
from gini_tui.core.tree import Tree
from gini_tui.data.typed.entries import typed_value
from gini_tui.draw.layout import clamped
from gini_tui.draw.rules import breadcrumb, rows_line
from gini_tui.draw.text import Line
from gini_tui.draw.tree import cards
from gini_tui.draw.tree.diagram import spacing
from gini_tui.draw.tree.outline import journey, why_leaf
from gini_tui.draw.tree.regions import plane_of
from gini_tui.export.report import ReportTable
from gini_tui.export.tree import tree_table
from gini_tui.teach import class_questions
from gini_tui.tui.panels.table_panel import TablePanel
from gini_tui.tui.tasks import analysing
from gini_tui.tui.tasks.dialogue import BorrowedBag, Dialogue, GoTo
from gini_tui.tui.widgets.entry import AbandonedError, Prompt
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.picture import Picture
from gini_tui.tui.widgets.row_list import RowList


class TreePanel(TablePanel):
    """The tree as a list of nodes. After an edit, a large one is worked out again on a thread."""

    NAME = "tree"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("*", "take_best", "split the node at its best cut"),
        Binding("enter,f", "choose", "choose the node's feature and cut yourself"),
        Binding("+,=", "grow", "grow every leaf to a depth"),
        Binding("d,delete,-", "collapse", "delete the node's cut, and all below it"),
        Binding("o", "open_bag", "open the node in the Bag panel"),
        Binding("v", "next_view", "view it another way: its regions, a drawing, or a list"),
        Binding("y", "try_row", "type a row's values, and follow it to its leaf"),
        Binding("left", "to_parent", "go to the parent, or to the first child"),
        Binding("right", "to_child", "go to the parent, or to the first child"),
        Binding("tab", "to_sibling", "go to the next child of the same parent"),
    ]

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(dialogue)
        self._outline = RowList(self._draw_nodes, heading=lambda _: 2)
        self._regions = Picture(self._draw_regions, id="regions")
        self._wanted_view = ""
        self._followed: tuple[Tree | None, dict[int, Fraction | str | None]] = None, {}
        self._cursor = 0
        self._wanted: tuple[int, ...] | None = None
        self._working_on: Analysis | None = None

    @property
    def is_waiting(self) -> bool:
        return self.workspace.analysis.is_tree_slow

    @property
    def grown(self) -> Tree:
        return self.workspace.analysis.tree

    @property
    def cursor(self) -> int:
        return clamped(self._cursor, len(self.grown.nodes))

    @property
    def views(self) -> list[str]:
        """The ways to see this tree that are true and fit the screen, the best first."""
        width, height = self.app.size
        fits = spacing(self.grown, width - 2, height - 5 - cards.node_rows(width))
        possible = {"regions": plane_of(self.grown), "drawing": fits, "list": True}
        order = possible if cards.has_room_for_regions(self.grown, width) else ("list", "regions", "drawing")
        return [view for view in order if possible[view]]

    @property
    def view(self) -> str:
        return self._wanted_view if self._wanted_view in (views := self.views) else views[0]

    def compose(self) -> ComposeResult:
        with Vertical():
            yield self._outline
            yield Picture(self._draw_node, id="node", fits=True)
        yield self._regions

    def arrive(self, request: GoTo) -> None:
        self._wanted, view = request.cursors.get(self.NAME, (None, None))
        self._wanted_view = self._wanted_view if view is None else view

    def cursors(self) -> tuple[tuple[int, ...], str]:
        return () if self.is_waiting else self.grown.path(self.cursor), self._wanted_view

    def question(self) -> class_questions.Recipe:
        return class_questions.on_node(self.workspace.analysis.at(self.cursors()[0]))

    def follow_state(self) -> None:
        analysis = self.workspace.analysis
        if self.is_waiting:
            if self._working_on is not analysis:
                self._working_on = analysis
                self._work_out(analysis)
            self._outline.show(0, range(0))
            self._regions.display = False
            return
        if self._wanted is not None:
            self._cursor, self._wanted = self.grown.reached_by(self._wanted), None
        self._working_on = None
        self._regions.display = self.view == "regions"
        self._outline.show(0 if self.view == "drawing" else len(self.grown.nodes), range(self.cursor, self.cursor + 1))

    def keyboard_widget(self) -> Widget:
        return self._outline

    def footer(self) -> Footer:
        if self.is_waiting:
            return {}
        is_split = self.grown.nodes[self.cursor].cut
        return {
            "take_best": "" if is_split else "best cut",
            "choose": "choose",
            "grow": "grow",
            "collapse": "collapse" if is_split else "",
            "next_view": "view" if len(self.views) > 1 else "",
            "try_row": "try a row" if self.grown.depth else "",
            "measure": "measure",
        }

    def remark(self) -> Line:
        if self.is_waiting or not self.cursor:
            return []
        return rows_line(breadcrumb(self.grown.table, self.grown.steps(self.cursor), self.app.size.width - 8))

    def table_to_copy(self) -> ReportTable | None:
        return None if self.is_waiting else tree_table(self.grown)

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        if not self.is_waiting:
            self.action_click_node(self.cursor + event.step)
            self.dialogue.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("measure", "multiway", "hide", "min_leaf", "label", "notes") or not self.is_waiting

    def action_click_node(self, index: int) -> None:
        self._cursor = clamped(index, len(self.grown.nodes))

    def action_to_parent(self) -> None:
        self._cursor = self.grown.parents[self.cursor]

    def action_to_child(self) -> None:
        if self.grown.nodes[self.cursor].cut:
            self._cursor = self.cursor + 1

    def action_to_sibling(self) -> None:
        if cursor := self.cursor:
            siblings = self.grown.children[self.grown.parents[cursor]]
            self._cursor = siblings[(self.grown.branch(cursor) + 1) % len(siblings)]

    def action_next_view(self) -> None:
        views = self.views
        self._wanted_view = views[(views.index(self.view) + 1) % len(views)]

    def action_take_best(self) -> None:
        self.dialogue.start(self._take_best(self.cursor))

    def action_choose(self) -> None:
        self.dialogue.start(analysing.rank_features(self.dialogue, self.grown.path(self.cursor)))

    def action_grow(self) -> None:
        self.dialogue.start(self._grow())

    def action_collapse(self) -> None:
        if not self.grown.nodes[self.cursor].cut:
            raise InputError("This is a leaf already. Move to its parent with ←.")
        analysis = self.workspace.analysis.with_tree(self.grown.collapsed(self.cursor))
        self.workspace.commit("collapsing a node", analysis=analysis)

    def action_open_bag(self) -> None:
        tree = self.grown
        if not tree.table.bag.size:
            raise InputError(why_leaf(tree, 0))
        rows = breadcrumb(tree.table, tree.steps(self.cursor), 70)
        borrowed = BorrowedBag(tree.nodes[self.cursor].bag, rows, self.NAME)
        self.dialogue.go("bag", lambda: borrowed)

    def action_try_row(self) -> None:
        if not self.grown.depth:
            raise InputError("With no cut yet, every row stays at the root. Press * to make one.")
        self.dialogue.start(self._try_row(self.grown))

    @work(thread=True, exclusive=True, description="tree")
    def _work_out(self, analysis: Analysis) -> None:
        worker = get_current_worker()

        def progress(share: float) -> None:
            if worker.is_cancelled or self.workspace.analysis is not analysis:
                raise AbandonedError

        with suppress(AbandonedError):
            analysis.worked_out(progress)
            self.dialogue.redraw()

    async def _take_best(self, node: int) -> None:
        def split(analysis: Analysis, progress: Progress) -> Analysis:
            tree = analysis.tree
            if not (best := tree.best(node)) or tree.nodes[node].bag.is_pure:
                raise InputError(why_leaf(tree, node))
            if (cut := tree.nodes[node].cut) and cut.rule == best.cut.rule:
                raise InputError("This node has its best cut already. Move to a leaf.")
            return analysis.with_tree(tree.split(node, best.cut))

        analysing.commit_tree(
            self.dialogue, "splitting a node", await analysing.derive(self.dialogue, "Splitting", split)
        )

    async def _grow(self) -> None:
        hint = f"the minimum leaf is {self.workspace.state.min_leaf:,}; k changes it"
        prompt = Prompt("Grow to depth", str(self.grown.depth + 1), hint, offered=True)
        depth = await self.dialogue.ask(prompt, partial(analysing.whole_entry, 0, MAX_NODES))
        path = self.grown.path(self.cursor)
        analysis = await analysing.derive(
            self.dialogue,
            "Growing",
            lambda analysis, progress: analysis.with_tree(analysis.tree.grown(depth, progress)),
        )
        analysing.commit_tree(self.dialogue, "growing the tree", analysis)
        self._wanted = path
        if analysis.tree.depth < depth:
            self.dialogue.say(f"It stops at depth {analysis.tree.depth:,}: no leaf can or need split further.")

    async def _try_row(self, tree: Tree) -> None:
        """Ask for each value that the row's way down depends on."""
        values: dict[int, Fraction | str | None] = {}
        self._cursor, self._followed = 0, (tree, values)
        while cut := tree.nodes[self._cursor].cut:
            column = tree.table.columns[cut.rule.column]
            kinds = "a number" if column.is_numeric else ", ".join((column.categories or ())[:6])
            prompt = Prompt(f"The row's {column.name}", hint=f"{kinds}, or ? if missing")
            accept = partial(typed_value, column=column, options=self.workspace.state.source.options)
            values[cut.rule.column] = await self.dialogue.ask(prompt, accept)
            self._cursor = tree.follow(values)
        self.dialogue.say(journey(tree, values))

    def _draw_nodes(self, shown: range, width: int, height: int) -> list[Line]:
        if self.is_waiting:
            return cards.waiting_card(width, height)
        if self.view == "drawing":
            return cards.drawing_card(self.grown, self.cursor, width, height)
        return cards.outline_card(self.grown, self.cursor, shown, width, height)

    def _draw_regions(self, width: int, height: int) -> list[Line]:
        if self.is_waiting:
            return []
        tree, values = self._followed
        is_followed = tree is self.grown and self.grown.follow(values) == self.cursor
        return cards.regions_card(self.grown, self.cursor, width, height, values if is_followed else {})

    def _draw_node(self, width: int, height: int) -> list[Line]:
        return [] if self.is_waiting else cards.node_card(self.grown, self.cursor, width, self.workspace.covers.are_on)
