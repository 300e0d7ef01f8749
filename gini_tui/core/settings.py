"""What counts as a good cut."""

from typing import NamedTuple

from gini_tui.core.measures import GINI, Measure


class SplitSettings(NamedTuple):
    """A good cut is low in this measure, with this many rows in each child.

    If `multiway`, a text feature has one branch for each value.
    """

    measure: Measure = GINI
    min_leaf: int = 1
    multiway: bool = False
