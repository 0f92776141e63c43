"""Teaches papermill to write Rowan's parameter cell. Importing this module is enough."""

from __future__ import annotations

import datetime
import json
import math
import re
from collections.abc import Mapping

from papermill.engines import NBClientEngine
from papermill.models import Parameter
from papermill.translators import papermill_translators

# `name = value  # help`, where a `#` in quotes starts no comment.
ASSIGNMENT = re.compile(
    r"""^(\w+) *= *((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^#\n])*)#?(.*)$""", re.MULTILINE
)


def literal(value: object) -> str:
    """A parameter as a Rowan literal, so that no value can be read as code."""
    if value is None:
        return "null"
    if isinstance(value, (bool, int)):
        return json.dumps(value)
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else f'float("{value}")'
    if isinstance(value, datetime.datetime):
        return f'datetime("{value.isoformat()}")'
    if isinstance(value, datetime.date):
        return f'date("{value.isoformat()}")'
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(str(k))}: {literal(v)}" for k, v in value.items()) + "}"
    return json.dumps(str(value), ensure_ascii=False)


class RowanTranslator:
    """The two calls that papermill makes of a translator."""

    @staticmethod
    def codify(parameters: Mapping[str, object], comment: str = "Parameters") -> str:
        for name in parameters:
            if not name.isidentifier():
                raise ValueError(f"{name!r} can't be the name of a Rowan parameter")
        lines = [f"{name} = {literal(value)}" for name, value in parameters.items()]
        return "\n".join([f"# {comment}", *lines, ""])

    @staticmethod
    def inspect(parameters_cell: Mapping[str, str]) -> list[Parameter]:
        return [
            Parameter(name, "None", default.strip(), comment.strip())
            for name, default, comment in ASSIGNMENT.findall(parameters_cell["source"])
        ]


# The entry point must name an engine, and the ordinary one is right.
RowanEngine = NBClientEngine

papermill_translators.register("rowan", RowanTranslator)  # type: ignore[no-untyped-call]
