"""What a file itself says about its columns."""

from typing import Literal, NamedTuple


class Declared(NamedTuple):
    """One column's declaration. `aside` says why it is no feature."""

    kind: Literal["", "numbers", "categories", "text"] = ""
    aside: str = ""
    is_label: bool = False


UNDECLARED = Declared()
ROW_NAMES = Declared(aside="it holds the row names")
DATES = Declared(aside="it holds dates")
