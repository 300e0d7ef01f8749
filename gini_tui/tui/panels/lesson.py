"""The Lesson panel: one idea and one live picture to a step."""

from __future__ import annotations

from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from gini_tui.core.analysis import Analysis
from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.measures import ENTROPY, GINI
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.settings import SplitSettings
from gini_tui.data.options import Options
from gini_tui.data.typed.rows import parse_rows, rows_text
from gini_tui.draw.layout import clamped
from gini_tui.draw.text import Line, Part, bold, dim, line, short, span
from gini_tui.teach import class_questions, pages
from gini_tui.teach.lesson import MAX_LESSON_ROWS, STEPS
from gini_tui.teach.question import Question
from gini_tui.teach.scene import Scene
from gini_tui.tui.panels.bag_editor import BagEditor
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.panels.row_editor import RowEditor
from gini_tui.tui.screens.dialog import Choice, Menu
from gini_tui.tui.tasks import opening
from gini_tui.tui.tasks.dialogue import Answered, Dialogue, GoTo
from gini_tui.tui.widgets.entry import Prompt
from gini_tui.tui.widgets.key_bar import Footer, typing
from gini_tui.tui.widgets.picture import Picture
from gini_tui.tui.workspace import lesson_analysis

_GAME_STEP = 1
_COPY = "This is a copy from the lesson. Press l to go back, or u for what you had here."


class Prediction(NamedTuple):
    """What was said of a step's last prediction. It holds only for the numbers in its `scene`."""

    scene: Scene
    says: Line
    is_revealed: bool


class Strip(Picture, can_focus=True):
    """The one line that lists the step's classes or rows."""


