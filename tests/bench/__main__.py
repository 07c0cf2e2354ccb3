"""Prints each figure beside its baseline and target: python -m tests.bench [PART...]"""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtWidgets import QApplication

from tests.bench import actions, campaigns, imports, launch, long_work, odds, window
from tests.helpers import PLAINS, SWAMP, WOODS
from tracker.engine.model.land import Camp
from tracker.engine.travel.routes import Leg

SIZES = {"usual": 5_000, "large": 50_000}


def within(what, value, limit, unit):
    return say(what, f"{value:.1f} {unit}", f"at most {limit} {unit}", value <= limit)


def ratio(what, value, baseline, unit, most):
    figures = f"{value:.1f} / {baseline:.1f} {unit} = {value / baseline:.2f}x"
    return say(what, figures, f"at most {most}x", value <= most * baseline)


def say(what, figures, target, met):
    print(f"{what:46}{figures:32}{target:18}{'ok' if met else 'MISSED'}", flush=True)
    return met


def odds_figures():
    ours, theirs = odds.against_icepool()
    figures = f"{theirs:.1f} / {ours:.1f} ms = {theirs / ours:.0f}x"
    yield say("Chance to fall, icepool / ours", figures, "at least 40x", theirs >= 40 * ours)
    legs = [Leg(30, terrain, camp=camp) for terrain in (PLAINS, WOODS, SWAMP) for camp in Camp]
    edits = odds.in_the_planner("Eight", odds.HIT_POINTS, legs)
    yield within("Edited route shown, slowest of 9 routes", max(t for t, _ in edits), 100, "ms")
    [(_, freeze)] = odds.largest_job()
    yield within("Longest freeze, 100 members for 365 days", freeze, 100, "ms")


@cache
def long_campaigns():
    return {name: campaigns.build(name, entries) for name, entries in SIZES.items()}


def campaign_figures():
    paths = long_campaigns()
    for name, path in paths.items():
        yield within(
            f"File size an entry, {name}", path.stat().st_size / SIZES[name] / 1000, 2, "kB"
        )
    bare, usual, large = launch.measure([launch.BARE, *map(launch.wayworn, paths.values())])
    for index, (what, unit, most) in enumerate(
        (("Launch", "ms", 3.75), ("Peak memory", "MB", 1.75))
    ):
        yield ratio(f"{what}, usual / bare window", usual[index], bare[index], unit, most)
        yield ratio(f"{what}, large / usual", large[index], usual[index], unit, 1.25)
    usual, large = actions.measure_both(*paths.values())
    baseline = median(usual.pop("baseline"))
    for action, times in usual.items():
        yield ratio(f"Median {action}, usual / commit + grab", median(times), baseline, "ms", 2)
        yield ratio(
            f"Median {action}, large / usual", median(large[action]), median(times), "ms", 1.25
        )
        slow = max(quantiles(each, n=20)[-1] for each in (times, large[action]))
        yield within(f"95th percentile {action}, either size", slow, 50, "ms")
    yield ratio("Median turn / median hit", median(usual["turn"]), median(usual["hit"]), "ms", 1)
    watched = actions.measure(paths["large"], with_players=True)
    baseline = median(watched.pop("baseline"))
    for action, times in watched.items():
        yield ratio(f"Median {action}, players' window open", median(times), baseline, "ms", 2)
        yield within("  its 95th percentile", quantiles(times, n=20)[-1], 50, "ms")


def window_figures():
    openings = window.first_openings()
    for name in sorted(openings, key=openings.get)[-3:]:
        yield within(f"One of the slowest dialogs: {name}", openings[name], 100, "ms")
    for what, time in window.changes_of_look().items():
        yield within(f"Change of {what}", time, 100, "ms")
    for members, limit in ((30, 16), (100, 50)):
        yield within(f"Slowest key, {members} members", window.slowest_key(members), limit, "ms")


def year_figures():
    playing, commit, undo, before, after, freeze = long_work.a_year_for_giants()
    yield within("365 days for 100 giants: longest freeze", playing, 100, "ms")
    yield within("  its commit, under a busy cursor", commit, 2000, "ms")
    yield within("  its undo, under a busy cursor", undo, 2000, "ms")
    yield ratio("  a day after the undo / before", after, before, "ms", 1.25)
    yield within("  the longest freeze in those days", freeze, 100, "ms")
    watched = long_work.a_year_with_the_players_watching()
    yield within("  its commit with the players' window open", watched, 2000, "ms")


def picture_figures():
    for what, time in zip(("party", "recap"), long_work.copying_pictures(), strict=True):
        yield within(f"Copying a picture of the {what}, 14 members", time, 300, "ms")


def long_work_figures():
    usual, large = long_campaigns().values()
    notes, hits = long_work.growth_by_corrections(usual)
    yield within("Growth by ten corrected notes", notes, 5, "%")
    yield within("Growth by ten corrected hits", hits, 5, "%")
    saving, preview = long_work.export_in_the_window(usual)
    yield within("Export of 5,000 entries: longest freeze", saving, 100, "ms")
    yield within("  its preview", preview, 100, "ms")
    yield within("Recap of 5,000 entries: longest freeze", long_work.recap_of_all(usual), 100, "ms")
    for suffix in long_work.JOURNAL_FORMATS:
        peaks = [long_work.export_memory(path, suffix) for path in (large, usual)]
        yield ratio(f"  peak memory for {suffix}, large / usual", *peaks, "MB", 2)
    times = long_work.hits_during_an_export(large)
    yield within(f"Slowest of {len(times)} hits during an export", max(times), 100, "ms")
    yield within("Backup of 50,000 entries: longest freeze", long_work.backup(large), 100, "ms")


def import_figures():
    for path in imports.wasteful_files(Path(os.environ["WAYWORN_HOME"])):
        seconds, megabytes = imports.cost_of(path)
        yield within(f"Import of {path.name}", seconds, 2, "s")
        yield within("  its peak memory", megabytes, 300, "MB")


if __name__ == "__main__":
    parts = {
        "window": window_figures,
        "odds": odds_figures,
        "campaign": campaign_figures,
        "year": year_figures,
        "long": long_work_figures,
        "pictures": picture_figures,
        "import": import_figures,
    }
    app = QApplication([])
    app.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAYWORN_HOME"] = home
        results = [met for name in sys.argv[1:] or parts for met in parts[name]()]
    sys.exit(not all(results))
