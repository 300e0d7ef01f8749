"""What a user can tell the reader, in place of each of its guesses."""

from typing import NamedTuple

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "aligned": "  ", "space": " "}
SPREADSHEET_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #NV #WERT! #VALEUR!"
MISSING_WORDS = frozenset(f"NA na N/A n/a N/a <NA> NaN nan NAN ? null <null> NULL Null {SPREADSHEET_ERRORS}".split())


class Options(NamedTuple):
    """None, or an empty text, leaves the choice to the reader."""

    label: str = ""
    separator: str = ""
    header: bool | None = None
    units: bool | None = None
    skip: int | None = None
    encoding: str = ""
    decimal: str = ""
    sheet: str = ""
    missing: frozenset[str] = MISSING_WORDS
    keep_case: bool = False
    merge_case: bool = False
    verbatim: bool = False
    categories: tuple[str, ...] = ()
    use: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    frequency: str = ""
    order: tuple[str, ...] = ()

    def is_missing(self, text: str) -> bool:
        return not text or text in self.missing
