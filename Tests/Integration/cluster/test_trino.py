"""A real Trino cluster. `make test-cluster` runs these, and `make test` leaves them out."""

import json
import os
import re

import engine_cases
import pytest
import random_cross_tabs
import random_times
from random_cleaning import CleaningPipeline
from random_pipelines import Pipeline
from random_reuse import ReusePipeline
from support import ROOT, examples, wait_until
from trino_cluster import running_cluster

SEEDS = int(os.environ.get("ROWAN_SEEDS", "40"))
BATCH = 20


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with (
        pytest.MonkeyPatch.context() as patch,
        running_cluster(tmp_path_factory.mktemp("trino")) as cluster,
    ):
        patch.setenv("no_proxy", "127.0.0.1")
        yield cluster


@pytest.fixture
def move(cluster):
    def as_values(name, table=None):
        if table is None:
            nothing = f'connect "{cluster.address}", query: "SELECT 1 AS none WHERE false"'
            return f"{name} = {nothing} | append {name} | drop `none`"
        # A table in Trino is ordered by its columns, and the first of these numbers the rows.
        sql = re.sub(
            r"('(?:[^']|'')*'|NULL)::(DECIMAL\(38, 2\)|\w+)", r"CAST(\1 AS \2)", table.sql()
        )
        query = json.dumps(sql.replace("'nan'", "'NaN'"))
        return f'{name} = connect "{cluster.address}", query: {query} | drop _row'

    return as_values


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_random_pipelines_agree_with_memory(rowan, move, first):
    pipelines = [Pipeline(seed) for seed in range(first, first + BATCH)]
    engine_cases.check_random_pipelines(rowan, move, pipelines)


