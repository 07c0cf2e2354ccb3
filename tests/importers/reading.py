"""Importing as the command line does, for tests that want only the members or the account."""

from tracker.engine.progress import finish
from tracker.importers import unattended
from tracker.importers.batch import read_batch

KEYS = ("name", "class", "level", "hp", "max_hp", "str", "dex", "con", "status")


def members_in(*sources, keys=KEYS):
    batch = finish(read_batch(sources))
    unattended.check_settled(batch)
    return [tuple(member[key] for key in keys) for member in unattended.as_read(batch.drafts)]


def told(*sources):
    """Each member in a line, as "Ada Thief 2 4/9 12 - 15 dead", without blanks at its end."""
    lines = []
    for name, class_name, level, hp, most, *rest in members_in(*sources):
        parts = (name, class_name, level, most and f"{hp}/{most}", *rest)
        lines.append(" ".join("-" if part is None else str(part) for part in parts).rstrip("- "))
    return lines


def account_of(*sources):
    return "\n".join(finish(read_batch(sources)).account())
