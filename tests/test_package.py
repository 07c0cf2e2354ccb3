import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_lists_every_folder_of_code():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = settings["tool"]["setuptools"]
    folders = {
        ".".join(path.relative_to(ROOT).parent.parts) for path in ROOT.glob("tracker/**/*.py")
    }
    assert set(wheel["packages"]) == folders | wheel["package-dir"].keys()


def test_the_window_starts_without_numpy_the_importers_or_the_exports():
    code = "import sys, tracker.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = "numpy", "markdown_it", "jinja2", "tracker.exports.", "tracker.importers."
    assert [name for name in loaded if name.startswith(heavy)] == []


def test_a_release_pins_every_dependency_and_names_no_address():
    pinned = (ROOT / "packaging" / "versions.txt").read_text().casefold()
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [
        each for each in needed if f"\n{each.partition('>')[0].casefold()}==" not in pinned
    ] == []
    assert "://" not in pinned
