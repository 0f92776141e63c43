"""Rowan as a guest in someone's PostgreSQL database: its types, its manners and its failures."""

import json
import os
from decimal import Decimal

import engine_cases
import oracle
import pytest
from postgresql_server import running_server
from support import ROOT, examples, wait_until

SETUP = """
CREATE TABLE orders AS SELECT n AS id, 'c' || n % 5000 AS customer,
    (ARRAY['N', 'S'])[1 + n % 2] AS region,
    (n % 997 / 100.0)::numeric(8, 2) AS price, md5(n::text)::uuid AS code,
    TIMESTAMPTZ '2024-01-01 00:00Z' + n * INTERVAL '1 minute' AS at
    FROM generate_series(150000, 1, -1) AS n;
ALTER TABLE orders ADD PRIMARY KEY (id);
CREATE INDEX ON orders (customer); CREATE INDEX ON orders (code); CREATE INDEX ON orders (at);
COMMENT ON TABLE orders IS 'Made up'; ANALYZE orders;
CREATE SCHEMA "Pay Roll";
CREATE TABLE "Pay Roll"."a""; --" AS SELECT 'x''); --' AS "b"" , c", 1 AS "B";
CREATE VIEW slow AS SELECT n FROM generate_series(1, 3) AS n, pg_sleep(600);
CREATE SEQUENCE counter;
CREATE ROLE ada LOGIN PASSWORD 's3cret'; GRANT SELECT ON orders TO ada;
"""
ACTIVE = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


@pytest.fixture(scope="module")
def server():
    with running_server() as started:
        started.psql(SETUP)
        yield started


@pytest.fixture
def connect(server):
    def code(table=None, user="owner", **options):
        options |= {"table": table} if table else {}
        written = "".join(f", {name}: {json.dumps(value)}" for name, value in options.items())
        return f'connect "{server.address(user)}"{written}'

    return code


@pytest.fixture
def rows(rowan):
    return lambda code, **options: oracle.rows_of(
        rowan("-e", code, "--format", "json", **options).stdout
    )


def test_its_types_become_rowans(server, connect, rows):
    server.psql("CREATE DOMAIN positive AS integer CHECK (VALUE > 0)")
    values = {
        "7::smallint": ("integer", 7),
        "9223372036854775807": ("integer", 2**63 - 1),
        "7::positive": ("integer", 7),
        "0.1::real": ("float", Decimal("0.1")),
        "1234567890123456789012345678.91::numeric(30, 2)": (
            "decimal",
            Decimal("1234567890123456789012345678.91"),
        ),
        "-0.000120": ("decimal", Decimal("-0.00012")),
        "1e50": ("text", "1" + "0" * 50),
        "'ab'::char(4)": ("text", "ab"),
        "DATE '0001-01-01'": ("date", "0001-01-01"),
        "TIME '09:41:07.25'": ("time", "09:41:07.250"),
        "TIMESTAMP '1969-12-31 23:59:59.5'": ("datetime", "1969-12-31T23:59:59.500"),
        "TIMESTAMPTZ '2024-07-01 12:00 Europe/Paris'": ("datetime", "2024-07-01T10:00:00Z"),
        "ARRAY[[1, NULL], [3, 4]]": ("json", [[1, None], [3, 4]]),
        """'{"a b": null, "c": [1, "x y"]}'::jsonb""": ("json", {"a b": None, "c": [1, "x y"]}),
        "'192.0.2.0/24'::cidr": ("text", "192.0.2.0/24"),
        "INTERVAL '1 month 2 days'": ("text", "1 mon 2 days"),
        "'\\x00ff'::bytea": ("text", "\\x00ff"),
        "true": ("boolean", True),
    }
    code = connect(query=f"SELECT {', '.join(values)};")
    [row] = rows(code)
    types = [field["type"].split("(")[0] for field in rows(code + " | schema")]
    assert list(zip(types, row.values(), strict=True)) == list(values.values())


