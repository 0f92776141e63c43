"""A reader's gestures in a live table, each timed from its first request to its last reply.

The requests are those that the extension sends, in the order of one sitting, so each finds what
the ones before it have left in the kernel.
"""

import json
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any

import kernels
import reporting

GOAL = 100
# The lines in sight, and those fetched on either side.
LINES = 100
COLUMNS = [
    *("id", "ordered", "region", "country", "city"),
    *("customer", "product", "quantity", "price", "returned"),
]

Request = dict[str, Any]


def page(*commands: str) -> list[Request]:
    return [{"ask": "page", "commands": commands, "start": 0, "count": LINES, "clicks": "{}"}]


def profiles(*commands: str) -> list[Request]:
    return [{"ask": "profiles", "commands": commands, "columns": COLUMNS}]


def filtering(*commands: str) -> list[Request]:
    return page(*commands) + profiles(*commands)


def brush(low: int, high: int, *commands: str) -> list[Request]:
    wording = {"ask": "range", "column": "price", "low": f"{low}", "high": f"{high}"}
    return [wording, *filtering(*commands, f"where price >= {low} and price < {high}")]


def arranging(*commands: str) -> list[Request]:
    return [{"ask": "fields", "commands": commands}, *page(*commands)]


KEPT = "where not returned"
GROUPED = (KEPT, "group region, country")
SPREAD = (*GROUPED, 'across year = truncate(ordered, "year")')
TOTALLED = (*SPREAD, "total mean_price = mean(price)")
SORTED = (*TOTALLED, "sort mean_price desc")
DRILL = 'drill where region == "Asia" and year == date("2022-01-01")'

GESTURES = {
    "Ten profiles, for the first time": profiles(),
    "Start a brush, with ten profiles in sight": brush(100, 600),
    "Move the brush": brush(100, 700),
    "Click a bar, with ten profiles in sight": filtering(KEPT),
    "Brush under that filter": brush(100, 600, KEPT),
    "List a filter's values (5,000)": [{"ask": "values", "commands": [KEPT], "column": "city"}],
    "Complete a formula": [{"ask": "complete", "text": 'region == "', "cursor": 11}],
    "Group by one column": arranging(KEPT, "group region"),
    "Group by a second": arranging(*GROUPED),
    "Spread across years": arranging(*SPREAD),
    "Add a mean": arranging(*TOTALLED),
    "Sort by it": page(*SORTED),
    "Open a group": page(*SORTED, 'expand where region == "Asia"'),
    "Drill, with ten profiles in sight": [
        *page(*SORTED, DRILL),
        profiles(*SORTED, DRILL)[0] | {"unfiltered": [*SORTED, DRILL]},
    ],
    "Go back": page(*SORTED),
    "Add a column": page("derive revenue = price * quantity"),
}


def sitting(source: str, takes_profiles: bool) -> dict[str, float]:
    """An engine's rows are profiled only when the reader asks, so its gestures go without."""
    times: dict[str, float] = {}
    with kernels.started("rowan") as kernel:
        ask = kernel.live_table(source)
        for title, requests in GESTURES.items():
            if not takes_profiles and len(requests) > 1:
                requests = [request for request in requests if request["ask"] != "profiles"]
            times[title] = sum(ask(request)[0] for request in requests)
    return times


def report(orders: Path, runs: int) -> str:
    parquet = orders.with_suffix(".parquet")
    if not parquet.exists():
        with kernels.started("rowan") as kernel:
            kernel.run(f"load {json.dumps(str(orders))} | save {json.dumps(str(parquet))};")
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(runs):
        for command, path in [("load", orders), ("scan", parquet)]:
            source = f"{command} {json.dumps(str(path))}"
            for title, time in sitting(source, takes_profiles=command == "load").items():
                times[title][command].append(time)
    lines = []
    for title, by_command in times.items():
        loaded, scanned = (statistics.median(by_command[name]) for name in ("load", "scan"))
        verdict = f"{loaded:,.0f}" if loaded <= GOAL else f"**{loaded:,.0f}**"
        lines.append([title, verdict, f"{scanned:,.0f}"])
    headings = [
        f"Gesture (ms; the goal is {GOAL})",
        "`load`",
        "`scan` of Parquet (profiles only once)",
    ]
    return reporting.table(headings, lines)
