"""Dialogs. Each module loads when it is first used, since together they would slow the launch."""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "add_members": ("AddMembersDialog",),
    "campaigns": ("NewCampaignDialog", "RenameDialog"),
    "restore": ("RestoreDialog",),
    "unsaved_words": ("UnsavedWordsDialog", "may_lose_unwritten_words"),
    "chronicle": ("ChronicleDialog",),
    "command": ("CommandDialog", "RewriteDialog"),
    "correct": ("CorrectDialog",),
    "dice_sheet": ("DiceSheet",),
    "end_fight": ("EndFightDialog", "ready_for_time_to_pass"),
    "export": ("ExportDialog",),
    "files": ("ask_for_rosters", "ask_what_to_open", "ask_where_to_save"),
    "guide_days": ("GuideDaysDialog",),
    "help": ("RulesDialog", "ShortcutsDialog", "about"),
    "import_roster": ("import_rosters",),
    "land": ("LandDialog",),
    "message": ("Message",),
    "printing": ("print_summary",),
    "unexpected": ("report_unexpected",),
    "welcome": ("Welcome",),
}

if TYPE_CHECKING:
    from tracker.ui.dialogs.add_members import AddMembersDialog as AddMembersDialog
    from tracker.ui.dialogs.campaigns import NewCampaignDialog as NewCampaignDialog
    from tracker.ui.dialogs.campaigns import RenameDialog as RenameDialog
    from tracker.ui.dialogs.chronicle import ChronicleDialog as ChronicleDialog
    from tracker.ui.dialogs.command import CommandDialog as CommandDialog
    from tracker.ui.dialogs.command import RewriteDialog as RewriteDialog
    from tracker.ui.dialogs.correct import CorrectDialog as CorrectDialog
    from tracker.ui.dialogs.dice_sheet import DiceSheet as DiceSheet
    from tracker.ui.dialogs.end_fight import EndFightDialog as EndFightDialog
    from tracker.ui.dialogs.end_fight import ready_for_time_to_pass as ready_for_time_to_pass
    from tracker.ui.dialogs.export import ExportDialog as ExportDialog
    from tracker.ui.dialogs.files import ask_for_rosters as ask_for_rosters
    from tracker.ui.dialogs.files import ask_what_to_open as ask_what_to_open
    from tracker.ui.dialogs.files import ask_where_to_save as ask_where_to_save
    from tracker.ui.dialogs.guide_days import GuideDaysDialog as GuideDaysDialog
    from tracker.ui.dialogs.help import RulesDialog as RulesDialog
    from tracker.ui.dialogs.help import ShortcutsDialog as ShortcutsDialog
    from tracker.ui.dialogs.help import about as about
    from tracker.ui.dialogs.import_roster import import_rosters as import_rosters
    from tracker.ui.dialogs.land import LandDialog as LandDialog
    from tracker.ui.dialogs.message import Message as Message
    from tracker.ui.dialogs.printing import print_summary as print_summary
    from tracker.ui.dialogs.restore import RestoreDialog as RestoreDialog
    from tracker.ui.dialogs.unexpected import report_unexpected as report_unexpected
    from tracker.ui.dialogs.unsaved_words import UnsavedWordsDialog as UnsavedWordsDialog
    from tracker.ui.dialogs.unsaved_words import (
        may_lose_unwritten_words as may_lose_unwritten_words,
    )
    from tracker.ui.dialogs.welcome import Welcome as Welcome
else:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)
