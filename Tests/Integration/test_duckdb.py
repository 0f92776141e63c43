"""`scan`, `sql`, `collect` and `explain`, and the life of DuckDB's process."""

import json
import os
import signal
import sys
from pathlib import Path

import duckdb
import psutil
import pytest
from engine_cases import scrolled
from support import wait_until

ROWS = 3_000_000
# Runs for hours, in little memory.
ENDLESS = 'sql "select sum(hash(a.range + b.range)) from range(1000000) a, range(10000000) b"'


def rows(rowan, code, **options):
    printed = rowan("-e", code, "--format", "json", **options).stdout
    return [tuple(row.values()) for row in json.loads(printed)]


@pytest.fixture(scope="module")
def big(tmp_path_factory):
    """A `scan` of three files that hold about 500 MB of values."""
    folder = tmp_path_factory.mktemp("big")
    for part, first in zip((1, 2, 10), range(0, ROWS, ROWS // 3), strict=True):
        duckdb.execute(
            f"""COPY (SELECT range AS id, 'k' || range % 12 AS k, range % 5 AS m,
                        repeat('x', 140) || range AS padding
                      FROM range({first}, {first + ROWS // 3}))
                TO '{folder}/part{part}.parquet' (ROW_GROUP_SIZE 50000)"""
        )
    return f'scan "{folder}"'


@pytest.fixture
def small_memory():
    return os.environ | {"ROWAN_DUCKDB_MEMORY": "128MB"}


def test_groups_and_totals_more_than_duckdb_may_hold(rowan, big, small_memory):
    code = f"{big} | hide padding | group k, m | total id = sum(id) | sort id desc"
    lines = rowan("-e", code + ' | expand where k == "k11" and m == 2', env=small_memory).stdout
    in_k11 = range(11, ROWS, 12)
    opened = [n for n in in_k11 if n % 5 == 2]
    numbers = [int(word) for word in lines.replace(",", "").split() if word.isdigit()]
    assert {sum(range(ROWS)), sum(in_k11), sum(opened)} <= set(numbers)
    start = numbers.index(opened[-1])
    assert numbers[start : start + 5] == opened[:-6:-1]


@pytest.mark.parametrize(
    ("steps", "ids"),
    [
        ("skip 999_998 | head 4", range(999_998, 1_000_002)),
        ("tail 2", [ROWS - 2, ROWS - 1]),
        ("where m in [1, 5, 6, 7, 8, 9, 10] | skip 400_000 | head 2", [2_000_001, 2_000_006]),
        ("sort k desc | head 2", [11, 23]),
        ("sort m | skip 600_000 | head 2", [1, 6]),
        ("head 1 by m", range(5)),
    ],
)
def test_rows_keep_their_order_across_files(rowan, big, steps, ids):
    assert rows(rowan, f"{big} | {steps} | select id") == [(n,) for n in ids]


@pytest.mark.parametrize("keys", ["m, band = id // 70", "band = id // 4000, m", "id"])
def test_groups_fetched_by_their_keys_are_those_in_memory(rowan, big, keys):
    cut = "| head 60_000" if keys == "id" else "| head 9_000"
    view = f"| drop padding | group {keys} | total n = count() | sort k desc | expand all"
    view += " | show rows: 1200"
    ours, theirs = (rowan("-e", f"{big} {cut} {where} {view}") for where in ("| collect", ""))
    assert theirs.stdout == ours.stdout and len(ours.stdout.splitlines()) > 1200
    assert ("60,000 groups" in theirs.stderr) == (keys == "id")


def test_a_live_table_scrolls_sorts_and_opens_groups(kernel, big):
    assert kernel.execute(f"{big} | select id, m").reply["status"] == "ok"
    assert [int(row[0]) for row in scrolled(kernel, 1_999_990)] == list(range(1_999_990, 2_000_030))
    assert scrolled(kernel, ROWS - 40, "sort id desc")[-1] == ["0", "0"]
    # Four closed groups and the open one's own line come first.
    assert scrolled(kernel, 5 + 500_000, "group m", "expand where m == 4")[0][-1] == "2500004"


def test_nothing_large_is_downloaded_without_collect(rowan, big, tmp_path):
    for steps in ('save "all.csv"', "group k | flatten"):
        assert "`collect`" in rowan("-e", f"{big} | drop padding | {steps}", status=1).stderr
    assert not (tmp_path / "all.csv").exists()
    rowan("-e", f'{big} | where m == 0 | select id | save "all.parquet";')
    assert rows(rowan, 'scan "all.parquet" | head 150_000 | collect | tail 1') == [(749_995,)]


def test_scans_partitioned_folders_csv_and_json(rowan, tmp_path):
    for year, text in [(2023, 'zip,price\n00417,1.50\n"",NA\n'), (2024, "price,zip\n2.25,9\n")]:
        (folder := tmp_path / f"sales/year={year}").mkdir(parents=True)
        (folder / "part.csv").write_text(text)
    (tmp_path / "sales/_SUCCESS").touch()
    assert rows(rowan, 'scan "sales"') == [
        ("00417", 1.5, 2023),
        ("", None, 2023),
        ("9", 2.25, 2024),
    ]
    assert rows(rowan, 'scan "sales/*/*.csv" | schema')[1] == ("price", "decimal")
    (tmp_path / "a.jsonl").write_text('{"a": "007", "d": "01/02/2024"}\n{"b": [1]}\n')
    assert rows(rowan, 'scan "a.jsonl"') == [("007", "01/02/2024", None), (None, None, [1])]
    assert "no file matches" in rowan("-e", 'scan "*.parquet"', status=1).stderr


def test_a_late_value_decides_the_type_too(rowan, tmp_path):
    (tmp_path / "a.csv").write_text("n\n" + "1\n" * 50_000 + "2.5\n")
    for options in ("", ", types: {n: decimal}"):
        assert rows(rowan, f'scan "a.csv"{options} | summarize sum(n)') == [(50_002.5,)]


@pytest.mark.parametrize("place", ["", '| save "t.parquet"; t = scan "t.parquet"'])
def test_sql_keeps_the_digits_of_decimals(rowan, place):
    table = f"t = table [{{w: 1.5, v: 0.25, big: 12345678901234567890123.5}}] {place}; "
    query = "select coalesce(v, w), least(w, 0.125), big + v, w * v * 1000000000000000000 from t"
    result = rowan("-e", table + f'sql "{query}"', "--format", "csv")
    assert result.stdout.splitlines()[1].split(",") == [
        *("0.25", "0.125", "12345678901234567890123.75", "375000000000000000.000")
    ]
    assert result.stderr == ""
    for total, is_rounded in [
        ("least(sum(w), 0.125)", True),
        ("least(sum(w)::decimal(38, 7), 0.125)", False),
        ("coalesce(sum(w), 0.00)", False),
        ("sum(v)::decimal(38, 1)", False),
    ]:
        said = rowan("-e", table + f'sql "select {total} from t"').stderr
        assert ("rounded some decimals to 1 digit" in said) == is_rounded, total


def test_sql_reads_named_tables_wherever_they_are(rowan, big):
    code = f'''t = {big}
        names = table [{{m: 1, name: "one", wait: hours(1)}}, {{m: 3, name: "it's", wait: null}}]
        sql """select name, count(*), max(wait) * 2 from t join NAMES using (m) -- a comment
        .quit"""'''
    assert "syntax error" in rowan("-e", code, status=1).stderr
    found = rows(rowan, code.replace(".quit", "group by 1 order by 1 desc;"))
    assert found == [("one", ROWS // 5, "2h"), ("it's", ROWS // 5, None)]
    assert rows(rowan, 'range 1..3 | sort n desc; sql "from _ limit 1"') == [(3,)]
    large = 'sql "from range(200000)"'
    assert rowan("-e", large + " | explain").stdout.startswith("DuckDB: the result of `sql`")
    assert rows(rowan, large + " | tail 1") == [(199_999,)]


def test_sql_says_when_duckdb_reads_a_file_by_its_own_rules(rowan, tmp_path):
    (tmp_path / "a.csv").write_text("v\n" + "1\n" * 30_000 + "0.75\n")
    for source in ("'a.csv'", "read_csv_auto('a.csv')"):
        assert "`t = scan" in rowan("-e", f'sql "select sum(v) from {source}"').stderr
    advised = rowan("-e", 't = scan "a.csv"; sql "select sum(v) from t"')
    assert "30000.75" in advised.stdout and advised.stderr == ""


def test_sql_takes_only_a_select(rowan, tmp_path):
    error = rowan("-e", "sql \"copy (select 1) to 'made.csv'\"", status=1).stderr
    assert "SELECT" in error and not (tmp_path / "made.csv").exists()


def test_explain_prints_sql_that_gives_the_rows(rowan, big):
    printed = rowan("-e", f"{big} | where m > 2 | count by m | explain").stdout
    plan, sql = printed.split("\n\n")
    assert plan.splitlines()[1:] == ["  filter on `m`", "  aggregate by `m`"]
    assert duckdb.execute(sql).fetchall() == [(3, ROWS // 5), (4, ROWS // 5)]


def test_without_duckdb_the_rest_works(rowan, tmp_path):
    bare = {"PATH": "/nowhere", "TMPDIR": str(tmp_path)}
    assert rows(rowan, "range 1..2 | collect", env=bare) == [(1,), (2,)]
    assert rows(rowan, 'range 1..2 | save "a.parquet"; load "a.parquet"', env=bare) == [(1,), (2,)]
    for code in ('sql "select 1"', 'scan "a.parquet"'):
        assert "pip install duckdb-cli" in rowan("-e", code, env=bare, status=1).stderr
    wait_until(lambda: list(tmp_path.iterdir()) == [tmp_path / "a.parquet"])


def test_an_old_duckdb_is_refused(rowan, tmp_path):
    old = tmp_path / "duckdb"
    old.write_text(
        '#!/bin/sh\nwhile read -r first rest; do case "$first" in\n'
        'SELECT) echo "version()"; echo v1.5.6;; .print) echo "$rest";; esac; done\n'
    )
    old.chmod(0o755)
    error = rowan("-e", 'sql "select 1"', env=os.environ | {"ROWAN_DUCKDB": old}, status=1).stderr
    assert "needs DuckDB 2.0 or later" in error and "v1.5.6" in error


def test_duckdb_behind_pips_launcher_answers_and_is_interrupted(start_kernel, jupyter_env):
    launcher = Path(sys.executable).with_name("duckdb")
    kernel = start_kernel(launch={"env": jupyter_env | {"ROWAN_DUCKDB": str(launcher)}})
    asking = 'n = sql "select count(*) from range(7)" | value; print $n'
    assert kernel.execute(asking).stream() == "7\n"
    [real] = [child.pid for child in psutil.Process(children(kernel)["duckdb"]).children()]
    ticks = state(real)[1]
    request = kernel.send("execute_request", {"code": ENDLESS})
    wait_until(lambda: state(real)[1] > ticks + 20)
    kernel.manager.interrupt_kernel()
    assert kernel.finish(request).reply["ename"] == "Interrupted"
    wait_until(lambda: state(real)[0] == "Z")
    assert kernel.execute(asking).stream() == "7\n"


def children(kernel):
    """The kernel's child processes: their ids by their names."""
    return {child.name(): child.pid for child in psutil.Process(kernel.pid).children()}


def state(process):
    """Its state and its ticks of CPU time. One that is gone is as good as a zombie."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return "Z", 0
    return fields[0], int(fields[11])


@pytest.fixture
def busy(start_kernel, jupyter_env, tmp_path, big):
    """A kernel with two tables, its endless query, and its children."""
    (tmp_path / "scratch").mkdir()
    kernel = start_kernel(launch={"env": jupyter_env | {"TMPDIR": str(tmp_path / "scratch")}})
    kernel.execute(f't = {big}; made = sql "from range(200000)";')
    processes = children(kernel)
    ticks = state(processes["duckdb"])[1]
    request = kernel.send("execute_request", {"code": ENDLESS})
    wait_until(lambda: state(processes["duckdb"])[1] > ticks + 20)
    return kernel, request, processes


@pytest.mark.parametrize("cause", ["interrupted", "DuckDB stopped"])
def test_the_next_query_works_after_one_is_ended(busy, cause):
    kernel, request, processes = busy
    if cause == "interrupted":
        kernel.manager.interrupt_kernel()
    else:
        os.kill(processes["duckdb"], signal.SIGKILL)
    assert cause in kernel.finish(request).reply["evalue"]
    assert state(processes["duckdb"])[0] == "Z"
    code = "n = t | join made on id == range | count | value; print $n"
    assert kernel.execute(code).stream() == "200000\n"
    restarted = children(kernel)
    assert kernel.execute('sql "select nothing"').reply["status"] == "error"
    assert kernel.execute("made | tail 1").reply["status"] == "ok"
    assert children(kernel) == restarted


@pytest.mark.parametrize("is_killed", [False, True])
def test_nothing_outlives_the_kernel(busy, tmp_path, is_killed):
    kernel, _, processes = busy
    assert list((tmp_path / "scratch").glob("*/*.parquet"))
    if is_killed:
        os.kill(kernel.manager.provisioner.pid, signal.SIGKILL)
    else:
        kernel.manager.shutdown_kernel()
    wait_until(lambda: all(state(process)[0] == "Z" for process in processes.values()))
    assert not list((tmp_path / "scratch").iterdir())
