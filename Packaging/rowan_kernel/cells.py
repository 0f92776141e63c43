"""What "Add to cell" does to a Python cell."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Callable

from .child import Message
from .errors import Error

COPY_INSTEAD = "so copy the commands to their place"


def with_clicks(
    request: Message, forward: Callable[[Message], tuple[Message, list[bytes]]]
) -> Message:
    """The answer that holds the cell's new text. `forward` asks the child."""
    text: str = request["text"]
    if not text.lstrip().startswith("%%rowan"):
        commands = [*request["commands"], *filter(None, [request.get("chart")])]
        return {"number": request["number"], "reply": json.dumps(_in_show(text, commands))}
    start = text.index("\n", text.index("%%rowan")) + 1
    answer, _ = forward({**request, "text": text[start:]})
    if "reply" in answer:
        answer["reply"] = json.dumps(text[:start] + json.loads(answer["reply"]))
    return answer


def _in_show(text: str, commands: list[str]) -> str:
    """The commands join the second argument of the cell's one call of `show`."""
    try:
        calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    except SyntaxError:
        calls = []
    shows = [c for c in calls if ast.unparse(c.func).rpartition(".")[2] == "show" and c.args]
    if len(shows) != 1:
        raise Error(f"this cell does not have exactly one call of `show`, {COPY_INSTEAD}")
    frame, *rest = shows[0].args
    if rest and not isinstance(rest[0], ast.Constant):
        raise Error(f"the code that this cell gives `show` is computed, {COPY_INSTEAD}")
    lines = [str(ast.literal_eval(rest[0])).strip()] if rest else []
    code = "\n".join(["", *lines, *(f"| {command}" for command in commands), ""])
    escaped = code.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    source = text.encode()

    def offset(line: int | None, column: int | None) -> int:
        return sum(map(len, source.splitlines(keepends=True)[: (line or 1) - 1])) + (column or 0)

    last = rest[0] if rest else frame
    end = offset(last.end_lineno, last.end_col_offset)
    start = offset(last.lineno, last.col_offset)
    if not rest:
        # The frame may stand in brackets of its own, which the new argument must follow.
        function = shows[0].func
        before = source[offset(function.end_lineno, function.end_col_offset) : start]
        for _ in range(re.sub(rb"#.*", b"", before).count(b"(") - 1):
            end += len(re.findall(rb"\A(?:\s|#.*\n)*\)?", source[end:])[0])
        start = end
    return (
        f'''{source[:start].decode()}{"" if rest else ", "}"""{escaped}"""{source[end:].decode()}'''
    )
