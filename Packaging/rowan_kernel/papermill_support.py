"""Teaches papermill to write Rowan's parameter cell. Importing this module is enough."""

from __future__ import annotations

import re
from collections.abc import Mapping

from papermill.engines import NBClientEngine
from papermill.models import Parameter
from papermill.translators import papermill_translators

from .literals import literal

# `name = value  # help`, where a `#` in quotes starts no comment.
ASSIGNMENT = re.compile(
    r"""^(\w+) *= *((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^#\n])*)#?(.*)$""", re.MULTILINE
)


def parameter_code(value: object) -> str:
    try:
        return literal(value)
    except TypeError:
        return literal(str(value))


class RowanTranslator:
    """The two calls that papermill makes of a translator."""

    @staticmethod
    def codify(parameters: Mapping[str, object], comment: str = "Parameters") -> str:
        for name in parameters:
            if not name.isidentifier():
                raise ValueError(f"{name!r} can't be the name of a Rowan parameter")
        lines = [f"{name} = {parameter_code(value)}" for name, value in parameters.items()]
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