def test_random_cross_tabs_have_every_cell_right(rowan, move, tmp_path):
    random_cross_tabs.check(rowan, tmp_path, range(SEEDS // 5), move)


def test_functions_and_each_agree_with_memory(rowan, move):
    pipelines = [ReusePipeline(seed) for seed in range(BATCH)]
    engine_cases.check_random_pipelines(rowan, move, pipelines)


def test_cleaning_functions_agree_with_memory(rowan, move):
    pipelines = [CleaningPipeline(seed) for seed in range(BATCH)]
    engine_cases.check_random_pipelines(rowan, move, pipelines)


@pytest.mark.parametrize("seed", range(2))
def test_random_joins_and_times(rowan, move, tmp_path, seed):
    random_times.check(rowan, tmp_path, seed, move)


def test_respellings_agree_with_memory(rowan, move):
    engine_cases.check_respellings(rowan, move, refused="ͿԨԩԪԫԬԭԮԯ")


@pytest.mark.parametrize("steps", engine_cases.CASES)
def test_awkward_values_agree_with_memory(rowan, move, steps):
    engine_cases.check_case(rowan, move, steps)


@pytest.mark.parametrize("steps", [*engine_cases.REFUSED, "sample 2", "select text(f)"])
def test_what_trino_cannot_do_suggests_collect(rowan, move, steps):
    engine_cases.check_refusal(rowan, move, steps)


def test_text_sorts_naturally(rowan, move):
    engine_cases.check_natural_order(rowan, move)


def test_trinos_types_become_rowans(rowan, cluster):
    values = {
        "TINYINT '1'": 1,
        "REAL '0.5'": 0.5,
        "CAST('ab' AS CHAR(2))": "ab",
        "TIME '09:41:07.25'": "09:41:07.250",
        "TIMESTAMP '1969-12-31 23:59:59.5'": "1969-12-31T23:59:59.500",
        "TIMESTAMP '2024-07-01 12:00:00 Europe/Paris'": "2024-07-01T10:00:00Z",
        "INTERVAL '90' MINUTE": "1h 30m",
        "X'00FF'": "00FF",
        "ARRAY[1, NULL]": [1, None],
        "CAST(ROW(1, 'x') AS ROW(a INTEGER, b VARCHAR))": {"a": 1, "b": "x"},
        "NULL": None,
        "ARRAY[X'00FF', NULL]": ["00FF", None],
        "ARRAY[ARRAY[TIME '09:41:07']]": [["09:41:07"]],
        "ARRAY[DATE '2024-01-31']": ["2024-01-31"],
        "MAP(ARRAY[DATE '2024-01-31'], ARRAY[IPADDRESS '192.0.2.1'])": {"2024-01-31": "192.0.2.1"},
        'CAST(ROW(1, TIME \'09:41:07\') AS ROW("a, ""b" INTEGER, time TIME(0)))': {
            'a, "b': 1,
            "time": "09:41:07",
        },
        "CAST(NULL AS ROW(id UUID))": None,
    }
    query = json.dumps(f"SELECT {', '.join(values)}; ")
    code = f'connect "{cluster.address}", query: {query}'
    [row] = json.loads(rowan("-e", code, "--format", "json").stdout)
    assert list(row.values()) == list(values.values())


def test_a_column_that_has_no_text_is_left_out_with_a_note(rowan, cluster):
    code = f'connect "{cluster.address}", query: "SELECT 1 AS n, ARRAY[approx_set(1)] AS sketch"'
    result = rowan("-e", code, "--format", "json")
    assert json.loads(result.stdout) == [{"n": 1}] and "`sketch` was left out" in result.stderr


def test_the_manuals_example_runs(rowan, cluster):
    [code] = [c for c in examples(ROOT / "docs/engines.md", "text") if "trino://" in c]
    code = code.replace("trino://ada@localhost:8080/tpch/tiny", cluster.address)
    modes = json.loads(rowan("-e", code, "--format", "json").stdout)
    assert len(modes) == 7 and all(mode["count"] > 0 for mode in modes)


def test_connect_lists_the_tables(rowan, cluster):
    listed = json.loads(rowan("-e", f'connect "{cluster.address}"', "--format", "json").stdout)
    assert {"orders", "lineitem", "region"} <= {row["table"] for row in listed}


def test_an_unsorted_table_pages_consistently(rowan, cluster):
    table = f'connect "{cluster.address}", table: "orders" | select orderkey'
    cuts = ["", "| head 7000", "| skip 7000"]
    whole, first, rest = (
        rowan("-e", table + c, "--format", "csv").stdout.split()[1:] for c in cuts
    )
    assert whole == first + rest and len(set(whole)) == 15_000


def test_six_million_rows_are_browsed_by_the_page(cluster, kernel, monkeypatch):
    # Trino makes up all the rows again for each query.
    monkeypatch.setattr("support.TIMEOUT", 1200)
    before = cluster.rowan_queries()
    code = f"""connect "{cluster.address}", table: "tpch.sf1.lineitem"
        | select orderkey, returnflag, linestatus, extendedprice | group returnflag, linestatus
        | total lines = count(), orderkey = max(orderkey) | sort extendedprice desc
        | expand where returnflag == "A" and linestatus == "F" """
    text = kernel.execute(code).bundles[0]["text/plain"].replace(",", "")
    assert {"6001215", "1478493"} <= set(re.findall(r"\d+", text))
    # The two lines of the open groups come before their rows.
    orders = [[int(row[1])] for row in engine_cases.scrolled(kernel, 2 + 5000)]
    assert orders == cluster.query(
        """SELECT orderkey FROM tpch.sf1.lineitem WHERE returnflag = 'A'
           ORDER BY extendedprice DESC, orderkey OFFSET 5000 LIMIT 40"""
    )

    for query in cluster.rowan_queries().keys() - before.keys():
        details = cluster.request(f"http://127.0.0.1:{cluster.port}/v1/query/{query}")
        assert details["queryStats"]["outputPositions"] <= 1000, details["query"]


def test_an_interrupt_cancels_the_query_in_the_cluster(cluster, kernel):
    kernel.execute(f'huge = connect "{cluster.address}", table: "sf100000.lineitem";')
    before = cluster.rowan_queries()

    def reading():
        """New queries that read the table. A row count comes first, and reads nothing."""
        return [
            id
            for id, query in cluster.rowan_queries().items()
            if id not in before and query["queryStats"]["rawInputPositions"] > 1000
        ]

    request = kernel.send("execute_request", {"code": "huge | summarize sum(quantity)"})
    wait_until(reading)
    [summing] = reading()
    kernel.manager.interrupt_kernel()
    assert kernel.finish(request).reply["ename"] == "Interrupted"
    wait_until(lambda: cluster.rowan_queries()[summing]["state"] == "FAILED")
    assert cluster.rowan_queries()[summing]["errorCode"]["name"] == "USER_CANCELED"

    missing = kernel.execute(f'connect "{cluster.address}", table: "nothing"')
    assert "does not exist" in missing.reply["evalue"]
    assert kernel.execute("huge | schema").reply["status"] == "ok"
    assert kernel.execute(f'connect "{cluster.address}", table: "region"').reply["status"] == "ok"
