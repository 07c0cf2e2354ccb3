"""The summary as a page for the web."""

from collections.abc import Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tracker.engine.bidi import isolated
from tracker.exports import picture
from tracker.exports.excerpt import FoldedLines
from tracker.exports.sheet import WEAR_KEY
from tracker.exports.summary import Summary
from tracker.storage import bundled
from tracker.text import vocabulary

_TEMPLATES = Environment(
    loader=FileSystemLoader(bundled.FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(drawing=picture, words=vocabulary, isolated=isolated, wear_key=WEAR_KEY)
_TEMPLATES.tests.update(fold=lambda part: isinstance(part, FoldedLines))


def web_page(summary: Summary) -> Iterator[str]:
    return _TEMPLATES.get_template("web.html").generate(
        summary._asdict(), title=summary.title, dateline=summary.dateline, sheet=summary.sheet
    )
