"""JupyterLab, nbclassic and Voila, each on a loopback port of its own."""

import secrets
import subprocess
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
    """It runs in the Python that comes first on the PATH of `env`."""
    server = Server(root, free_port(), secrets.token_hex(16))
    command = ["python", "-m", module, "--no-browser", f"--port={server.port}", *options]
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


def jupyter_lab(root, env):
    options = [
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        # These would reach for the internet.
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    # Otherwise a question about news lies over a corner of the page.
    settings = Path(env["JUPYTER_CONFIG_DIR"], "lab/user-settings/@jupyterlab")
    (settings / "apputils-extension").mkdir(parents=True)
    (settings / "apputils-extension/notification.jupyterlab-settings").write_text(
        '{"fetchNews": "false"}'
    )
    return jupyter_server("jupyterlab", root, env, *options)
