"""The orders in PostgreSQL, with a primary key and one index, through Rowan and through psql."""

import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

import kernels
import reporting
from peers import timed
from postgresql_server import Server, running_server

TABLE = """CREATE TABLE orders (id bigint, ordered date, region text, country text, city text,
    customer text, product text, quantity integer, price numeric(8, 2), returned boolean);
\\copy orders FROM '{}' CSV HEADER
ALTER TABLE orders ADD PRIMARY KEY (id);
CREATE INDEX ON orders (customer);
VACUUM ANALYZE orders"""


def measure(server: Server, scratch: Path) -> dict[str, tuple[float, float]]:
    """Each step's milliseconds in Rowan and in psql, whose time includes its own start."""
    customer = server.psql("SELECT customer FROM orders WHERE id = 7")
    steps = {
        "`connect`, and show the first page": (
            f'orders = connect "{server.address()}", table: "orders"\norders',
            "SELECT * FROM orders ORDER BY id LIMIT 100",
        ),
        "Filter on an indexed column": (
            f'orders | where customer == "{customer}"',
            f"SELECT * FROM orders WHERE customer = '{customer}' ORDER BY id",
        ),
        "`collect`, against `\\copy` to a file": (
            "orders | collect;",
            f"\\copy orders TO '{scratch}/orders.txt'",
        ),
    }

    def through_psql(script: str) -> float:
        return timed(lambda: [len(server.psql(script))])[0]

    with kernels.started("rowan") as kernel:
        times = {
            title: (kernel.run(code), through_psql(sql)) for title, (code, sql) in steps.items()
        }
        ours = kernel.values("_ | summarize sum(quantity)", "_ | summarize sum(price)")
    theirs = server.psql("SELECT sum(quantity), sum(price) FROM orders").split("|")
    reporting.check("collect", {"Rowan": ours, "psql": [float(total) for total in theirs]})
    return times


def report(orders: Path, runs: int) -> str:
    figures = defaultdict(list)
    with running_server() as server, tempfile.TemporaryDirectory() as scratch:
        server.psql(TABLE.format(orders))
        for _ in range(runs):
            for title, pair in measure(server, Path(scratch)).items():
                figures[title].append(pair)
    rows = []
    for title, pairs in figures.items():
        ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
        rows.append([title, *map(reporting.number, (ours, theirs)), reporting.ratio(ours / theirs)])
    return reporting.table(["PostgreSQL (ms)", "Rowan", "psql", "Ratio"], rows)
