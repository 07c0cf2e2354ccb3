"""A key on the line, each dialog's first opening, and a change of look, each through its paint."""

import json
import subprocess
import sys
from statistics import median
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.bench.actions import settle, timed
from tests.helpers import adding
from tracker.campaign import files
from tracker.campaign.sample import create_sample
from tracker.ui.campaigns.switcher import CampaignSwitcher
from tracker.ui.manual.opening import manual_on_screen
from tracker.ui.widgets.tab_bar import TabBar

LINE, REPEATS = "all 3d6 fire", 9
DIALOGS = (
    *("new_campaign", "paste_members", "recap", "export", "restore", "rename_campaign"),
    *("correct", "add_note", "unsaved_words", "settings", "add_members", "heal", "level_up"),
    *("edit_member", "chronicle", "setting_out", "rest_until", "rations", "reminders", "set_day"),
    *("pass_longer", "plan_route", "fit_again", "manual", "players_window", "shortcuts", "about"),
    "end_fight",
)


def opened(path):
    switcher = CampaignSwitcher()
    switcher.open(path)
    QTest.qWait(2000)  # a GM's first look, in which the window finishes loading
    return switcher


def slowest_key(members):
    """Of the keys of the line, the one with the highest median."""
    scores = {"str": 12, "dex": 11, "con": 13}
    sheets = [{"name": f"Guard {n}", "max_hp": 8 + n % 40, **scores} for n in range(members)]
    switcher = opened(files.create(f"{members} members", adding(*sheets)))
    line, times = switcher.window.panels.fight.line, [[] for _ in LINE]
    for _ in range(REPEATS):
        for key, its_times in zip(LINE, times, strict=True):
            its_times.append(timed(lambda key=key: QTest.keyClicks(line, key)))
        line.clear()
        settle()
    switcher.close()
    return max(map(median, times))


def first_openings():
    """Milliseconds for each dialog and each page of Settings, in a process that has loaded none."""
    command = [sys.executable, "-m", __name__]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def _open_each_dialog():
    switcher = opened(create_sample())
    window, times = switcher.window, {}
    QApplication.clipboard().setText("Name,HP\nWren,4")

    def close(name, start):
        settle()
        times[name] = 1000 * (perf_counter() - start)
        sides = filter(None, (manual_on_screen(), switcher.side_windows.players))
        shown = [each for each in (*sides, *window.findChildren(QDialog)) if each.isVisible()]
        front = QApplication.activePopupWidget() or shown[-1]
        if name == "settings":
            tabs = front.findChild(TabBar)
            for page in range(1, tabs.count()):
                times[tabs.tabText(page)] = timed(lambda page=page: tabs.setCurrentIndex(page))
        front.close()

    for name in DIALOGS:
        if name == "end_fight":
            window.panels.fight.line.setText("all 5")
            window.panels.fight.apply()
        QTest.qWait(100)
        start = perf_counter()
        QTimer.singleShot(0, lambda name=name, start=start: close(name, start))
        getattr(window.menu_actions, name).trigger()
        settle()
    switcher.close()
    return times


def changes_of_look():
    """The slowest of several changes of each kind, there and back."""
    switcher = opened(create_sample())
    do = switcher.window.menu_actions
    _, light, dark = do.themes.actions()
    pairs = {
        "theme": (dark, light),
        "text size": (do.larger_text, do.smaller_text),
        "Compact": (do.compact, do.compact),
    }
    times = {what: max(timed(each.trigger) for each in 3 * pair) for what, pair in pairs.items()}
    switcher.close()
    return times


if __name__ == "__main__":
    app = QApplication(["bench", "-style", "fusion"])
    print(json.dumps(_open_each_dialog()))
