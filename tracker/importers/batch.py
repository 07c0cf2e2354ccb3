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
from tracker.importers.encodings import USUAL, NotText
from tracker.importers.headers import topic_of
from tracker.importers.naming import are_alike
from tracker.importers.reading import NOTES, OTHER_DOCUMENTS, ParsedFile, read_file, read_pasted
from tracker.importers.table import KEPT_ROWS, Likeness, RowKind, Table, too_many
from tracker.text.vocabulary import listed

_MOST_FILES = 1_000
ImportInput = Path | str
"""A file, a folder, or pasted text."""


@dataclass
class Batch:
    """The files of one import, and the draft members found in them."""

    files: list[ParsedFile] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        """List the tables that the drafts come from, with those in use first."""
        every = (draft.table for draft in self.drafts)
        return list(dict.fromkeys([*tables_in_use(self.drafts), *every]))

    @property
    def used_an_encoding(self) -> bool:
        """Return whether the choice of text encoding mattered for any file."""
        return any(parsed.encoding for parsed in self.files)

    def account(self) -> list[str]:
        """List what is left out with the present ticks and columns, and what was assumed."""
        lines = [remark for parsed in self.files for remark in parsed.remarks]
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
    """Yield a line for each of a table's drafts that is left out, and for each remark."""
    if len(drafts) > 1 and not any(draft.wanted or draft.unticked_reason for draft in drafts):
        names = listed([draft.title for draft in drafts], 4)
        yield f"{table.place(table.header)}: this table is left out: {names}."
        return
    for draft in drafts:
        if draft.wanted:
            yield from draft.remarks()
        else:
            why = f": {draft.unticked_reason or 'it is not ticked as one of the party'}"
            yield f"{draft.where}: {draft.title} is left out{why}."


def read_batch(sources: Sequence[ImportInput], encoding: str = USUAL) -> Work[Batch]:
    """Read files, folders and pasted text into drafts, and tick the likely members.

    A file in a folder, or a note among several inputs, may be about something else. Its rows are
    ticked only if it is as like a roster as the best file.
    """
    batch, incidental = Batch(), list[bool]()
    for index, source in enumerate(sources):
        if isinstance(source, Path) and _is_a_folder(source):
            for path in _files_in(source):
                batch.files.append(_in_a_folder(path, source, encoding))
                incidental.append(True)
                yield index / len(sources)
            continue
        is_file = isinstance(source, Path)
        parsed = read_file(Path(source), encoding) if is_file else read_pasted(str(source))
        is_note = is_file and Path(source).suffix.lower() in NOTES
        incidental.append(is_note and len(sources) > 1)
        if not (parsed.tables or incidental[-1]):
            raise _no_members(parsed.source, [parsed])
        batch.files.append(parsed)
        yield index / len(sources)
    best = max((parsed.likeness for parsed in batch.files), default=-1)
    if best < 0:
        names = listed([Path(source).name for source in sources], 3)
        raise _no_members(names, batch.files)
    for parsed, is_incidental in zip(batch.files, incidental, strict=True):
        _draft(batch, parsed, best if is_incidental else parsed.likeness)
        yield 1
    _join_namesakes(batch)
    yield from _find_lookalikes(batch.drafts)
    if sum(draft.wanted for draft in batch.drafts) > limits.MOST_MEMBERS:
        raise too_many(batch.tables[0].source if len(batch.files) == 1 else "This import")
    return batch


def _no_members(source: str, files: Sequence[ParsedFile]) -> Refused:
    remarks = islice((remark for parsed in files for remark in parsed.remarks), 5)
    return Refused(
        " ".join([f"{source} has no table of members, nor a character's labels.", *remarks])
    )


def _is_a_folder(path: Path) -> bool:
    """Return whether the path is a folder, but not one that a Mac shows as a single document."""
    is_a_document = path.suffix.lower() in OTHER_DOCUMENTS
    return os.path.isdir(path) and not is_a_document  # noqa: PTH112 (is_dir may raise)


def _files_in(folder: Path) -> list[Path]:
    """List every file in the folder and its subfolders, skipping hidden ones."""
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


def _in_a_folder(path: Path, top: Path, encoding: str) -> ParsedFile:
    """Read a file found in a folder. If it cannot be read, return only a remark on why."""
    if path.suffix.lower() not in SUFFIXES + OTHER_DOCUMENTS or not path.is_file():
        return ParsedFile(path.name, remarks=[f"{isolated(path.name)} is left out: not a roster."])
    try:
        folders = (name for name in path.relative_to(top).parts[-2::-1] if topic_of(name))
        return read_file(path, encoding, next(folders, ""))
    except Refused as refusal:
        return ParsedFile(
            path.name,
            remarks=[f"{refusal} It is left out."],
            encoding=encoding if isinstance(refusal, NotText) else "",
        )


def _draft(batch: Batch, parsed: ParsedFile, least: int) -> None:
    """Add a file's rows to the batch, ticking those in tables of at least this likeness."""
    if not (parsed.tables or parsed.remarks):
        parsed.remarks.append(f"{isolated(parsed.source)} is left out: it has no members.")
    for table in parsed.tables:
        is_nameless = table.row_kind is RowKind.LINE and not table.rows[0].at(0)  # so, to be asked
        is_likely = table.likeness >= (min(least, Likeness.SOME_FACTS) if is_nameless else least)
        if not is_likely and len(batch.drafts) + len(table.rows) > KEPT_ROWS:
            parsed.remarks.append(f"{table.place(table.header)}: this table is left out.")
            continue
        drafts = [Draft(table, row) for row in table.rows]
        has_details = any(draft.has_details for draft in drafts)
        for draft in drafts:
            draft.unticked_reason = draft.why_unticked(has_details)
            draft.wanted = is_likely and not draft.unticked_reason
        batch.drafts += drafts
        is_cut_short = is_likely and len(table.rows) >= KEPT_ROWS - 2 and table.rows[-1].at(0)
        if is_cut_short or len(batch.drafts) > 2 * KEPT_ROWS:
            raise too_many(table.source) if table.likeness else _no_members(table.source, [])


def _join_namesakes(batch: Batch) -> None:
    """Merge drafts of the same name from different tables, where their values agree."""
    first: dict[str, Draft] = {}
    for draft in sorted(batch.drafts, key=lambda draft: not draft.wanted):
        if not _may_have_a_namesake(draft):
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
            main.merged.append(draft)
            batch.drafts.remove(draft)


def _find_lookalikes(drafts: Sequence[Draft]) -> Work[None]:
    """Point each ticked draft at another table's that may be the same member."""
    names = {draft: draft.name for draft in drafts if _may_have_a_namesake(draft)}
    for draft in (each for each in names if each.wanted):
        for other, name in names.items():
            is_apart = other.table is draft.table or other.table.likeness is Likeness.FOES
            if not is_apart and are_alike(names[draft], name) and draft.may_be(other):
                draft.lookalike = other, other.wanted
        yield 1


def _may_have_a_namesake(draft: Draft) -> bool:
    is_apart = draft.unticked_reason or draft.table.verbatim
    return not is_apart and draft.table.likeness is not Likeness.ONLY_NAMES
