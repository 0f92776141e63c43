"""Tables on display, whose clicks the child answers and Python can read."""

from __future__ import annotations

import base64
import uuid
from collections.abc import Mapping
from typing import Any

from . import cells, frontends
from .child import Message
from .errors import Error
from .running import run_request
from .sessions import Session, is_frame, print_or_warn
from .tables import Table


class View:
    """A live table. Its `code` and `table` follow what the reader clicks."""

    def __init__(self, session: Session, bundle: Message) -> None:
        self._session = session
        self._bundle = bundle
        self._display = bundle.get(frontends.TABLE_TYPE, {}).get("display", 1)
        self._key = uuid.uuid4().hex
        self._shown_in: object = None

    @property
    def code(self) -> str:
        """The clicks so far as Rowan's commands, each on a line that starts with `|`."""
        commands = self._session.ask({"ask": "clicks", "display": self._display})["commands"]
        return "\n".join(f"| {command}" for command in commands)

    @property
    def table(self) -> Table:
        """The rows after those clicks. Groups with totals come as rows, as `flatten` makes them."""
        request = {"ask": "clicked", "display": self._display}
        table: Table = self._session.ask(request, wants_result=True)["result"]
        return table

    def __repr__(self) -> str:
        return str(self._bundle["text/plain"])

    def _ipython_display_(self) -> None:
        """`show` has displayed it already, so as its cell's result it is not displayed again."""
        cell = frontends.running_cell()
        if self._shown_in != cell:
            self._shown_in = cell
            frontends.display(self._bundle, self._key, self._answer)

    def _display_(self) -> Any:
        """What marimo shows."""
        return frontends.widget(self._bundle, self._key, self._answer)

    def _answer(self, request: Message) -> tuple[Message, list[bytes]]:
        """The reply to one of the browser's requests, and its buffers."""

        def forward(request: Message) -> tuple[Message, list[bytes]]:
            message = {"ask": "browser", "request": {**request, "display": self._display}}
            found = self._session.ask(message)
            return found["answer"], [base64.b64decode(text) for text in found["buffers"]]

        try:
            if request.get("ask") == "cell":
                return cells.with_clicks(request, forward), []
            return forward(request)
        except (Error, KeyboardInterrupt) as error:
            return {"number": request.get("number"), "error": str(error) or "interrupted"}, []


def show(frame: object, code: str = "", /, **names: object) -> View:
    """Shows a frame as a live table, which can be sorted, filtered, grouped and totalled by mouse.

    `code` is commands to start from, such as "| group region", and the keywords are as for `run`.
    In a notebook the table is displayed at once. Elsewhere, `print` the view.
    """
    if not is_frame(frame):
        raise Error(f"`show` needs a frame, and this is a {type(frame).__name__}")
    view = view_of(frame, code, names)
    if frontends.shell():
        view._ipython_display_()
    return view


def view_of(frame: object, code: str, names: Mapping[str, object]) -> View:
    session, bundles = Session(), []

    def keep(output: Message) -> None:
        bundles.extend([output["bundle"]] if "bundle" in output else [])
        print_or_warn(output)

    # The last frame becomes `_`.
    names = {**names, "frame": frame}
    session.ask({**run_request(code.strip() or "frame", names), "draws": True}, names, keep)
    if not bundles:
        raise Error("this code gives no table to show")
    return View(session, bundles[-1])
