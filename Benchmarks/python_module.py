"""The orders from Polars to a first page and back, beside loading their CSV, all from Python."""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import polars as pl
import reporting

sys.path.append(str(Path(__file__).resolve().parents[1] / "Packaging"))

import rowan_kernel as rowan  # noqa: E402


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def measure(orders: Path, frame: pl.DataFrame) -> list[float]:
    views: list[rowan.View] = []
    results: list[pl.DataFrame] = []
    times = [
        milliseconds(lambda: views.append(rowan.show(frame))),
        milliseconds(lambda: results.append(views[0].table.to_polars())),
        milliseconds(lambda: rowan.run("load $path | head 25", path=orders)),
    ]
    reporting.check("the round trip", {"Rowan": results[0].equals(frame), "Polars": True})
    return times


def report(orders: Path, runs: int) -> str:
    frame = pl.read_csv(orders, try_parse_dates=True)
    rounds = [measure(orders, frame) for _ in range(runs)]
    *steps, load = map(statistics.median, zip(*rounds, strict=True))
    titles = ["A Polars frame to a first page", "The table back as a Polars frame"]
    rows = [
        [title, reporting.number(ours), reporting.number(load), reporting.ratio(ours / load)]
        for title, ours in zip(titles, steps, strict=True)
    ]
    return reporting.table(["From Python (ms)", "Rowan", "Loading the CSV", "Ratio"], rows)
