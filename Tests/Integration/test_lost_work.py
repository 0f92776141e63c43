"""Saves that meet other programs, other savers and signals; databases that are in use."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing

import nbformat
import openpyxl
import psutil
import pytest
from loading_support import load
from support import TIMEOUT, run, wait_until, write_notebook


@pytest.fixture
def start(rowan_path, tmp_path):
    """Starts a program without waiting for it."""
    started = []

    def call(code, **options):
        process = subprocess.Popen(
            [rowan_path, "-e", code], cwd=tmp_path, stdout=subprocess.DEVNULL, **options
        )
        started.append(process)
        return process

    yield call
    for process in started:
        process.kill()
        process.wait()


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def rewrite(path, change):
    """Saves a workbook as programs do that keep the parts they do not know."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    change(parts)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


@pytest.mark.parametrize("options", ["", ", overwrite: true"])
@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("xl/workbook.xml", b'name="One"', b'name="Renamed"'),
        ("xl/styles.xml", b"Calibri", b"Courier"),
        ("xl/sharedStrings.xml", b"", b"<sst/>"),
    ],
)
def test_no_sheet_is_added_to_an_edited_workbook(rowan, tmp_path, part, old, new, options):
    path = tmp_path / "a.xlsx"
    rowan("-e", 'range 1..2 | save "a.xlsx", sheet: "One"')
    rewrite(path, lambda parts: parts.update({part: parts.get(part, b"").replace(old, new)}))
    before = path.read_bytes()
    refused = rowan("-e", f'range 1..2 | save "a.xlsx", sheet: "Two"{options}', status=1)
    assert "another program has changed this workbook" in refused.stderr
    assert path.read_bytes() == before


def test_a_change_within_a_sheet_is_kept(rowan, tmp_path):
    def edit(parts):
        sheet = "xl/worksheets/sheet1.xml"
        parts[sheet] = parts[sheet].replace(b"<v>2</v>", b"<v>99</v>")

    rowan("-e", 'range 1..2 | save "a.xlsx", sheet: "One"')
    rewrite(tmp_path / "a.xlsx", edit)
    rowan("-e", 'range 1..2 | save "a.xlsx", sheet: "Two"')
    assert load(rowan, "a.xlsx", ', sheet: "One"').rows == [[1], [99]]


def test_savers_of_one_file_keep_each_others_sheets_and_tables(start, tmp_path):
    names = ["a", "b", "c", "d"]
    for target in ['"o.xlsx", sheet', '"o.db", table']:
        savers = [start(f'range 1..20000 | save {target}: "{name}"') for name in names]
        assert [saver.wait(TIMEOUT) for saver in savers] == [0] * len(names)
    with closing(openpyxl.load_workbook(tmp_path / "o.xlsx", read_only=True)) as book:
        assert sorted(book.sheetnames) == names
    with closing(sqlite3.connect(tmp_path / "o.db")) as database:
        assert (
            sorted(name for (name,) in database.execute("select name from sqlite_master")) == names
        )
    assert sorted(os.listdir(tmp_path)) == ["o.db", "o.xlsx"]


def hold_while_saving(saver, folder):
    """Stops it once it has made a temporary file. This is false if it finished first."""

    def is_saving():
        return any(name.startswith(".rowan-") for name in os.listdir(folder))

    process = psutil.Process(saver.pid)
    wait_until(lambda: is_saving() or process.status() == psutil.STATUS_ZOMBIE)
    process.suspend()
    wait_until(lambda: process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE))
    return is_saving()


def test_a_sheet_is_not_saved_over_what_another_program_wrote_meanwhile(start, tmp_path):
    code = 'range 1..200000 | save "o.xlsx", sheet: "a"'
    while not hold_while_saving(saver := start(code), tmp_path):
        (tmp_path / "o.xlsx").unlink()
    (tmp_path / "o.xlsx").write_text("theirs")
    saver.send_signal(signal.SIGCONT)
    assert saver.wait(TIMEOUT) == 1
    assert (tmp_path / "o.xlsx").read_bytes() == b"theirs"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("name", ["o.xlsx", "o.parquet", "new.db", "old.db"])
