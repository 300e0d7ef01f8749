"""The unit that every number of a column carries."""

from typing import NamedTuple


class Unit(NamedTuple):
    """What is written before and after each number, with any space: $5, 60 kg."""

    before: str = ""
    after: str = ""

    @property
    def name(self) -> str:
        return (self.before + self.after).strip()

    def around(self, number: str) -> str:
        """A number as its column writes it: -$5, 1 year, 2 years."""
        sign = "-" if number.startswith("-") else ""
        is_singular = number == "1" and len(self.after) > 4
        return sign + self.before + number.removeprefix("-") + self.after.removesuffix("s" if is_singular else "")

    def off(self, text: str) -> str:
        """A typed value without this unit, if it has it."""
        sign, text = ("-", text[1:]) if text.startswith("-") else ("", text)
        text = text.removeprefix(self.before.strip())
        for ending in self.after.strip(), self.after.strip().removesuffix("s"):
            if ending and text.casefold().endswith(ending.casefold()):
                return sign + text[: -len(ending)].strip()
        return sign + text.strip()


NO_UNIT = Unit()


class Notation(NamedTuple):
    """How a column's thresholds are written: all with its unit, or if its values are small and whole, all as 3/2."""

    unit: Unit = NO_UNIT
    in_halves: bool = False


PLAIN = Notation()
