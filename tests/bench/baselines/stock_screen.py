"""A screen like ours from Textual's stock widgets: each key redraws a 36×18 square and moves a table's cursor."""

from rich.text import Text
from textual.app import App
from textual.containers import Horizontal
from textual.widgets import DataTable, Footer, Header, Static


def square(red):
    text, edge = Text(), round(18 * red / (red + 2))
    for y in range(18):
        for x in range(36):
            is_win = (x < 2 * edge) == (y < edge)
            text.append("█" if is_win else "░", ("red" if y < edge else "blue") if is_win else "grey50")
        text.append("\n")
    return text


class Stock(App):
    CSS = "Static { width: 36; }"
    BINDINGS = (("j", "step", "step"), ("q", "quit", "quit"))
    red = 3

    def compose(self):
        yield Header()
        with Horizontal():
            yield Static(square(self.red), id="square")
            yield DataTable()
        yield Footer()

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns("t", "left", "right", "weighted")
        table.add_rows((f"{row}.5", f"[{row}, 0]", f"[{9 - row}, 2]", "1/3") for row in range(9))

    def action_step(self):
        self.red = self.red % 9 + 1
        self.query_one("#square").update(square(self.red))
        self.query_one(DataTable).move_cursor(row=self.red - 1)


Stock().run()
