"""The summary as HTML: a page for the web, and the simpler kind that Qt can print."""

from collections.abc import Sequence

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tracker import assets
from tracker.reports.summary import Profile, Summary

_TEMPLATES = Environment(
    loader=FileSystemLoader(assets.FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def web_page(summary: Summary) -> str:
    return _TEMPLATES.get_template("web.html").render(summary._asdict())


def print_page(summary: Summary, text_size: int, sheets: Sequence[list[Profile]] = ()) -> str:
    """`sheets` deals the members out to pages, where they need more than one."""
    template = _TEMPLATES.get_template("print.html")
    return template.render(summary._asdict(), size=text_size, sheets=sheets or [summary.profiles])
