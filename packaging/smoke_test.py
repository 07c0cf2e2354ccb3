"""Plays a day in an installed Wayworn and exports it. Needs xdotool and a display:

xvfb-run -a python3 packaging/smoke_test.py dist/wayworn/wayworn
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PATIENCE = 60  # seconds


def wait_for(what: str, check: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not check():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.2)


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def press(title: str, key: str) -> None:
    wait_for(f"a window called {title}", lambda: find(title))
    xdotool("windowfocus", "--sync", find(title))
    time.sleep(0.5)  # for the program to hear that it has the focus
    xdotool("key", key)


def find(title: str) -> str:
    return xdotool("search", "--onlyvisible", "--name", title).partition("\n")[0]


def smoke_test(program: Path, home: Path) -> None:
    os.environ["QT_QPA_PLATFORM"] = "xcb"

    def export(name: str, *options: str) -> bytes:
        subprocess.run([program, "export", "-o", home / name, *options], check=True)
        return (home / name).read_bytes()

    with subprocess.Popen([program, "--sample"], cwd=home) as window:
        try:
            wait_for("the first backup", lambda: list(home.glob("backups/*/*.wayworn")))
            press("The Salt Road", "ctrl+Return")
            wait_for("day 9", lambda: json.loads(export("party.json"))["day"] == 9)
            for key, title in (("F1", "^Manual"), ("ctrl+l", "^Route planner$")):
                press("The Salt Road", key)
                press(title, "Escape")
                wait_for(f"{title} to close", lambda title=title: not find(title))
            press("The Salt Road", "ctrl+q")
            if window.wait(PATIENCE):
                sys.exit("The window did not close cleanly.")
        finally:
            window.kill()
    if b"/Font" not in export("party.pdf"):
        sys.exit("The PDF has no text.")
    if b"<svg" not in export("recap.html", "--recap", "last", "--log"):
        sys.exit("The recap has no picture.")
    export("party.csv")
    (home / "Wren.md").write_text("---\nhp: 5\n---\n")
    subprocess.run(
        [program, "import", home / "party.csv", home / "Wren.md", "--into", "Copy"], check=True
    )


def run(test: Callable[[Path, Path], None], success: str) -> None:
    """On the program that the command line names, in a new home. Any logged error fails it."""
    program = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAYWORN_HOME"] = home
        test(program, Path(home))
        if (log := Path(home, "wayworn.log")).exists():
            sys.exit(log.read_text())
    print(program, success)


if __name__ == "__main__":
    run(smoke_test, "played a day and exported it.")
