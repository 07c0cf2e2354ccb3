"""The summary as HTML: a page for the web, and the simpler kind that Qt can print."""

from collections.abc import Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tracker.exports import picture
from tracker.exports.excerpt import FoldedLines
from tracker.exports.profile import footnote
from tracker.exports.summary import Summary
from tracker.storage import bundled
from tracker.text.spans import Style

INK, GREEN = "#211f1a", "#2b624f"
INKS = {
    **dict.fromkeys((Style.MUTED, Style.QUOTE), "#625d52"),
    **dict.fromkeys((Style.HARM, Style.ALARM, Style.HARMING_DIE), "#a1251b"),
    Style.CONDITION: "#553596",
    **dict.fromkeys((Style.GOOD, Style.HEADING), GREEN),
}
"""On paper."""
PICTURE = "picture"  # the name under which a preview's document must hold its image

_TEMPLATES = Environment(
    loader=FileSystemLoader(bundled.FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    drawing=picture, footnote=footnote, hatch=(bundled.FOLDER / "hatch.png").as_uri()
)
_TEMPLATES.tests.update(fold=lambda part: isinstance(part, FoldedLines))


def web_page(summary: Summary) -> Iterator[str]:
    return _TEMPLATES.get_template("web.html").generate(
        summary._asdict(), title=summary.title, dateline=summary.dateline
    )


def print_page(summary: Summary, text_size: int, dateline: str) -> str:
    template = _TEMPLATES.get_template("print.html")
    return template.render(
        summary._asdict(), dateline=dateline, size=text_size, ink=INK, inks=INKS, image=PICTURE
    )
