"""Random pipelines give DuckDB's answers. ROWAN_SEEDS=5000 tries more of them."""

import os

import oracle
import pytest
from random_pipelines import Pipeline

SEEDS = int(os.environ.get("ROWAN_SEEDS", "400"))
BATCH = 50


def expected(database, pipeline):
    database.execute(f"CREATE OR REPLACE TABLE first AS {pipeline.t.sql()}")
    database.execute(f"CREATE OR REPLACE TABLE u AS {pipeline.u.sql()}")
    for query in ["FROM first", *pipeline.queries]:
        database.execute(f"CREATE OR REPLACE TABLE t AS {query}")
    return database.execute(f"SELECT {', '.join(pipeline.kinds)} FROM t ORDER BY _row")


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_random_pipelines_agree_with_duckdb(rowan, first):
    database = oracle.connect()
    rows_compared = 0
    for seed in range(first, first + BATCH):
        pipeline = Pipeline(seed)
        ours = oracle.rows_of(rowan("-e", pipeline.code, "--format", "json").stdout)
        steps = "\n| ".join(pipeline.steps)
        oracle.assert_same_rows(ours, expected(database, pipeline), f"seed {seed}\n{steps}")
        rows_compared += len(ours)
    assert rows_compared > 3 * BATCH
