"""A note's YAML front matter, as labels with values."""

from collections.abc import Iterator
from itertools import islice

import yaml

from tracker.engine.errors import Refused
from tracker.engine.model.member_sheet import Field
from tracker.importers.headers import HIT_POINTS, Topic, key_of, role_of, topic_of
from tracker.importers.table import Block, Heading, Labelled

_LONGEST = 30_000  # letters
_DEEPEST, _MOST_LABELS = 4, 3_000  # YAML aliases can make a short text endless
_FIRST_LINE = 2
_NULLS = ("~", "null", "Null", "NULL")


def front_matter(source: str, text: str, left_out: list[str]) -> list[Block]:
    """Read YAML front matter into labels and headings.

    If it is not valid YAML, it is refused when it gives hit points, and else named in `left_out`.
    Front matter that is not about a character is skipped.
    """
    keys = (part.partition(":")[0] for part in text.replace("{", "\n").splitlines())
    if not any(role_of(key) or key_of(key) == "title" for key in keys):
        return []
    if len(text) > _LONGEST:
        raise Refused(f"{source} has over {_LONGEST:,} characters of front matter.")
    try:
        root = yaml.compose(text.expandtabs(2), yaml.BaseLoader)  # this loader keeps values as text
    except (yaml.YAMLError, RecursionError) as error:
        fault = (
            f"{source}, line {_line_of(error, text)}: the front matter is not YAML. Check its"
            " indents and brackets, and put a value that has a colon in quotation marks."
        )
        if any(role_of(line.partition(":")[0]) in HIT_POINTS for line in text.splitlines()):
            raise Refused(fault) from error
        left_out.append(f"{fault} It is left out.")
        return []
    return list(islice(_blocks(root, "", _DEEPEST), _MOST_LABELS)) if root else []


def _line_of(error: Exception, text: str) -> int:
    """Return the line at fault. For a quote or bracket left open, it is where it opens."""
    if not isinstance(error, yaml.MarkedYAMLError):
        return _FIRST_LINE + text.expandtabs(2).count("\n", 0, getattr(error, "position", 0))
    is_left_open = error.context_mark and "block" not in str(error.context)
    mark = error.context_mark if is_left_open else error.problem_mark
    return _FIRST_LINE + (mark.line if mark else 0)


def _blocks(node: yaml.Node, label: str, depth: int) -> Iterator[Block]:
    """Flatten a YAML node into labels, with a heading before each member in a list of them."""
    line = _FIRST_LINE + node.start_mark.line
    if isinstance(node, yaml.ScalarNode) or not depth:
        has_text = isinstance(node, yaml.ScalarNode) and (node.style or node.value not in _NULLS)
        yield Labelled(line, label, node.value if has_text else "")
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            inner = key.value if isinstance(key.value, str) else ""
            yield from _blocks(value, _within(label, inner), depth - 1)
    elif topic_of(label) is Topic.MEMBERS and any(map(_has_a_name, node.value)):
        for item in node.value:
            yield Heading(_FIRST_LINE + item.start_mark.line, 1, "")
            yield from _blocks(item, "", depth - 1)
    elif any(isinstance(item, yaml.MappingNode) for item in node.value):
        for item in node.value:
            yield from _blocks(item, label, depth - 1)
    else:
        parts = (block for item in node.value for block in _blocks(item, label, depth - 1))
        values = (part.value for part in islice(parts, 20) if isinstance(part, Labelled))
        yield Labelled(line, label, "/".join(filter(None, values)))


def _within(outer: str, inner: str) -> str:
    """Return the label for a nested key, such as "hp max" for "hp: {max: 9}".

    Keeping the outer key stops a mount's hit points from being taken for the rider's.
    """
    if role_of(outer) and key_of(inner) in ("value", "score"):
        return f"{outer} current" if role_of(outer) in HIT_POINTS else outer
    is_a_mere_group = topic_of(outer) in (Topic.SHEET, Topic.MEMBERS) and not role_of(outer)
    return inner if is_a_mere_group or key_of(outer) == "character" else f"{outer} {inner}".strip()


def _has_a_name(node: yaml.Node) -> bool:
    keys = (key.value for key, _ in node.value) if isinstance(node, yaml.MappingNode) else ()
    return any(isinstance(key, str) and role_of(key) is Field.NAME for key in keys)
