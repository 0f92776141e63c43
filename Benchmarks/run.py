"""Times Rowan beside pandas, Polars and DuckDB, checks that they agree, and prints Markdown."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import comparing
import cross_tabs
import datasets
import db_benchmark
import gestures
import growth
import kernels
import postgresql
import python_module
import sources
import sweep
import times
import tpch
from peers import PEERS, Answer
from reporting import number, table

ROOT = Path(__file__).resolve().parents[1]
SUITES = {"tpch": tpch, "db-benchmark": db_benchmark}


class Row(NamedTuple):
    title: str
    goal: float
    # The peers' step that it is compared with, if that is another.
    against: str | None = None


ROWS = {
    "load": Row("Load the CSV and show the first page", 0.9),
    "first page": Row("Sort by text and number, first page", 1),
    "middle page": Row("The same, a page from the middle", 0.2),
    "natural first page": Row("In natural order, first page", 2, "first page"),
    "natural middle page": Row("In natural order, middle page", 0.3, "middle page"),
    "where": Row("Filter: count and first page", 1),
    "search": Row("Search four text columns", 0.33),
    "live page": Row("Scroll a sorted table, over the comm", 0.01, "middle page"),
    "levels": Row("Three levels of groups, with totals", 0.25),
    "top": Row("Sum by customer, top 50", 0.25),
    "join": Row("Join to a million customers, then sum", 0.5),
    "describe": Row("Describe", 1),
    "load again": Row("Load the CSV again, in the same process", 0.9),
    "save csv": Row("Save as CSV", 1),
    "save parquet": Row("Save as Parquet", 1.25),
    "load parquet": Row("Load Polars' Parquet and show the first page", 2.5),
    "sql": Row("`sql` over the table in memory, against saving it and querying that", 1.25),
    "sql again": Row("The same query again, against only the query", 2),
    "memory": Row("Peak memory of the load (MB)", 0.6),
    "start": Row("Kernel start to first reply", 0.33),
    "small sort": Row("Sort 344 rows, request to idle", 0.5),
} | {shape: Row(f"Load {shape}", 1.25) for shape in datasets.OTHER_SHAPES}
ROWS |= {step: Row(title, 1) for step, title in times.TITLES.items()}
ROWS[comparing.STEP] = Row(comparing.TITLE, 1)


class Measurements:
    def __init__(self) -> None:
        self.figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.answers: dict[str, tuple[str, Answer]] = {}

    def add(self, tool: str, results: kernels.Results) -> None:
        for label, (figure, answer) in results.items():
            self.figures[label][tool].append(figure)
            # The names have no digits or accents, so both orders of text give the same pages.
            first_tool, expected = self.answers.setdefault(
                ROWS[label].against or label, (tool, answer)
            )
            close = partial(math.isclose, rel_tol=1e-9)
            if len(answer) != len(expected) or not all(map(close, answer, expected)):
                sys.exit(f"{label}: {tool} gives {answer}, but {first_tool} gives {expected}")

    def report(self) -> str:
        peers = [*PEERS, "ipykernel"]
        lines = []
        for label, row in ROWS.items():
            theirs = {
                tool: statistics.median(runs)
                for tool, runs in self.figures[row.against or label].items()
                if tool != "Rowan"
            }
            if not (runs := self.figures[label]["Rowan"]):
                continue
            ours = statistics.median(runs)
            ratio = ours / min(theirs.values(), default=math.nan)
            cells = [number(ours), *(number(theirs[p]) if p in theirs else "" for p in peers)]
            verdict = f"{ratio:.2g}" if ratio <= row.goal else f"**{ratio:.2g}**"
            cells += [verdict if theirs else "", str(row.goal)]
            lines.append([row.title, *cells])
        return table(["Step (ms)", "Rowan", *peers, "Ratio", "Goal"], lines)


def run_peer(name: str, *arguments: Path | str) -> kernels.Results:
    """In a process of its own, so that its memory is its own."""
    command = [sys.executable, str(Path(__file__).with_name("peers.py")), name]
    results: kernels.Results = json.loads(subprocess.check_output([*command, *arguments]))
    return results


def orders_file(options: argparse.Namespace) -> Path:
    write = partial(datasets.write_orders, rows=options.rows)
    return datasets.ensure(options.data / f"orders-{options.rows}.csv", write)


def measure(options: argparse.Namespace) -> Measurements:
    folder, rows, only = options.data, options.rows, options.only
    orders = orders_file(options)
    customers = datasets.ensure(folder / "customers.csv", datasets.write_customers)
    peer_steps = [ROWS[name].against or name for name in only if name in ROWS]
    if set(only) & set(kernels.FILE_STEPS):
        # Each of these reads what an earlier one wrote.
        peer_steps += kernels.FILE_STEPS
    measurements = Measurements()
    for run in range(options.runs):
        print(f"run {run + 1} of {options.runs}", file=sys.stderr)
        measurements.add("Rowan", kernels.measure_steps(orders, customers, rows, only))
        for peer in options.peers:
            measurements.add(peer, run_peer(peer, orders, customers, *peer_steps))
        for tool, results in times.measure(folder, rows, only, options.peers).items():
            measurements.add(tool, results)
        for tool, results in comparing.measure(folder, rows, only, options.peers).items():
            measurements.add(tool, results)
        if not only or "start" in only:
            for tool, results in kernels.measure_small_things(
                ROOT / "notebooks/data/penguins.csv"
            ).items():
                measurements.add(tool, results)
        for shape, write in datasets.OTHER_SHAPES.items():
            if only and shape not in only:
                continue
            path = datasets.ensure(folder / f"{write.__name__.removeprefix('write_')}.csv", write)
            measurements.add("Rowan", {shape: kernels.measure_load(path)["load"]})
            for peer in options.peers:
                measurements.add(peer, {shape: run_peer(peer, path)["load"]})
    return measurements


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rowan", type=Path, default=ROOT / ".build/release/rowan")
    parser.add_argument(
        "--data", type=Path, default=ROOT / ".build/bench", help="where the files are kept"
    )
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--scale", type=float, default=1, help="of TPC-H and db-benchmark")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--peers", nargs="*", choices=list(PEERS), default=list(PEERS))
    steps = [
        *ROWS,
        "cross-tabs",
        "gestures",
        "postgresql",
        "python",
        "sources",
        *growth.ROWS,
        *SUITES,
        "sweep",
    ]
    parts = [name for suite in SUITES.values() for name in suite.QUERIES]
    parser.add_argument("--only", nargs="*", choices=steps + parts, default=[], metavar="STEP")
    parser.add_argument("--sweep", nargs="*", default=[], help="the sweep's sections or rows")
    options = parser.parse_args()
    chosen = options.only or steps
    reports = []
    with tempfile.TemporaryDirectory() as prefix:
        subprocess.run(
            [options.rowan, "install", "--prefix", prefix], check=True, capture_output=True
        )
        os.environ["JUPYTER_PATH"] = f"{prefix}/share/jupyter"
        if any(name in ROWS for name in chosen):
            reports.append(measure(options).report())
        if "cross-tabs" in chosen:
            reports.append(cross_tabs.report(orders_file(options), options.runs))
        if "gestures" in chosen:
            reports.append(gestures.report(orders_file(options), options.runs))
        if "postgresql" in chosen:
            reports.append(postgresql.report(orders_file(options), options.runs))
        if "python" in chosen:
            os.environ["ROWAN_PROGRAM"] = str(options.rowan)
            reports.append(python_module.report(orders_file(options), options.runs))
        if "sources" in chosen:
            reports.append(sources.report(options.data, options.rows // 5, options.runs))
        if growing := [name for name in chosen if name in growth.ROWS]:
            reports.append(growth.report(growing, options.runs))
        for name, suite in SUITES.items():
            if queries := [query for query in suite.QUERIES if name in chosen or query in chosen]:
                reports.append(
                    suite.report(queries, options.data, options.scale, options.peers, options.runs)
                )
        if "sweep" in chosen:
            reports.append(sweep.report(options.sweep, options.runs))
    versions = ", ".join(
        f"{name} {version(name.lower())}" for name in [*options.peers, "ipykernel"]
    )
    print(f"{options.rows:,} rows, {os.cpu_count()} cores, median of {options.runs}; {versions}.\n")
    print("\n\n".join(reports))


if __name__ == "__main__":
    main()
