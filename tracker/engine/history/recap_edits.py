"""The GM's own wording of recaps. Each belongs to an evening, some days or the whole campaign."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.history.period import Period


class Subject(Struct, frozen=True, omit_defaults=True):
    """The period that an edit was written for, as it stood then."""

    start: int
    stop: int
    days: tuple[int, int] | None = None
    is_evening: bool = False
    real_date: str = ""

    @staticmethod
    def of(period: Period) -> "Subject":
        days = (period.days[0], period.days[-1]) if period.days else None
        return Subject(*period.bounds, days, period.is_evening, period.real_date)

    def is_same_as(self, other: "Subject") -> bool:
        """Return whether both name the same period, however much has been played in it since."""
        if self.is_evening or other.is_evening:
            return self.is_evening == other.is_evening and self.start == other.start
        return self.days == other.days

    def overlaps(self, other: "Subject") -> bool:
        return self.start < other.stop and other.start < self.stop


class RecapEdit(Struct, frozen=True, omit_defaults=True):
    text: str
    original: str = ""  # the journal's words that it replaced; blank if they are not known
    subject: Subject | None = None  # None: it is set aside, or its period is not known

    @property
    def rewords(self) -> bool:
        """Whether the GM's text differs from the journal's words."""
        return self.text != self.original


class Wording(NamedTuple):
    text: str
    original: str | None = None  # the journal's words that it replaced, if they have since changed

    @property
    def is_in_doubt(self) -> bool:
        """Whether the GM must say if it is still to go out."""
        return self.original is not None


class RecapEdits(Struct, frozen=True):
    edits: tuple[RecapEdit, ...] = ()  # oldest first

    def wording_for(self, period: Period, generated: str) -> Wording:
        """Return the words that should go out for a period whose journal now reads `generated`.

        Wherever the GM has reworded any of its play, the journal's words need their consent.
        """
        subject = Subject.of(period)
        own = next((e for e in self.edits if e.subject and e.subject.is_same_as(subject)), None)
        # An edit with no original was placed by a guess, which holds for no other period.
        others = (e for e in self._others_touching(subject) if e.original)
        unanswered = (e for e in others if not (own and self._was_turned_down(e, own)))
        edit = own if own and own.rewords else next(unanswered, None)
        if edit is None:
            return Wording(generated)
        return Wording(edit.text, None if edit.original == generated else edit.original)

    def following(self, evenings: Collection[Period]) -> "RecapEdits":
        """Stretch each edit whose evening was undone, to reach one begun again on that date."""
        starts = {evening.positions.start for evening in evenings}
        edits = list(self.edits)
        for index, edit in enumerate(edits):
            if (old := edit.subject) and old.is_evening and old.start not in starts:
                again = (e.positions.start for e in evenings if e.real_date == old.real_date)
                start = min((each for each in again if each > old.start), default=old.start)
                edits[index] = replace(edit, subject=replace(old, stop=max(old.stop, start + 1)))
        return RecapEdits(tuple(edits))

    def spare_wordings(self, period: Period) -> list[str]:
        """List the other wordings that the GM may want for this period, newest first."""
        set_aside = (edit for edit in reversed(self.edits) if edit.subject is None)
        return _texts([*self._others_touching(Subject.of(period)), *set_aside])

    def with_wording(self, period: Period, generated: str, text: str) -> "RecapEdits":
        subject = Subject.of(period)
        others = (e for e in self.edits if not (e.subject and e.subject.is_same_as(subject)))
        return RecapEdits((*others, RecapEdit(text, generated, subject)))

    def with_spare(self, text: str) -> "RecapEdits":
        """Keep a wording that is no longer used, so that it can be had again."""
        is_kept = text in _texts(edit for edit in self.edits if edit.subject is None)
        return self if is_kept or not text.strip() else RecapEdits((*self.edits, RecapEdit(text)))

    def _was_turned_down(self, edit: RecapEdit, choice: RecapEdit) -> bool:
        """Return whether the GM already had this edit to choose when they made that choice."""
        was_offered = edit.subject and choice.subject and edit.subject.overlaps(choice.subject)
        return bool(was_offered) and self.edits.index(edit) < self.edits.index(choice)

    def _others_touching(self, subject: Subject) -> list[RecapEdit]:
        return [
            edit
            for edit in reversed(self.edits)
            if edit.rewords
            and edit.subject
            and edit.subject.overlaps(subject)
            and not edit.subject.is_same_as(subject)
        ]


def _texts(edits: Iterable[RecapEdit]) -> list[str]:
    return list(dict.fromkeys(edit.text for edit in edits))
