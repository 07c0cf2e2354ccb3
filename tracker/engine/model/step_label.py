"""The short name of a step, as in "Undo hit on Brannoc"."""

from msgspec import Struct
from msgspec.structs import replace


class StepLabel(Struct, frozen=True, omit_defaults=True):
    """A step's name. One of travel also keeps its days, to be shown as any calendar's dates."""

    text: str  # with no calendar, as in "Night 3"
    days: tuple[int, int] | None = None  # the first and the last
    before_dates: str = ""  # with a calendar, as in "night of "

    def prefixed(self, words: str) -> "StepLabel":
        before_dates = f"{words} {self.before_dates}" if self.days else ""
        return replace(self, text=f"{words} {self.text}", before_dates=before_dates)
