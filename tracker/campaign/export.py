"""A campaign's summary, written to a file in the format that its name asks for."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.exports.chat import chat_text
from tracker.exports.csv_json import csv_summary, json_summary
from tracker.exports.html import web_page
from tracker.exports.markdown import markdown
from tracker.exports.summary import Summary
from tracker.storage.atomic import replacing
from tracker.storage.errors import cause_of

Render = Callable[[Summary], Iterable[bytes]]
"""Gives a file piece by piece, so that a long journal is never held whole."""


class Content(StrEnum):
    """What an export can hold beside the party's summary, which every format holds."""

    RECAP = "recap"
    LOG = "log"
    JOURNAL = "journal"


class Format(NamedTuple):
    suffix: str
    title: str
    render: Render
    holds: frozenset[Content] = frozenset()
    is_page: bool = False  # laid out, so that it is previewed as a page and copied as other text
    is_read_back: bool = False  # by import, so that leaving a member out would lose them
    is_for_chat: bool = False
    preview_remark: str = ""


def _pdf(summary: Summary) -> Iterator[bytes]:
    from tracker.exports.pdf import pdf  # the other formats work where Qt cannot even load

    return pdf(summary)


def _png(summary: Summary) -> Iterator[bytes]:
    from tracker.exports.images import png

    return png(summary)


def _encoded(write: Callable[[Summary], Iterable[str]]) -> Render:
    return lambda summary: map(str.encode, write(summary))


_ALL = frozenset(Content)
PDF = Format(".pdf", "PDF, to print", _pdf, _ALL, is_page=True)
PNG = Format(".png", "Picture, for a group chat", _png, frozenset({Content.RECAP}), is_page=True)
HTML = Format(
    ".html",
    "HTML, for phones",
    _encoded(web_page),
    _ALL,
    is_page=True,
    preview_remark="A browser lays the same content out to fit a phone.",
)
MARKDOWN = Format(".md", "Markdown, for notes", _encoded(markdown), _ALL)
CHAT = Format(
    ".txt",
    "Text, for a group chat",
    lambda summary: [chat_text(summary).encode()],
    frozenset({Content.RECAP}),
    is_for_chat=True,
)
CSV = Format(
    ".csv",
    "CSV, for spreadsheets",
    lambda summary: [csv_summary(summary)],
    frozenset({Content.LOG}),
    is_read_back=True,
)
JSON = Format(
    ".json", "JSON, for programs", lambda summary: [json_summary(summary)], is_read_back=True
)
FORMATS = {each.suffix: each for each in (PDF, PNG, HTML, MARKDOWN, CHAT, CSV, JSON)}


def formats_holding(content: Content | None) -> list[Format]:
    return [each for each in FORMATS.values() if content is None or content in each.holds]


def for_the_clipboard(chosen: Format, content: Content | None) -> Format:
    """Return the format in which to copy. A page becomes the plainest text that can hold it."""
    if not chosen.is_page:
        return chosen
    return CHAT if CHAT in formats_holding(content) else MARKDOWN


def format_of(path: Path) -> Format:
    try:
        return FORMATS[path.suffix.lower()]
    except KeyError:
        raise Refused(f"“{path.name}” must end in one of: {', '.join(FORMATS)}.") from None


def rendering(summary: Summary, render: Render, take: Callable[[bytes], object]) -> Work[None]:
    for piece in render(summary):
        take(piece)
        yield summary.share_read


def export(summary: Summary, path: Path, render: Render | None = None) -> Work[None]:
    render = render or format_of(path).render
    try:
        with replacing(path) as scratch, scratch.open("wb") as file:
            yield from rendering(summary, render, file.write)
    except OSError as error:
        raise Refused(f"“{path}” could not be written: {cause_of(error)}.") from error
