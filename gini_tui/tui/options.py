"""How the app is asked to begin."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.measures import GINI, Measure
from gini_tui.data.options import Options

if TYPE_CHECKING:
    from gini_tui.core.progress import Progress
    from gini_tui.data.read.loaded import LoadedData

PANELS = ("bag", "splits", "tree", "lesson", "practice")
GUEST_PASTE_BYTES = 2**20
GUEST_SIZE = 400, 120


class Handout(NamedTuple):
    """A teacher's file, and the feature that it opens on."""

    loaded: LoadedData
    feature: str = ""


@dataclass(frozen=True)
class LaunchOptions:
    """What the command line asked for.

    A table is either a `loaded` already, or is `read` with the `reading_options` while the app shows its progress.

    `handouts` are a teacher's files, for the examples menu. A `guest` never touches this machine's files.
    Nothing is stored of a run that `is_in_class`.
    """

    bag: Bag | None = None
    loaded: LoadedData | None = None
    read: Callable[[Options, Progress], LoadedData] | None = None
    reading_options: Options = field(default_factory=Options)
    feature: str = ""
    tree: str = ""
    measure: Measure = GINI
    min_leaf: int = 1
    multiway: bool = False
    hide: bool = False
    step: int = 0
    seed: str | None = None
    count: int | None = None
    kinds: tuple[str, ...] = ()
    handouts: Sequence[Handout] = ()
    guest: bool = False
    is_in_class: bool = False
    theme: str = "dark"

    @property
    def keeps_progress(self) -> bool:
        return not (self.guest or self.is_in_class)

    @property
    def panel(self) -> str:
        if self.step:
            return "lesson"
        return "practice" if self.seed is not None else "splits" if self.loaded else "bag"
