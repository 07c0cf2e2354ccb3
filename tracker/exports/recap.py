"""A recap as it goes out: its picture, and its lines as the GM has left them."""

from typing import NamedTuple

from tracker.engine.progress import Work
from tracker.exports.picture import Picture, picture_of
from tracker.text.recap.cast import Cast
from tracker.text.recap.story import recap_days, recap_heading, recap_lines
from tracker.text.spans import Line, Span, Style


class Recap(NamedTuple):
    days: str
    heading: str
    picture: Picture | None
    text: str
    dates: frozenset[str]  # that start its lines, and still stand out after an edit

    @property
    def paragraphs(self) -> list[str]:
        return [line.strip() for line in self.text.splitlines() if line.strip()]

    @property
    def lines(self) -> list[Line]:
        lines = []
        for paragraph in self.paragraphs:
            date, colon, rest = paragraph.partition(": ")
            dated = [Span(date, Style.STRONG), Span(colon + rest)]
            lines.append(Line(dated if date in self.dates else [Span(paragraph)]))
        return lines


def recap_of(cast: Cast) -> Work[Recap]:
    lines = yield from recap_lines(cast)
    yield 1
    picture = picture_of(cast.book, cast.calendar)
    yield 1
    return Recap(
        recap_days(cast),
        recap_heading(cast),
        picture,
        "\n\n".join(": ".join(filter(None, line)) for line in lines),
        frozenset(line.dates for line in lines),
    )
