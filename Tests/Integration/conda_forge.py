"""Programs that only conda-forge has."""

import os
import shutil
import subprocess
from pathlib import Path

from support import ROOT


def installed(name, package):
    """$ROWAN_NAME_PREFIX, or .build/NAME, with the package in it."""
    prefix = Path(os.environ.get(f"ROWAN_{name.upper()}_PREFIX", ROOT / ".build" / name))
    if not list(prefix.glob(f"conda-meta/{package.partition('=')[0]}-*.json")):
        installer = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
        assert installer, f"installing {name} needs micromamba, mamba or conda on PATH"
        command = [installer, "create", "--yes", "--quiet", "--prefix", prefix, package]
        for is_last_try in (False, False, True):
            done = subprocess.run(
                [*command, "--override-channels", "--channel", "conda-forge"], check=is_last_try
            )
            if done.returncode == 0:
                break
    return prefix
