"""The panels that are loaded after the first screen."""

from types import MappingProxyType

from gini_tui.tui.panels.lesson import LessonPanel
from gini_tui.tui.panels.practice import PracticePanel
from gini_tui.tui.panels.splits import SplitsPanel
from gini_tui.tui.panels.tree import TreePanel

PANEL_CLASSES = MappingProxyType({panel.NAME: panel for panel in (SplitsPanel, TreePanel, LessonPanel, PracticePanel)})
