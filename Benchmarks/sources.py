"""`load` of archives, an address and older spreadsheets, beside what a Python user would run."""

import bz2
import io
import lzma
import statistics
import subprocess
import threading
import urllib.request
import zipfile
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import datasets
import kernels
import polars as pl
import pyarrow as pa
import reporting
from peers import timed
from python_calamine import CalamineWorkbook

# The most that the format holds.
XLS_ROWS = 65_535


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def write_copy(path: Path, csv: Path, extension: str) -> None:
    match extension:
        case ".zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(csv, csv.name)
        case ".xz":
            path.write_bytes(lzma.compress(csv.read_bytes(), preset=1))
        case ".bz2":
            path.write_bytes(bz2.compress(csv.read_bytes()))
        case ".zst":
            path.write_bytes(pa.compress(csv.read_bytes(), "zstd", asbytes=True))
        case _:
            command = ["soffice", "--headless", "--convert-to", extension[1:], csv.name]
            subprocess.run(command, cwd=csv.parent, check=True, capture_output=True)
            csv.with_suffix(extension).rename(path)


def polars_ids(data: bytes) -> int:
    return int(pl.read_csv(io.BytesIO(data), try_parse_dates=True)["id"].sum())


def calamine_ids(path: str) -> int:
    rows: Any = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    return int(sum(row[0] for row in rows[1:]))


def unzipped(path: str) -> bytes:
    with zipfile.ZipFile(path) as archive:
        return archive.read(archive.namelist()[0])


def fetched(address: str) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as answer:
        return bytes(answer.read())


PEERS: dict[str, Callable[[str], int]] = {
    "zip": lambda path: polars_ids(unzipped(path)),
    "zst": lambda path: polars_ids(Path(path).read_bytes()),
    "xz": lambda path: polars_ids(lzma.decompress(Path(path).read_bytes())),
    "bz2": lambda path: polars_ids(bz2.decompress(Path(path).read_bytes())),
    "http": lambda address: polars_ids(fetched(address)),
    "xls": calamine_ids,
    "ods": calamine_ids,
}


def compare(kind: str, place: str, runs: int) -> list[str]:
    ours, theirs = [], []
    for _ in range(runs):
        with kernels.started("rowan") as kernel:
            ours.append(kernel.run(f'load "{place}"'))
            total = kernel.values("_ | summarize sum(id)")
        duration, expected = timed(lambda: [PEERS[kind](place)])
        reporting.check(kind, {"Rowan": total, "its peer": expected})
        theirs.append(duration)
    times = [statistics.median(ours), statistics.median(theirs)]
    return [kind, *map(reporting.number, times), reporting.ratio(times[0] / times[1])]


def report(folder: Path, rows: int, runs: int) -> str:
    def orders(count: int) -> Path:
        write = partial(datasets.write_orders, rows=count)
        return datasets.ensure(folder / f"orders-{count}.csv", write)

    lines = []
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for kind in PEERS:
            csv = orders(min(rows, XLS_ROWS) if kind == "xls" else rows)
            place = f"http://127.0.0.1:{server.server_port}/{csv.name}"
            if kind != "http":
                write = partial(write_copy, csv=csv, extension=f".{kind}")
                place = str(datasets.ensure(csv.with_suffix(f".{kind}"), write))
            lines.append(compare(kind, place, runs))
        server.shutdown()
    return reporting.table([f"Load {rows:,} orders from (ms)", "Rowan", "Peer", "Ratio"], lines)
