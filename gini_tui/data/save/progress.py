"""How far the user is with the lesson and with each sheet, kept in their private state folder."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from gini_tui.core.errors import InputError
from gini_tui.data.save.recovery import state_folder

VERSION = 1


def _file(subject: str) -> Path:
    """Each subject has a file of its own, so that two windows do not undo each other's work."""
    return state_folder() / f"progress-{sha256(subject.encode(errors='backslashreplace')).hexdigest()[:16]}.json"


def recalled(subject: str) -> dict[str, Any]:
    """Nothing, if there is no file or it is damaged."""
    try:
        facts = json.loads(_file(subject).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return facts if isinstance(facts, dict) else {}


def remember(subject: str, facts: Mapping[str, object]) -> None:
    file = _file(subject)
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        state_folder(create=True)
        draft.write_text(json.dumps({"version": VERSION, **facts}))
        draft.replace(file)
    except OSError as error:
        raise InputError(f"Your progress cannot be kept for next time: {error.strerror}.") from error
