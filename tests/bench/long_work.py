"""How long the window goes without answering, during the longest work that the limits allow."""

import gc
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from statistics import median
from time import perf_counter, sleep

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.bench.actions import settle, timed
from tests.exports.grey_marches import grey_marches
from tests.helpers import FAIR, SWAMP, adding, corrected
from tracker.campaign import export, files, periods
from tracker.campaign.campaign import Campaign
from tracker.engine.model.commands import AddNote, GiveCondition, Hit
from tracker.engine.model.land import Camp
from tracker.engine.travel.day_choices import TravelChoices
from tracker.ui.campaigns.switcher import CampaignSwitcher
from tracker.ui.dialogs.progress import run_work
from tracker.ui.exchange.export_dialog import ExportDialog
from tracker.ui.exchange.export_options import What

JOURNAL_FORMATS = [suffix for suffix, each in export.FORMATS.items() if "journal" in each.holds]
_EXPORT = """
import sys
from tracker.cli import main
assert main(["export", sys.argv[1], "-o", sys.argv[2], "--journal", "all"]) == 0
with open("/proc/self/status") as status:
    print(next(line.split()[1] for line in status if line.startswith("VmHWM")))
"""


def opened(path):
    switcher = CampaignSwitcher()
    switcher.open(path)
    gc.collect()
    gc.freeze()  # as the application does, and so that earlier measurements weigh nothing
    settle()
    wait_for(switcher.window.backup_timer.job)
    return switcher


def wait_for(job):
    while job.running:
        QApplication.processEvents()


def freezes(action):
    """The milliseconds between the beats of a timer while `action` runs, in order."""
    beats, timer = [perf_counter()], QTimer()
    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(perf_counter()))
    timer.start(1)
    action()
    settle()
    beats.append(perf_counter())
    timer.stop()
    return [1000 * (later - earlier) for earlier, later in pairwise(beats)]


def a_year_for_giants():
    """The longest freeze before the commit, the commit, the undo, and a day before and after.

    Last comes the longest freeze in the days after.
    """
    giants = ({"name": f"G{n}", "level": 99, "max_hp": 999} for n in range(100))
    switcher = opened(files.create("Giants' year", adding(*giants)))
    bridge, resolve = switcher.window.bridge, switcher.window.menu_actions.resolve_day.trigger

    def choose(days):
        choices = TravelChoices(terrain=SWAMP, weather=FAIR, camp=Camp.SECURE, days=days)
        bridge.save(lambda: bridge.campaign.choose(choices))
        settle()

    def one_day():
        choose(1)
        return freezes(resolve)

    before = median(sum(one_day()) for _ in range(5))
    choose(365)
    first_day = bridge.state.day
    *playing, commit = sorted(freezes(resolve))
    assert bridge.state.day == first_day + 365
    undo = max(freezes(bridge.undo))
    after = [one_day() for _ in range(5)]
    switcher.close()
    return max(playing), commit, undo, before, median(map(sum, after)), max(map(max, after))


def a_year_with_the_players_watching():
    """The longest freeze in 365 days for 100 members with ten conditions each."""
    guards = adding(*({"name": f"G{n}", "level": 9, "max_hp": 99, "con": 12} for n in range(100)))
    ids = tuple(guard.member for guard in guards)
    curses = [GiveCondition(ids, f"curse {letter}", 900) for letter in "abcdefghij"]
    switcher = opened(files.create("Watched year", [*guards, *curses]))
    bridge, actions = switcher.window.bridge, switcher.window.menu_actions
    actions.players_window.trigger()
    choices = TravelChoices(terrain=SWAMP, weather=FAIR, camp=Camp.SECURE, days=365)
    bridge.save(lambda: bridge.campaign.choose(choices))
    settle()
    longest = max(freezes(actions.resolve_day.trigger))
    assert bridge.state.day == 366
    switcher.prepare_to_end()
    switcher.close()
    return longest


