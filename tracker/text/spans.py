"""Styled text that is not markup, so nothing a user types can become markup."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Style(StrEnum):
    PLAIN = "plain"
    HEADING = "heading"
    STRONG = "strong"
    MUTED = "muted"
    QUOTE = "quote"
    HARM = "harm"
    GOOD = "good"
    ALARM = "alarm"
    CONDITION = "condition"
    SECRET = "secret"  # a condition that only the GM sees
    DIE = "die"
    HARMING_DIE = "harming-die"
    ICON = "icon"  # the text is the name of an icon, which only the window draws


BOLD_STYLES = (
    Style.HEADING,
    Style.STRONG,
    Style.HARM,
    Style.GOOD,
    Style.ALARM,
    Style.CONDITION,
    Style.HARMING_DIE,
)
_DICE = (Style.DIE, Style.HARMING_DIE)


class Span(NamedTuple):
    text: str
    style: Style = Style.PLAIN

    @property
    def is_die(self) -> bool:
        return self.style in _DICE

    @property
    def plain(self) -> str:
        if self.style is Style.ICON:
            return ""
        return f"[{self.text}]" if self.is_die else self.text


Spans = list[Span]


class Line(NamedTuple):
    """One line of styled text. If it has a label, it is indented under its heading."""

    spans: Spans
    label: str = ""
    has_bullet: bool = False
    brief: Spans | None = None  # the same without its working, for where there is little room

    @property
    def is_heading(self) -> bool:
        return [span.style for span in self.spans] == [Style.HEADING]


def joined(phrases: Iterable[Spans], separator: str = " · ") -> Spans:
    spans: Spans = []
    between = Span(separator, Style.MUTED)
    for phrase in filter(None, phrases):
        spans += [between, *phrase] if spans else phrase
    return spans


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.plain for span in spans)


def as_text(lines: Iterable[Line]) -> str:
    return "\n".join(
        (f"  {line.label}: " if line.label else "") + plain(line.spans) for line in lines
    )


def utf16_length(text: str) -> int:
    """Measure a text as Qt and chat programs do."""
    return len(text.encode("utf-16-le")) // 2
