"""Whether a locale can show more than ASCII."""

import locale
import sys
from collections.abc import Mapping


def locale_name(environment: Mapping[str, str]) -> str:
    return next((environment[name] for name in ("LC_ALL", "LC_CTYPE", "LANG") if environment.get(name)), "")


def is_utf8(name: str) -> bool:
    """Going by a locale's name, as the far end of an SSH link may use one that is not installed here."""
    return "utf8" in (
        name if "." in name or name in ("", "C", "POSIX") else locale.normalize(name) + name
    ).lower().replace("-", "")


def takes_unicode(environment: Mapping[str, str]) -> bool:
    """For this process's own terminal. Those of Windows and of a browser always do."""
    if sys.platform == "win32" or environment.get("TERM_PROGRAM") == "textual":
        return True
    # Python rewrites a C locale as LC_CTYPE=C.UTF-8, and turns its UTF-8 mode on as it does so.
    if sys.flags.utf8_mode and environment.get("LC_CTYPE") == "C.UTF-8":
        environment = {name: value for name, value in environment.items() if name != "LC_CTYPE"}
    return is_utf8(locale_name(environment))
