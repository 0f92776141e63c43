"""Text that grows past the memory that is free, and memory that is given back."""

import gzip
import resource

import psutil
import pyarrow.parquet as pq
import pytest
from loading_support import limited

CAP = limited(resource.RLIMIT_DATA, 400)
LONG = 'pad("", 10000, "x")'
MEGABYTE = f'replace(pad("", 100, "x"), "x", {LONG})'


def repeated(step, times=40):
    return f"table {{t: [{MEGABYTE}]}}" + f" | derive t = {step}" * times


GROWING = {
    "pad": 'range 1..100000 | derive t = pad(n, 10000, "y")',
    "replace": f'print length(replace(replace({LONG}, "x", {LONG}), "x", {LONG}))',
    "replace by one letter": repeated('replace(t, "xxxxxxxx", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx")'),
    "replace in rows": f'range 1..9000 | derive t = replace(pad(n, 1000, "x"), "x", {LONG})',
    "pattern": f'print length(replace({MEGABYTE}, ".+", replace({LONG}, "x", "$0"), regex: true))',
    "concat": repeated("concat(t, t, t)"),
    "concat in rows": f"range 1..9000 | derive t = concat(n, {MEGABYTE})",
    "many parts": repeated(f"concat({', '.join('t' * 2000)})", 1),
    "list of parts": repeated(f"[{', '.join('t' * 2000)}]", 1),
    "list": f"range 1..9000 | derive t = {MEGABYTE} | summarize list(t)",
    "value": f"range 1..9000 | select t = {MEGABYTE} | value",
    "document": 'range 1..50000 | derive all = list(n) | save "a.html"',
    "f-string": repeated('f"{t}{t}{t}"'),
    "constant": f"t = {MEGABYTE}" + "; t = concat($t, $t, $t)" * 40,
}


@pytest.mark.parametrize("code", GROWING.values(), ids=GROWING)
def test_text_that_cannot_fit_is_an_error(rowan, code):
    assert "memory" in rowan("-e", code, status=1, **CAP).stderr


@pytest.mark.parametrize("extension", ["json", "jsonl", "csv"])
def test_a_long_value_in_every_row_is_saved_in_small_batches(rowan, tmp_path, extension):
    # 500 MB in all. Numbers that repeat take a tenth of the time to compress.
    code = f'range 1..10000 | derive all = list(if(n < 9999, 1000, n)) | save "a.{extension}.gz";'
    rowan("-e", code, **CAP)
    ending = b",9999,10000]"
    with gzip.open(tmp_path / f"a.{extension}.gz") as file:
        assert sum(ending in line[-20:] for line in file) == 10_000


def test_a_gigabyte_of_repeated_text_is_saved_as_parquet(rowan, tmp_path):
    code = f'range 1..100000 | derive t = {LONG} | save "a.parquet";'
    rowan("-e", code, **limited(resource.RLIMIT_DATA, 976))
    assert pq.read_metadata(tmp_path / "a.parquet").num_rows == 100_000


@pytest.mark.parametrize("long", [MEGABYTE, "list(n)"])
def test_a_long_value_in_every_row_is_displayed(rowan, long):
    code = f"range 1..5000 | derive t = {long} | show rows: 300"
    assert "5,000 rows" in rowan("-e", code, **CAP).stdout


def test_memory_levels_off_and_forget_gives_it_back(kernel):
    def megabytes():
        return psutil.Process(kernel.pid).memory_info().rss >> 20

    # About 24 MB, as a file of 33 MB is.
    table = "range 1..750_000 | derive a = n + 1, b = n + 2, c = n + 3"
    kernel.execute("range 1..9")
    start = megabytes()
    for _ in range(16):
        assert kernel.execute(f"t = {table}; t | where a > 0").reply["status"] == "ok"
    assert megabytes() < start + 400
    assert kernel.execute("forget t, _", cell_id="a").reply["status"] == "ok"
    assert megabytes() < start + 20
