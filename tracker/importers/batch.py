"""One import: which of its rows start ticked, and an account of all that is left out."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from tracker.engine import limits
from tracker.engine.bidi import isolated
from tracker.engine.errors import Refused
from tracker.engine.natural_order import naturally
from tracker.engine.progress import Work
from tracker.importers import SUFFIXES
from tracker.importers.drafts import Draft, tables_in_use
from tracker.importers.encodings import USUAL
from tracker.importers.headers import topic_of
from tracker.importers.reading import NOTES, NotText, Reading, read_file, read_pasted
from tracker.importers.table import KEPT_ROWS, Likeness, Table, too_many
from tracker.text.vocabulary import listed

_MOST_FILES = 1_000
Source = Path | str
"""A file, a folder, or pasted text."""


@dataclass
class Batch:
    readings: list[Reading] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        """Those in use come first."""
        every = (draft.table for draft in self.drafts)
        return list(dict.fromkeys([*tables_in_use(self.drafts), *every]))

    @property
    def used_an_encoding(self) -> bool:
        return any(reading.encoding for reading in self.readings)

    def account(self) -> list[str]:
        """What is left out as things now stand, and where reading took a choice."""
        lines = [remark for reading in self.readings for remark in reading.remarks]
        by_table = defaultdict[Table, list[Draft]](list)
        for draft in self.drafts:
            for part in draft.parts if draft.wanted else [draft]:
                by_table[part.table].append(part)
        unread = defaultdict[str, dict[str, None]](dict)
        for table, drafts in by_table.items():
            if any(draft.wanted for draft in drafts):
                unread[table.source] |= dict.fromkeys(map(table.title, table.unread))
            lines += _account_of(table, drafts)
        return lines + [
            f"{isolated(source)}: not read: {', '.join(titles)}."
            for source, titles in unread.items()
            if titles
        ]


def _account_of(table: Table, drafts: Sequence[Draft]) -> Iterator[str]:
    if len(drafts) > 1 and not any(draft.wanted or draft.aside for draft in drafts):
        names = listed([draft.title for draft in drafts], 4)
        yield f"{table.place(table.header)}: this table is left out: {names}."
        return
    for draft in drafts:
        if draft.wanted:
            yield from (f"{draft.where}: {remark}." for remark in draft.remarks())
        else:
            why = f": {draft.aside or 'it is not ticked as one of the party'}"
            yield f"{draft.where}: {draft.title} is left out{why}."


def read_batch(sources: Sequence[Source], encoding: str = USUAL) -> Work[Batch]:
    """A file in a folder, or a note among several, may turn out to be about something else."""
    batch, incidental = Batch(), list[bool]()
    for index, source in enumerate(sources):
        if isinstance(source, Path) and os.path.isdir(source):  # noqa: PTH112 (is_dir may raise)
            for path in _files_in(source):
                batch.readings.append(_in_a_folder(path, source, encoding))
                incidental.append(True)
                yield index / len(sources)
            continue
        is_file = isinstance(source, Path)
        reading = read_file(Path(source), encoding) if is_file else read_pasted(str(source))
        incidental.append(len(sources) > 1 and Path(reading.source).suffix.lower() in NOTES)
        if not (reading.tables or incidental[-1]):
            raise _no_members(reading.source, [reading])
        batch.readings.append(reading)
        yield index / len(sources)
    best = max((reading.likeness for reading in batch.readings), default=-1)
    if best < 0:
        names = listed([Path(source).name for source in sources], 3)
        raise _no_members(names, batch.readings)
    for reading, is_incidental in zip(batch.readings, incidental, strict=True):
        _draft(batch, reading, best if is_incidental else reading.likeness)
        yield 1
    _join_namesakes(batch)
    if sum(draft.wanted for draft in batch.drafts) > limits.MOST_MEMBERS:
        raise too_many(batch.tables[0].source if len(batch.readings) == 1 else "This import")
    return batch


def _no_members(source: str, readings: Sequence[Reading]) -> Refused:
    remarks = islice((remark for reading in readings for remark in reading.remarks), 5)
    return Refused(
        " ".join([f"{source} has no table of members, nor a character's labels.", *remarks])
    )


def _files_in(folder: Path) -> list[Path]:
    """And in the folders inside it, but for hidden ones."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=naturally)
        found += (
            Path(parent, name)
            for name in sorted(names, key=naturally)
            if not name.startswith((".", "~$"))
        )
        if len(found) > _MOST_FILES:
            raise Refused(f"{folder} holds over {_MOST_FILES:,} files. Choose a folder inside it.")
    return found


def _in_a_folder(path: Path, top: Path, encoding: str) -> Reading:
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        return Reading(path.name, remarks=[f"{isolated(path.name)} is left out: not a roster."])
    try:
        folders = (name for name in path.relative_to(top).parts[-2::-1] if topic_of(name))
        return read_file(path, encoding, next(folders, ""))
    except Refused as refusal:
        return Reading(
            path.name,
            remarks=[f"{refusal} It is left out."],
            encoding=encoding if isinstance(refusal, NotText) else "",
        )


def _draft(batch: Batch, reading: Reading, least: int) -> None:
    if not (reading.tables or reading.remarks):
        reading.remarks.append(f"{isolated(reading.source)} is left out: it has no members.")
    for table in reading.tables:
        is_likely = table.likeness >= least
        if not is_likely and len(batch.drafts) + len(table.rows) > KEPT_ROWS:
            reading.remarks.append(f"{table.place(table.header)}: this table is left out.")
            continue
        drafts = [Draft(table, row) for row in table.rows]
        has_details = any(draft.has_details for draft in drafts)
        for draft in drafts:
            draft.aside = draft.why_unticked(has_details)
            draft.wanted = is_likely and not draft.aside
        batch.drafts += drafts
        is_cut_short = is_likely and len(table.rows) >= KEPT_ROWS - 2 and table.rows[-1].at(0)
        if is_cut_short or len(batch.drafts) > 2 * KEPT_ROWS:
            raise too_many(table.source) if table.likeness else _no_members(table.source, [])


def _join_namesakes(batch: Batch) -> None:
    """One member in several tables is one draft, if the tables agree."""
    first: dict[str, Draft] = {}
    for draft in sorted(batch.drafts, key=lambda draft: not draft.wanted):
        if draft.aside or draft.table.verbatim or draft.table.likeness is Likeness.ONLY_NAMES:
            continue
        main = (
            first.setdefault(draft.name.casefold(), draft)
            if draft.wanted
            else first.get(draft.name.casefold())
        )
        if (
            main
            and all(part.table is not draft.table for part in main.parts)
            and main.agrees_with(draft)
        ):
            draft.wanted = True
            main.also.append(draft)
            batch.drafts.remove(draft)
