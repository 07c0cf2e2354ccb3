"""Export with no window."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from tracker.campaign import export, files, periods
from tracker.campaign.campaign import calendar_in, recap_edits_in
from tracker.campaign.export import Content
from tracker.campaign.summarising import Request, Who, summary_of
from tracker.campaign.upgrade import snapshot
from tracker.engine.errors import Refused
from tracker.engine.history.period import Period
from tracker.engine.history.recap_edits import RecapEdits
from tracker.engine.model.state import State
from tracker.engine.progress import finish
from tracker.line.tokens import normalised
from tracker.storage.journal import Journal
from tracker.storage.preferences import Preferences
from tracker.text.recap.story import WORDING_IN_DOUBT
from tracker.text.vocabulary import listed


def run(arguments: Namespace) -> None:
    _check_format(arguments.output, arguments)
    wanted = arguments.campaign or Preferences.load().last_campaign
    if not wanted:
        raise Refused("No campaign has been opened yet. Name one: wayworn export CAMPAIGN -o OUT")
    with closing(snapshot(files.locate(wanted))) as copy:
        journal = Journal(copy)
        state = journal.state_before(journal.end)
        recap, added = (_period(journal, when) for when in (arguments.recap, arguments.journal))
        request = Request(
            frozenset(_member_called(name, state) for name in arguments.member) or Who.EVERYONE,
            recap,
            (recap or periods.whole(journal)) if arguments.log else None,
            added,
            arguments.gm_notes,
        )
        title = copy.document("name", str, copy.path.stem)
        summary = finish(summary_of(title, journal, calendar_in(copy), request))
        if recap and summary.recap:
            edits, is_for_some = recap_edits_in(copy), bool(arguments.member)
            summary = summary.with_recap_text(
                _worded(edits, recap, summary.recap.text, is_for_some)
            )
        finish(export.export(summary, arguments.output))


def _worded(edits: RecapEdits, period: Period, generated: str, is_for_some: bool) -> str:
    """Return the GM's wording of the recap if there is one. Only the window can ask about it."""
    wording = edits.wording_for(period, generated)
    if wording.is_in_doubt and is_for_some:
        raise Refused("You reworded this recap for the whole party. Leave out --member.")
    if wording.is_in_doubt:
        raise Refused(
            f"{WORDING_IN_DOUBT} Open Share > Edit or save a recap, and choose which goes out."
        )
    return wording.text


def _check_format(output: Path, arguments: Namespace) -> None:
    holds = export.format_of(output).holds
    asked = {
        Content.RECAP: arguments.recap,
        Content.LOG: arguments.log,
        Content.JOURNAL: arguments.journal,
    }
    for content, is_asked in asked.items():
        if is_asked and content not in holds:
            suffixes = [each.suffix for each in export.formats_holding(content)]
            raise Refused(f"Only {listed(suffixes)} files can hold the {content}.")


def _period(journal: Journal, when: str | tuple[int, int] | None) -> Period | None:
    if isinstance(when, tuple):
        return periods.of_days(journal, *when)
    if when is None:
        return None
    return periods.last_evening(journal) if when == "last" else periods.whole(journal)


def _member_called(name: str, state: State) -> str:
    """Return the id of the member with this whole name, or the only one whose name starts so."""
    wanted, names = normalised(name.strip()), {m: normalised(m.label) for m in state.members}
    found = [member for member, label in names.items() if label == wanted]
    found = found or [member for member, label in names.items() if label.startswith(wanted)]
    if len(found) == 1:
        return found[0].id
    labels = ", ".join(member.label for member in found or state.members) or "nobody"
    if found:
        raise Refused(f"“{name}” could be any of: {labels}.")
    raise Refused(f"No member is called “{name}”. The campaign has: {labels}.")
