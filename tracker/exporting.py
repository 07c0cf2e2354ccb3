"""A campaign's summary, written to a file in the format that its name asks for."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tracker.campaign import Campaign
from tracker.engine.errors import Refused
from tracker.reports.chat import chat_text
from tracker.reports.data import csv_summary, json_summary
from tracker.reports.markdown import markdown
from tracker.reports.pages import web_page
from tracker.reports.summary import Summary, summarise
from tracker.storage.atomic import write_whole


class Format(NamedTuple):
    title: str
    render: Callable[[Summary], bytes]
    takes_journal: bool = False


def _pdf(summary: Summary) -> bytes:
    from tracker.reports.pdf import pdf  # the other formats work where Qt cannot even load

    return pdf(summary)


FORMATS = {
    ".pdf": Format("PDF, to print", _pdf, takes_journal=True),
    ".html": Format("HTML, for phones", lambda s: web_page(s).encode(), takes_journal=True),
    ".md": Format("Markdown, for notes", lambda s: markdown(s).encode(), takes_journal=True),
    ".txt": Format("Text, for a group chat", lambda s: chat_text(s).encode()),
    ".csv": Format("CSV, for spreadsheets", csv_summary),
    ".json": Format("JSON, for programs", json_summary),
}


def format_of(path: Path) -> Format:
    try:
        return FORMATS[path.suffix.lower()]
    except KeyError:
        raise Refused(f"“{path.name}” must end in one of: {', '.join(FORMATS)}.") from None


def summary_of(
    campaign: Campaign,
    days: tuple[int, int] | None = None,
    with_notes: bool = False,
    most_entries: int = -1,
) -> Summary:
    if days and days[0] > days[1]:
        raise Refused("The journal's first day comes after its last.")
    journal = campaign.journal
    with campaign.reading():  # a window may be saving meanwhile
        state = journal.state_before(journal.length)
        entries = journal.of_days(*days, most_entries) if days else []
        return summarise(campaign.name, state, journal.chronicle, entries, with_notes)


def export(summary: Summary, path: Path) -> None:
    write_summary(path, format_of(path).render(summary))


def write_summary(path: Path, data: bytes) -> None:
    try:
        write_whole(path, data)
    except OSError as error:
        raise Refused(f"“{path}” could not be written: {error.strerror}.") from error
