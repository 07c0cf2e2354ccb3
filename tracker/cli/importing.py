"""Import with no window."""

import os
import sys
from argparse import Namespace
from contextlib import closing
from glob import glob
from pathlib import Path

from tracker.campaign import files
from tracker.campaign.campaign import Campaign, new_id
from tracker.engine.errors import Refused
from tracker.engine.model.state import State
from tracker.engine.natural_order import naturally
from tracker.engine.progress import finish
from tracker.exports.csv_json import json_bytes
from tracker.importers import unattended
from tracker.importers.batch import read_batch
from tracker.importers.drafts import commands_for
from tracker.importers.encodings import USUAL, NotText
from tracker.storage.backups import backup_at


def run(arguments: Namespace) -> None:
    into, dry_run = arguments.into, arguments.dry_run
    if not into and not dry_run:
        raise Refused("Say where the members go with --into CAMPAIGN, or use --dry-run.")
    paths = [path for pattern in arguments.files for path in _matching(pattern)]
    try:
        batch = finish(read_batch(paths, arguments.encoding or USUAL))
    except NotText as refusal:
        raise Refused(f"{refusal} Name its --encoding, or save it as UTF-8.") from None
    unattended.ignore_columns(batch, arguments.ignore_column)
    for line in batch.account():
        print(f"wayworn: {line}", file=sys.stderr)
    if batch.used_an_encoding and not arguments.encoding:
        print("wayworn: choose an encoding with --encoding, such as cp1250.", file=sys.stderr)
    unattended.check_settled(batch)
    drafts = batch.drafts
    if dry_run or not into:
        sys.stdout.buffer.write(json_bytes({"members": unattended.as_read(drafts)}))
        return
    path = files.locate(into)
    if backup_at(path):
        raise Refused(f"“{path}” is a backup. Open it in Wayworn, which makes a campaign of it.")
    if not path.exists():
        commands_for(State(), drafts, new_id)  # refuse before creating anything
        Campaign.create(path, files.name_meant(into))
    with closing(Campaign(path)) as campaign:
        commands = commands_for(campaign.state, drafts, new_id)
        campaign.do(*commands)
    skipped = sum(draft.wanted for draft in drafts) - len(commands)
    print(f"Added {len(commands)}, skipped {skipped} already in the party.")


def _matching(pattern: str) -> list[Path]:
    """Expand a pattern such as "*.csv", which Windows leaves to each program.

    The name of a real file is never taken for a pattern.
    """
    found = [] if os.path.lexists(pattern) else sorted(glob(pattern), key=naturally)  # noqa: PTH207
    return [Path(name) for name in found or [pattern]]
