"""The Lesson panel: one idea and one live picture to a step."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gini_tui.core.analysis import Analysis
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import SplitSettings
from gini_tui.core.errors import InputError
from gini_tui.core.measures import ENTROPY, GINI
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.data.options import Options
from gini_tui.data.typed.rows import LESSON_ROWS, parse_rows, row_texts, rows_text, typed_analysis
from gini_tui.draw.figures import named
from gini_tui.draw.layout import beside, box, centred, indented, sized, window
from gini_tui.draw.text import Line, Part, bold, clip, dim, line, paragraphs, short, span, styled, width_of
from gini_tui.teach.lesson import MAX_LESSON_ROWS, STEPS
from gini_tui.teach.question import Question
from gini_tui.teach.scene import Scene
from gini_tui.tui.bag_editor import BagEditor
from gini_tui.tui.column_editor import ColumnEditor
from gini_tui.tui.dialogs import Choice, Menu
from gini_tui.tui.keys import Key, clamped, moving
from gini_tui.tui.panel import Panel
from gini_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from gini_tui.tui.desk import Desk

_GAME_STEP = 1


class LessonPanel(Panel):
    """`predicted` has what was said of each step's prediction, once the step is revealed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.number = max(desk.start.step - 1, 0)
        self.predicted: dict[int, tuple[Scene, Line]] = {}
        self.bags = BagEditor(desk, lambda: desk.state.lesson_bag, self._put_bag)
        self.rows = ColumnEditor(desk, self._analysis, self._put_study, Options, lambda: None)
        self._first_study = typed_analysis(LESSON_ROWS, SplitSettings())

    def bindings(self) -> list[Key]:
        subject, asked = STEPS[self.number].subject, self._asked()
        keys = [
            *(
                [Key("enter", self._predict, "type your prediction: a digit starts one too", "predict")]
                if asked
                else []
            ),
            Key(
                "right pagedown",
                self._forward,
                "reveal, or go to the next step",
                "reveal" if asked else ("next" if self.number + 1 < len(STEPS) else ""),
            ),
            Key("left pageup", partial(self.go, self.number - 1), "go back a step", ("back" if self.number else "")),
        ]
        if subject == "bag":
            keys += self.bags.game_keys() * (self.number == _GAME_STEP)
            keys += [key._replace(label="") if key.names[0] in "ad" else key for key in self.bags.bindings()]
        elif subject == "column":
            keys += moving(
                lambda step: self.rows.select(self.rows.cursor + step), 1, "the rows, and the cuts after them", "row"
            )[:2]
            keys += [key._replace(label="") if key.names[0] in "ed" else key for key in self.rows.row_keys()]
        else:
            keys.append(Key("m", self._to_entropy, "see entropy beside Gini in the Bag panel", "entropy"))
        carry = (
            [Key("o", self._carry, "open this step's bag or rows in the free panel", "open")]
            if subject != "map"
            else []
        )
        return [*keys, Key("tab", self._list, "list the steps", "steps"), *carry]

    def start_typing(self, char: str) -> None:
        subject = STEPS[self.number].subject
        if char in "0123456789." and self._asked():
            self._predict(char)
        elif char in "0123456789" and subject != "map":
            self.bags.type_count(char) if subject == "bag" else self.rows.edit(char)

    def click(self, name: str, place: int) -> None:
        {"step": self.go, "class": self.bags.select, "row": self.rows.select}.get(name, lambda place: None)(place)

    def go(self, number: int) -> None:
        self.number = clamped(number, len(STEPS))

    def draw(self, cells: int, height: int, focused: bool) -> list[Line]:
        step, scene, rows = STEPS[self.number], self._scene(), height - 3
        inner = min(cells - 4, max(76, min(cells * 2 // 3, 130)))
        wide = inner if step.is_wide else min(inner * 4 // 9, 50)
        text = paragraphs(step.text(scene, wide), wide)
        said = paragraphs(self._prediction(scene), wide)
        text += (
            [[]] if bool(said) and len(text) + len(said) < (rows if not step.is_wide else rows - 11) else []
        ) + said
        if step.is_wide:
            picture = step.picture(scene, inner, rows - len(text) - 1)
            spare = rows - len(text) - len(picture) - 1
            above = max(spare - 8, 0) // 2 + (spare > 1)
            body = [*[[]] * above, *text, *[[]] * (1 + min(max(spare - above, 0) // 2, 2)), *picture]
        else:
            room = inner - wide - 2
            text = [[]] * ((rows - len(text)) // 3) + text
            body = beside(sized(text, wide, rows), centred(step.picture(scene, room, rows), room, rows), apart=2)
        dots = [
            span("●" if number == self.number else "·", "accent" if number == self.number else "dim", ("step", number))
            for number in range(len(STEPS))
        ]
        body = indented([*sized(body, inner, rows), self._subject(scene, inner)], (cells - 2 - inner) // 2)
        return box(f"Step {self.number + 1} of {len(STEPS)}: {step.title}", body, cells, height, dots)

    def _analysis(self) -> Analysis:
        return self.desk.state.lesson_analysis or self._first_study

    def _scene(self) -> Scene:
        analysis, bag = self._analysis(), self.bags.bag
        place = analysis.candidates.after(self.rows.cursor) if isinstance(analysis.candidates, Thresholds) else 0
        is_revealed = self.number in self.predicted or not STEPS[self.number].predict
        bag = bag if bag.size else self.desk.state.lesson_bag
        # A class with no balls has no column to point at.
        kind = self.bags.cursor if bag.counts[self.bags.cursor] or not self.number else bag.majority
        return Scene(bag, analysis, kind, place, self.bags.game, is_revealed)

    def _asked(self) -> Question | None:
        scene, predict = self._scene(), STEPS[self.number].predict
        return predict(scene) if predict and not scene.revealed else None

    def _prediction(self, scene: Scene) -> list[Part]:
        if asked := self._asked():
            return [line(bold("Predict: "), asked.prompt), dim("Type your answer, or → to see it.")]
        when, said = self.predicted.get(self.number, (None, []))
        # What was said of a prediction holds only for the numbers that it was about.
        return [said] if said and when and when[:4] == scene[:4] else []

    def _subject(self, scene: Scene, cells: int) -> Line:
        """The bag's classes or the column's rows, to choose from and edit."""
        subject = STEPS[self.number].subject
        if subject == "bag":
            cursor = self.bags.cursor
            entries = [
                line(named(kind, 8), f" {count:,}")
                for kind, count in zip(scene.bag.classes, scene.bag.counts, strict=True)
            ]
        elif subject == "column":
            cursor = self.rows.cursor
            entries = [clip(text, 12) for text in row_texts(scene.analysis.table, scene.analysis.sorted_rows)]
        else:
            return []
        shown = window(cursor, 0, len(entries), max((cells - 6) // (max(map(width_of, entries)) + 3), 1))
        name = "class" if subject == "bag" else "row"
        marked = [
            styled(
                line(">" if place == cursor else " ", entries[place], " "),
                ("cursor" if place == cursor else ""),
                (name, place),
            )
            for place in shown
        ]
        return line(
            dim("Bag: " if subject == "bag" else "Rows:"),
            *(line(" ", each) for each in marked),
            dim("…" if shown.stop < len(entries) else ""),
        )

    def _put_bag(self, what: str, bag: Bag) -> None:
        if not bag.size:
            raise InputError("The lesson's bag needs at least one ball.")
        self.desk.commit(what, lesson_bag=bag)

    def _put_study(self, what: str, analysis: Analysis) -> None:
        if (
            not len(analysis.candidates)
            or analysis.candidates.has_missing
            or analysis.table.unlabelled
            or analysis.bag.size > MAX_LESSON_ROWS
        ):
            raise InputError(
                f"The lesson takes up to {MAX_LESSON_ROWS} rows, "
                "with two different values and none missing. Press o for the free panel."
            )
        self.desk.commit(what, lesson_analysis=analysis)

    def _forward(self) -> None:
        if self._asked():
            self.predicted[self.number] = self._scene(), []
        else:
            self.go(self.number + 1)

    def _predict(self, first: str = "") -> None:
        asked, scene = self._asked(), self._scene()
        assert asked

        def submit(text: str) -> None:
            verdict = asked.judge(text)
            says = (
                line(span("Right.", "best"))
                if verdict.right
                else line(
                    bold(f"Not {short(text.strip(), 16)}. "),
                    f"{verdict.says} The answer is {short(asked.answer, 40)}.".lstrip(),
                )
            )
            self.predicted[self.number] = scene, says

        self.desk.prompt = Prompt("Your prediction", submit, first, asked.form)

    def _list(self) -> None:
        steps = [Choice(f"{number + 1:>2}", step.title, partial(self.go, number)) for number, step in enumerate(STEPS)]
        self.desk.dialog = Menu("The steps", steps, cursor=self.number)

    def _carry(self) -> None:
        says = "This is a copy from the lesson. Press l to go back, or u for what you had here."
        if STEPS[self.number].subject == "bag":
            self.desk.go("bag")
            self.desk.commit("opening the lesson's bag", bag=self.desk.state.lesson_bag)
            self.desk.say(says)
        else:
            self.desk.opener.show(
                parse_rows(rows_text(self._analysis().table), Options(), "lesson rows"), says=says, measure=GINI
            )

    def _to_entropy(self) -> None:
        self.desk.go("bag")
        self.desk.set_search(ENTROPY, self.desk.state.min_leaf)
