"""Rowan from Python: live tables, and Rowan's commands on pandas, Polars and Arrow frames.

    import rowan_kernel as rowan

    view = rowan.show(frame)
    totals = rowan.run("t | summarize sum(price) by region", t=frame).to_pandas()

The work is done by a child `rowan` process. Install `rowan-kernel[python]` for this module; the
kernel and the console need no Python.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .errors import Error, Note
from .running import load, run
from .tables import Table
from .views import View, show

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

__all__ = ["Error", "Note", "Table", "View", "load", "run", "show"]


def load_ipython_extension(shell: InteractiveShell) -> None:
    """`%load_ext rowan_kernel` calls this, which gives `%%rowan`."""
    from .magics import CellMagic

    magic: Any = CellMagic(shell)
    shell.register_magic_function(magic.rowan, magic_kind="cell")
