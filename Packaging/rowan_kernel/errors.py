"""What the module raises and warns of."""

from __future__ import annotations

import importlib
from types import ModuleType


class Error(Exception):
    """Rowan refused the code or the data. The message is the one that its kernel would show."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the module's own frames, which tell the user nothing."""
        return f"rowan.Error: {self}".splitlines()


class Note(UserWarning):
    """Something that Rowan assumed, set aside or left unmatched."""


def needing(name: str) -> ModuleType:
    """Imports a package that the plain wheel does not bring."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise Error(f"this needs {name}: install `rowan-kernel[python]`") from error
