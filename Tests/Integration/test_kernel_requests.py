"""Shell requests, beyond what jupyter_kernel_test checks."""

import pytest
from support import ENDLESS

FAILING = "range 1..3 | sort m"


def test_a_cell_publishes_in_order_between_busy_and_idle(kernel):
    code = 'print "é"\nrange 1..3  '
    exchange = kernel.execute(code)
    assert exchange.types == ["busy", "execute_input", "stream", "execute_result", "idle"]
    assert exchange.contents("execute_input") == [{"code": code, "execution_count": 1}]
    assert exchange.contents("execute_result")[0]["execution_count"] == 1
    assert {"text/plain", "text/html"} <= set(exchange.bundles[0])
    assert exchange.reply == {
        "status": "ok",
        "execution_count": 1,
        "payload": [],
        "user_expressions": {},
    }


def test_only_cells_that_store_history_are_counted(kernel):
    requests = [{}, {"silent": True}, {"store_history": False}, {}]
    counts = [kernel.execute("", **options).reply["execution_count"] for options in requests]
    assert counts == [1, 1, 1, 2]


def test_a_silent_cell_runs_and_publishes_nothing(kernel):
    assert kernel.execute("x = 5; print 1; range 1..2", silent=True).types == ["busy", "idle"]
    assert kernel.execute("print $x").stream() == "5\n"
    failed = kernel.execute(FAILING, silent=True)
    assert (failed.types, failed.reply["status"]) == (["busy", "idle"], "error")


def test_each_user_expression_has_its_own_result(kernel):
    kernel.execute("x = 20")
    expressions = {"good": "$x + 1", "bad": "$y", "text": '"a" '}
    reply = kernel.execute("", user_expressions=expressions).reply
    results = reply["user_expressions"]
    assert reply["status"] == "ok"
    assert results["good"] == {"status": "ok", "data": {"text/plain": "21"}, "metadata": {}}
    assert results["text"]["data"] == {"text/plain": "a"}
    assert results["bad"]["status"] == "error"
    assert "y" in results["bad"]["evalue"]


@pytest.mark.parametrize(
    ("code", "suggestion"),
    [
        ("people | sort scor", "`score`"),
        ('load "peple.csv"', "people.csv"),
        ("people | where score = 1", "=="),
    ],
)
def test_a_mistake_gets_a_caret_and_a_suggestion_and_costs_no_table(
    kernel, tmp_path, code, suggestion
):
    (tmp_path / "people.csv").write_text("name,score\nAda,95\n")
    kernel.execute('people = load "people.csv"')
    exchange = kernel.execute(code)
    assert exchange.types == ["busy", "execute_input", "error", "idle"]
    (error,) = exchange.contents("error")
    assert exchange.reply == {**error, "status": "error", "execution_count": 2}
    shown = "\n".join(error["traceback"])
    assert error["evalue"] in shown
    assert suggestion in shown.split("^")[-1]
    assert "Ada" in kernel.execute("people").bundles[0]["text/plain"]


def test_cells_queued_behind_a_failure_are_aborted_and_other_requests_are_not(kernel):
    # An interrupt fails the first cell only once the others are surely queued.
    failing = kernel.send("execute_request", {"code": ENDLESS})
    queued = kernel.send("execute_request", {"code": "x = 1"})
    question = kernel.send("is_complete_request", {"code": "x ="})
    last = kernel.send("execute_request", {"code": "x = 2"})
    kernel.published(failing, until="execute_input")
    kernel.manager.interrupt_kernel()

    assert kernel.finish(failing).reply["status"] == "error"
    aborted = kernel.finish(queued)
    assert aborted.reply == {"status": "aborted", "execution_count": 1}
    assert aborted.types == ["busy", "idle"]
    assert kernel.finish(question).reply["status"] == "incomplete"
    assert kernel.finish(last).reply["status"] == "aborted"
    after = kernel.execute("print $x").reply
    assert (after["status"], after["execution_count"]) == ("error", 2)


@pytest.mark.parametrize("options", [{"stop_on_error": False}, {"silent": True}])
def test_some_failures_leave_the_queue_alone(kernel, options):
    kernel.send("execute_request", {"code": FAILING, **options})
    assert kernel.execute("print 1").stream() == "1\n"


