"""The manual's Markdown files, as HTML and as sections to search."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt  # Qt's own Markdown has no anchors, and gives cramped tables
from markdown_it.token import Token

from tracker.storage import bundled

CONTENTS = "README.md"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Section(NamedTuple):
    address: str  # its page and anchor
    title: str
    text: str


class ManualPage(NamedTuple):
    name: str  # its path in the manual's folder
    html: str
    sections: list[Section]  # the first is headed by the page's title
    links: list[str]

    @property
    def title(self) -> str:
        return self.sections[0].title


@cache
def page(name: str) -> ManualPage:
    tokens = _MARKDOWN.parse((bundled.manual_folder() / name).read_text(encoding="utf-8"))
    starts = [index for index, token in enumerate(tokens) if token.type == "heading_open"]
    sections = []
    for start, stop in pairwise([*starts, len(tokens)]):
        title = _plain(tokens[start + 1 : start + 2])
        tokens[start].attrSet("id", anchor := _anchor(title))
        sections.append(Section(f"{name}#{anchor}", title, _plain(tokens[start + 2 : stop])))
    inner = (child for token in tokens for child in token.children or ())
    links = [str(child.attrs["href"]) for child in inner if child.type == "link_open"]
    return ManualPage(
        name, _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}), sections, links
    )


def contents() -> list[str]:
    """List the GM's pages in order. Those for programmers are in a folder of their own."""
    return [link for link in page(CONTENTS).links if "/" not in link]


def search(query: str) -> list[tuple[ManualPage, Section]]:
    """Find the sections of the GM's pages in which a word starts with each word of the query.

    Whole words rank above parts of words, and then headings above text.
    """
    asked = _spelt_plainly(query)
    starts = [f" {word}" for word in asked.split()]

    def rank(found: tuple[ManualPage, Section]) -> tuple[int, ...]:
        title, text = (f"{_spelt_plainly(part)} " for part in found[1][1:])
        return (
            sum(f"{word} " in title + text for word in starts),
            sum(f"{word} " in title for word in starts),
            sum(word in title for word in starts),
            text.count(f"{asked} "),
        )

    found = [
        (each, section)
        for each in map(page, contents())
        for section in each.sections
        if all(word in _spelt_plainly(f"{section.title} {section.text}") for word in starts)
    ]
    return sorted(found, key=rank, reverse=True)


@lru_cache(maxsize=1024)
def _spelt_plainly(text: str) -> str:
    """Return the words of a text, each after a space, with American and British spelt alike."""
    words = re.findall(r"\w+", text.casefold().replace("our", "or").replace("z", "s"))
    return "".join(f" {word}" for word in words)


def _plain(tokens: Sequence[Token]) -> str:
    parts = (part for token in tokens for part in token.children or [token])
    return " ".join(" ".join(part.content for part in parts).split())


def _anchor(title: str) -> str:
    """Name a heading as GitHub does, so that the same links work there."""
    return re.sub(r"[^\w -]", "", title.casefold()).replace(" ", "-")
