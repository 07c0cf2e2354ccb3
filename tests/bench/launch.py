"""From starting a process to its first painted window, and its peak memory once it has settled."""

import compileall
import subprocess
import sys
import sysconfig
from pathlib import Path
from statistics import median
from time import perf_counter

import tracker

_REPORT = """
import os
def report():
    from PySide6.QtCore import QTimer
    print("painted", flush=True)
    QTimer.singleShot(1500, end)  # long enough for all that waits behind the first paint
def end():
    with open("/proc/self/status") as status:
        print(next(line.split()[1] for line in status if line.startswith("VmHWM")), flush=True)
    os._exit(0)
"""
BARE = f"""{_REPORT}
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, report)
app = QApplication([])
window = Window()
window.setCentralWidget(QLabel("Hello"))
window.resize(1280, 700)
window.show()
app.exec()
"""


def wayworn(path):
    """The backup timer is the first thing that is queued behind the first paint."""
    return f"""{_REPORT}
from tracker.cli import main
from tracker.ui import launch
def prepare(usual=launch.prepare):
    usual()
    from tracker.ui.window.backup_timer import BackupTimer
    def start(timer, usual=BackupTimer.start):
        report()
        usual(timer)
    BackupTimer.start = start
launch.prepare = prepare
main([{str(path)!r}])
"""


def measure(programs, rounds=15):
    """Median (milliseconds, megabytes) of each program. They take turns, so noise falls on all."""
    for folder in (Path(tracker.__file__).parent, sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)
    runs = [[_launch(program) for program in programs] for _ in range(rounds + 1)][1:]
    return [tuple(map(median, zip(*each, strict=True))) for each in zip(*runs, strict=True)]


def _launch(program):
    start = perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        milliseconds = 1000 * (perf_counter() - start)
        *_, kilobytes = process.stdout.read().split()
        return milliseconds, int(kilobytes) / 1000
