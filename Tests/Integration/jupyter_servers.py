"""JupyterLab, nbclassic and Voila, each on a loopback port of its own."""

import secrets
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from support import TIMEOUT, free_port, wait_until


@dataclass
class Server:
    root: Path
    port: int
    token: str

    def url(self, path):
        """`path` is `lab/tree/NAME` for JupyterLab, or `notebooks/NAME` for Notebook 7."""
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def is_up(self):
        """It must answer, since it also listens for a moment just to try the port."""
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)) as connection:
                connection.request("GET", "/api")
                connection.getresponse()
            return True
        except OSError:
            return False


@contextmanager
def jupyter_server(module, root, env, *options):
    server = Server(root, free_port(), secrets.token_hex(16))
    command = [sys.executable, "-m", module, "--no-browser", f"--port={server.port}", *options]
    if module == "voila":
        command += ["--Voila.ip=127.0.0.1", f"--token={server.token}"]
    else:
        command += ["--allow-root", "--ip=127.0.0.1", "--ServerApp.port_retries=0"]
        command.append(f"--IdentityProvider.token={server.token}")
    with open(root.parent / f"{module}.log", "w") as log:
        process = subprocess.Popen(command, cwd=root, env=env, stdout=log, stderr=log)
    try:
        wait_until(server.is_up)
        yield server
    finally:
        process.terminate()
        process.wait(TIMEOUT)