class LessonPanel(Panel, can_focus=True):
    """The step in view, over the lesson's own bag or rows."""

    NAME = "lesson"
    BINDINGS: ClassVar[list[BindingType]] = [
        # While a question is on screen, these come before the keys that edit.
        Binding("enter", "predict", "type your prediction: a digit starts one too", priority=True),
        *typing("0123456789.", "start_prediction", priority=True),
        Binding("right,pagedown", "forward", "reveal, or go to the next step"),
        Binding("left,pageup", "back", "go back a step"),
        Binding("up", "move(-1)", "move through the classes or the rows"),
        Binding("down", "move(1)", "move through the classes or the rows"),
        Binding("m", "entropy", "see entropy beside Gini in the Bag panel"),
        Binding("tab", "steps", "list the steps"),
        Binding("o", "carry", "open this step's bag or rows in the free panel"),
    ]

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(dialogue)
        step = self.workspace.options.step or self.workspace.recalled("lesson").get("step")
        self.number = clamped(step - 1, len(STEPS)) if isinstance(step, int) else 0
        self._predictions: dict[int, Prediction] = {}
        self._class_list = Strip(lambda width, _: [pages.class_strip(self._scene(), self.bags.cursor, width)])
        self._rows = Strip(lambda width, _: [pages.row_strip(self._scene(), self.rows.cursor, width)])
        self.bags = BagEditor(self._class_list, dialogue, lambda: self.workspace.state.lesson_bag, self._put_bag)
        self.rows = RowEditor(self._rows, dialogue, self._analysis, self._put_analysis, Options)

    @property
    def subject(self) -> str:
        return STEPS[self.number].subject

    def compose(self) -> ComposeResult:
        yield Picture(lambda *size: pages.step_page(self.number, self._scene(), self._prediction(), *size))
        yield from (self.bags, self.rows)

    def arrive(self, request: GoTo) -> None:
        if self.NAME in request.cursors:
            self.number, kind, row = request.cursors[self.NAME]
            self.bags.select(kind)
            self.rows.select(row)

    def cursors(self) -> tuple[int, int, int]:
        return self.number, self.bags.cursor, self.rows.cursor

    def question(self) -> class_questions.Recipe:
        return class_questions.on_step(self.number, self._scene())

    def follow_state(self) -> None:
        self.bags.display, self.rows.display = self.subject == "bag", self.subject == "column"
        self.bags.can_play = self.number == _GAME_STEP

    def keyboard_widget(self) -> Widget:
        return {"bag": self._class_list, "column": self._rows}.get(self.subject, self)

    def footer(self) -> Footer:
        return {
            "predict": "predict",
            "forward": "reveal" if self._asked() else "next" if self.number + 1 < len(STEPS) else "",
            "back": "back" if self.number else "",
            "play": "play",
            "play_many": "×1,000" if self.bags.game else "",
            "nudge": "count",
            "next_label": "label",
            "move": "row" if self.subject == "column" else "",
            "entropy": "entropy",
            "steps": "steps",
            "carry": "open",
        }

    def take_paste(self, text: str) -> bool:
        if self._asked():
            self.action_start_prediction(" ".join(text.split()))
        return bool(self._asked())

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.app.simulate_key("down")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.app.simulate_key("up")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("predict", "start_prediction"):
            return bool(self._asked())
        is_map = self.subject == "map"
        return {"entropy": is_map, "carry": not is_map, "move": not is_map}.get(action, True)

    def action_forward(self) -> None:
        if self._asked():
            self._predictions[self.number] = Prediction(self._scene(), [], is_revealed=True)
        else:
            self.action_click_step(self.number + 1)

    def action_back(self) -> None:
        self.action_click_step(self.number - 1)

    def action_move(self, step: int) -> None:
        editor = self.bags if self.subject == "bag" else self.rows
        editor.select(editor.cursor + step)

    def action_predict(self) -> None:
        self.action_start_prediction("")

    def action_start_prediction(self, first: str) -> None:
        asked, scene = self._asked(), self._scene()
        assert asked

        def judge(text: str) -> None:
            verdict = asked.judge(text)
            says = line(span("Right.", "best"))
            if not verdict.right:
                says = line(span(f"Not {short(text.strip(), 16)}. ", "error"), verdict.says)
            self._predictions[self.number] = Prediction(scene, says, verdict.right)
            self.post_message(Answered(asked, asked.as_given(text), verdict))

        self.dialogue.start(self.dialogue.ask(Prompt("Your prediction", first, asked.form, joins_lines=True), judge))

    def action_steps(self) -> None:
        self.dialogue.start(self._choose_step())

    def action_carry(self) -> None:
        if self.subject == "bag":
            self.dialogue.go("bag")
            self.workspace.commit("opening the lesson's bag", bag=self.workspace.state.lesson_bag)
            self.dialogue.say(_COPY)
        else:
            loaded = parse_rows(rows_text(self._analysis().table), Options(), "lesson rows")
            self.dialogue.start(opening.show(self.dialogue, loaded, opening.Opening(says=_COPY, measure=GINI)))

    def action_entropy(self) -> None:
        self.dialogue.go("bag")
        self.workspace.set_settings(ENTROPY, self.workspace.state.min_leaf)

    def action_click_step(self, number: int) -> None:
        self.number = clamped(number, len(STEPS))
        self.dialogue.remember("lesson", {"step": self.number + 1})

    def action_click_class(self, kind: int) -> None:
        self.bags.select(kind)

    def action_click_ball(self, kind: int) -> None:
        self.bags.select(kind)

    def action_click_row(self, index: int) -> None:
        self.rows.select(index)

    async def _choose_step(self) -> None:
        steps = [Choice(f"{number + 1:>2}", step.title, number) for number, step in enumerate(STEPS)]
        self.action_click_step(await self.dialogue.choose(Menu("The steps", steps, cursor=self.number)))

    def _analysis(self) -> Analysis:
        return self.workspace.state.lesson_analysis or lesson_analysis(SplitSettings())

    def _scene(self) -> Scene:
        analysis, last = self._analysis(), self._predictions.get(self.number)
        index = analysis.candidates.after(self.rows.cursor) if isinstance(analysis.candidates, Thresholds) else 0
        is_revealed = bool(last and last.is_revealed) or not STEPS[self.number].predict
        bag = self.bags.bag if self.bags.bag.size else self.workspace.state.lesson_bag
        # A class with no balls has no column to point at.
        kind = self.bags.cursor if bag.counts[self.bags.cursor] or not self.number else bag.majority
        return Scene(bag, analysis, kind, index, self.bags.game, is_revealed)

    def _asked(self) -> Question | None:
        scene, predict = self._scene(), STEPS[self.number].predict
        return predict(scene) if predict and not scene.revealed else None

    def _prediction(self) -> list[Part]:
        asked, last = self._asked(), self._predictions.get(self.number)
        said: list[Part] = [last.says] if last and last.says and last.scene[:4] == self._scene()[:4] else []
        if not asked:
            return said
        way_on = dim("Try again, or → to see it." if said else "Type your answer, or → to see it.")
        return [line(bold("Predict: "), asked.brief), *said, way_on]

    def _put_bag(self, what: str, bag: Bag) -> None:
        if not bag.size:
            raise InputError("The lesson's bag needs at least one ball.")
        self.workspace.commit(what, lesson_bag=bag)

    def _put_analysis(self, what: str, analysis: Analysis) -> None:
        has_gaps = analysis.candidates.has_missing or analysis.table.unlabelled
        if not len(analysis.candidates) or has_gaps or analysis.bag.size > MAX_LESSON_ROWS:
            raise InputError(
                f"The lesson takes up to {MAX_LESSON_ROWS} rows, "
                "with two different values and none missing. Press o for the free panel."
            )
        self.workspace.commit(what, lesson_analysis=analysis)
