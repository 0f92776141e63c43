"""How a live table reaches a notebook.

One output serves every client. Rowan's JupyterLab extension draws it and opens a comm of its own.
A client without the extension takes the anywidget. A saved or exported notebook has the HTML.
"""

from __future__ import annotations

import functools
import os
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from .child import Message
from .errors import needing
from .sessions import Session

TABLE_TYPE = "application/vnd.rowan.table.v1+json"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
COMM_TARGET = "rowan.table.v1"

Answerer = Callable[[Message], "tuple[Message, list[bytes]]"]

# What answers for each table on display.
_answerers: dict[str, Answerer] = {}
# For each cell, the run that displayed a table, the table's key, and its widget.
_displayed: dict[object, list[tuple[object, str, Any]]] = defaultdict(list)


def shell() -> Any:
    """IPython's, if this is running in it."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _request() -> Message:
    """The message that the kernel is serving."""
    return shell().get_parent() if hasattr(shell(), "get_parent") else {}


def cell_id() -> str | None:
    """The client's name for the running cell, if it gave one."""
    name = _request().get("metadata", {}).get("cellId")
    return str(name) if name else None


def running_cell() -> object:
    """Differs from one run of a cell to the next."""
    return _request().get("header", {}).get("msg_id") or shell().execution_count


def _has_reader() -> bool:
    """nbconvert and papermill take no input, and a widget would hide the HTML in what they make."""
    return "VOILA_REQUEST_URL" in os.environ or _request().get("content", {}).get(
        "allow_stdin", False
    )


def prepare() -> None:
    """The widget's code comes from the child, which can't be asked for it while it runs a cell."""
    if _has_reader():
        _widget_class()


def display(bundle: Message, key: str, answer: Answerer) -> None:
    if TABLE_TYPE in bundle:
        bundle = bundle | (_go_live(bundle, key, answer) if _has_reader() else {TABLE_TYPE: {}})
    shell().display_pub.publish(bundle)


def _go_live(bundle: Message, key: str, answer: Answerer) -> Message:
    """Gives the parts of the output that lead back to this table."""
    needing("comm").get_comm_manager().register_target(COMM_TARGET, _serve_comm)
    cell, run = cell_id(), running_cell()
    # A cell that is run again has lost its outputs, and nothing else would free their tables.
    if cell and _displayed[cell] and _displayed[cell][0][0] != run:
        for _, old_key, old_widget in _displayed.pop(cell):
            old_widget.close()
            if not any(old_key == other for shown in _displayed.values() for _, other, _ in shown):
                _answerers.pop(old_key, None)
    _answerers[key] = answer
    made = widget(bundle, key, answer)
    _displayed[cell].append((run, key, made))
    return {
        TABLE_TYPE: {"process": "python", "display": key},
        WIDGET_TYPE: {"version_major": 2, "version_minor": 1, "model_id": made.model_id},
    }


def _serve_comm(comm: Any, _opening: Message) -> None:
    def gone(request: Message) -> tuple[Message, list[bytes]]:
        reason = "This output is from an earlier run."
        return {"number": request.get("number"), "error": reason, "gone": True}, []

    def receive(message: Message) -> None:
        request = message["content"]["data"]
        answer, buffers = _answerers.get(str(request.get("display")), gone)(request)
        comm.send(answer, buffers=buffers)

    comm.on_msg(receive)


def widget(bundle: Message, key: str, answer: Answerer) -> Any:
    html = bundle["text/html"]
    # The widget needs the snapshot, but not the script after it.
    made = _widget_class()(html=html[: html.find("<script>")], display=key)

    def receive(widget: Any, request: Message, _buffers: object) -> None:
        widget.send(*answer(request))

    made.on_msg(receive)
    return made


@functools.cache
def _widget_class() -> Any:
    text = needing("traitlets").Unicode
    members = {
        "_esm": Session().ask({"ask": "widget"})["script"],
        "html": text().tag(sync=True),
        "display": text().tag(sync=True),
    }
    return type("RowanTable", (needing("anywidget").AnyWidget,), members)
