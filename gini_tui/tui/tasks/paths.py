"""Completing a typed path."""

import os
from collections.abc import Callable

from gini_tui.core.wording import listed


def completed(say: Callable[[str], object], typed: str) -> str:
    """As much more of a path as is certain. Any choices are said."""
    folder, stem = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder or ".")) as entries:
            matches = [each for each in entries if each.name.startswith(stem) and (stem or each.name[0] != ".")]
            names = sorted(each.name + (os.sep if each.is_dir() else "") for each in matches)
    except OSError:
        names = []
    if len(names) != 1:
        say(listed(names, 16, "or") if names else "No file starts like that.")
    return os.path.join(folder, os.path.commonprefix(names) or stem)
