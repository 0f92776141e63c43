"""Rowan, and ipykernel beside it, timed through a real Jupyter client: from request to idle."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars
import zmq
from jupyter_client.manager import KernelManager
from peers import NEEDLE, PAGE, REVENUE_QUERY, SCRATCH, SEARCHED, Answer
from reporting import peak_megabytes

Results = dict[str, tuple[float, Answer]]
TIMEOUT = 1800
FILE_STEPS = ["load again", "save csv", "save parquet", "load parquet", "sql", "sql again"]


class Kernel:
    def __init__(self, name: str) -> None:
        # A client retries its connection every 100 ms by default, which would hide a quick start.
        context: zmq.Context[Any] = zmq.Context()
        context.setsockopt(zmq.RECONNECT_IVL, 2)
        self.manager = KernelManager(kernel_name=name)
        start = time.perf_counter()
        self.manager.start_kernel()
        self.client = self.manager.client(context=context)
        self.client.start_channels()
        self.client.kernel_info(reply=True, timeout=TIMEOUT)
        self.start_time = (time.perf_counter() - start) * 1000
        self.client.wait_for_ready(TIMEOUT)

    def request(self, kind: str, content: dict[str, Any]) -> tuple[float, list[dict[str, Any]]]:
        """The milliseconds until the kernel is idle again, and what it published."""
        message = self.client.session.msg(kind, content)
        published: list[dict[str, Any]] = []
        start = time.perf_counter()
        self.client.shell_channel.send(message)
        while not published or published[-1].get("execution_state") != "idle":
            reply = self.client.get_iopub_msg(timeout=TIMEOUT)
            if reply["parent_header"].get("msg_id") == message["header"]["msg_id"]:
                published.append(reply["content"])
        elapsed = (time.perf_counter() - start) * 1000
        for output in published:
            if "traceback" in output:
                raise RuntimeError("\n".join(output["traceback"]))
        return elapsed, published

    def run(self, code: str) -> float:
        return self.request("execute_request", {"code": code})[0]

    def values(self, *pipelines: str) -> Answer:
        """What some Rowan pipelines of one column hold, end to end."""
        code = "print [" + ", ".join(f"({pipeline} | value)" for pipeline in pipelines) + "]"
        outputs = self.request("execute_request", {"code": code})[1]
        lists = json.loads("".join(o["text"] for o in outputs if o.get("name") == "stdout"))
        return [value for part in lists for value in (part if isinstance(part, list) else [part])]

    def live_table(self, code: str) -> Callable[[dict[str, Any]], tuple[float, Any]]:
        """Displays a table, and gives what asks about it as a browser does, and times the reply."""

        def data(outputs: list[dict[str, Any]]) -> Any:
            return next(output["data"] for output in outputs if "data" in output)

        bundle = data(self.request("execute_request", {"code": code})[1])
        display = bundle["application/vnd.rowan.table.v1+json"]["display"]
        comm = {"comm_id": f"benchmark-{display}"}
        self.request("comm_open", {**comm, "target_name": "rowan.table.v1", "data": {}})

        def ask(question: dict[str, Any]) -> tuple[float, Any]:
            message = {**comm, "data": {**question, "display": display}}
            elapsed, outputs = self.request("comm_msg", message)
            answer = data(outputs)
            if "error" in answer:
                raise RuntimeError(f"{question}: {answer['error']}")
            return elapsed, json.loads(answer["reply"])

        return ask

    def peak_megabytes(self) -> float:
        return peak_megabytes(getattr(self.manager.provisioner, "pid", 0))


@contextmanager
def started(name: str) -> Iterator[Kernel]:
    kernel = Kernel(name)
    try:
        yield kernel
    finally:
        kernel.client.stop_channels()
        kernel.manager.shutdown_kernel(now=True)


def rowan_steps(rows: int) -> dict[str, tuple[str, list[str]]]:
    """Each step's cell, and pipelines that give its answer afterwards."""
    first_page, matches = (
        [f"_ | head {PAGE} | select price"],
        ["_ | count", "_ | head 3 | select id"],
    )
    middle = f"skip {rows // 2} | head {PAGE}"
    levels = "group region, country, city | total price = sum(price), orders = count()"
    return {
        "first page": ("sort customer using binary, price desc", first_page),
        "middle page": (f"sort customer using binary, price desc | {middle}", first_page),
        "natural first page": ("sort customer, price desc", first_page),
        "natural middle page": (f"sort customer, price desc | {middle}", first_page),
        "where": ('where price > 500 and region == "Asia"', matches),
        "search": (f'select id, {", ".join(SEARCHED)} | search "{NEEDLE}"', matches),
        # Showing the cities makes Rowan total every level, as its peers do.
        "levels": (
            f"{levels} | expand 2",
            ["_ | summarize sum(price) by region | select sum_price", "_ | count | count"],
        ),
        "top": (
            f"summarize price = sum(price) by customer | sort price desc | head {PAGE}",
            first_page,
        ),
        "join": (
            "join customers on customer | summarize price = sum(price) by segment",
            first_page,
        ),
        "describe": ("describe", ['_ | describe | where column == "price" | select mean']),
    }


