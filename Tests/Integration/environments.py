"""Fresh virtual environments outside the checkout."""

import sys

from support import ROOT, run

# Seconds: enough to fetch packages, or to compile everything.
LONG = 3600


def create_environment(folder, rowan_url, *packages, env=None):
    """Installs Rowan with its Python extra from a wheel's or a repository's URL."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    options = ["--no-compile", "--constraint", ROOT / "Packaging/constraints.txt"]
    rowan = f"rowan-kernel[python] @ {rowan_url}"
    run(*pip, "install", *options, rowan, *packages, env=env, timeout=LONG)
