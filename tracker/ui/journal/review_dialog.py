"""What a correction changes, shown before it is accepted."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QWidget

from tracker.campaign.correction import Correction
from tracker.engine.play import Entry
from tracker.text import vocabulary
from tracker.text.dates import day_title
from tracker.text.differences import differences
from tracker.text.journal import entry_lines
from tracker.text.journey import CHANGED_SECRET_CHECKS
from tracker.text.spans import Line, Span, Spans, Style, joined, plain
from tracker.ui.bridge import Bridge
from tracker.ui.dialogs.base import Dialog
from tracker.ui.widgets.jobs import Job, ProgressBar, busy_cursor
from tracker.ui.widgets.table import TextTable
from tracker.ui.widgets.text import Label, SpanLabel

_MOST_DROPPED_LISTED = 200
_MOST_LINES_SHOWN = 9


class ReviewDialog(Dialog):
    """Replays the later entries, then shows the party before and after."""

    help_page = "mistakes.md"
    width_in_letters = 72

    def __init__(self, bridge: Bridge, correction: Correction, parent: QWidget) -> None:
        what = "removal" if correction.removed else "correction"
        super().__init__(parent, f"What the {what} changes", "Accept")
        self._calendar = bridge.campaign.calendar
        self.entry = self.form.add_wide(SpanLabel())
        self._bridge, self._correction = bridge, correction
        self.ok.setEnabled(False)
        if correction.removed:
            self.ok.restyle("danger")
        self.summary = self.form.add_wide(Label("Playing the later entries again…", wrap=True))
        self._progress = self.form.add_wide(ProgressBar())
        self.table = self.form.add_wide(TextTable("Changes", ["Who", "What", "Before", "After"]))
        self.dropped = self.form.add_wide(Label(look="problem", wrap=True))
        self._job = Job(self)
        self._job.progressed.connect(self._progress.show_share)
        self._job.failed.connect(self._fail)
        self._job.finished.connect(self._show_result)
        self._job.start(correction.replay(bridge.dice, bridge.dice_for))
        self.finished.connect(self._stop)

    def submit(self) -> bool:
        with busy_cursor():
            return self._bridge.save(partial(self._bridge.campaign.accept, self._correction))

    @Slot()
    def _stop(self) -> None:
        self._job.cancel()

    @Slot(object)
    def _fail(self, error: Exception) -> None:
        self.reject()
        raise error

    @Slot(object)
    def _show_result(self, completed: bool) -> None:
        if not completed:
            self.reject()
            return
        correction = self._correction
        rows = differences(self._bridge.state, correction.state, self._calendar)
        later = correction.replayed
        fresh = correction.new_dice
        entries = vocabulary.counted(later, "later entry", "later entries")
        sentences = {
            f"Played again with the same dice: {entries}.": later,
            f"Newly rolled: {vocabulary.counted(fresh, 'die', 'dice')}.": fresh,
            "This is how the party changes:": rows,
            "The party ends up as it is now.": not rows,
        }
        self.summary.setText(" ".join(text for text, applies in sentences.items() if applies))
        changes = (f"{who} {what}: {before} to {after}." for who, what, before, after in rows)
        self.summary.voice.say(" ".join([self.summary.text(), *islice(changes, _MOST_LINES_SHOWN)]))
        self.entry.show_spans(self._entry_as_it_will_be())
        self._progress.hide()
        self.table.show_rows(rows)
        self.table.setVisible(bool(rows))
        deaths = (
            f"{member.label} is no longer laid out, but still dies. To spare them, remove that too."
            for member in self._correction.die_standing
        )
        warnings = self._weather_text(), *self._changed_checks(), *deaths, self._dropped_text()
        self.dropped.answer("\n".join(filter(None, warnings)))
        self.ok.setEnabled(True)
        self.ok.setFocus()
        self.grow()

    def _entry_as_it_will_be(self) -> Spans:
        if removed := self._correction.removed:
            return [Span("Taken out: ", Style.HARM), *self._lines_of(removed)[0].spans]
        lines = self._lines_of(self._correction.corrected[0])[:_MOST_LINES_SHOWN]
        told = ([Span(f"{line.label}: " if line.label else ""), *line.spans] for line in lines)
        return joined(told, "\n")

    def _lines_of(self, entry: Entry) -> list[Line]:
        return entry_lines(entry, self._calendar, self._bridge.campaign.kilometres)

    def _weather_text(self) -> str:
        changes = self._correction.weather_changes
        lines = [
            f"• {day_title(day, self._calendar)}: {was.label} becomes {now.label}"
            for day, was, now in changes[:_MOST_LINES_SHOWN]
        ]
        return _listing("The weather changes, to suit the new dates:", lines, len(changes))

    def _changed_checks(self) -> list[str]:
        return [
            f"{day_title(day, self._calendar)}: {CHANGED_SECRET_CHECKS[purpose][comes_up]}."
            for day, purpose, comes_up in self._correction.changed_checks[:_MOST_DROPPED_LISTED]
        ]

    def _dropped_text(self) -> str:
        dropped = self._correction.dropped
        lines = [
            f"• {plain(self._lines_of(entry)[0].spans)}\n   {why}"
            for entry, why in dropped[:_MOST_DROPPED_LISTED]
        ]
        return _listing("These no longer apply, and are taken out:", lines, len(dropped))


def _listing(heading: str, lines: list[str], total: int) -> str:
    """Return the first few of `total` lines under a heading, or a blank if there are none."""
    more = [f"…and {total - len(lines):,} more."] if total > len(lines) else []
    return "\n".join([heading, *lines, *more]) if lines else ""
