"""The summary as HTML: a page for the web, and the simpler kind that Qt can print."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tracker import assets
from tracker.reports.summary import Summary

_TEMPLATES = Environment(
    loader=FileSystemLoader(assets.FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def web_page(summary: Summary) -> str:
    return _TEMPLATES.get_template("web.html").render(summary._asdict())


def print_page(summary: Summary, text_size: int) -> str:
    return _TEMPLATES.get_template("print.html").render(summary._asdict(), size=text_size)
