"""`import rowan_kernel as rowan`, outside any notebook."""

import datetime as dt
import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import psutil
import pyarrow as pa
import pytest
import random_tables
import rowan_kernel as rowan
from polars.testing import assert_frame_equal
from rowan_kernel import cells, sessions
from rowan_kernel.outgoing import ArrowFile
from support import ENDLESS, TIMEOUT, wait_until

pytestmark = pytest.mark.filterwarnings("error::rowan_kernel.Note")
SIZES = ["small", "medium", "large", "unused"]


@pytest.fixture(autouse=True)
def program(rowan_path, monkeypatch, tmp_path):
    monkeypatch.setenv("ROWAN_PROGRAM", str(rowan_path))
    monkeypatch.chdir(tmp_path)


def random_frame(seed):
    """Every flat type, and categories and nested values."""
    chance = random.Random(seed)
    rows = chance.choice([0, 1, 40, 700])
    table = random_tables.random_table(chance, rows)[0].drop_columns("bytes")

    def some(values, type):
        return pa.array([chance.choice([None, *values]) for _ in range(rows)], type)

    def categories(values, ordered):
        indices = some(range(len(values) - 1), pa.int8())
        return pa.DictionaryArray.from_arrays(indices, values, ordered=ordered)

    record = pa.struct([("day", pa.date32()), ("cost", pa.decimal128(9, 2)), ("x", pa.float64())])
    first = {"day": dt.date(2024, 2, 29), "cost": Decimal("1.50"), "x": 0.1}
    extra = {
        "ordered": categories(SIZES, True),
        "unordered": categories(SIZES, False),
        "list": some([[], [2**63 - 1, None]], pa.list_(pa.int64())),
        "pair": some([["a", 'b"']], pa.list_(pa.string(), 2)),
        "records": some([[first, {}, None]], pa.list_(record)),
        "map": some([[("k", 1.5)], []], pa.map_(pa.string(), pa.float64())),
    }
    for name, column in extra.items():
        table = table.append_column(f"own {name}", column)
    return table


@pytest.mark.filterwarnings("ignore::rowan_kernel.Note")
@pytest.mark.parametrize("seed", range(12))
def test_random_frames_come_back_equal(seed):
    table = random_frame(seed)
    back = rowan.run("t", t=table).to_arrow()
    assert back.schema.types == table.schema.types
    random_tables.assert_same(back, table, seed)

    frame = pl.DataFrame(table).with_columns(pl.col("own ordered").cast(pl.Enum(SIZES)))
    assert_frame_equal(rowan.run("t | skip 1", t=frame).to_polars(), frame[1:])

    nested = [f.name for f in table.schema if pa.types.is_nested(f.type)]
    plain = table.drop_columns(nested).to_pandas()
    for frame in [plain, plain.convert_dtypes(dtype_backend="pyarrow")]:
        pd.testing.assert_frame_equal(rowan.run("t", t=frame).to_pandas(), frame)


def test_types_survive_work_that_only_moves_values():
    frame = pd.DataFrame(
        {
            "id": pd.array([2**63 - 1, None, 3], "Int64"),
            "tiny": np.array([3, 2, 1], "int8"),
            "size": pd.Categorical(["large", "small", "medium"], SIZES, ordered=True),
            "at": pd.date_range("2024-03-30", periods=3, tz="Europe/Paris", unit="ns"),
        }
    )
    found = rowan.run("t | sort size | rename n = tiny", t=frame).to_pandas()
    expected = frame.sort_values("size", ignore_index=True).rename(columns={"tiny": "n"})
    pd.testing.assert_frame_equal(found, expected)

    totals = rowan.run("t | summarize id = max(id), tiny = sum(tiny) * 100 by size", t=frame)
    assert totals.to_polars().schema["size"] == pl.Enum(SIZES)
    assert totals.to_pandas().to_dict("list") == {
        "size": ["small", "medium", "large"],
        "id": [None, 3, 2**63 - 1],
        "tiny": [200, 100, 300],
    }


def test_a_named_index_becomes_a_column():
    frame = pd.DataFrame({"a": [1, 2], "b": ["x", "y"], 7: [0.5, 1.5]})
    for indexed, names in [
        (frame.set_index(["b", "a"]), ["b", "a", "7"]),
        (frame.set_index("a", drop=False), ["a", "b", "7"]),
        (frame.iloc[::-1], ["a", "b", "7"]),
    ]:
        assert rowan.run("t", t=indexed).to_arrow().column_names == names