def measure_load(path: Path) -> Results:
    with started("rowan") as kernel:
        load = kernel.run(f'load "{path}"')
        return {"memory": (kernel.peak_megabytes(), []), "load": (load, kernel.values("_ | count"))}


def measure_steps(orders: Path, customers: Path, rows: int, only: list[str]) -> Results:
    """Each step runs once, on a table that has just been loaded, so that nothing is cached."""
    results = measure_load(orders)
    with started("rowan") as kernel:
        for label, (code, answers) in rowan_steps(rows).items():
            if only and label not in only:
                continue
            if label == "join":
                kernel.run(f'customers = load "{customers}";')
            kernel.run(f'forget _; load "{orders}"')
            results[label] = (kernel.run(code), kernel.values(*answers))
        if not only or "live page" in only:
            results["live page"] = live_page(kernel, orders, rows // 2)
    if not only or set(FILE_STEPS) & set(only):
        results |= measure_files(orders)
    return results


def measure_files(orders: Path) -> Results:
    """Rowan loads a Parquet file like the one that Polars loads, and not one of its own."""
    ours, theirs = Path(SCRATCH.name, "rowan.parquet"), Path(SCRATCH.name, "polars.parquet")
    if not theirs.exists():
        polars.read_csv(orders, try_parse_dates=True).write_parquet(theirs)
    query = f'sql "{REVENUE_QUERY.format("orders")}"'
    text = ours.with_suffix(".csv")
    steps = {
        "load again": (f'orders = load "{orders}"', "orders | count"),
        "save csv": (f'orders | save "{text}";', f'load "{text}" | summarize sum(price)'),
        "save parquet": (f'orders | save "{ours}";', f'scan "{ours}" | summarize sum(price)'),
        "sql": (query, "_ | select price"),
        "sql again": (query, "_ | select price"),
        "load parquet": (f'load "{theirs}"', "_ | summarize sum(price)"),
    }
    with started("rowan") as kernel:
        kernel.run(f'load "{orders}"; sql "SELECT 1"; forget _')
        results = {
            label: (kernel.run(code), kernel.values(answer))
            for label, (code, answer) in steps.items()
        }
    for path in (ours, text):
        path.unlink()
    return results


def live_page(kernel: Kernel, orders: Path, start: int) -> tuple[float, Answer]:
    """Scrolling in a sorted table: the reader has already left the first page once."""
    ask = kernel.live_table(f'load "{orders}" | sort customer using binary, price desc')
    for first in (start // 2, start):
        elapsed, page = ask({"ask": "page", "start": first, "count": PAGE})
    return elapsed, [
        float(price) for price in re.findall(r'"(\d+\.\d\d)"', json.dumps(page["rows"]))
    ]


def measure_small_things(penguins: Path) -> dict[str, Results]:
    cells = {
        "rowan": (f'load "{penguins}"', "sort body_mass_g desc"),
        "python3": (
            f"import pandas; table = pandas.read_csv('{penguins}'); table",
            "table.sort_values('body_mass_g', ascending=False)",
        ),
    }
    results: dict[str, Results] = {}
    for name, (load, sort) in cells.items():
        with started(name) as kernel:
            kernel.run(load)
            tool = "Rowan" if name == "rowan" else "ipykernel"
            results[tool] = {"start": (kernel.start_time, []), "small sort": (kernel.run(sort), [])}
    return results
