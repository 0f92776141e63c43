"""What the fixtures in conftest.py are made of, for tests to import."""

import contextlib
import copy
import itertools
import os
import queue
import re
import signal
import socket
import subprocess
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import nbformat
import zmq
from jupyter_client import KernelManager

ROOT = Path(__file__).resolve().parents[2]
# Seconds. Only a hang should reach it, however busy the machine is.
TIMEOUT = 120
# Code that runs for many minutes, in little memory.
ENDLESS = "range 1..2_000_000;" + "derive n = n * 7 % 1_000_003;" * 20_000

# A port that the system picks can be given to another program before its server has bound it. So
# each of pytest's workers has a stretch of its own, below those that the system picks from.
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
OWN_PORTS = range(10_000, 32_000)[WORKER % 22 * 1000 :][:1000]
# Two runs on one machine start at different places.
PORTS = itertools.islice(itertools.cycle(OWN_PORTS), os.getpid() * 97 % len(OWN_PORTS), None)


def free_port():
    for port in itertools.islice(PORTS, len(OWN_PORTS)):
        with socket.socket() as probe, contextlib.suppress(OSError):
            # As the servers do, so that the last connections of an earlier one are no obstacle.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError(f"no port in {OWN_PORTS} is free")


def kernel_ports():
    return {f"{name}_port": free_port() for name in ("shell", "iopub", "stdin", "control", "hb")}


def run(*command, status=0, timeout=TIMEOUT, **options):
    """Runs a program, checks its exit status unless that is None, and gives what it printed."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    result = subprocess.run(
        [str(part) for part in command],
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
        **options,
    )
    assert status in (None, result.returncode), (result.returncode, result.stdout, result.stderr)
    return result


def convert(path, format, folder):
    """Has LibreOffice save a file in another format, in `folder`."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", format, "--outdir", folder, path)


def examples(page, language="rowan"):
    """The blocks of code in a page of the manual."""
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)


def write_notebook(path, *cells, kernel="rowan"):
    """Writes a notebook. A cell is its code, or a cell from nbformat."""
    spec = {"name": kernel, "display_name": kernel.title(), "language": kernel.rstrip("3")}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells],
        metadata={"kernelspec": spec},
    )
    nbformat.write(notebook, path)
    return path


@dataclass
class Exchange:
    """A reply's content, and what IOPub carried for its request, from busy to idle."""

    reply: dict
    published: list

    @property
    def types(self):
        return [m["content"].get("execution_state", m["msg_type"]) for m in self.published]

    def contents(self, *types):
        return [m["content"] for m in self.published if m["msg_type"] in types]

    @property
    def bundles(self):
        return [c["data"] for c in self.contents("execute_result", "display_data")]

    def stream(self, name="stdout"):
        return "".join(c["text"] for c in self.contents("stream") if c["name"] == name)


class Kernel:
    """A running Rowan kernel and a client. Options are those of `KernelManager`."""

    def __init__(self, cwd, launch=None, **options):
        self.manager = KernelManager(
            kernel_name="rowan", cache_ports=False, **kernel_ports(), **options
        )
        self.manager.start_kernel(cwd=str(cwd), **(launch or {}))
        self._connect()

    def _connect(self, **options):
        """Unlike `wait_for_ready`, this sits out no silence and leaves no spare reply behind."""
        self.client = self.manager.client(**options)
        self.client.context.setsockopt(zmq.RECONNECT_IVL, 10)
        self.client.start_channels(hb=False)
        # The welcome, which has no parent, shows that nothing on IOPub will be missed from now on.
        self.next_message("iopub", None)
        self.request("kernel_info_request")

    @property
    def pid(self):
        return self.manager.provisioner.pid

    def second_client(self):
        """The same kernel through a client of its own, which the caller must stop."""
        other = copy.copy(self)
        session = self.manager.session.clone()
        session.session = str(uuid.uuid4())
        other._connect(session=session)
        return other

    def interrupt(self):
        request = self.send("interrupt_request", {}, "control")
        assert self.next_message("control", request)["content"] == {"status": "ok"}

    def begin(self, code):
        """Starts a cell, and gives its request's id once it is running."""
        request = self.send("execute_request", {"code": code, "stop_on_error": False})
        self.published(request, until="execute_input")
        return request

    def stop(self):
        self.client.stop_channels()
        if self.manager.has_kernel:
            # `shutdown_kernel(now=True)` does the same, but sleeps between its steps.
            self.manager.signal_kernel(signal.SIGKILL)
            self.manager.provisioner.process.wait(TIMEOUT)
            self.manager.cleanup_resources()

    def send(self, type, content, channel="shell", metadata=None):
        message = self.client.session.msg(type, content, metadata=metadata)
        getattr(self.client, f"{channel}_channel").send(message)
        return message["header"]["msg_id"]

    def next_message(self, channel, request_id):
        deadline = time.monotonic() + TIMEOUT
        while True:
            try:
                message = getattr(self.client, f"{channel}_channel").get_msg(timeout=1)
            except queue.Empty:
                status = self.manager.provisioner.process.poll()
                assert status is None, f"the kernel ended with status {status}"
                assert time.monotonic() < deadline, "the kernel does not answer"
                continue
            if message["parent_header"].get("msg_id") == request_id:
                return message

    def published(self, request_id, until="idle"):
        """The request's IOPub messages, up to a state or a type. Others' are thrown away."""
        exchange = Exchange({}, [])
        while until not in exchange.types[-1:]:
            exchange.published.append(self.next_message("iopub", request_id))
        return exchange.published

    def finish(self, request_id, channel="shell"):
        reply = self.next_message(channel, request_id)["content"]
        return Exchange(reply, self.published(request_id))

    def request(self, type, channel="shell", **content):
        return self.finish(self.send(type, content, channel), channel)

    def execute(self, code, cell_id=None, **content):
        metadata = {"cellId": cell_id} if cell_id else None
        return self.finish(
            self.send("execute_request", {"code": code, **content}, "shell", metadata)
        )
