"""Kills the real window mid-play, and checks the file: python -m tests.storage.kill_rounds 500"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from tests.helpers import travelling_sample
from tracker.campaign.campaign import Campaign


def mark(campaign):
    return f"{campaign.journal.end}:{sha256(repr(campaign.state).encode()).hexdigest()}"


def play_until_killed(path, seed):
    """Says what the window shows after each action."""
    from PySide6.QtWidgets import QApplication

    from tracker.ui.campaigns.switcher import CampaignSwitcher

    app = QApplication([])
    switcher = CampaignSwitcher()
    switcher.open(Path(path))
    bridge, panels, chance = switcher.window.bridge, switcher.window.panels, random.Random(seed)

    def blow():
        panels.fight.line.setText(f"#{chance.randint(1, 8)} 1 nowound")
        panels.fight.apply()

    bridge.changed.connect(lambda _change: print(mark(bridge.campaign), flush=True))
    bridge.changed.emit(None)
    while True:
        chance.choice(
            [blow, blow, switcher.window.menu_actions.resolve_day.trigger, bridge.undo, bridge.redo]
        )()
        if chance.random() < 0.1:  # seldom, so that more of the kills land in a save
            app.processEvents()


def kill_round(path, seed):
    """How the round ended. Raises if anything that was shown is lost."""
    code = f"from {__spec__.name} import play_until_killed as play; play({str(path)!r}, {seed})"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True
    ) as window:
        first = window.stdout.readline() + window.stdout.readline()  # as opened, and one action
        time.sleep(random.Random(seed).uniform(0, 0.4))
        assert window.poll() is None, "the window stopped by itself"
        window.kill()
        shown = (first + window.stdout.read()).split("\n")[-2]
    mid_save = Path(f"{path}-journal").exists()
    with closing(Campaign(path)) as campaign:  # which also shows that the lock is gone
        campaign._database.check()
        if mark(campaign) == shown:
            return "killed in a save, which was rolled back" if mid_save else "killed between saves"
    # One more action may have been saved, but not yet shown.
    for step_back in (Campaign.undo, Campaign.redo):
        with closing(Campaign(shutil.copyfile(path, path.with_stem("scratch")))) as scratch:
            step_back(scratch)
            if mark(scratch) == shown:
                return "killed after a save, before showing it"
    raise AssertionError(f"round {seed} lost an action that had been shown")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAYWORN_HOME"] = home
        sample = travelling_sample()
        endings = Counter(kill_round(sample, seed) for seed in range(int(sys.argv[1])))
    print(f"{endings.total()} rounds, none lost anything: {dict(endings)}")