def test_a_signal_leaves_no_temporary_file(start, rowan, tmp_path, name, number):
    execute(tmp_path / "old.db", "create table old (n); insert into old values (7)")
    (tmp_path / "scratch").mkdir()
    # The save would take seconds, so that the signal comes long before its end.
    columns = ", ".join(f"c{index} = text" for index in range(100))
    saver = start(
        f'range 1..1000000 | derive text = text(n) | derive {columns} | save "{name}"',
        env={**os.environ, "TMPDIR": str(tmp_path / "scratch")},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    wait_until(lambda: len(os.listdir(tmp_path)) > 2 or saver.poll() is not None)
    saver.send_signal(number)
    assert saver.wait(TIMEOUT) == -number
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["old.db", "scratch"]
    assert load(rowan, "old.db").rows == [[7]]


def cut_a_write_short(path):
    """Leaves a database that holds one row once its journal is replayed."""
    execute(path, "create table t (n); insert into t values (7)")
    script = f"""
import os, sqlite3
database = sqlite3.connect({str(path)!r})
database.execute("pragma cache_size = 1")
database.executemany("insert into t values (?)", ((n,) for n in range(100000)))
os._exit(0)
"""
    run(sys.executable, "-c", script)
    assert os.path.exists(f"{path}-journal")


def test_a_write_that_was_killed_is_undone_on_loading(rowan, tmp_path):
    cut_a_write_short(tmp_path / "a.db")
    found = load(rowan, "a.db")
    assert found.rows == [[7]]
    assert "had been cut short" in found.messages
    assert load(rowan, "a.db").messages == ""


def test_the_journal_of_a_deleted_database_does_not_touch_a_new_one(rowan, tmp_path):
    cut_a_write_short(tmp_path / "a.db")
    (tmp_path / "a.db").unlink()
    rowan("-e", 'range 1..2 | save "a.db"')
    assert load(rowan, "a.db").rows == [[1], [2]]


def test_replacing_a_table_says_what_went_with_it(rowan, tmp_path):
    execute(
        tmp_path / "a.db",
        """create table People (id integer primary key, mail text unique not null,
             boss references People, age default 0 check (age >= 0));
           create index by_boss on People (boss);
           create trigger audit after delete on People begin select 1; end""",
    )
    code = 'range 1..2 | save "a.db", table: "people"'
    assert (
        "primary key, foreign keys, unique keys, `not null` constraints, defaults, "
        '`check` constraints, index "by_boss" and trigger "audit"'
    ) in rowan("-e", code).stderr
    assert rowan("-e", code).stderr == ""


@pytest.mark.parametrize("code", ['load "a.db"', 'range 1..2 | save "a.db"'])
def test_a_short_lock_is_waited_for(start, tmp_path, code):
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as database:
        database.executescript("create table t (n); insert into t values (1); begin exclusive")
        waiter = start(code)
        time.sleep(2)
    assert waiter.wait(TIMEOUT) == 0


@pytest.mark.parametrize("files", [[""], ["", "-wal"], ["", "-wal", "-shm"]])
def test_a_write_ahead_log_is_read_in_a_read_only_folder(rowan_path, tmp_path, files):
    folder = tmp_path / "what? 100% #1"
    folder.mkdir()
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as database:
        database.executescript(
            """pragma journal_mode = wal; create table t (n); insert into t values (1);
               pragma wal_checkpoint; insert into t values (2)"""
        )
        for suffix in files:
            shutil.copy(tmp_path / f"a.db{suffix}", folder)
    folder.chmod(0o555)
    # Permissions bind root only once it gives up its power to override them.
    user = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    found = run(*user, rowan_path, "--format", "csv", "-e", 'load "a.db"', cwd=folder)
    assert found.stdout.split() == (["n", "1", "2"] if "-wal" in files else ["n", "1"])
    assert len(os.listdir(folder)) == len(files)


@pytest.mark.parametrize("encoding", ["UTF-16le", "UTF-16be"])
def test_a_blob_keeps_its_bytes_whatever_the_encoding(rowan, tmp_path, encoding):
    execute(
        tmp_path / "a.db",
        f"""pragma encoding = '{encoding}'; create table t (b, name);
            insert into t values (x'00d8ff', 'Łódź'), (x'', '')""",
    )
    assert load(rowan, "a.db").rows == [["00d8ff", "Łódź"], ["", ""]]


def test_a_skipped_cell_keeps_its_outputs(rowan, tmp_path):
    outputs = [
        nbformat.v4.new_output("stream", text="slow\nwork\n"),
        nbformat.v4.new_output("execute_result", {"text/plain": "42"}, execution_count=9),
    ]
    stale = nbformat.v4.new_code_cell("print 1", outputs=outputs, execution_count=9)
    skipped = nbformat.v4.new_code_cell(
        "print 2", outputs=outputs, execution_count=9, metadata={"tags": ["skip-execution"]}
    )
    write_notebook(tmp_path / "in.ipynb", stale, skipped)
    rowan("run", "in.ipynb", "-o", "out.ipynb")
    first, second = nbformat.read(tmp_path / "out.ipynb", 4).cells
    assert [output.text for output in first.outputs] == ["1\n"]
    assert second == skipped
