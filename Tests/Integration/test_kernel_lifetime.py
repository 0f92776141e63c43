"""Interrupts, shutdown, restart, and leaving with the launcher."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from jupyter_client import BlockingKernelClient
from jupyter_client.connect import write_connection_file
from support import ENDLESS, TIMEOUT, kernel_ports, wait_until


def by_message(kernel):
    kernel.interrupt()


def by_signal(kernel):
    os.kill(kernel.manager.provisioner.pid, signal.SIGINT)


@pytest.mark.parametrize("interrupt", [by_message, by_signal])
def test_an_interrupt_fails_the_cell_and_keeps_the_tables(kernel, interrupt):
    kernel.execute('t = table [{name: "Ada"}]')
    request = kernel.send("execute_request", {"code": ENDLESS})
    kernel.published(request, until="busy")
    interrupt(kernel)
    exchange = kernel.finish(request)
    assert exchange.reply["ename"] == "Interrupted"
    assert exchange.types.count("error") == 1
    assert "Ada" in kernel.execute("t").bundles[0]["text/plain"]


def test_an_interrupt_while_idle_does_not_touch_the_next_cell(kernel):
    by_message(kernel)
    assert kernel.execute("range 1..200000 | sort n desc").reply["status"] == "ok"


@pytest.mark.parametrize(
    ("channel", "restart", "is_busy"),
    [("control", False, False), ("control", True, True), ("shell", True, False)],
)
def test_shutdown_is_answered_and_then_the_process_ends(kernel, channel, restart, is_busy):
    if is_busy:
        kernel.published(kernel.send("execute_request", {"code": ENDLESS}), "execute_input")
    exchange = kernel.request("shutdown_request", channel, restart=restart)
    assert exchange.reply == {"status": "ok", "restart": restart}
    assert kernel.manager.provisioner.process.wait(TIMEOUT) == 0
    assert os.path.exists(kernel.manager.connection_file)


def test_a_restart_is_a_new_session_on_the_same_ports(kernel):
    before = kernel.execute("x = 1").published[0]["header"]["session"]
    kernel.manager.restart_kernel()
    kernel.client.wait_for_ready(TIMEOUT)
    after = kernel.execute("print $x")
    assert (after.reply["status"], after.reply["execution_count"]) == ("error", 1)
    assert after.published[0]["header"]["session"] != before


def test_the_kernel_takes_extra_arguments_and_writes_nothing_to_stdout(start_kernel, tmp_path):
    with open(tmp_path / "stdout", "wb") as stdout:
        kernel = start_kernel(launch={"stdout": stdout, "extra_arguments": ["--colors=x", "y"]})
        assert kernel.execute("print 1; range 1..3").stream() == "1\n"
        kernel.manager.shutdown_kernel()
    assert (tmp_path / "stdout").read_bytes() == b""


LAUNCHER = """
import os, subprocess, sys
kernel = subprocess.Popen(sys.argv[1:], env={**os.environ, "JPY_PARENT_PID": str(os.getpid())})
print(kernel.pid, flush=True)
kernel.wait()
"""


def test_the_kernel_leaves_when_its_launcher_dies(rowan_path, tmp_path):
    path, _ = write_connection_file(
        str(tmp_path / "c.json"), ip="127.0.0.1", key=b"k", **kernel_ports()
    )
    command = [sys.executable, "-c", LAUNCHER, rowan_path, "kernel", "-f", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as launcher:
        process = psutil.Process(int(launcher.stdout.readline()))
        client = BlockingKernelClient(connection_file=path)
        try:
            client.load_connection_file()
            client.start_channels(hb=False)
            client.kernel_info(reply=True, timeout=TIMEOUT)
        finally:
            client.stop_channels()
            launcher.kill()

    def has_ended():
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended)
