"""`run` and `load`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from .child import Message
from .errors import Error
from .literals import literal
from .sessions import Session, is_frame
from .tables import Table


def run_request(code: str, names: Mapping[str, object]) -> Message:
    return {"ask": "run", "code": code, "given": [n for n, v in names.items() if is_frame(v)]}


def run(code: str, /, **names: object) -> Any:
    """Runs Rowan code in a session of its own, and gives what its last statement does.

    Each keyword names a table, or a plain value that the code reads as `$name`. A table is a frame
    of pandas, Polars or pyarrow, or anything with `__arrow_c_stream__`.

    The result is a `Table`, a plain value, or None. Groups that have totals come as rows, as
    `flatten` makes them. Notes are warnings of the class `Note`, and a failure is an `Error`.
    """
    session = Session()
    try:
        return session.ask(run_request(code, names), names, wants_result=True).get("result")
    finally:
        session.release()


def load(path: str | os.PathLike[str], /, **options: object) -> Table:
    """Reads a file or an address as Rowan's `load` does, with any of its options.

    What it had to assume is told in warnings of the class `Note`.
    """
    try:
        written = [f"{name}: {literal(value)}" for name, value in options.items()]
    except TypeError as error:
        raise Error(str(error)) from error
    if not all(name.isidentifier() for name in options):
        raise Error("an option's name must be a word")
    table: Table = run(", ".join([f"load {literal(path)}", *written]))
    return table
