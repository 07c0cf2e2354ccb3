import subprocess
import sys

from tracker.storage.unsaved_words import unsaved_words

KEEP_AND_FORGET = """
import sys
from tracker.storage.unsaved_words import unsaved_words
print(flush=True), input()
for number in range(40):
    unsaved_words().keep([(sys.argv[1], str(number)), ("Saved after all", sys.argv[1])])
    unsaved_words().forget({("Saved after all", sys.argv[1])})
"""


def test_two_windows_that_keep_and_forget_words_at_once_lose_none():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", KEEP_AND_FORGET]
    with (
        subprocess.Popen([*command, "One"], **pipes) as one,
        subprocess.Popen([*command, "Other"], **pipes) as other,
    ):
        for window in (one, other):
            window.stdout.readline()
        for window in (one, other):
            window.stdin.write(b"\n")
            window.stdin.close()
    kept = {(each.about, each.text) for each in unsaved_words().newest_first()}
    assert kept == {(who, str(number)) for who in ("One", "Other") for number in range(40)}
