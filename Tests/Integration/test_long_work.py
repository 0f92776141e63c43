"""Long work is interrupted, runs out of memory or of disk, and the session's tables survive."""

import os
import random
import re
import resource
import time
from contextlib import contextmanager

import psutil
import pytest
from support import Kernel, convert
from test_archives import COMPRESSORS, write_zip

SEED = os.environ.get("ROWAN_SEED", "1")
ROWS = 200_000
BIG = f"""
big = range 1..{ROWS}
| derive key = n * 7919 % 1_000_003, part = n % 50, ratio = key / 7, price = key * 0.01,
  name = f"item {{key}} é", day = date("2000-01-01") + days(key % 9000), parent = if(n > 1, n // 2);
"""
READABLE = ["csv", "csv.gz", "json", "jsonl", "xlsx", "db", "parquet", "arrow"]
ONLY_READABLE = ["csv.zst", "csv.xz", "csv.bz2", "zip", "xls", "ods"]
IN_MEMORY = [
    *(f'load "in.{kind}"' for kind in READABLE + ONLY_READABLE),
    *(f'big | save "out.{kind}"' for kind in [*READABLE, "html", "md", "tex", "txt"]),
    "big | sort name, ratio desc | tail",
    'big | sort name using "sv_SE"',
    "big | group part, name | total median(ratio) | expand all | flatten",
    "big | tree n, parent: parent | total sum(price) | flatten",
    "big | summarize sum(price), count_distinct(name), list(day) by key",
    "big | join big on name, how: full | append big | distinct",
    "big | pivot sum(price) by key across part",
    'big | derive words = split(name, " ") | unnest words | unpivot key, part',
    "big | derive a = rank(ratio), b = lag(name, order: day), c = running_sum(price) by part",
    "big | describe",
    'big | highlight where n > 0, bold: true | format price as bar | save "out.md"',
    'big | format price as currency("EUR") | search "77"',
    "big | chart bar name, ratio",
    "big | chart scatter key, ratio",
    "big | chart box part % 8, ratio, facet: n % 4",
    "big | group part | across year(day), month(day) | total a = share(sum(price)), median(key)",
    "big | group key | across part | total running(count_distinct(name)) | drill where part == 3",
    "big | compare (big | update ratio = 0 where part == 1) on name",
    "big | validate unique(name), ratio > 9, failures: true",
    'big | separate name, " ", into: ["a", "b", "c"] | select key, a | complete key, step: 1',
    "big | join (big | select other = ratio) on key >= other, closest: true",
    "big | join (big | select low = key, high = key + 20) on n >= low, n < high",
    "big | derive a = moving_median(ratio, days(90), order: day), b = ntile(key, 4) by part",
    'big | derive a = similarity(name, title_case(name)), b = json(f"[{key}]")[1]',
    'big | head 50000 | save f"part-{third}.csv" by third = part % 3',
    'big | head 50000 | save "parts.xlsx" by third = part % 3',
]
IN_DUCKDB = [
    'scan "in.csv" | group part | total median(ratio) | collect',
    'sql "select * from big order by name"',
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("long")


@pytest.fixture(scope="module")
def shared_kernel(jupyter_env, folder):
    kernel = Kernel(folder)
    saves = "".join(f' | save "in.{kind}"' for kind in READABLE)
    assert kernel.execute(f"{BIG}big | head {ROWS // 4}{saves};").reply["status"] == "ok"
    write_other_formats(folder)
    yield kernel
    kernel.stop()


def write_other_formats(folder):
    """Those that Rowan reads, but does not write."""
    text = (folder / "in.csv").read_bytes()
    for extension in ["zst", "xz", "bz2"]:
        (folder / f"in.csv.{extension}").write_bytes(COMPRESSORS[extension](text))
    write_zip(folder / "in.zip", {"in.csv": text})
    # LibreOffice is slow to convert more.
    (folder / "few").mkdir()
    (folder / "few/in.csv").write_bytes(b"".join(text.splitlines(keepends=True)[:5000]))
    for kind in ["xls", "ods"]:
        convert(folder / "few/in.csv", kind, folder)


@pytest.fixture
def kernel(shared_kernel, folder):
    """A kernel that holds `big`, and must still hold it after the test."""
    yield shared_kernel
    total = shared_kernel.execute(
        "print (big | where contains(name, 'é') | summarize sum(n) | value)"
    )
    assert total.stream() == f"{ROWS * (ROWS + 1) // 2}\n"
    assert not list(folder.glob(".*")), "a half-written file was left behind"


@contextmanager
def limit(kernel, kind, size):
    """What `ulimit` sets, but on a kernel that is running, and only for a while."""
    before = resource.prlimit(kernel.pid, kind)
    resource.prlimit(kernel.pid, kind, (size, before[1]))
    yield
    resource.prlimit(kernel.pid, kind, before)


@pytest.mark.parametrize("code", IN_MEMORY + IN_DUCKDB)
def test_an_interrupt_at_a_random_moment(kernel, code):
    # It is repeated, so that it is still running however fast the machine is.
    request = kernel.begin(f"{code}\n" * 5000)
    time.sleep(random.Random(f"{SEED} {code}").uniform(0, 0.1))
    kernel.interrupt()
    assert kernel.finish(request).reply["ename"] == "Interrupted"


@pytest.mark.parametrize("code", IN_MEMORY)
def test_running_under_a_memory_cap(kernel, code):
    chance = random.Random(f"{SEED} {code}")
    for kind, figure in [(resource.RLIMIT_AS, "vms"), (resource.RLIMIT_DATA, "data")]:
        used = getattr(psutil.Process(kernel.pid).memory_info(), figure)
        # An eighth of the cap is the kernel's margin.
        with limit(kernel, kind, (used + chance.randrange(20 << 20)) * 8 // 7):
            reply = kernel.execute(code, stop_on_error=False).reply
        assert reply["status"] == "ok" or "memory" in reply["evalue"]


def test_memory_that_runs_out_can_be_released(start_kernel):
    kernel = start_kernel()
    with limit(kernel, resource.RLIMIT_DATA, psutil.Process(kernel.pid).memory_info().data + 2**27):
        cells = (f"t{number} = range 1..1_000_000 | derive x = n / 3;" for number in range(100))
        failure = next(r for cell in cells if (r := kernel.execute(cell).reply)["status"] != "ok")
        assert "memory" in failure["evalue"]
        assert kernel.execute("t0 | count").reply["status"] == "ok"
        again = "forget t0, t1\nrange 1..1_000_000 | derive x = n / 3"
        assert kernel.execute(again).reply["status"] == "ok"


@pytest.mark.parametrize("kind", [*READABLE, "html", "md", "tex", "txt"])
def test_a_write_past_the_limit_on_files_leaves_the_old_file(start_kernel, tmp_path, kind):
    kernel = start_kernel()
    with limit(kernel, resource.RLIMIT_FSIZE, 50_000):
        kernel.execute(f'small = range 1..3 | save "a.{kind}"')
        old = (tmp_path / f"a.{kind}").read_bytes()
        # DuckDB makes its own rows, so that it is the one to meet the limit.
        rows = (
            'scan "a.parquet" | join (range 1..2000 | derive n = 1) on n'
            if kind == "parquet"
            else "range 1..2000"
        )
        noise = ", ".join(f"c{index} = sqrt(row_number() + {index / 10})" for index in range(8))
        reply = kernel.execute(f'{rows} | derive {noise} | save "a.{kind}", overwrite: true').reply
    assert re.match(rf'cannot save "a.{kind}": .*(too large|I/O error)', reply["evalue"])
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {f"a.{kind}": old}
    assert kernel.execute("print (small | value)").stream() == "[1,2,3]\n"
