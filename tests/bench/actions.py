"""A hit, a turn, a day and an undo in the real window, each through its commit and repaint."""

import sqlite3
from contextlib import closing
from time import perf_counter

from PySide6.QtWidgets import QApplication

from tracker.ui.campaigns.switcher import CampaignSwitcher

REPEATS = 100


def settle():
    for _ in range(3):  # layout, then paint, then whatever those asked for
        QApplication.processEvents()


def timed(action):
    start = perf_counter()
    action()
    settle()
    return 1000 * (perf_counter() - start)


def measure_both(first, second):
    """Each twice, in mirrored order, since the later of two runs is the slower."""
    early, middle, later, last = map(measure, (first, second, second, first))
    return [
        {key: one[key] + other[key] for key in one}
        for one, other in ((early, last), (middle, later))
    ]


def measure(path, with_players=False):
    """Milliseconds for each repeat of each action, and of the baseline."""
    switcher = CampaignSwitcher()
    switcher.open(path)
    settle()
    while switcher.window.backup_timer.job.running:
        settle()
    window, panels = switcher.window, switcher.window.panels
    if with_players:
        window.menu_actions.players_window.trigger()
        switcher.side_windows.players.resize(1920, 1080)
        settle()
    times = {}
    with closing(sqlite3.connect(path.with_suffix(".bare"), isolation_level=None)) as bare:
        bare.executescript(
            "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE IF NOT EXISTS t (x);"
        )

        def baseline():
            bare.execute("INSERT INTO t VALUES (zeroblob(1200))")
            window.grab()

        def blow(number):
            panels.fight.line.setText(f"#{number % 12 + 1} {13 if number % 5 == 0 else 2}")
            settle()  # the typing is the GM's time
            return timed(panels.fight.apply)

        times["baseline"] = [timed(baseline) for _ in range(REPEATS)]
        times["day"] = []
        for _ in range(REPEATS):
            panels.travel.inputs.camp.setCurrentIndex(0)  # an inn keeps them on their feet, rolling
            panels.travel.inputs.picked.emit()
            settle()
            times["day"].append(timed(window.menu_actions.resolve_day.trigger))
        times["hit"] = [blow(number) for number in range(REPEATS)]
        undos = [timed(window.bridge.undo) for _ in range(2 * REPEATS)]
        times["undo of a hit"], times["undo of a day"] = undos[:REPEATS], undos[REPEATS:]
        times["turn"] = [timed(window.menu_actions.next_turn.trigger) for _ in range(REPEATS)]
    switcher.prepare_to_end()
    switcher.close()
    return times
