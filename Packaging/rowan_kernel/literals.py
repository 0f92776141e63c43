"""Python's plain values as Rowan literals, so that no value can be read as code."""

from __future__ import annotations

import datetime
import json
import math
import numbers
import os
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

MICROSECOND = datetime.timedelta(microseconds=1)


def literal(value: object) -> str:
    """Raises TypeError for a value that Rowan has no type for."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = _from_numpy(value)
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return "null"
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else f'float("{value}")'
    if isinstance(value, Decimal):
        return f"{value:f}" if value.is_finite() else literal(float(value))
    if isinstance(value, datetime.datetime):
        return f'datetime("{value.isoformat()}")'
    if isinstance(value, datetime.date):
        return f'date("{value.isoformat()}")'
    if isinstance(value, datetime.time):
        return f'time("{value.isoformat()}")'
    if isinstance(value, datetime.timedelta):
        if value % MICROSECOND:
            raise TypeError("it has nanoseconds; round it to microseconds")
        return f"seconds({Decimal(value // MICROSECOND).scaleb(-6):f})"
    if isinstance(value, (list, tuple, range)):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, (set, frozenset)):
        return "[" + ", ".join(sorted(map(literal, value))) + "]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(str(k))}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (str, os.PathLike)):
        return json.dumps(os.fspath(value), ensure_ascii=False)
    raise TypeError(f"Rowan has no value like a {type(value).__name__}")


def _from_numpy(value: Any) -> object:
    """`tolist` gives a bare count for a time that Python's types might not hold."""
    kind = value.dtype.kind
    if kind not in "mM":
        return value.tolist()
    if value.ndim:
        return list(value)
    if value.dtype.name.endswith("[ns]") and (coarser := value.astype(f"{kind}8[us]")) == value:
        value = coarser
    if isinstance(plain := value.tolist(), int):
        raise TypeError(f"Rowan has no value like {value!r}")
    return plain