def test_anything_with_a_stream_goes_in_and_comes_out():
    doubled = rowan.run("t | derive n = n * 2", t=duckdb.sql("SELECT 21 AS n"))
    assert duckdb.sql("SELECT n FROM doubled").fetchall() == [(42,)]
    lazy = pl.LazyFrame({"n": [42, 1]})
    assert len(rowan.run("a | join b on n", a=doubled, b=lazy)) == 1


@pytest.mark.parametrize(
    "frame",
    [
        pa.table({"odd": [b"\xff"]}),
        pd.DataFrame({"odd": [1, "a"]}),
        pd.DataFrame({"odd": [1j]}),
        pd.DataFrame({"odd": pd.period_range("2024-01", periods=2, freq="M")}),
        pd.DataFrame({"odd": [pd.Timestamp(1)]}),
        pd.DataFrame([[1, 2]], columns=["odd", "odd"]),
        pa.table({"odd": pa.array([10**7], pa.date32())}),
        pl.DataFrame({"odd": [object()]}),
    ],
)
def test_what_cannot_be_carried_is_an_error_that_names_the_column(frame):
    with pytest.raises(rowan.Error, match="`odd`"):
        rowan.run("t", t=frame)


@pytest.mark.parametrize(
    "value",
    [
        '"; save "x.csv" é😀\n{a}',
        -(2**63),
        1e-7,
        Decimal("1.50"),
        True,
        None,
        dt.date(2024, 2, 29),
        dt.datetime(2024, 2, 29, 9, 0, 0, 1),
        dt.timedelta(days=-3, microseconds=1),
        [1, {"a": "b"}],
    ],
    ids=repr,
)
def test_a_plain_value_comes_back_as_it_was(value):
    found = rowan.run("$v", v=value)
    assert found == value and type(found) is type(value)


@pytest.mark.parametrize("unit", ["s", "us", "ns"])
def test_a_time_of_pandas_or_numpy_keeps_its_size_in_any_unit(unit):
    day = np.timedelta64(1, "D").astype(f"m8[{unit}]")
    for length in (day, pd.Timedelta(day)):
        assert rowan.run("$v", v=length) == dt.timedelta(days=1)
    assert rowan.run("$v", v=np.datetime64("2024-02-29", unit)) == dt.datetime(2024, 2, 29)


@pytest.mark.parametrize(
    "value", [pd.Timedelta(1500, "ns"), np.datetime64(1500, "ns"), np.timedelta64(1, "M")], ids=repr
)
def test_a_time_that_would_change_is_refused(value):
    with pytest.raises(rowan.Error, match="cannot take `v`"):
        rowan.run("$v", v=value)


@pytest.mark.parametrize("frame", ["t", "(t\n  .head()  # (so)\n)", "( # (\n(t))"])
def test_clicks_become_the_second_argument_of_show(frame):
    assert cells._in_show(f"show({frame})", ["sort a"]) == f'show({frame}, """\n| sort a\n""")'


def test_load_warns_of_its_notes_and_follows_the_folder(tmp_path, monkeypatch):
    rowan.run("1")
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    (tmp_path / "inner/a.csv").write_text("Stock, made up\n\nzip,n\n417,1\n418,2\n")
    with pytest.warns(rowan.Note, match="set aside") as caught:
        table = rowan.load("a.csv", types={"zip": "text"})
    assert table.to_arrow().to_pydict() == {"zip": ["417", "418"], "n": [1, 2]}
    assert caught[0].filename == __file__


def test_an_error_is_rowans_own_and_nothing_is_left_behind(capsys):
    with pytest.raises(rowan.Error, match="did you mean `price`"):
        rowan.run("u = t | sort pirce", t=pa.table({"price": [1]}))
    with pytest.raises(rowan.Error, match="no table named `t`"):
        rowan.run("t")
    with pytest.raises(rowan.Error, match="empty"):
        rowan.run('load "-"')
    assert rowan.run('print "hello"') is None and capsys.readouterr().out == "hello\n"
    assert sessions._origins == {}


def test_a_warning_that_is_raised_leaves_the_child_in_step():
    with pytest.raises(rowan.Note):
        rowan.run("t | hide a", t=pa.table({"a": [1], "b": [2]}))
    assert rowan.run("1 + 1") == 2


def test_a_view_prints_and_gives_its_totals_as_rows():
    view = rowan.show(pl.DataFrame({"k": ["a", "a"], "n": [1, 2]}), "| group k | total n = sum(n)")
    assert "Total" in repr(view) and view.code == ""
    assert view.table.to_polars()["n"][-1] == 3


def child_process():
    rowan.run("1")
    return psutil.Process(sessions._child.process.pid)


def when_busy(process, action):
    def watch():
        before = process.cpu_times().user
        wait_until(lambda: process.cpu_times().user > before + 1)
        action()

    threading.Thread(target=watch).start()


