"""Clients that share a kernel get their own answers and each other's tables."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ENDLESS


@pytest.fixture
def clients(kernel):
    others = [kernel.second_client() for _ in range(3)]
    yield others
    for other in others:
        other.client.stop_channels()


def test_clients_that_work_at_once_get_their_own_answers(kernel, clients):
    def work(number, client):
        for size in range(1, 21):
            code = f"t{number} = range 1..{size} | derive n = {number}; print (t{number} | value)"
            listed = f"[{','.join([str(number)] * size)}]" if size > 1 else number
            assert client.execute(code).stream() == f"{listed}\n"
            assert (
                "sort"
                in client.request("complete_request", code="sor", cursor_pos=3).reply["matches"]
            )

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, range(len(clients)), clients))
    everything = "print (t0 | append t1 | append t2 | summarize sum(n) | value)"
    assert kernel.execute(everything).stream() == "60\n"


def test_one_client_can_interrupt_the_cell_of_another_that_has_left(kernel, clients):
    kernel.execute("t = range 1..3")
    clients[0].begin(ENDLESS)
    clients[0].client.stop_channels()
    waiting = kernel.send("execute_request", {"code": "print (t | value)"})
    clients[1].interrupt()
    assert kernel.finish(waiting).stream() == "[1,2,3]\n"


def test_a_password_in_an_address_stays_out_of_the_history(kernel, clients):
    kernel.execute('connect "trino://ada:s3cret@localhost/a/b", table: "t"')
    history = clients[0].request("history_request", hist_access_type="tail", n=1).reply["history"]
    assert history == [[1, 1, 'connect "trino://ada:******@localhost/a/b", table: "t"']]
