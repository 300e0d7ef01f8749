"""What the teacher has in view, as an order to go there."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from gini_tui.classroom.orders import Lead, without_folder
from gini_tui.data.typed.tree import tree_text
from gini_tui.tui.panels.bag import BagPanel
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.tasks.opening import without_options
from gini_tui.tui.workspace import Workspace


def lead_to(panel: Panel, workspace: Workspace) -> Lead:
    """Only what that panel shows is sent, so the rest of a student's work stays as it is."""
    state, changes, tree = workspace.state, dict[str, Any](), ""
    if isinstance(panel, BagPanel):
        changes = {"bag": panel.editor.bag}
    elif panel.NAME == "lesson":
        changes = {"lesson_bag": state.lesson_bag, "lesson_analysis": state.lesson_analysis}
    elif panel.NAME != "practice":
        source, analysis = state.source, workspace.analysis
        source = replace(
            source,
            notes=tuple(map(without_options, source.notes)),
            # An edited table is no longer the one that its file or its example would bring back.
            origin=None if state.revision else without_folder(source.origin),
            example="" if state.revision else source.example,
            recovery=None,
        )
        changes = {"analysis": replace(analysis, grown=None), "source": source, "revision": 0}
        tree = tree_text(analysis.tree)
    settings = None if panel.NAME in ("lesson", "practice") else state.settings
    return Lead(panel.NAME, panel.cursors(), changes, settings, tree, workspace.covers.are_on)
