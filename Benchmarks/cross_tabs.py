"""Cross-tabs of the orders, beside DuckDB's grouping sets, and what a reader then does to them."""

import math
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

import duckdb
import kernels
import reporting

AXES = "group region, country | across year = year(ordered), month = month(ordered) | expand all"
GROUPING_SETS = """SELECT region, country, year(ordered) AS y, month(ordered) AS m, {}
    FROM orders GROUP BY ROLLUP (region, country), ROLLUP (y, m)"""
# For each row of the report: Rowan's totals, the same in SQL, and the goal.
TOTALS = {
    "Region › country by year › month, a sum and a count": (
        "a = sum(price), b = count()",
        "sum(price), count(*)",
        "0.33",
    ),
    "The same cells, not drawn": (
        "a = sum(price), b = count() | flatten;",
        "sum(price), count(*)",
        "",
    ),
    "The same, a mean and a maximum": (
        "a = mean(price), b = max(price)",
        "avg(price), max(price)",
        "",
    ),
    "The same, a median and a distinct count": (
        "a = median(price), b = count_distinct(customer)",
        "median(price), count(DISTINCT customer)",
        "",
    ),
}
SQUARE = "range 0..999_999 | group r = n // 1000 | across c = n % 1000 | total s = sum(n)"
# What DuckDB computes, and so what Rowan's cells are checked against.
WITH_ROWS = "where b != null | summarize sum(float(a)), sum(float(b)), count()"


def clicks(kernel: kernels.Kernel, code: str) -> dict[str, float]:
    ask = kernel.live_table(code)

    def page(first_column: int, *commands: str) -> float:
        window = {"start": 0, "count": 100, "columns": {"start": first_column, "count": 30}}
        elapsed, reply = ask({"ask": "page", "commands": commands, **window})
        if len(reply["rows"][0]["cells"]) != 1 + 30:
            sys.exit("a window of a cross-tab has other columns than were asked for")
        return elapsed

    return {
        "Scroll it sideways, over the comm": page(70),
        "Fold a heading": page(0, "collapse across where year == 2021"),
    }


def report(orders: Path, runs: int) -> str:
    ours: dict[str, list[float]] = defaultdict(list)
    theirs: dict[str, list[float]] = defaultdict(list)
    database = duckdb.connect()
    database.execute("SET enable_progress_bar = false")
    database.execute("CREATE TABLE orders AS FROM read_csv(?)", [str(orders)])
    for _ in range(runs):
        with kernels.started("rowan") as kernel:
            kernel.run(f'orders = load "{orders}";')
            for title, (totals, sql, _goal) in TOTALS.items():
                ours[title].append(kernel.run(f"orders | {AXES} | total {totals}"))
                flat = "_" if "flatten" in totals else "_ | flatten"
                found = kernel.values(f"{flat} | {WITH_ROWS} | unpivot all | select value")
                start = time.perf_counter()
                rows = database.execute(GROUPING_SETS.format(sql)).fetchall()
                theirs[title].append((time.perf_counter() - start) * 1000)
                wanted = [sum(row[4] for row in rows), sum(row[5] for row in rows), len(rows)]
                if not all(math.isclose(a, b) for a, b in zip(found, wanted, strict=True)):
                    sys.exit(f"{title}: Rowan gives {found}, but DuckDB gives {wanted}")
            code = f"orders | {AXES} | total a = sum(price), b = count()"
            for title, elapsed in clicks(kernel, code).items():
                ours[title].append(elapsed)
            ours["1,000 rows by 1,000 columns, from a million rows"].append(kernel.run(SQUARE))
    lines = []
    for title, times in ours.items():
        cells = [title, f"{statistics.median(times):,.0f}", "", "", ""]
        if title in theirs:
            peer = statistics.median(theirs[title])
            cells[2:] = [f"{peer:,.0f}", f"{statistics.median(times) / peer:.2g}", TOTALS[title][2]]
        lines.append(cells)
    return reporting.table(["Cross-tab (ms)", "Rowan", "DuckDB", "Ratio", "Goal"], lines)
