"""A Trino coordinator and one worker on loopback, from conda-forge's package."""

import json
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager

from conda_forge import installed
from support import free_port

PACKAGE = "trino-server=434"
STARTING_SECONDS = 600


class Cluster:
    def __init__(self, port):
        self.port = port
        self.address = f"trino://tester@127.0.0.1:{port}/tpch/tiny"

    def request(self, url, body=None):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(url, body, {"X-Trino-User": "observer"})
        with opener.open(request, timeout=STARTING_SECONDS) as response:
            return json.load(response)

    def query(self, sql):
        """The rows of a query, by a client that shares no code with Rowan's."""
        answer, rows = self.request(f"http://127.0.0.1:{self.port}/v1/statement", sql.encode()), []
        while True:
            if "error" in answer:
                raise OSError(answer["error"]["message"])
            rows += answer.get("data", [])
            if "nextUri" not in answer:
                return rows
            answer = self.request(answer["nextUri"])

    def rowan_queries(self):
        """What the coordinator remembers of Rowan's queries, by their ids."""
        found = self.request(f"http://127.0.0.1:{self.port}/v1/query")
        return {q["queryId"]: q for q in found if q["session"].get("source") == "rowan"}

    def is_ready(self):
        try:
            return self.query("SELECT count(*) FROM tpch.tiny.nation") == [[25]]
        except OSError:
            return False


@contextmanager
def node(prefix, folder, port, coordinator_port):
    server = prefix / "opt/trino-server"
    for part in ("etc/catalog", "plugin"):
        (folder / part).mkdir(parents=True)
    (folder / "plugin/tpch").symlink_to(server / "plugin/tpch")
    (folder / "etc/catalog/tpch.properties").write_text("connector.name=tpch\n")
    is_coordinator = port == coordinator_port
    settings = {
        "coordinator": str(is_coordinator).lower(),
        "http-server.http.port": port,
        "http-server.log.enabled": "false",
        "discovery.uri": f"http://127.0.0.1:{coordinator_port}",
        "node.environment": "test",
        "node.id": folder.name,
        "node.bind-ip": "127.0.0.1",
        "node.internal-address": "127.0.0.1",
    }
    if is_coordinator:
        settings |= {
            "node-scheduler.include-coordinator": "false",
            "query.max-history": 5000,
            # A busy machine can keep a node from answering its heartbeat.
            "failure-detector.enabled": "false",
        }
    (folder / "etc/config.properties").write_text(
        "".join(f"{name}={value}\n" for name, value in settings.items())
    )
    command = [
        # The node ends with the tests, however they end.
        *("setpriv", "--pdeathsig", "KILL", prefix / "bin/java"),
        *("-Xmx2G", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1"),
        *("-XX:ReservedCodeCacheSize=256M", "-Djdk.attach.allowAttachSelf=true"),
        *("-Dfile.encoding=UTF-8", "-Dconfig=etc/config.properties"),
        *("-cp", f"{server}/lib/*", "io.trino.server.TrinoServer"),
    ]
    with open(folder / "server.log", "w") as log:
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def running_cluster(folder):
    prefix, ports = installed("trino", PACKAGE), [free_port(), free_port()]
    cluster = Cluster(ports[0])
    with ExitStack() as stack:
        nodes = {
            name: stack.enter_context(node(prefix, folder / name, port, cluster.port))
            for name, port in zip(["coordinator", "worker"], ports, strict=True)
        }
        deadline = time.monotonic() + STARTING_SECONDS
        while not cluster.is_ready():
            for name, process in nodes.items():
                is_starting = process.poll() is None and time.monotonic() < deadline
                assert is_starting, (folder / name / "server.log").read_text()[-4000:]
            time.sleep(1)
        yield cluster
