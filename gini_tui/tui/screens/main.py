"""The main screen: the tabs, the panels, the status and entry lines, and the keys that work everywhere."""

from __future__ import annotations

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from gini_tui.core.errors import InputError
from gini_tui.core.measures import GINI
from gini_tui.core.wording import counted
from gini_tui.draw.text import IS_PAINTED, Line, dim, fit, line, short, span, styled, width_of
from gini_tui.draw.themes import THEMES
from gini_tui.tui.options import GUEST_SIZE, PANELS
from gini_tui.tui.panels.bag import BagPanel
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.screens.help import help_page
from gini_tui.tui.tasks import opening, saving
from gini_tui.tui.tasks.dialogue import Changed, Dialogue, GoTo
from gini_tui.tui.widgets.key_bar import Footer, KeyBar
from gini_tui.tui.widgets.picture import Picture
from gini_tui.tui.workspace import Workspace

_PAIRED = ("bag", "splits")
_WITH_TABLE = ("splits", "tree")


class MainScreen(Screen[None], inherit_bindings=False):
    """The screen under every dialog. It mounts a panel when that is first shown."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(name[0], f"go('{name}')", "go to Bag, Splits, Tree, Lesson or Practice") for name in PANELS),
        Binding("e", "examples", "open an example"),
        Binding("u,ctrl+z", "undo", "undo the last edit, or redo it"),
        Binding("r,ctrl+y", "redo", "undo the last edit, or redo it"),
        Binding("O", "open_file", "open a data file"),
        Binding("w", "save", "write the table in view to a CSV file"),
        Binding("c", "copy_table", "copy the table in view"),
        Binding("T", "next_theme", "switch between the dark theme and the light one"),
        Binding("?,f1", "help", "this help"),
        Binding("q", "quit", "quit (ctrl+c too)"),
        Binding("escape", "stop", "stop the work in progress", priority=True),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.dialogue = workspace, Dialogue(self, workspace)
        self.panels = {workspace.front: self.new_panel(workspace.front)}
        self._stage = Horizontal(self.panel, id="panels")
        self._tabs, self._keys = Picture(self._draw_tabs, id="tabs", ground="ground"), KeyBar(self.footer)
        self._tabs.ALLOW_SELECT = False  # type: ignore[misc]

    @property
    def panel(self) -> Panel:
        """The panel in front."""
        return self.panels[self.workspace.front]

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self._stage
        yield Vertical(self.dialogue.status, self.dialogue.entry, self._keys, id="foot")

    async def on_mount(self) -> None:
        await self._arrange()
        self.dialogue.start(opening.begin(self.dialogue))

    async def on_resize(self) -> None:
        if self._size_remark():
            self.dialogue.say("")
        await self._arrange()

    def on_screen_resume(self) -> None:
        self.dialogue.redraw()

    async def on_go_to(self, request: GoTo) -> None:
        await self._arrange(request)

    def on_changed(self, event: Changed) -> None:
        event.stop()
        self.dialogue.wake()
        if self.workspace.front in self.panels:
            self.redraw()

    def on_picture_clicked(self, event: Picture.Clicked) -> None:
        self.dialogue.go(self.tabs()[event.index])

    def on_key(self, event: events.Key) -> None:
        """A key that does nothing because of the keyboard's own state says so."""
        char = event.character or ""
        if not char.isalpha() or (char.isascii() and char.islower()) or event.key in self.active_bindings:
            return
        if not char.isascii():
            self.dialogue.say(f"{char} is no key here. The keys are Latin letters: switch your keyboard's layout.")
        elif char.lower() in self.active_bindings:
            self.dialogue.say(f"{char} is no key here, but {char.lower()} is. Is Caps Lock on?")
        self.dialogue.redraw()

    def paste(self, text: str) -> None:
        entry = self.dialogue.entry
        is_taken = entry.paste(text) if entry.prompt else self.is_active and self.panel.take_paste(text)
        if not is_taken and text.strip():
            self.dialogue.start(opening.open_paste(self.dialogue, text))

    def tabs(self) -> tuple[str, ...]:
        return PANELS

    def badge(self) -> Line:
        """What always stands at the right end of the tabs."""
        return []

    def quit_warning(self) -> str:
        """What quitting would cost, if anything."""
        return "Your work is not saved." if self.workspace.at_risk() else ""

    def farewell(self) -> list[str]:
        """What is printed when the app has ended."""
        return [] if self.workspace.options.guest else self.workspace.farewell()

    def take_up_input(self) -> None:
        """A key, a paste or a click has come, and so the last message has been read."""
        if self.dialogue.status.message:
            self.dialogue.say("")
            self.dialogue.redraw()

    def footer(self) -> Footer:
        workspace = self.workspace
        if self.dialogue.entry.prompt:
            return self.dialogue.entry.footer()
        is_due = workspace.front in _WITH_TABLE and workspace.safekeeping.would_lose(workspace.state)
        examples = "files" if workspace.options.handouts else "examples"
        return {
            "stop": "cancel",
            **(self.panel.footer() if workspace.front in self.panels else {}),
            "examples": "" if workspace.front in ("lesson", "practice") else examples,
            "undo": "undo" if workspace.history.past else "",
            "redo": "redo" if workspace.history.future else "",
            "save": "save" if is_due else "",
            "help": "help",
            "quit": "quit",
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        job = self.dialogue.status.job
        if self.dialogue.entry.prompt:
            return False
        if action == "stop":
            return bool(job and job.can_stop and not job.is_unnoticed)
        return not (self.workspace.options.guest and action in ("open_file", "save"))

    def action_go(self, name: str) -> None:
        self.dialogue.go(name)

    def action_examples(self) -> None:
        self.dialogue.start(opening.open_example(self.dialogue))

    def action_undo(self) -> None:
        self._step(back=True)

    def action_redo(self) -> None:
        self._step(back=False)

    def action_open_file(self) -> None:
        self.dialogue.start(opening.open_file(self.dialogue))

    def action_save(self) -> None:
        if self.workspace.front not in _WITH_TABLE:
            raise InputError("There is no table here to save. Press s to see yours.")
        self.dialogue.start(saving.save(self.dialogue))

    def action_copy_table(self) -> None:
        self.dialogue.start(saving.copy_table(self.dialogue, self.panel.table_to_copy()))

    def action_help(self) -> None:
        active = list(self.active_bindings.values())
        sections = {
            f"{self.workspace.front.title()} panel": [each.binding for each in active if each.node is not self],
            "Everywhere": [each.binding for each in active if each.node is self],
        }
        self.dialogue.start(self.dialogue.show(help_page(sections)))

    def action_next_theme(self) -> None:
        if self.app.theme not in THEMES:
            raise InputError("With fewer than 256 colours, the app has your terminal's own, be they dark or light.")
        self.app.theme = "light" if self.app.theme == "dark" else "dark"

    def action_quit(self) -> None:
        self.dialogue.start(saving.leave(self.dialogue))

    def action_stop(self) -> None:
        self.dialogue.cancel()

    def _step(self, back: bool) -> None:
        if edit := self.workspace.history.step(back):
            self.dialogue.go(edit.panel)
            self.dialogue.say(f"{'Undid' if back else 'Redid'} {edit.what}.")
        else:
            self.dialogue.say(f"There is nothing to {'undo' if back else 'redo'}.")

    async def _arrange(self, request: GoTo | None = None) -> None:
        """Show the panel in front. Bag and Splits stand side by side once each has the room that it has at 80×24."""
        (width, height), front = self.app.size, self.workspace.front
        is_wide = width >= 160 or (width >= 140 and height >= 36)
        shown = _PAIRED if is_wide and front in _PAIRED else (front,)
        with self.app.batch_update():
            for name in shown:
                if name not in self.panels:
                    self.panels[name] = self.new_panel(name)
                    await self._stage.mount(self.panels[name], before=0 if name == "bag" else None)
            self._stage.set_class(len(shown) > 1, "-paired")
            self._stage.set_class(len(shown) > 1 and height >= 36, "-tall")
            for name, panel in self.panels.items():
                panel.display, panel.is_paired = name in shown, len(shown) > 1
                if request:
                    panel.arrive(request)
            if front == self.workspace.front:
                self.redraw()
            self.refresh(layout=True)  # Otherwise a frame of the old layout would go out first.

    def new_panel(self, name: str) -> Panel:
        """All but the first need NumPy, and so are loaded only now."""
        if name == "bag":
            return BagPanel(self.dialogue)
        from gini_tui.tui.panels.others import PANEL_CLASSES

        return PANEL_CLASSES[name](self.dialogue)

    def redraw(self) -> None:
        shown = [panel for panel in self.panels.values() if panel.display]
        for panel in shown:
            panel.follow_state()
        if not self.dialogue.entry.prompt and self.panel.display:
            self.set_focus(self.panel.keyboard_widget(), scroll_visible=False)
        for panel in shown:
            panel.redraw()
        self.redraw_edges()

    def redraw_edges(self) -> None:
        """The tabs, the status line and the keys."""
        if self.workspace.front in self.panels:
            self.dialogue.status.remark = (
                line(dim(too_odd)) if (too_odd := self._size_remark()) else self.panel.remark()
            )
        for picture in self._tabs, self.dialogue.status, self._keys:
            picture.redraw()

    def _size_remark(self) -> str:
        width, height = self.app.size
        if self.workspace.options.guest and (width > GUEST_SIZE[0] or height > GUEST_SIZE[1]):
            most = f"{GUEST_SIZE[0]}×{GUEST_SIZE[1]}"
            return f"A class server draws at most {most}. Make the window smaller, or its text larger."
        if self.workspace.front in ("lesson", "practice", "asked") and (width < 80 or height < 24):
            return "Enlarge the window to 80×24 to see all of this."
        return ""

    def _draw_tabs(self, width: int, height: int) -> list[Line]:
        workspace, state = self.workspace, self.workspace.state
        tabs: Line = []
        for index, name in enumerate(self.tabs()):
            if name == workspace.front:
                tab = line(" ", span(f" {name.title()} " if IS_PAINTED.get() else f"[{name.title()}]", "tab"))
            else:
                tab = line("  ", span(name[0].upper(), "underline" if name in PANELS else "dim"), dim(name[1:]), " ")
            tabs += styled(tab, action=("tab", index))
        facts, badge = [], self.badge()
        room = width - width_of(tabs) - width_of(badge)
        if workspace.front in _WITH_TABLE:
            name = short(state.source.name, max(room - 22, 10))
            facts += [f"{name}*" if workspace.has_edits else name, counted(workspace.analysis.table.bag.size, "row")]
            facts += [f"leaf {state.min_leaf:,}+"] if state.min_leaf > 1 else []
            facts += ["multiway"] if state.multiway else []
        if state.measure is not GINI and workspace.front in ("bag", *_WITH_TABLE):
            facts.append(state.measure.title)
        return [tabs + fit(line(dim(", ".join(facts)), " "), max(room, 0), ">") + badge]
