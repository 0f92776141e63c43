"""Helpers for the tests of `load` and `save`."""

import json
import resource
from dataclasses import dataclass
from decimal import Decimal


@dataclass
class Loaded:
    columns: list
    rows: list
    messages: str
    status: int


def load(rowan, path, options="", **settings):
    """What `load` gives for a file, with fractions as exact decimals. A crash fails the test."""
    code = f"load {json.dumps(str(path), ensure_ascii=False)}{options}"
    result = rowan("-e", code, "--format", "json", status=None, **settings)
    assert result.returncode in (0, 1), result.stderr
    if result.returncode:
        return Loaded([], [], result.stderr, 1)
    records = json.loads(result.stdout, parse_float=Decimal)
    if records:
        columns = list(records[0])
    else:
        schema = rowan("-e", code + " | schema", "--format", "json").stdout
        columns = [field["column"] for field in json.loads(schema)]
    return Loaded(columns, [list(record.values()) for record in records], result.stderr, 0)


def limited(kind, megabytes):
    """Settings that start the program under a resource limit."""
    size = int(megabytes * 2**20)
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}
