"""The real program, stopped by the system while a note is half typed."""

import signal
import subprocess
import sys

import pytest

from tests.helpers import plain_sample
from tracker.storage import backups, folders
from tracker.storage.backup_contents import state_in
from tracker.storage.unsaved_words import unsaved_words

PLAY_AND_WAIT = """
import signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tracker.cli import main
from tracker.ui.window.main_window import MainWindow

def type_a_note():
    QApplication.activeModalWidget().focusWidget().insert("the ferryman lies")
    print(flush=True)

def play(window):
    window.panels.fight.line.setText("bran 5")
    window.panels.fight.apply()
    QTimer.singleShot(0, type_a_note)
    window.menu_actions.add_note.trigger()

# A test run in the background or under nohup would pass on the signals that it ignores.
for each in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
    signal.signal(each, signal.SIG_DFL)

MainWindow._after_first_paint = lambda window: QTimer.singleShot(300, lambda: play(window))
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no such signals")
@pytest.mark.parametrize("names", [["SIGTERM"], ["SIGINT"], ["SIGTERM", "SIGHUP"]], ids="+".join)
def test_a_signal_to_stop_is_as_quit(names):
    path = plain_sample()
    command = [sys.executable, "-c", PLAY_AND_WAIT, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as window:
        try:
            window.stdout.readline()
            for name in names:
                window.send_signal(getattr(signal, name))
            assert window.wait(30) == 0
        finally:
            window.kill()
    assert state_in(backups.backups_of(path)[0]).members[0].hp == 40
    assert [each.text for each in unsaved_words().newest_first()] == ["the ferryman lies"]
    assert not folders.log_file().exists()


def test_a_session_that_ends_with_the_window_open_still_keeps_all(gm):
    gm.type("bran 5\npip 3 a dart")
    gm.switcher.prepare_to_end()
    assert state_in(backups.backups_of(gm.campaign.path)[0]).members[0].hp == 40
    assert [each.text for each in unsaved_words().newest_first()] == ["pip 3 a dart"]
