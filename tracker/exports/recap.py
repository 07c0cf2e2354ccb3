"""A recap as it goes out: its picture, and its lines as the GM has left them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine.history.chronicle import Chronicle
from tracker.engine.history.logbook import Logbook
from tracker.engine.model.calendar import Calendar
from tracker.engine.progress import Work
from tracker.exports.picture import Picture, picture_of
from tracker.text import journey
from tracker.text.recap.story import BULLET, recap_days, recap_text
from tracker.text.spans import Line, Span, Style

_AFTER_A_DATE = " · "


class Recap(NamedTuple):
    days: str
    heading: str
    picture: Picture | None
    text: str
    dates: frozenset[str]  # that start its headings, and still stand out after an edit

    @property
    def lines(self) -> list[Line]:
        """The recap's headings and bullets. An indented line carries on from the one before."""
        lines = []
        for paragraph in re.split(r"\n(?! )", self.text):
            text = re.sub(r"\n +", "\n", paragraph).strip()
            date, dot, rest = text.partition(_AFTER_A_DATE)
            if text.startswith(BULLET):
                lines.append(Line([Span(text.removeprefix(BULLET))], has_bullet=True))
            elif date in self.dates:
                lines.append(Line([Span(date, Style.STRONG), Span(dot + rest)]))
            elif text:
                lines.append(Line([Span(text)]))
        return lines


def recap_of(
    book: Logbook, chronicles: Mapping[str, Chronicle], calendar: Calendar | None
) -> Work[Recap]:
    text = yield from recap_text(book, chronicles, calendar)
    picture, days = picture_of(book, calendar), recap_days(book, calendar)
    yield 1
    heading = days + (f" · {journey.distance(book.miles, book.kilometres)}" if book.miles else "")
    starts = (block.partition("\n")[0] for block in text.split("\n\n"))
    dates = {start.partition(_AFTER_A_DATE)[0] for start in starts if not start.endswith(".")}
    return Recap(days, heading, picture, text, frozenset(dates))
