"""DuckDB gives the rows that memory gives. ROWAN_SEEDS=5000 tries more random pipelines."""

import os

import engine_cases
import pytest
from random_pipelines import Pipeline

SEEDS = int(os.environ.get("ROWAN_SEEDS", "150"))
BATCH = 25


def scanned(name, table=None):
    source = table.rowan() if table else name
    return f'{source} | save "{name}.parquet"\n{name} = scan "{name}.parquet"'


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_random_pipelines_agree_with_memory(rowan, first):
    pipelines = [Pipeline(seed) for seed in range(first, first + BATCH)]
    engine_cases.check_random_pipelines(rowan, scanned, pipelines)


@pytest.mark.parametrize(
    "steps",
    [
        *engine_cases.CASES,
        "sample 3, seed: 7",
        "sample 1 by g",
        "select text(f), text(special), decimal(float(d) / 3, 4)",
    ],
)
def test_awkward_values_agree_with_memory(rowan, steps):
    engine_cases.check_case(rowan, scanned, steps)


@pytest.mark.parametrize("steps", engine_cases.REFUSED)
def test_what_duckdb_cannot_do_suggests_collect(rowan, steps):
    engine_cases.check_refusal(rowan, scanned, steps)


def test_text_sorts_naturally(rowan):
    engine_cases.check_natural_order(rowan, scanned)
