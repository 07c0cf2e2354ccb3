"""A campaign's summary, written to a file in the format that its name asks for."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tracker.engine.calendar import Calendar
from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.engine.state import State
from tracker.exports.chat import chat_text
from tracker.exports.csv_json import csv_summary, json_summary
from tracker.exports.excerpt import Excerpt
from tracker.exports.html import web_page
from tracker.exports.markdown import markdown
from tracker.exports.summary import Summary, profile_of
from tracker.storage.atomic import replacing
from tracker.storage.journal import Journal

Render = Callable[[Summary], Iterable[bytes]]
"""Gives a file piece by piece, so that a long journal is never held whole."""


class Format(NamedTuple):
    title: str
    render: Render
    takes_journal: bool = False


def _pdf(summary: Summary) -> Iterator[bytes]:
    from tracker.exports.pdf import pdf  # the other formats work where Qt cannot even load

    return pdf(summary)


FORMATS = {
    ".pdf": Format("PDF, to print", _pdf, takes_journal=True),
    ".html": Format("HTML, for phones", lambda s: map(str.encode, web_page(s)), True),
    ".md": Format("Markdown, for notes", lambda s: map(str.encode, markdown(s)), True),
    ".txt": Format("Text, for a group chat", lambda s: [chat_text(s).encode()]),
    ".csv": Format("CSV, for spreadsheets", lambda s: [csv_summary(s)]),
    ".json": Format("JSON, for programs", lambda s: [json_summary(s)]),
}


def format_of(path: Path) -> Format:
    try:
        return FORMATS[path.suffix.lower()]
    except KeyError:
        raise Refused(f"“{path.name}” must end in one of: {', '.join(FORMATS)}.") from None


def summary_of(
    name: str,
    journal: Journal,
    calendar: Calendar | None,
    days: tuple[int, int] | None = None,
    with_notes: bool = False,
) -> Work[Summary]:
    """The journal is read as the summary is rendered, and must not change until then."""
    if days and days[0] > days[1]:
        raise Refused("The journal's first day comes after its last.")
    latest = journal.latest
    state, profiles = latest.state if latest else State(), []
    for member in state.members:
        profiles.append(
            profile_of(member, state, calendar, journal.chronicle(member.id), with_notes)
        )
        yield 0
    excerpt = None
    if days:
        excerpt = Excerpt(journal.read, journal.span_of_days(*days), days, with_notes, calendar)
        for line in excerpt:
            if line:
                break
            yield 0
        else:
            excerpt = None
    return Summary(name, state, calendar, profiles, excerpt)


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
        raise Refused(f"“{path}” could not be written: {error.strerror}.") from error
