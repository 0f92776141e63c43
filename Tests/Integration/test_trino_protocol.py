"""Trino's protocol and its failures, against a scripted server on loopback."""

import base64
import json
import os
import pwd
import shutil
import socket
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import run, wait_until

SECRET = "s3cret-for-tests"
COLUMNS = {"columns": [{"name": "n", "type": "bigint"}]}
DROP = object()


def more(number, **fields):
    # The link names another origin, as a coordinator's does behind a proxy.
    return {"nextUri": f"http://127.0.0.1:1/v1/statement/q/{number}", **fields}


class Handler(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and then its last again and again."""

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.requests.append((self.command, self.path, self.headers, body))
        answers = self.server.answers
        answer = (204, "") if self.command == "DELETE" else answers[0]
        if self.command != "DELETE" and len(answers) > 1:
            answers.pop(0)
        if answer is DROP:
            return
        status, text = (
            answer if isinstance(answer, tuple) else (200, json.dumps({"id": "q"} | answer))
        )
        self.send_response(status)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    do_POST = do_GET = do_DELETE = answer

    def log_message(self, *_):
        pass


@contextmanager
def serving(*answers, certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.requests = list(answers), []
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        address = f"trino{'s' * bool(certificate)}://ada@127.0.0.1:{server.server_port}/shop/main"
        server.connect = f'connect "{address}", table: "orders"'
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def environment(**variables):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TRINO_")}
    return kept | {"no_proxy": "127.0.0.1"} | variables


def make_certificate(path, host, subject="test"):
    run(
        *("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
        *("-nodes", "-days", "2", "-subj", f"/CN={subject}", "-addext", f"subjectAltName={host}"),
        *("-keyout", path.with_suffix(".key"), "-out", path),
    )
    path.write_text(path.read_text() + path.with_suffix(".key").read_text())
    return str(path)


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path / "server.pem", "IP:127.0.0.1")


def test_follows_pages_and_retries_where_the_protocol_asks(rowan):
    pages = [more(1, data=[[1]]), (502, ""), (504, ""), DROP, more(2), (429, ""), (200, "")]
    with serving((503, ""), COLUMNS, *pages, {"data": [[2**63 - 1], [None]]}) as server:
        printed = rowan("-e", server.connect, "--format", "json", env=environment()).stdout
    assert json.loads(printed) == [{"n": 1}, {"n": 2**63 - 1}, {"n": None}]
    paths = [path.removeprefix("/v1/statement") for _, path, _, _ in server.requests]
    assert paths == [""] * 3 + ["/q/1"] * 4 + ["/q/2"] * 3
    _, _, headers, sql = server.requests[0]
    assert [headers[f"X-Trino-{n}"] for n in ("User", "Catalog", "Schema")] == [
        "ada",
        "shop",
        "main",
    ]
    assert '"shop"."main"."orders"' in sql


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"error": {"message": "Table 'orders' does not exist"}}, "in Trino: Table 'orders' does"),
        ((500, "out of order"), "status 500: out of order"),
        ((302, ""), "status 302"),
        ((503, ""), "status 503"),
        ((401, ""), "only sent over TLS"),
        ((200, "<html>"), "is not one of Trino's"),
        ({"data": [[1, 2]]}, "wrong number of columns"),
        ({"data": [["x"]]}, "is not an integer"),
        (DROP, "cannot reach Trino"),
    ],
)
def test_a_failure_is_reported_and_the_query_cancelled(rowan, answer, message):
    with serving(COLUMNS, more(1), answer) as server:
        result = rowan("-e", server.connect + ' | save "a.csv"', env=environment(), status=1)
    assert message in result.stderr
    # An answer without a next link has ended the query itself.
    assert (server.requests[-1][0] == "DELETE") != isinstance(answer, dict)


def test_an_interrupt_cancels_and_a_failure_leaves_the_tables(start_kernel):
    kernel = start_kernel(launch={"env": environment()})
    with serving(COLUMNS, more(1, stats={"processedRows": 5})) as server:
        assert kernel.execute(f"t = {server.connect};").reply["status"] == "ok"
        request = kernel.send("execute_request", {"code": "t"})
        wait_until(lambda: len(server.requests) > 4)
        kernel.manager.interrupt_kernel()
        assert kernel.finish(request).reply["ename"] == "Interrupted"
        # The server's threads may record the request that was under way after the cancellation.
        page = "/v1/statement/q/1"
        assert sorted(asked[:2] for asked in server.requests[-2:]) == [
            ("DELETE", page),
            ("GET", page),
        ]

        server.answers = [DROP]
        assert "cannot reach Trino" in kernel.execute("t").reply["evalue"]
        # Rows that vanish between the count and the page.
        server.answers = [{"data": [[3]]}, {"data": [[1]]}]
        assert "have changed" in kernel.execute("t").reply["evalue"]
        server.answers = [{"data": [[7]]}]
        assert kernel.execute("n = t | summarize max(n) | value; print $n").stream() == "7\n"


@pytest.mark.parametrize(("count", "message"), [(2 * 10**9, "of memory"), (10**12, "at most")])
def test_collect_refuses_what_will_not_fit_before_asking_for_it(rowan, count, message):
    wide = {"columns": COLUMNS["columns"] * 1000}
    with serving(wide, {"data": [[count]]}) as server:
        error = rowan("-e", server.connect + " | collect", env=environment(), status=1).stderr
    assert message in error and len(server.requests) == 2


def test_an_unreachable_cluster_is_named(rowan):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unused.getsockname()[1]}"
        code = f'connect "trino://{place}", table: "a.b.c"'
        error = rowan("-e", code, env=environment(), status=1).stderr
    assert f"cannot reach Trino at http://{place}" in error


def test_certificates_are_checked(rowan, certificate, tmp_path):
    misnamed = make_certificate(tmp_path / "other.pem", "DNS:other.invalid")
    for served, trusted in [(certificate, {}), (misnamed, {"TRINO_CA_FILE": misnamed})]:
        with serving(COLUMNS, certificate=served) as server:
            env = environment(TRINO_PASSWORD=SECRET, **trusted)
            assert "certificate" in rowan("-e", server.connect, env=env, status=1).stderr
        assert not server.requests


@pytest.mark.parametrize(
    ("variable", "header"),
    [
        ("TRINO_TOKEN", f"Bearer {SECRET}"),
        ("TRINO_PASSWORD", "Basic " + base64.b64encode(f"ada:{SECRET}".encode()).decode()),
    ],
)
def test_credentials_go_only_over_tls_and_are_never_shown(rowan, certificate, variable, header):
    env = environment(TRINO_CA_FILE=certificate, **{variable: SECRET})
    for echo in [(401, f"bad {header}"), {"error": {"message": f"bad {header} {SECRET}"}}]:
        with serving(COLUMNS, echo, certificate=certificate) as server:
            result = rowan("-e", server.connect + "; explain; count", env=env, status=1)
        assert [headers["Authorization"] for _, _, headers, _ in server.requests] == [header] * 2
        shown = result.stdout + result.stderr
        assert "***" in shown and SECRET not in shown and header.split()[1] not in shown
    with serving(COLUMNS) as server:
        rowan("-e", server.connect + ";", env=env)
    assert "Authorization" not in server.requests[0][2]


@pytest.mark.parametrize(
    ("named", "variables", "user"),
    [
        ("ada%40example.com@", {}, "ada@example.com"),
        ("ada@example.com@", {"TRINO_TOKEN": SECRET}, "ada@example.com"),
        ("", {"TRINO_TOKEN": SECRET}, None),
        ("", {"TRINO_PASSWORD": SECRET}, pwd.getpwuid(os.getuid()).pw_name),
    ],
)
def test_the_user_is_sent_as_named_or_left_to_the_token(rowan, certificate, named, variables, user):
    with serving(COLUMNS, certificate=certificate) as server:
        code = server.connect.replace("ada@", named) + ";"
        rowan("-e", code, env=environment(TRINO_CA_FILE=certificate, **variables))
    assert server.requests[0][2]["X-Trino-User"] == user


def test_a_file_of_authorities_replaces_the_systems(rowan_path, certificate, tmp_path):
    """In a mount namespace of its own, where the system trusts only the server's certificate."""
    system = tmp_path / "system"
    system.mkdir()
    digest = run("openssl", "x509", "-hash", "-noout", "-in", certificate).stdout.strip()
    for name in ("ca-certificates.crt", f"{digest}.0"):
        shutil.copy(certificate, system / name)
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    inside += ['mount --bind "$0" /etc/ssl/certs && exec "$@"', system]
    if run(*inside, "true", status=None).returncode:
        pytest.skip("this user can't make a mount namespace")
    other = tmp_path / "other.pem"
    make_certificate(other, "DNS:other.invalid", subject="other")
    with serving(COLUMNS, certificate=certificate) as server:
        connect = [*inside, rowan_path, "-e", server.connect + ";"]
        run(*connect, env=environment())
        refused = run(*connect, env=environment(TRINO_CA_FILE=str(other)), status=1)
    assert "certificate" in refused.stderr and len(server.requests) == 1


def test_a_password_in_the_address_is_refused_and_not_repeated(rowan):
    with serving(COLUMNS) as server:
        code = server.connect.replace("ada@", f"ada:{SECRET}@")
        error = rowan("-e", code, env=environment(), status=1).stderr
    assert "TRINO_PASSWORD" in error and SECRET not in error and not server.requests
