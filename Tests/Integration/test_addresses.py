"""`load` of addresses, against servers that the tests start on loopback."""

import gzip
import io
import os
import ssl
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from loading_support import load
from support import run, wait_until

CSV = b"n,word\n" + b"".join(b"%d,w%d\n" % (n, n) for n in range(2000))
ROWS = [[n, f"w{n}"] for n in range(2000)]
LOGIN = b"<!DOCTYPE html>\n<html><body><form>Sign in</form></body></html>"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.requests.append((self.path, self.headers.get("Authorization")))
        status, headers, body = self.server.answers.get(self.path.split("?")[0], (404, {}, b"no"))
        self.send_response(status)
        length = {} if "Transfer-Encoding" in headers else {"Content-Length": len(body)}
        for name, value in (length | {"Connection": "close"} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        if "X-Stall" in headers:
            self.wfile.flush()
            self.server.ending.wait()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    run("openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1", cwd=folder)
    return folder / "cert.pem"


@pytest.fixture
def serve(certificate, monkeypatch):
    """Starts a server whose `answers` are a status, headers and a body for each path."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("CURL_CA_BUNDLE", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    servers = []

    def start(answers, tls=False):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.answers, server.requests, server.ending = answers, [], threading.Event()
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_name("key.pem"))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.ending.set()
        server.shutdown()
        server.server_close()


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "format", ["csv", "tsv", "json", "jsonl", "parquet", "arrow", "xlsx", "sqlite"]
)
def test_every_format_is_read_whatever_the_address_calls_it(rowan, serve, tmp_path, format):
    rowan("-e", f'load "-" | save "a.{format}"', input=CSV.decode())
    answer = (200, {}, (tmp_path / f"a.{format}").read_bytes())
    server = serve({f"/a.{format}": answer, "/export": answer}, tls=True)
    for path in [f"/a.{format}?v=2#top", "/export"]:
        assert load(rowan, server.url + path).rows == ROWS


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({}, gzip.compress(CSV)),
        ({"Content-Encoding": "gzip"}, gzip.compress(CSV)),
        ({}, zipped(a=CSV)),
    ],
    ids=["gzip", "encoded", "zip"],
)
def test_a_compressed_answer_is_read_after_a_redirect(rowan, serve, headers, body):
    server = serve({"/old": (302, {"Location": "/new"}, b"moved"), "/new": (200, headers, body)})
    assert load(rowan, server.url + "/old").rows == ROWS


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((404, {}, CSV), "404 (not found)"),
        ((206, {}, CSV), "only a part"),
        ((401, {}, b""), "`token:"),
        ((200, {"Content-Length": len(CSV) + 1}, CSV), "cut off"),
        ((200, {"Transfer-Encoding": "chunked"}, b"4\r\na\n1\n\r\n"), "cut off"),
        ((200, {"Content-Type": "text/html"}, LOGIN), "login page"),
        ((200, {"Content-Type": "text/csv"}, LOGIN), "login page"),
        ((302, {"Location": "/a.csv"}, b""), "redirects more than"),
        ((302, {"Location": "ftp://127.0.0.1/a"}, b""), "not http or https"),
        ((200, {"Content-Length": 99_999, "X-Stall": 1}, CSV), "stopped sending"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_but_the_whole_data_is_an_error(rowan, serve, monkeypatch, answer, cause):
    if "X-Stall" in answer[1]:
        monkeypatch.setenv("ROWAN_HTTP_TIMEOUT", "1")
    url = serve({"/a.csv": answer}).url.replace("//", "//ada:hunter2@") + "/a.csv?sig=hunter2"
    found = load(rowan, url)
    assert found.status == 1 and cause in found.messages and "hunter2" not in found.messages


def test_certificates_are_checked(rowan, serve, monkeypatch):
    server = serve({"/a": (200, {}, CSV)}, tls=True)
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "can't be trusted" in load(rowan, server.url + "/a").messages
    assert server.requests == []


def test_a_token_goes_only_to_its_own_server_over_tls(rowan, serve, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "t0ken")
    other, plain = serve({"/c": (200, {}, CSV)}, tls=True), serve({"/c": (200, {}, CSV)})
    moves = {"/a": "/b", "/b": other.url + "/c", "/down": plain.url + "/c"}
    own = serve({path: (302, {"Location": to}, b"") for path, to in moves.items()}, tls=True)
    token = ', token: "SHOP_TOKEN"'
    assert load(rowan, own.url + "/a", token).rows == ROWS
    assert own.requests == [("/a", "Bearer t0ken"), ("/b", "Bearer t0ken")]
    assert other.requests == [("/c", None)]
    assert "not https" in load(rowan, own.url + "/down", token).messages
    assert "only sent to an https" in load(rowan, plain.url + "/c", token).messages
    assert plain.requests == []


def test_the_usual_proxy_variables_are_followed(rowan, serve, monkeypatch):
    origin = serve({"/a": (200, {}, b"n\n1\n")})
    proxy = serve({origin.url + "/a": (200, {}, b"n\n2\n")})
    monkeypatch.setenv("http_proxy", proxy.url)
    assert load(rowan, origin.url + "/a").rows == [[2]]
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert load(rowan, origin.url + "/a").rows == [[1]]


def test_a_download_can_be_interrupted_and_leaves_no_file(serve, start_kernel, tmp_path):
    server = serve({"/a": (200, {"Content-Length": 99_999, "X-Stall": 1}, CSV)})
    kernel = start_kernel(launch={"env": os.environ | {"TMPDIR": str(tmp_path)}})
    request = kernel.begin(f'load "{server.url}/a?key=hunter2"')
    wait_until(lambda: server.requests)
    kernel.interrupt()
    assert kernel.finish(request).reply["ename"] == "Interrupted"
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
    history = kernel.request(
        "history_request", hist_access_type="tail", n=5, raw=True, output=False
    )
    assert "/a" in str(history.reply) and "hunter2" not in str(history.reply)