@pytest.mark.parametrize(
    "value", ["'NaN'::numeric(5, 2)", "DATE 'infinity'", "DATE '0044-03-15 BC'"]
)
def test_a_value_that_rowan_has_no_room_for_is_an_error(rowan, connect, value):
    assert "`v`" in rowan("-e", connect(query=f"SELECT {value} AS v"), status=1).stderr


def test_a_late_numeric_with_more_digits_is_never_rounded(rowan, server, connect):
    server.psql(
        "CREATE TABLE late AS SELECT CASE WHEN n < 100500 THEN 1.5 ELSE 1.255 END AS v "
        "FROM generate_series(1, 100500) AS n"
    )
    assert "more decimals" in rowan("-e", connect("late") + " | summarize sum(v)", status=1).stderr
    total = connect(query="select * from late") + " | summarize sum(v) | value"
    assert rowan("-e", total).stdout == "150749.755\n"


def test_an_enum_keeps_its_order(server, connect, rows):
    server.psql(
        "CREATE TYPE size AS ENUM ('small', 'medium', 'large');"
        "CREATE TABLE shirts AS SELECT unnest('{large,small,medium}'::size[]) AS size"
    )
    for steps in ["sort size", "collect | sort size", "summarize count() by size | sort size"]:
        found = rows(f"{connect('shirts')} | {steps}")
        assert [row["size"] for row in found] == ["small", "medium", "large"]
    assert rows(f'{connect("shirts")} | where size == "huge"') == []


def test_awkward_names_and_values_stay_text(connect, rows):
    code = connect('Pay Roll.a"; --') + ' | where `b" , c` == "x\'); --"'
    assert rows(code) == [{'b" , c': "x'); --", "B": 1}]


def test_connect_lists_the_tables_and_completes_their_names(connect, rows, kernel):
    listed = {row["table"]: row for row in rows(connect())}
    assert {"slow", 'Pay Roll.a"; --'} <= set(listed)
    assert list(listed["orders"].values()) == ["orders", "table", 150_000, "Made up"]
    kernel.execute(connect())
    code = connect() + ', table: "ord'
    matches = kernel.request("complete_request", code=code, cursor_pos=len(code)).reply["matches"]
    assert [match.strip('"') for match in matches] == ["orders"]


@pytest.mark.parametrize(
    "query", ["SELECT nextval('counter')", "DELETE FROM orders RETURNING id", "SELECT 1; COMMIT"]
)
def test_a_query_can_change_nothing(rowan, server, connect, query):
    rowan("-e", connect(query=query), status=1)
    assert server.psql("SELECT count(*), bool_or(is_called) FROM orders, counter") == "150000|f"


def test_no_transaction_stays_open(server, connect, kernel):
    kernel.execute(f"t = {connect('orders')}\nt")
    kernel.execute("t | summarize sum(1 / integer(customer))")
    states = "SELECT DISTINCT state FROM pg_stat_activity WHERE application_name = 'rowan'"
    assert server.psql(states) == "idle"


@pytest.mark.parametrize(
    "steps",
    [
        "",
        '| where customer == "c17"',
        '| where customer in ["c1", "c2"] and price > 1',
        "| where id >= 149_990",
        '| where customer == "c17" | collect',
        '| where code == "c4ca4238-a0b9-2382-0dcc-509a6f75849b"',
        '| where at < "2024-01-01T00:09:00Z"',
    ],
)
def test_a_first_page_does_not_read_the_whole_table(rowan, server, connect, steps):
    def rows_read():
        # A server process reports what it has read when it ends.
        others = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'rowan'"
        wait_until(lambda: server.psql(others) == "0")
        read = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables"
        return int(server.psql(read + " WHERE relname = 'orders'"))

    before = rows_read()
    assert "2024-" in rowan("-e", f"{connect('orders')} {steps}").stdout
    assert 0 < rows_read() - before < (1000 if steps else 110_000)


def test_pages_follow_the_primary_key(connect, kernel):
    text = kernel.execute(connect("orders") + " | select id").bundles[0]["text/plain"]
    assert "more than 100,000 rows" in text
    cells = engine_cases.scrolled(kernel, 120_000)
    assert [int(row[-1].replace(",", "")) for row in cells] == list(range(120_001, 120_041))