def copying_pictures():
    """Milliseconds to copy the picture of a party of 14, and that of its recap."""
    (campaign := grey_marches()).close()
    switcher = opened(campaign.path)
    QTest.qWait(2000)  # in which the window finishes loading
    actions = switcher.window.menu_actions
    times = [timed(each.trigger) for each in (actions.picture_of_party, actions.picture_of_recap)]
    switcher.close()
    return times


def export_in_the_window(path):
    """The longest freeze of any format, in saving and in the preview."""
    switcher, saving, previews = opened(path), [], []
    dialog = ExportDialog(switcher.window.bridge)
    dialog.show()
    wait_for(dialog.previewing)
    settle()
    dialog.options.journal.setChecked(True)
    dialog.options.when.select(periods.whole(switcher.window.bridge.campaign.journal))
    for suffix in JOURNAL_FORMATS:

        def preview(suffix=suffix):
            dialog.options.format.select(suffix).activated.emit(0)
            wait_for(dialog.previewing)

        def save(suffix=suffix):
            run_work(dialog, "Saving", export.export(dialog._summary(), path.with_suffix(suffix)))

        previews += freezes(preview)
        saving += freezes(save)
    switcher.close()
    return max(saving), max(previews)


def recap_of_all(path):
    """The longest freeze in previewing it, and in saving it with the travel log as a PDF."""
    switcher = opened(path)
    dialog = ExportDialog(switcher.window.bridge, What.RECAP)
    dialog.show()
    wait_for(dialog.previewing)
    settle()

    def preview_and_save():
        dialog.options.log.setChecked(True)
        whole = periods.whole(switcher.window.bridge.campaign.journal)
        dialog.options.when.select(whole).activated.emit(0)
        wait_for(dialog.previewing)
        run_work(dialog, "Saving", export.export(dialog._summary(), path.with_suffix(".pdf")))

    longest = max(freezes(preview_and_save))
    switcher.close()
    return longest


def exporting_all(path, suffix):
    command = [sys.executable, "-c", _EXPORT, path, path.with_suffix(suffix)]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def export_memory(path, suffix):
    """Megabytes at the peak."""
    with exporting_all(path, suffix) as process:
        return int(process.stdout.readline()) / 1000


def hits_during_an_export(path):
    """Milliseconds for each hit, from the start of the export to its end. All must be saved.

    The first hundred come with hardly a pause, so that many meet the export's copy of the file.
    Each starts that copy again, so the rest come twice a second.
    """
    switcher, times = opened(path), []
    hits, start = switcher.window.panels.fight, switcher.window.bridge.campaign.journal.end
    with exporting_all(path, ".md") as process:
        while process.poll() is None:
            hits.line.setText("#1 1 nowound")
            times.append(timed(hits.apply))
            sleep(0.02 if len(times) < 100 else 0.5)
    assert process.returncode == 0
    assert switcher.window.bridge.campaign.journal.end == start + len(times)
    switcher.close()
    return times


def backup(path):
    """The longest freeze of a ten-minute backup."""
    switcher = opened(path)
    backup_timer = switcher.window.backup_timer
    switcher.window.bridge.do(AddNote("So that there is something to back up"))
    settle()
    longest = max(freezes(lambda: (backup_timer.timer.timeout.emit(), wait_for(backup_timer.job))))
    switcher.close()
    return longest


def growth_by_corrections(path):
    """The per cent that ten early notes add to the file, and then ten early hits that heal soon."""
    changes = {
        AddNote: lambda note: AddNote(f"{note.text} Or so he says."),
        Hit: lambda blow: replace(blow, damage=blow.damage + 1),
    }
    with closing(Campaign(path)) as campaign:
        for kind, change in changes.items():
            size, made = path.stat().st_size, 0
            for position, entry in campaign.journal.read(0, campaign.journal.end):
                if isinstance(entry.command, kind) and made < 10:
                    correction = corrected(campaign, position, change(entry.command))
                    if campaign.journal.entry(max(correction.patch)).day <= entry.day + 5:
                        made += bool(campaign.accept(correction))
            assert made == 10
            yield 100 * (path.stat().st_size / size - 1)
