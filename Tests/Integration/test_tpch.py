"""TPC-H's queries 1, 3, 5 and 6, over made-up data of its shape, agree with DuckDB to the cent."""

import oracle
import pytest

SEGMENTS = ["AUTOMOBILE", "BUILDING", "FURNITURE", "HOUSEHOLD", "MACHINERY"]
REGIONS = ["AFRICA", "AMERICA", "ASIA", "EUROPE", "MIDDLE EAST"]

# `pick(i, salt, n)` is a repeatable number from 0 to n - 1.
TABLES = {
    "region": f"SELECT i AS r_regionkey, {REGIONS}[i + 1] AS r_name FROM range(5) t(i)",
    "nation": """SELECT i AS n_nationkey, 'NATION ' || chr(65 + i::INTEGER) AS n_name,
        i % 5 AS n_regionkey FROM range(25) t(i)""",
    "supplier": "SELECT i AS s_suppkey, pick(i, 1, 25) AS s_nationkey FROM range(1, 201) t(i)",
    "customer": f"""SELECT i AS c_custkey, pick(i, 2, 25) AS c_nationkey,
        {SEGMENTS}[1 + pick(i, 3, 5)] AS c_mktsegment FROM range(1, 3001) t(i)""",
    "orders": """SELECT i AS o_orderkey, 1 + pick(i, 4, 3000) AS o_custkey,
        DATE '1992-01-01' + pick(i, 5, 2405) AS o_orderdate, 0 AS o_shippriority
        FROM range(1, 30001) t(i)""",
    "lineitem": """SELECT o_orderkey AS l_orderkey, 1 + pick(i, 6, 200) AS l_suppkey,
        1 + pick(i, 7, 50) AS l_quantity,
        (l_quantity * (90000 + pick(i, 8, 120000)) * 0.01)::DECIMAL(15, 2) AS l_extendedprice,
        (pick(i, 9, 11) * 0.01)::DECIMAL(15, 2) AS l_discount,
        (pick(i, 10, 9) * 0.01)::DECIMAL(15, 2) AS l_tax,
        o_orderdate + 1 + pick(i, 11, 121) AS l_shipdate,
        if(l_shipdate > '1995-06-01', 'N', ['A', 'R'][1 + pick(i, 12, 2)]) AS l_returnflag,
        if(l_shipdate > '1995-06-17', 'O', 'F') AS l_linestatus
        FROM range(120000) t(i) JOIN orders ON o_orderkey = 1 + i // 4 ORDER BY i""",
}

QUERIES = {
    1: (
        """lineitem
        | where l_shipdate <= date("1998-12-01") - days(90)
        | derive net = l_extendedprice * (1 - l_discount)
        | summarize sum_qty = sum(l_quantity), sum_base_price = sum(l_extendedprice),
            sum_disc_price = sum(net), sum_charge = sum(net * (1 + l_tax)),
            avg_qty = mean(l_quantity), avg_price = mean(l_extendedprice),
            avg_disc = mean(l_discount), count_order = count() by l_returnflag, l_linestatus""",
        """SELECT l_returnflag, l_linestatus, sum(l_quantity) AS sum_qty,
            sum(l_extendedprice) AS sum_base_price,
            sum(l_extendedprice * (1 - l_discount)) AS sum_disc_price,
            sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)) AS sum_charge,
            avg(l_quantity) AS avg_qty, avg(l_extendedprice) AS avg_price,
            avg(l_discount) AS avg_disc, count(*) AS count_order
        FROM lineitem WHERE l_shipdate <= DATE '1998-12-01' - 90 GROUP BY ALL ORDER BY 1, 2""",
    ),
    3: (
        """customer
        | where c_mktsegment == "BUILDING"
        | join (orders | where o_orderdate < "1995-03-15") on c_custkey == o_custkey
        | join (lineitem | where l_shipdate > "1995-03-15") on o_orderkey == l_orderkey
        | derive net = l_extendedprice * (1 - l_discount)
        | summarize revenue = sum(net) by l_orderkey, o_orderdate, o_shippriority
        | sort revenue desc, o_orderdate
        | head 10""",
        """SELECT l_orderkey, o_orderdate, o_shippriority,
            sum(l_extendedprice * (1 - l_discount)) AS revenue
        FROM customer, orders, lineitem
        WHERE c_mktsegment = 'BUILDING' AND c_custkey = o_custkey AND l_orderkey = o_orderkey
            AND o_orderdate < '1995-03-15' AND l_shipdate > '1995-03-15'
        GROUP BY ALL ORDER BY revenue DESC, o_orderdate LIMIT 10""",
    ),
    5: (
        """orders
        | where o_orderdate >= "1994-01-01" and o_orderdate < date("1994-01-01") + years(1)
        | join customer on o_custkey == c_custkey
        | join lineitem on o_orderkey == l_orderkey
        | join supplier on l_suppkey == s_suppkey, c_nationkey == s_nationkey
        | join nation on s_nationkey == n_nationkey
        | join (region | where r_name == "ASIA") on n_regionkey == r_regionkey
        | summarize revenue = sum(l_extendedprice * (1 - l_discount)) by n_name
        | sort revenue desc""",
        """SELECT n_name, sum(l_extendedprice * (1 - l_discount)) AS revenue
        FROM customer, orders, lineitem, supplier, nation, region
        WHERE c_custkey = o_custkey AND l_orderkey = o_orderkey AND l_suppkey = s_suppkey
            AND c_nationkey = s_nationkey AND s_nationkey = n_nationkey
            AND n_regionkey = r_regionkey AND r_name = 'ASIA'
            AND o_orderdate >= '1994-01-01' AND o_orderdate < '1995-01-01'
        GROUP BY ALL ORDER BY revenue DESC""",
    ),
    6: (
        """lineitem
        | where year(l_shipdate) == 1994 and l_discount in 0.06 - 0.01..0.06 + 0.01
        | where l_quantity < 24
        | summarize revenue = sum(l_extendedprice * l_discount)""",
        """SELECT sum(l_extendedprice * l_discount) AS revenue FROM lineitem
        WHERE l_shipdate >= '1994-01-01' AND l_shipdate < '1995-01-01'
            AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24""",
    ),
}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder, database = tmp_path_factory.mktemp("tpch"), oracle.connect()
    database.execute(
        "CREATE MACRO pick(i, salt, n) AS (md5_number_lower(i || '/' || salt) % n)::INTEGER"
    )
    for name, query in TABLES.items():
        database.execute(f"CREATE TABLE {name} AS {query}")
        database.execute(f"COPY {name} TO '{folder / name}.csv'")
    return folder, database


@pytest.mark.parametrize("number", QUERIES)
def test_query(rowan, warehouse, number):
    folder, database = warehouse
    pipeline, sql = QUERIES[number]
    loads = "".join(f'{name} = load "{name}.csv"\n' for name in TABLES)
    ours = oracle.rows_of(rowan("-e", loads + pipeline, "--format", "json", cwd=folder).stdout)
    assert ours and None not in ours[0].values()
    oracle.assert_same_rows(ours, database.execute(sql))