def test_collect_brings_every_row(connect, rows, server):
    [found] = rows(connect("orders") + " | collect | summarize n = count(), total = sum(price)")
    assert f"{found['n']}|{found['total']}" == server.psql(
        "SELECT count(*), sum(price) FROM orders"
    )


def test_libpq_finds_the_password_and_the_server(rowan, server, connect, tmp_path):
    (tmp_path / "pass").write_text("127.0.0.1:*:*:ada:s3cret\n")
    (tmp_path / "pass").chmod(0o600)
    (tmp_path / "services").write_text(
        f"[shop]\nhost=127.0.0.1\nport={server.port}\nuser=ada\ndbname=postgres\npassword=s3cret\n"
    )
    place = {"PGHOST": "127.0.0.1", "PGPORT": str(server.port), "PGUSER": "owner"}
    for code, variables in [
        (connect("orders", "ada"), {"PGPASSWORD": "s3cret"}),
        (connect("orders", "ada"), {"PGPASSFILE": "pass"}),
        ('connect "service=shop", table: "orders"', {"PGSERVICEFILE": "services"}),
        ('connect "postgres:///postgres", table: "orders"', place),
    ]:
        result = rowan("-e", code + " | count | value", env=os.environ | variables)
        assert result.stdout == "150000\n"
    demanding = os.environ | {"PGSSLMODE": "require"}
    assert "SSL" in rowan("-e", connect("orders"), env=demanding, status=1).stderr


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ada:s3cret@127.0.0.1:{}/postgres",
        "postgresql://ada:s3/cret@127.0.0.1:{}/postgres",
        "postgresql://ada@127.0.0.1:{}/postgres?password=s3cret",
        "host=127.0.0.1 port={} user=ada password = 's3 cret'",
    ],
)
def test_a_password_in_an_address_is_refused_and_masked(rowan, server, address):
    said = rowan("-e", f'connect "{address.format(server.port)}"', status=1).stderr
    assert "can't hold a password" in said and "cret" not in said


@pytest.mark.parametrize(
    ("table", "password", "cause"),
    [
        ("orders", "wrong", "password authentication failed"),
        ("ordres", "s3cret", 'no table named "ordres"'),
        ("slow", "s3cret", "permission denied"),
    ],
)
def test_a_refusal_leaves_the_kernel_as_it_was(start_kernel, connect, table, password, cause):
    kernel = start_kernel(launch={"env": os.environ | {"PGPASSWORD": password}})
    kernel.execute("t = range 1..4;")
    assert cause in kernel.execute(f"t = {connect(table, 'ada')}").reply["evalue"]
    assert kernel.execute("print (t | count | value)").stream() == "4\n"


def test_an_interrupt_cancels_the_query(server, connect, kernel):
    request = kernel.begin(connect("slow"))
    wait_until(lambda: server.psql(ACTIVE) == "1")
    kernel.interrupt()
    assert kernel.finish(request).reply["ename"] == "Interrupted"
    wait_until(lambda: server.psql(ACTIVE) == "0")
    assert kernel.execute(connect("orders")).reply["status"] == "ok"


def test_a_server_that_is_killed_is_reported_and_found_again(server, connect, kernel):
    kernel.execute(f"t = {connect('orders')};")
    request = kernel.begin(f"t = {connect('slow')} | collect")
    wait_until(lambda: server.psql(ACTIVE) == "1")
    server.stop()
    try:
        assert "connection to PostgreSQL was lost" in kernel.finish(request).reply["evalue"]
        assert "refused" in kernel.execute("t | count").reply["evalue"]
    finally:
        server.start()
    assert kernel.execute("print (t | count | value)").stream() == "150000\n"


def test_the_manuals_example_runs(rows, server):
    [code] = [c for c in examples(ROOT / "docs/engines.md", "text") if "postgresql://" in c]
    found = rows(code.replace("postgresql://ada@localhost/shop", server.address()))
    assert [row["region"] for row in found] == ["N", "S"]
