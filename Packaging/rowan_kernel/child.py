"""The child `rowan serve`, and the lines of JSON that pass to and from it."""

from __future__ import annotations

import contextlib
import ctypes
import importlib.metadata
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

from .errors import Error

Message = dict[str, Any]
# Takes what arrives before the answer, and gives the reply to a `need`.
Listener = Callable[[Message], "Message | None"]


def program() -> str:
    """$ROWAN_PROGRAM, or the one that came in this module's wheel, or the one on PATH."""
    if chosen := os.environ.get("ROWAN_PROGRAM"):
        return chosen
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("rowan-kernel") or []:
            if file.parts[-2:] == ("bin", "rowan") and os.path.exists(str(file.locate())):
                return str(file.locate())
    return shutil.which("rowan") or "rowan"


def _let_read_memory(child: int) -> None:
    """Under Yama, as on Ubuntu, a process may read its parent's memory only if the parent says so.

    Without Yama the call fails, and is not needed.
    """
    if sys.platform == "linux":
        pr_set_ptracer = 0x59616D61
        ctypes.CDLL(None).prctl(pr_set_ptracer, *map(ctypes.c_ulong, (child, 0, 0, 0)))


class Child:
    """One process. It ends when its input does, and so never outlives this one."""

    def __init__(self) -> None:
        try:
            # In a session of its own, Ctrl-C reaches it only through `request`.
            self.process = subprocess.Popen(
                [program(), "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise Error(f"cannot start the `rowan` program: {error}") from error
        _let_read_memory(self.process.pid)
        self.parent = os.getpid()
        self._variables = dict(os.environ)
        self._is_busy = False
        # Ctrl-C only ever strikes the main thread, so this one never loses half a line.
        self._arrivals: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read, name="rowan", daemon=True).start()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self._arrivals.put(line)
        self._arrivals.put(b"")

    @property
    def ending(self) -> str | None:
        """How the process ended, if it has."""
        status = self.process.poll()
        if status is None:
            return None
        cause = f"by signal {-status}" if status < 0 else f"with status {status}"
        return f"the `rowan` process ended {cause}, and the tables of %%rowan and `show` with it"

    def request(self, request: Message, listener: Listener) -> Message:
        """If anything is raised meanwhile, Ctrl-C included, the child's work is stopped first."""
        if self._is_busy:
            raise Error("Rowan can't be called from inside another call of it")
        with contextlib.suppress(FileNotFoundError):
            request = {**request, "folder": os.getcwd()}
        if self._variables != os.environ:
            request["variables"] = self._variables = dict(os.environ)
        self._send(request)
        self._is_busy, is_owed = True, False
        try:
            while "done" not in (message := self._receive()):
                is_owed = "need" in message
                reply = listener(message)
                if is_owed:
                    is_owed = False
                    self._send(reply or {})
            return message
        except BaseException:
            if not self.ending:
                self._abandon(is_owed)
            raise
        finally:
            self._is_busy = False

    def _abandon(self, is_owed: bool) -> None:
        """Waits for the work to stop. A second Ctrl-C ends the process instead."""
        try:
            self._send({"interrupt": True})
            message: Message = {"need": True} if is_owed else {}
            while "done" not in message:
                if "need" in message:
                    self._send({})
                message = self._receive()
        except KeyboardInterrupt:
            self.process.kill()
            self.process.wait()

    def _send(self, message: Message) -> None:
        assert self.process.stdin
        # If it has died, the reader is about to say so.
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(json.dumps(message).encode() + b"\n")
            self.process.stdin.flush()

    def _receive(self) -> Message:
        line = None
        # Polars has waits resume after a signal, so one without an end would never see Ctrl-C.
        while line is None:
            with contextlib.suppress(queue.Empty):
                line = self._arrivals.get(timeout=0.05)
        if not line.endswith(b"\n"):
            self.process.wait()
            raise Error(f"{self.ending}; the next call starts another")
        message: Message = json.loads(line)
        return message
