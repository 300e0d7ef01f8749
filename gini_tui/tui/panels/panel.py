"""What every panel has in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from textual.widget import Widget

from gini_tui.core.errors import InputError
from gini_tui.draw.text import Line
from gini_tui.tui.tasks.dialogue import Dialogue, GoTo
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.picture import Picture

if TYPE_CHECKING:
    from gini_tui.export.report import ReportTable
    from gini_tui.teach.class_questions import Recipe


class Panel(Widget):
    """A view of the workspace. It holds its cursors, and nothing that undo would need."""

    NAME: ClassVar[str]

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(id=self.NAME)
        self.dialogue, self.workspace = dialogue, dialogue.workspace
        self.is_paired = False

    @property
    def is_in_front(self) -> bool:
        return self.workspace.front == self.NAME

    def arrive(self, request: GoTo) -> None:
        """Take up what came with a request for this panel."""

    def cursors(self) -> Any:
        """Where this panel is, as plain data that a request can bring it back to."""

    def question(self) -> Recipe:
        """How to make a question on what is in view."""
        raise InputError("There is nothing here to ask about.")

    def follow_state(self) -> None:
        """Bring the cursors and the lists into line with the state. It is called before each drawing."""

    def keyboard_widget(self) -> Widget:
        """The widget that has the focus while this panel is in front."""
        return self

    def footer(self) -> Footer:
        return {}

    def remark(self) -> Line:
        """What the status line says while it has no message."""
        return []

    def table_to_copy(self) -> ReportTable | None:
        return None

    def take_paste(self, text: str) -> bool:
        """Whether a paste was for this panel, and so is not a table to open."""
        return False

    def redraw(self) -> None:
        for picture in self.walk_children(Picture):
            picture.redraw()

    def come_forward(self) -> None:
        """The mouse is used here, perhaps while the panel beside this one is in front."""
        if not self.is_in_front:
            self.workspace.front = self.NAME
            self.dialogue.redraw()

    def on_mouse_down(self) -> None:
        self.come_forward()

    async def on_picture_clicked(self, event: Picture.Clicked) -> None:
        event.stop()
        await self.app.run_action(f"click_{event.name}({event.index})", self)
