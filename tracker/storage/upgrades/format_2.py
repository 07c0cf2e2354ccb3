"""Bringing a private copy of a format 2 campaign up to format 3. Its entries do not change."""

import re
from collections.abc import Callable

from tracker.engine.history.period import Period
from tracker.engine.history.recap_edits import RecapEdit, RecapEdits, Subject
from tracker.engine.model.step_label import StepLabel
from tracker.engine.progress import Work, part_of
from tracker.storage import schema
from tracker.storage.codec import to_json
from tracker.storage.database import Database
from tracker.storage.journal import Journal
from tracker.storage.upgrades import format_2_journey

_BATCH = 500
_LABELS_DONE = 0.1  # of the work
_BEFORE_DATES = {"Day": "", "Days": "", "Night": "night of ", "march of day": "marching on "}
_OF_DAYS = re.compile(rf"(correction of |removal of |)({'|'.join(_BEFORE_DATES)}) (\d+)(?:–(\d+))?")


def convert(copy: Database, last_evening: Callable[[Journal], Period]) -> Work[None]:
    """Convert `copy` in place. The caller has begun the transaction."""
    end = copy.next_id("steps")
    for first in range(0, end, _BATCH):
        steps = copy.rows(
            "SELECT id, label FROM steps WHERE id >= ?1 AND id < ?1 + ?2", first, _BATCH
        )
        labels = ((to_json(_label(text)), step) for step, text in steps)
        copy.run_many("UPDATE steps SET label = ? WHERE id = ?", labels)
        yield _LABELS_DONE * first / end
    yield from part_of(format_2_journey.complete_states(copy), _LABELS_DONE, 1)
    format_2_journey.update_what_lies_ahead(copy)
    by_original = copy.document("recap_edits", dict[str, str], {})
    edits = [RecapEdit(text, original) for original, text in by_original.items()]
    if edits:  # format 2 does not say whose they are, so the GM will be asked about this guess
        edits.append(RecapEdit(edits[-1].text, subject=Subject.of(last_evening(Journal(copy)))))
    copy.put_document("recap_edits", RecapEdits(tuple(edits)))
    copy.run(schema.REMINDER_INDEX)


def _label(text: str) -> StepLabel:
    """Find the days in a label, which format 2 kept only as words."""
    if not (found := _OF_DAYS.fullmatch(text)):
        return StepLabel(text)
    prefix, what, first, last = found.groups()
    return StepLabel(text, (int(first), int(last or first)), prefix + _BEFORE_DATES[what])
