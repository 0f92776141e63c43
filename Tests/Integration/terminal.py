"""A program in a pseudo-terminal, and the screen that a terminal emulator would show."""

import contextlib
import os
import time

import pexpect
import pyte
from support import TIMEOUT

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def ctrl(letter):
    return chr(ord(letter) & 0x1F)


class Terminal:
    def __init__(self, *command, cwd, rows=30, columns=80, **variables):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        environment = {**os.environ, "TERM": "xterm", "XDG_STATE_HOME": str(cwd), **variables}
        program, *arguments = map(str, command)
        self.process = pexpect.spawn(
            program, arguments, cwd=cwd, env=environment, dimensions=(rows, columns)
        )
        self.process.delaybeforesend = None

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def cursor_line(self):
        return self.lines[self.screen.cursor.y]

    def send(self, keys):
        self.process.send(keys.encode())

    def paste(self, text):
        self.send("\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~")

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def until(self, condition):
        """Reads until the screen holds this text, or this function is true."""
        holds = condition if callable(condition) else lambda: condition in self.text
        deadline = time.monotonic() + TIMEOUT
        while not holds():
            assert time.monotonic() < deadline, f"waited for {condition!r} on:\n{self.text}"
            with contextlib.suppress(pexpect.TIMEOUT):
                data = self.process.read_nonblocking(65536, timeout=0.1)
                self.output += data
                self.stream.feed(data)

    def enter(self, keys=""):
        """Types an entry, and waits for the prompt that follows its output."""
        prompts = self.output.count(b"\x1b[?2004h")
        self.send(keys + "\r")
        self.until(lambda: self.output.count(b"\x1b[?2004h") > prompts and self.is_at_prompt())

    def is_at_prompt(self):
        return self.cursor_line == "rowan>"

    def exit_status(self):
        self.process.expect(pexpect.EOF, timeout=TIMEOUT)
        self.process.close()
        return self.process.exitstatus
