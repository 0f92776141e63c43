"""A scratch PostgreSQL server on loopback, for the tests and the benchmark."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def programs() -> Path:
    """Debian keeps the server's programs off PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    folders = Path("/usr/lib/postgresql").glob("*/bin")
    return max(folders, key=lambda folder: int(folder.parent.name))


class Server:
    """The superuser is `owner`, and needs no password. Every other role needs its own."""

    def __init__(self, folder: Path) -> None:
        self.data, self.log = folder / "data", folder / "log"
        # The server refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port: int = probe.getsockname()[1]
        # A collation that is neither Rowan's order nor that of bytes, as most databases have.
        locale = ["--locale=C.UTF-8", "--locale-provider=icu", "--icu-locale=en-US"]
        self._run("initdb", "--username=owner", "--encoding=UTF8", "--no-sync", *locale)
        (self.data / "pg_hba.conf").write_text(
            "host all owner 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        )
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write("unix_socket_directories = ''\nfsync = off\ntimezone = 'Asia/Tokyo'\n")

    def _run(self, program: str, *arguments: str | Path, check: bool = True) -> None:
        command = [programs() / program, "--pgdata", self.data, *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.data.parent, check=check, capture_output=True
        )

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log", self.log)

    def stop(self) -> None:
        """At once, as in a crash."""
        self._run("pg_ctl", "stop", "--mode=immediate", check=False)

    def address(self, user: str = "owner", database: str = "postgres") -> str:
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def psql(self, script: str, database: str = "postgres") -> str:
        """Runs SQL or psql's own commands, and gives the rows with `|` between values."""
        options = ["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "-v", "ON_ERROR_STOP=1"]
        command = [str(programs() / "psql"), *options, self.address(database=database)]
        result = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
        if result.returncode:
            raise RuntimeError(result.stderr)
        return result.stdout.strip()


@contextmanager
def running_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="rowan-postgresql-") as folder:
        server = Server(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
