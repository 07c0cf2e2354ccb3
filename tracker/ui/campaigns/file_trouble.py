"""What the GM is told and offered when a campaign's file is damaged or has been replaced."""

from contextlib import suppress
from datetime import datetime

from PySide6.QtWidgets import QWidget

from tracker.engine.bidi import isolated
from tracker.engine.progress import Cancelled
from tracker.storage.backup_contents import newest_good, state_in
from tracker.storage.backups import Backup
from tracker.storage.errors import Damaged, Replaced, StorageError
from tracker.text.dates import day_name
from tracker.ui.dialogs.message import Message, paragraphs
from tracker.ui.dialogs.progress import run_work
from tracker.ui.window.backup_timer import why_rescued
from tracker.ui.window.main_window import MainWindow


def offer_backup(parent: QWidget | None, error: StorageError) -> Backup | None:
    """Explain the error, and return the newest good backup if the GM wants it opened."""
    title, backup = "Cannot use the campaign", None
    with suppress(Cancelled):
        backup = run_work(parent, "Looking for a backup", newest_good(error.path))
    if backup is None:
        Message(parent, title, str(error)).run()
        return None
    day = state_in(backup).day
    offer = f"The newest good backup is from {backup.made:%d %B %Y, %H:%M}, on day {day}."
    text = f"{error}\n\n{offer} It opens as a new campaign."
    return backup if Message(parent, title, text, "Open the backup").run() else None


def offer_reload(window: MainWindow, error: Replaced) -> bool:
    """Keep what was played, and return whether the GM wants to go on from the file as it is."""
    text = f"{error}\n\nReload to carry on from the file as it is now. {rescue(window, error)}"
    return Message(window, "The file has changed", text, "Reload").run()


def offer_other_play(window: MainWindow, backup: Backup) -> bool:
    """Say that the file lacks the play in this backup, and return whether to open that play."""
    campaign = window.bridge.campaign
    days = campaign.state.day, state_in(backup).day
    here, there = (day_name(day, campaign.calendar) for day in days)
    text = [
        f"“{isolated(campaign.name)}” lacks some play that was saved on this computer. Another copy"
        " has been put in its place, perhaps by a sync tool.",
        f"This file ends on {here}. The play that it lacks ends on {there}, and was saved on"
        f" {backup.made:%d %B %Y at %H:%M}.",
        "That play opens as a new campaign. Either way, it stays in File > Restore from backup.",
    ]
    answers = "Open that play", "Go on with this file"
    return Message(window, "The file was replaced", paragraphs(text), *answers).run()


def rescue(window: MainWindow, error: Replaced | Damaged) -> str:
    """Keep the campaign as it was played, and return a sentence on whether that worked."""
    window.backup_timer.job.cancel()
    work = window.bridge.campaign.safekeeping.rescue(datetime.now(), why_rescued(error))
    try:
        run_work(window, "Keeping your play", work)
    except (Cancelled, StorageError) as failure:
        return (
            "Your play since the last backup is not kept yet, and Reload may lose it."
            f" Cancel, and your next action tries again. {failure}"
        )
    return "All that you played here is safe: File > Restore from backup has it, and always will."
