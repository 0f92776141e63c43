"""Work that must grow in step with its size: each row is timed at two sizes, and beside DuckDB.

To add a row, write a function from a size and a scratch folder to a `Work`, under `@row`.
`make bench BENCH="--only NAME"` runs it alone.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import duckdb
import kernels
import reporting

# The smaller size is this many times smaller.
STEP = 4
# Linear work takes STEP times as long at the larger size, and quadratic work 16 times.
GOAL = 6


class Work(NamedTuple):
    """Cells for a fresh kernel, and statements for a fresh DuckDB. The set-ups are not timed."""

    code: str
    setup: str = ""
    peer: str | None = None
    peer_setup: str = ""


MakeWork = Callable[[int, Path], Work]


class Row(NamedTuple):
    title: str
    size: int
    make: MakeWork


ROWS: dict[str, Row] = {}


def row(name: str, title: str, size: int) -> Callable[[MakeWork], MakeWork]:
    """`title` has `{}` where the size goes, and `size` is the larger one."""

    def register(make: MakeWork) -> MakeWork:
        ROWS[name] = Row(title, size, make)
        return make

    return register


@row("rounding", "Round {} floats to cents", 4_000_000)
def rounding(size: int, _folder: Path) -> Work:
    return Work(
        setup=f"t = range 1..{size} | derive x = n / 8;",
        code="t | summarize sum(round(x, 2))",
        peer_setup=f"CREATE TABLE t AS SELECT n / 8 AS x FROM range(1, {size} + 1) AS r(n)",
        peer="SELECT sum(round(x, 2)) FROM t",
    )


@row("pivot", "Pivot {} rows, into a column for each 1,000 of them", 1_000_000)
def pivot(size: int, _folder: Path) -> Work:
    return Work(
        setup=f"t = range 0..{size - 1} | derive k = n % 1000, c = n // 1000;",
        code="t | pivot sum(n) by k across c, fill: 0;",
        peer_setup="CREATE TABLE t AS SELECT n, n % 1000 AS k, n // 1000 AS c "
        f"FROM range({size}) AS r(n)",
        peer="CREATE OR REPLACE TABLE p AS PIVOT t ON c USING sum(n) GROUP BY k",
    )


def wide_table(size: int, folder: Path) -> str:
    """A cell that names `t`, with `size` columns of 100 integers."""
    header = ",".join(f"c{column}" for column in range(size))
    lines = [",".join(str(line + column) for column in range(size)) for line in range(100)]
    path = folder / "wide.csv"
    path.write_text("\n".join([header, *lines]))
    return f't = load "{path}";'


@row("cast", "`cast all` on {} columns", 3_000)
def cast_all(size: int, folder: Path) -> Work:
    return Work(setup=wide_table(size, folder), code="t | cast all as float;")


@row("wide", "Select, total, sort and show {} columns", 3_000)
def wide_commands(size: int, folder: Path) -> Work:
    items = ", ".join(f"x{column} = c{column} / 2" for column in range(size))
    return Work(
        setup=wide_table(size, folder), code=f"t | select {items} | total sum(all) | sort all"
    )


@row("collation", "Sort {} texts as Swedish does", 200_000)
def collation(size: int, _folder: Path) -> Work:
    return Work(
        setup=f't = range 1..{size} | select w = f"Å{{n * 7919 % 1_000_003}}ö";',
        code='t | sort w using "sv_SE" | tail 5',
        peer_setup="CREATE TABLE t AS SELECT 'Å' || (n * 7919 % 1000003) || 'ö' AS w "
        f"FROM range(1, {size} + 1) AS r(n)",
        peer="CREATE OR REPLACE TABLE s AS SELECT w FROM t ORDER BY w COLLATE sv",
    )


@row("sorts", "{} successive sorts of 100,000 rows", 300)
def successive_sorts(size: int, _folder: Path) -> Work:
    steps = "".join(f" | sort n * {step + 3} % 1009" for step in range(size))
    return Work(setup="t = range 1..100_000;", code=f"t{steps} | head")


@row("derives", "{} successive derives, each from the last", 2_000)
def successive_derives(size: int, _folder: Path) -> Work:
    steps = "".join(f" | derive d{step + 1} = d{step} + 1" for step in range(size))
    return Work(setup="t = range 1..1000 | select d0 = n;", code=f"t{steps};")


@row("subtotals", "Load {} rows with a subtotal after every ten", 2_000_000)
def subtotals(size: int, folder: Path) -> Work:
    path = folder / "report.csv"
    with path.open("w") as file:
        file.write("shop,item,sold\n")
        for shop in range(size // 10):
            file.writelines(f"s{shop},i{item},{item}\n" for item in range(10))
            file.write(f"s{shop} Total,,45\n")
    return Work(code=f'load "{path}" | summarize sum(sold)')


@row("scan columns", "`scan` a CSV file of 1,000 rows and {} columns", 600)
def scan_columns(size: int, folder: Path) -> Work:
    path = folder / "wide.csv"
    columns = ", ".join(f"n * {column} AS c{column}" for column in range(size))
    duckdb.execute(f"COPY (SELECT {columns} FROM range(1000) AS r(n)) TO '{path}'")
    return Work(
        setup='sql "select 1";', code=f'scan "{path}"', peer=f"SELECT * FROM '{path}' LIMIT 1000"
    )


def scan_rows(size: int, path: Path) -> Work:
    columns = "n, 'k' || n % 1000 AS key, (n % 9973 / 100)::DECIMAL(9, 2) AS price, "
    columns += "DATE '2020-01-01' + (n % 999)::INTEGER AS day"
    duckdb.execute(f"COPY (SELECT {columns} FROM range({size}) AS r(n)) TO '{path}'")
    return Work(
        setup='sql "select 1";',
        code=f'scan "{path}" | summarize sum(price) by key',
        peer=f"SELECT key, sum(price) FROM '{path}' GROUP BY key",
    )


@row("scan csv", "`scan` {} rows of CSV, and sum by a key", 8_000_000)
def scan_csv(size: int, folder: Path) -> Work:
    return scan_rows(size, folder / "long.csv")


@row("scan json", "`scan` {} rows of JSON Lines, and sum by a key", 4_000_000)
def scan_json(size: int, folder: Path) -> Work:
    return scan_rows(size, folder / "long.jsonl")


@row("json-keys", "Load {} JSON lines, each with a new key", 40_000)
def json_keys(size: int, folder: Path) -> Work:
    path = folder / "keys.jsonl"
    path.write_text("".join(f'{{"id": {n}, "key{n}": {n}}}\n' for n in range(size)))
    return Work(code=f'load "{path}" | summarize sum(id)')


def time_rowan(work: Work) -> float:
    with kernels.started("rowan") as kernel:
        kernel.run(work.setup)
        return kernel.run(work.code)


def time_duckdb(setup: str, query: str) -> float:
    with duckdb.connect() as database:
        database.execute(f"SET enable_progress_bar = false; {setup}")
        start = time.perf_counter()
        database.execute(query).fetchall()
        return (time.perf_counter() - start) * 1000


def measure(entry: Row, runs: int) -> list[str]:
    """The cells of its line in the report."""
    medians = []
    peer = ""
    for size in (entry.size // STEP, entry.size):
        with tempfile.TemporaryDirectory() as folder:
            work = entry.make(size, Path(folder))
            medians.append(statistics.median(time_rowan(work) for _ in range(runs)))
            if work.peer and size == entry.size:
                times = [time_duckdb(work.peer_setup, work.peer) for _ in range(runs)]
                peer = f"{statistics.median(times):,.0f}"
    small, large = medians
    growth = f"{large / small:.1f}" if large / small <= GOAL else f"**{large / small:.1f}**"
    return [entry.title.format(f"{entry.size:,}"), f"{small:,.0f}", f"{large:,.0f}", growth, peer]


def report(names: Iterable[str], runs: int) -> str:
    lines = []
    for name in names:
        print(f"growth: {name}", file=sys.stderr)
        lines.append(measure(ROWS[name], runs))
    sizes = [f"At 1/{STEP} of the size", "At full size"]
    return reporting.table(["Work (ms)", *sizes, f"Growth (goal {GOAL})", "DuckDB"], lines)
