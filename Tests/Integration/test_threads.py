"""Work that crosses threads, for `make test-threads` to watch. The tables are just large enough
to be split between cores."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

ROWS = 70_000
TABLE = f't = range 1..{ROWS} | derive key = f"k{{n % 997}}", x = n / 7, price = n % 100 * 0.25;'
WORK = [
    't | save "t.csv", overwrite: true; load "t.csv" | sort key desc, x | tail 3',
    't | save "t.jsonl", overwrite: true; load "t.jsonl" | where contains(key, "7") | count',
    "t | join (t | summarize total = sum(price) by key) on key | sort total | head 3",
    't | group key | total m = median(x) | search "k99"',
    "t | derive r = rank(x) by key | distinct r | describe",
]


def test_parallel_work_reports_progress_and_finishes(kernel):
    for code in [TABLE, *WORK]:
        assert kernel.execute(code, cell_id="a").reply["status"] == "ok", code


def test_several_clients_share_a_kernel_that_is_being_interrupted(kernel):
    assert kernel.execute(TABLE).reply["status"] == "ok"
    chance = random.Random(1)

    def work(code):
        other = kernel.second_client()
        try:
            for _ in range(3):
                reply = other.execute("print 1; " + code, cell_id=code, stop_on_error=False).reply
                assert reply.get("ename", "Interrupted") == "Interrupted", reply
                assert other.request("kernel_info_request", "control").reply["status"] == "ok"
        finally:
            other.client.stop_channels()

    with ThreadPoolExecutor(len(WORK)) as pool:
        clients = [pool.submit(work, code) for code in WORK]
        while not all(client.done() for client in clients):
            time.sleep(chance.uniform(0, 0.4))
            kernel.request("interrupt_request", "control")
        for client in clients:
            client.result()
    assert kernel.execute("rows = t | count | value; print $rows").stream() == f"{ROWS}\n"