@pytest.fixture
def ctrl_c():
    """A program that was started in the background ignores it. Polars has waits resume after it."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.siginterrupt(signal.SIGINT, False)
    yield lambda: signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    signal.signal(signal.SIGINT, earlier)


def test_ctrl_c_interrupts_the_work_and_keeps_the_child(ctrl_c):
    child = child_process()
    when_busy(child, ctrl_c)
    last_resort = threading.Timer(TIMEOUT, child.kill)
    last_resort.start()
    with pytest.raises(KeyboardInterrupt):
        rowan.run(ENDLESS)
    last_resort.cancel()
    assert child_process().pid == child.pid


def test_a_child_that_died_is_reported_and_started_again():
    child = child_process()
    when_busy(child, child.kill)
    with pytest.raises(rowan.Error, match="ended by signal 9"):
        rowan.run(ENDLESS)
    child = child_process()
    child.kill()
    wait_until(lambda: sessions._child.ending)
    with pytest.warns(rowan.Note, match="starting another"):
        assert rowan.run("1 + 1") == 2


def test_threads_take_turns():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: rowan.run("$n * 2", n=n), range(40))) == list(
            range(0, 80, 2)
        )


def test_a_result_keeps_rowans_types_when_it_goes_in_again():
    result = rowan.run(
        'table {tags: [[], [1, 2, 3]], size: ["a", "b"]}'
        '| derive wait = months(2) | order size as ["b", "a"]'
    )
    again = rowan.run(
        't | sort size | select n = length(tags), due = date("2024-01-31") + wait', t=result
    )
    assert again.to_arrow().to_pydict() == {"n": [3, 0], "due": [dt.date(2024, 3, 31)] * 2}


def test_a_result_prints_as_a_table():
    assert str(rowan.run("range 41..42")).split()[-4:] == ["41", "42", "2", "rows"]


def test_string_views_come_back_as_views_at_every_length():
    texts = [None, *("é" * (size // 2) + "x" * (size % 2) for size in range(40))] * 1000
    frame = pa.table({"text": pa.array(texts, pa.string_view())})
    back = rowan.run("t | skip 1", t=frame).to_arrow()
    back.validate(full=True)
    assert back.equals(frame.slice(1))


def test_categories_in_lists_may_differ_from_chunk_to_chunk():
    type = pa.list_(pa.dictionary(pa.int8(), pa.string()))
    table = pa.table({"v": pa.chunked_array([pa.array([["a"]], type), pa.array([["b"]], type)])})
    assert rowan.run("t", t=table).to_arrow()["v"].to_pylist() == [["a"], ["b"]]


def test_a_type_that_only_polars_has_is_refused_by_its_columns_name():
    with pytest.raises(rowan.Error, match="the column `wide` holds Int128"):
        rowan.run("t", t=pl.DataFrame({"n": [1], "wide": pl.Series([1], dtype=pl.Int128)}))


def test_chunks_that_share_their_texts_do_not_each_bring_them_all():
    whole = pl.DataFrame(
        {"text": [f"a text that is too long for a view, {n}" for n in range(9000)]}
    )
    chunks = pl.concat(whole.iter_slices(90), rechunk=False)
    assert chunks.n_chunks() == 100
    assert sum(ArrowFile(chunks).description()["sizes"]) < 2 * whole.estimated_size() + 16 * 9000
    assert_frame_equal(rowan.run("t", t=chunks).to_polars(), whole)


# A process that is not dumpable can't be read without CAP_SYS_PTRACE, which root gives up here.
UNREADABLE = "libc.prctl(24, ctypes.c_ulong(19)), libc.prctl(4, ctypes.c_ulong(0))"


@pytest.mark.parametrize(("setting", "files"), [("", 0), (UNREADABLE, 1)])
def test_a_frame_goes_through_a_file_only_if_its_memory_may_not_be_read(setting, files):
    script = f"""
import ctypes, pyarrow as pa, rowan_kernel as rowan
from rowan_kernel.outgoing import ArrowFile
libc = ctypes.CDLL(None)
{setting}
paths, save = [], ArrowFile.save
ArrowFile.save = lambda file, path: paths.append(path) or save(file, path)
table = pa.table({{"n": range(100_000), "text": [f"row {{n}}" for n in range(100_000)]}})
# A reader gives its rows only once.
print(rowan.run("t", t=table.to_reader(999)).to_arrow() == table, len(paths))
"""
    ran = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONPATH": str(Path(rowan.__file__).parents[1])},
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )
    assert ran.stdout == f"True {files}\n", ran.stderr
