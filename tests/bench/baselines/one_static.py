"""The least that a Textual app can be."""

from textual.app import App
from textual.widgets import Static


class OneStatic(App):
    def compose(self):
        yield Static("q quit")


OneStatic().run()
