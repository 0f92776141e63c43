"""The same pipelines give the same rows in memory and on PostgreSQL."""

import json
import os
import re
import uuid

import engine_cases
import pytest
import random_checks
import random_cross_tabs
import random_times
from random_cleaning import CleaningPipeline
from random_pipelines import Pipeline
from random_reuse import ReusePipeline

SEEDS = int(os.environ.get("ROWAN_SEEDS", "60"))
BATCH = 20
# These are refused, so the shared cases go without them.
SIMILARITY = r", `similarity\(.*"
CALENDAR_WINDOW = r"moving_sum\(\w+, [^:]*(months|calendar)"
REFUSED = [
    *engine_cases.REFUSED,
    "derive x = similarity(s, g)",
    'derive x = extract(s, r"a|ab")',
    "derive x = moving_sum(i, months(1), order: day)",
    "summarize variance(f)",
]
CASES = [
    re.sub(SIMILARITY, "", steps)
    .replace("months(2), order:", "days(60), order:")
    # A float that overflows is an error there.
    .replace("select `i // 2`", "where id != 6 | select `i // 2`")
    .replace("describe ", "where id != 6 | describe ")
    for steps in engine_cases.CASES
]


@pytest.fixture
def move(postgresql):
    def into_database(name, table=None):
        connect = f'{name} = connect "{postgresql.address()}"'
        if table is None:
            return f'{connect}, query: "SELECT 1 AS none WHERE false" | append {name} | drop `none`'
        stored = f"t{uuid.uuid4().hex}"
        sql = re.sub(r"::DOUBLE\b", "::DOUBLE PRECISION", table.sql())
        postgresql.psql(
            f"CREATE TABLE {stored} AS SELECT * FROM ({sql}) AS made ORDER BY random();"
            f"ALTER TABLE {stored} ADD PRIMARY KEY (_row)"
        )
        return f"{connect}, table: {json.dumps(stored)} | drop _row"

    return into_database


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_random_pipelines_agree_with_memory(rowan, move, first):
    pipelines = [Pipeline(seed) for seed in range(first, first + BATCH)]
    engine_cases.check_random_pipelines(rowan, move, pipelines)


@pytest.mark.parametrize("kind", [ReusePipeline, CleaningPipeline])
def test_random_functions_agree_with_memory(rowan, move, kind):
    pipelines = [kind(seed) for seed in range(SEEDS // 2)]
    without_similarity = [p for p in pipelines if "similarity(" not in p.statements]
    engine_cases.check_random_pipelines(rowan, move, without_similarity)


def test_random_cross_tabs_have_every_cell_right(rowan, move, tmp_path):
    random_cross_tabs.check(rowan, tmp_path, range(SEEDS // 6), move)


@pytest.mark.parametrize("seed", range(SEEDS // 20))
def test_random_joins_times_and_checks(rowan, move, tmp_path, seed):
    random_times.check(rowan, tmp_path, seed, move, leaving_out=CALENDAR_WINDOW)
    random_checks.check(rowan, tmp_path, seed, move)


@pytest.mark.parametrize("steps", CASES)
def test_awkward_values_agree_with_memory(rowan, move, steps):
    engine_cases.check_case(rowan, move, steps)


@pytest.mark.parametrize("steps", REFUSED)
def test_what_postgresql_cannot_do_suggests_collect(rowan, move, steps):
    engine_cases.check_refusal(rowan, move, steps)


def test_respellings_agree_with_memory(rowan, move):
    engine_cases.check_respellings(rowan, move)


def test_text_sorts_naturally(rowan, move):
    engine_cases.check_natural_order(rowan, move)
