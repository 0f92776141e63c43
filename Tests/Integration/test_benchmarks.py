"""The benchmark covers the whole reference, and its queries give their peers' answers."""

import re

import db_benchmark
import pytest
import sweep
import tpch
from support import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text()
COMMANDS, FUNCTIONS = REFERENCE.split("\n## Functions\n")
ADVICE = "add a line for each to Benchmarks/sweep.toml"


def swept(*sections):
    return {name.split()[0] for section in sections for name in sweep.SECTIONS[section]}


def test_the_sweep_has_every_command():
    commands = set(re.findall(r"^### (\w+)$", COMMANDS, re.MULTILINE))
    assert {"where", "pivot", "chart"} <= commands
    assert not commands - swept("commands", "displays", "untimed"), ADVICE


def test_the_sweep_has_every_function():
    functions = set(re.findall(r"^\| `(\w+)\(", FUNCTIONS, re.MULTILINE))
    assert {"abs", "median", "lag"} <= functions
    assert not functions - swept("expressions", "aggregates", "windows", "displays"), ADVICE


def test_the_sweep_has_every_format():
    lists = re.findall(r"^- `format:` \((.*?)\) The format", COMMANDS, re.MULTILINE)
    formats = set(re.findall(r"\w+", " ".join(lists)))
    assert {"csv", "latex"} <= formats
    assert not formats - swept("formats", "documents", "untimed"), ADVICE


def test_a_row_uses_what_it_is_named_for():
    for section in [*sweep.TEMPLATES, "displays"]:
        for name, (code, *_) in sweep.SECTIONS[section].items():
            assert name.split()[0] in code, name


@pytest.mark.usefixtures("jupyter_env")
def test_the_sweeps_rows_run_and_agree_with_their_peers():
    rows = sweep.chosen_rows([])
    assert len(sweep.measure(rows, 3000)) == len(rows)


@pytest.mark.usefixtures("jupyter_env")
@pytest.mark.parametrize("suite", [tpch, db_benchmark], ids=["tpch", "db-benchmark"])
def test_a_suites_answers_agree_with_its_peers(suite, tmp_path):
    # With fewer rows, some groups have no correlation: null to Rowan, and NaN to its peers.
    scale = 0.01 if suite is tpch else 0.03
    report = suite.report(list(suite.QUERIES), tmp_path, scale, ["Polars", "DuckDB"], runs=1)
    assert all(f"`{name}`" in report for name in suite.QUERIES)
