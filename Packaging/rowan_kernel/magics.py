"""`%%rowan`."""

from __future__ import annotations

import sys
from typing import Any

from . import frontends
from .child import Message
from .errors import Error
from .sessions import Session, is_frame
from .views import View


class CellMagic:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._session = Session()

    def rowan(self, line: str, cell: str) -> None:
        """Runs the cell as Rowan code. All such cells share one session.

        A table that the session lacks is looked up among Python's frames, and a `$name` among its
        plain values. `%%rowan -o NAME` puts the result in a Python variable.
        """
        words = line.split()
        if words and not (len(words) == 2 and words[0] == "-o" and words[1].isidentifier()):
            raise Error("write `%%rowan` or `%%rowan -o NAME`, with the code on the lines below")
        names = self._shell.user_ns
        lent = [n for n, value in list(names.items()) if not n.startswith("_") and is_frame(value)]
        request = {
            "ask": "run",
            "code": cell,
            "lent": lent,
            "draws": True,
            "cell": frontends.cell_id(),
        }
        frontends.prepare()
        answer = self._session.ask(request, names, self._show, wants_result=bool(words))
        if words:
            if "result" not in answer:
                raise Error(f"the cell gives no table or value to put in `{words[1]}`")
            names[words[1]] = answer["result"]

    def _show(self, output: Message) -> None:
        if output["output"] == "display":
            View(self._session, output["bundle"])._ipython_display_()
        elif output["output"] == "note":
            print(f"note: {output['text']}", file=sys.stderr)
        elif output["output"] == "text":
            print(output["text"], end="")
        else:
            self._shell.display_pub.clear_output()