def test_a_flood_of_prints_is_batched_and_none_is_lost(kernel):
    exchange = kernel.execute("\n".join(f"print {n}" for n in range(3000)))
    assert exchange.stream().split() == [str(n) for n in range(3000)]
    assert len(exchange.contents("stream")) < 1000


def test_a_slow_reader_loses_no_message(kernel):
    request = kernel.send("execute_request", {"code": "clear\n" * 5000})
    assert kernel.finish(request).types.count("clear_output") == 5000


def test_running_a_cell_again_does_not_compound_it(kernel):
    kernel.execute("range 1..10", cell_id="a")
    first, second = (kernel.execute("where n > mean(n)", cell_id="b") for _ in range(2))
    assert first.bundles[0]["text/plain"] == second.bundles[0]["text/plain"]


def test_cursors_count_code_points(kernel):
    before = 'table [{价格: 1, b: "👩‍👩‍👧e\u0301"}] | sort '
    reply = kernel.request("complete_request", code=before + "价 desc", cursor_pos=len(before) + 1)
    assert reply.reply["matches"] == ["价格"]
    assert (reply.reply["cursor_start"], reply.reply["cursor_end"]) == (
        len(before),
        len(before) + 1,
    )
    assert reply.reply["metadata"]["_jupyter_types_experimental"][0]["text"] == "价格"


@pytest.mark.parametrize("cursor", [-5, 10**6, 2**63, None])
def test_cursors_out_of_range_are_clamped(kernel, cursor):
    reply = kernel.request("complete_request", code="sor", cursor_pos=cursor).reply
    assert 0 <= reply["cursor_start"] <= reply["cursor_end"] <= 3
    assert kernel.request("inspect_request", code="sort", cursor_pos=cursor).reply["found"]


def test_finding_nothing_to_inspect_is_not_an_error(kernel):
    reply = kernel.request("inspect_request", code="zzz", cursor_pos=1, detail_level=1).reply
    assert reply == {"status": "ok", "found": False, "data": {}, "metadata": {}}


def test_history(kernel):
    for code in ["x = 1", "range 1..1", "x = 1", "x = 2"]:
        kernel.execute(code)
    kernel.execute("x = 3", store_history=False)

    def lines(kind, **content):
        reply = kernel.request("history_request", hist_access_type=kind, **content).reply
        return [line for _, line, _ in reply["history"]]

    assert lines("tail", n=2) == [3, 4]
    assert lines("tail", n=-1) == []
    assert lines("range", session=0, start=2, stop=4) == [2, 3]
    assert lines("range", session=-1, start=1) == []
    assert lines("search", pattern="x = ?") == [1, 3, 4]
    assert lines("search", pattern="x*", unique=True) == [3, 4]
    assert lines("search", pattern="x*", n=1) == [4]
    both = kernel.request("history_request", hist_access_type="tail", n=4, output=True).reply
    assert both["history"][0][2] == ["x = 1", None]
    assert "1 row" in both["history"][1][2][1]


def test_exit_asks_the_client_to_leave(kernel):
    assert kernel.execute("exit").reply["payload"] == [{"source": "ask_exit", "keepkernel": False}]


def test_a_comm_for_an_unknown_target_is_closed_and_strays_are_ignored(kernel):
    opening = kernel.send("comm_open", {"comm_id": "c", "target_name": "nothing", "data": {}})
    closing = kernel.published(opening)[1]
    assert (closing["msg_type"], closing["content"]["comm_id"]) == ("comm_close", "c")
    for stray in ["comm_msg", "comm_close"]:
        assert len(kernel.published(kernel.send(stray, {"comm_id": "c", "data": {}}))) == 2
    assert kernel.request("comm_info_request").reply == {"status": "ok", "comms": {}}


@pytest.mark.parametrize("channel", ["shell", "control"])
def test_an_unknown_request_gets_busy_and_idle_and_no_reply(kernel, channel):
    assert len(kernel.published(kernel.send("juggle_request", {}, channel))) == 2
    kernel.send("kernel_info_request", {"extra": 1}, channel)
    reply = getattr(kernel.client, f"{channel}_channel").get_msg(timeout=60)
    assert reply["msg_type"] == "kernel_info_reply"
    assert reply["content"]["protocol_version"] == "5.5"


def test_a_request_without_code_is_an_error(kernel):
    assert kernel.request("execute_request", code=5).reply["ename"] == "BadRequest"
