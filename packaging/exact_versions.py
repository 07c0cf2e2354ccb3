"""Installs the versions that a release is built from, and checks that they are the ones in use."""

import os
import re
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

VERSIONS = Path(__file__).with_name("versions.txt").absolute()
OLDEST_MACOS = 13
_HOW = "Run packaging/exact_versions.py first."


def install() -> None:
    """Install them into this Python. On a Mac, take the wheels made for the oldest system."""
    command = ["uv", "pip", "install", "--python", sys.executable, "-r", str(VERSIONS)]
    if sys.platform == "darwin":
        command += ["--reinstall", "--python-platform", "aarch64-apple-darwin"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"}
    # Inside the project, uv would hold Qt to the newest version.
    with tempfile.TemporaryDirectory() as elsewhere:
        subprocess.run(command, check=True, cwd=elsewhere, env=environment)


def check() -> None:
    """End the program unless each is installed, in a build that the oldest Mac can run."""
    lines = (line for line in VERSIONS.read_text().splitlines() if not line.startswith("#"))
    for wanted in map(Requirement, lines):
        if wanted.marker and not wanted.marker.evaluate():
            continue
        found = next(iter(metadata.distributions(name=wanted.name)), None)
        if found is None or found.version not in wanted.specifier:
            sys.exit(f"A release needs {wanted.name}{wanted.specifier}. {_HOW}")
        systems = re.findall(r"macosx_(\d+)_", found.read_text("WHEEL") or "")
        if min(map(int, systems), default=0) > OLDEST_MACOS:
            sys.exit(f"This build of {wanted.name} would not run on macOS {OLDEST_MACOS}. {_HOW}")


if __name__ == "__main__":
    install()
