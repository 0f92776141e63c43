"""Rowan's sessions in the child, and one request to any of them."""

from __future__ import annotations

import itertools
import os
import sys
import tempfile
import threading
import warnings
import weakref
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from .child import Child, Message
from .errors import Error, Note, needing
from .literals import literal

if TYPE_CHECKING:
    from .outgoing import ArrowFile

_numbers = itertools.count(1)
_lock = threading.RLock()
_child: Child | None = None
# Sessions that nothing refers to any more. The next request says so.
_released: list[int] = []
# For each frame that the child still reads, its columns' own types.
_origins: dict[int, list[Any]] = {}


def is_frame(value: object) -> bool:
    """A single column is not one, though it may export a stream too."""
    kind = type(value)
    if kind.__name__ in ("Series", "ChunkedArray"):
        return False
    is_old_or_lazy = kind.__name__ in ("DataFrame", "LazyFrame")
    is_known = kind.__module__.partition(".")[0] in ("pandas", "polars")
    return hasattr(kind, "__arrow_c_stream__") or (is_old_or_lazy and is_known)


def warn(text: str) -> None:
    """The warning points at the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(text, Note, stacklevel=level)


def print_or_warn(output: Message) -> None:
    """What becomes of a cell's outputs where there is no notebook to show them."""
    if output.get("output") == "note":
        warn(output["text"])
    elif output.get("output") == "text":
        print(output["text"], end="")


def _running_child() -> Child:
    global _child
    # After a fork, the pipes are the parent's.
    if _child and _child.parent != os.getpid():
        _child = None
    if _child and (ending := _child.ending):
        _child = None
        warn(f"{ending}; starting another")
    _child = _child or Child()
    return _child


class Session:
    """Named tables and live tables, which the child keeps for as long as this object exists."""

    def __init__(self) -> None:
        self._number = next(_numbers)
        self.release = weakref.finalize(self, _released.append, self._number)

    def ask(
        self,
        request: Message,
        names: Mapping[str, object] | None = None,
        show: Callable[[Message], None] = print_or_warn,
        wants_result: bool = False,
    ) -> Message:
        """Gives the answer, with any table or value as its `result`.

        `names` holds the frames and values that the code may use.
        """
        global _child
        with _lock, tempfile.TemporaryDirectory(prefix="rowan-") as folder:
            lender = _Lender(names or {}, folder)

            def listen(message: Message) -> Message | None:
                if "need" in message:
                    return lender.lend(message["need"], message["name"])
                show(message)
                return None

            released = [_released.pop() for _ in range(len(_released))]
            request = {**request, "session": self._number, "released": released}
            if wants_result:
                request["path"] = os.path.join(folder, "result.arrow")
            child = _running_child()
            try:
                answer = child.request(request, listen)
            finally:
                # The error has reported it.
                _child = None if child.ending else child
            if "columns" in answer:
                answer["result"] = _result(answer, request["path"])
            for number in set(_origins) - set(answer["frames"]):
                del _origins[number]
        if "error" in answer:
            raise Error(answer["error"].removeprefix("error: "))
        return answer


class _Lender:
    """Answers what the child needs during one request."""

    def __init__(self, names: Mapping[str, object], folder: str) -> None:
        self._names = names
        self._folder = folder
        # The frame that the child is reading. It has finished when it next asks for anything.
        self._file: ArrowFile | None = None

    def lend(self, kind: str, name: str) -> Message:
        if name not in self._names:
            return {}
        try:
            if kind == "value":
                return {"code": literal(self._names[name])}
            if kind == "file":
                assert self._file
                path = os.path.join(self._folder, "frame.arrow")
                self._file.save(path)
                return {"path": path}
            needing("pyarrow")
            from .outgoing import ArrowFile

            self._file, number = ArrowFile(self._names[name]), next(_numbers)
            _origins[number] = self._file.origins
            return {"number": number, **self._file.description()}
        except (Error, TypeError) as error:
            return {"error": f"cannot take `{name}`: {error}"}


def _result(answer: Message, path: str) -> object:
    needing("pyarrow")
    from . import incoming

    if answer.get("isValue"):
        return incoming.read_value(path)
    columns = answer["columns"]
    origins = [_origins[c["origin"][0]][c["origin"][1]] if c["origin"] else None for c in columns]
    return incoming.read_table(path, origins, [column.get("order") for column in columns])
