"""Zip archives, compressed files, DuckDB's databases, and the files that are only named."""

import bz2
import gzip
import lzma
import zipfile

import duckdb
import pyarrow as pa
import pytest
from loading_support import load

CSV = b"n,word\n" + b"".join(b"%d,w%d\n" % (n, n * n) for n in range(30_000))
ROWS = [[n, f"w{n * n}"] for n in range(30_000)]
COMPRESSORS = {
    "gz": gzip.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
    "bz2": bz2.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


def write_zip(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("extension", COMPRESSORS)
def test_a_compressed_file_is_read_whole_or_not_at_all(rowan, tmp_path, extension):
    compress, path = COMPRESSORS[extension], tmp_path / f"a.csv.{extension}"
    # Parallel compressors write several streams end to end.
    whole = compress(CSV[:100_001]) + compress(CSV[100_001:])
    path.write_bytes(whole)
    assert load(rowan, path).rows == ROWS
    assert load(rowan, path.rename(tmp_path / "unnamed")).rows == ROWS
    for damaged in [whole[:-9], whole[: len(whole) // 2], whole[:50] + whole[90:]]:
        path.write_bytes(damaged)
        assert load(rowan, path).status == 1


@pytest.mark.parametrize("extension", [*COMPRESSORS, "zip"])
def test_a_file_that_expands_without_end_is_refused(rowan, tmp_path, extension):
    path, zeros = tmp_path / f"a.csv.{extension}", b"0\n" * (8 << 20)
    if extension == "zip":
        with (
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open("a", "w") as member,
        ):
            for _ in range(20):
                member.write(zeros)
    else:
        path.write_bytes(COMPRESSORS[extension](zeros) * 200)
    assert "expands" in load(rowan, path).messages


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_an_only_member_needs_no_name(rowan, tmp_path, method):
    members = {
        "data/": b"",
        "data/a.csv": CSV,
        "__MACOSX/data/._a.csv": b"\0\5",
        ".DS_Store": b"\0",
    }
    assert load(rowan, write_zip(tmp_path / "a.zip", members, method)).rows == ROWS


def test_a_member_is_chosen_by_name(rowan, tmp_path):
    rowan("-e", 'table {n: [3]} | save "c.xlsx"')
    members = {"x/a.csv": "n\n1", "y/a.csv": "n\n2", "../Bé.json": '[{"n": 4}]'}
    path = write_zip(tmp_path / "a.zip", members | {"c.xlsx": (tmp_path / "c.xlsx").read_bytes()})
    for member, n in {"y/a.csv": 2, "c.xlsx": 3, "bé.json": 4}.items():
        assert load(rowan, path, f', member: "{member}"').rows == [[n]]
    assert "4 files" in load(rowan, path).messages
    assert "several members" in load(rowan, path, ', member: "a.csv"').messages
    assert "x/a.csv" in load(rowan, path, ', member: "z.csv"').messages


def test_a_damaged_member_is_an_error(rowan, tmp_path):
    path = write_zip(tmp_path / "a.zip", {"a.csv": CSV}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"77,w5929", b"77,w5920"))
    assert "damaged" in load(rowan, path).messages


def test_scan_reads_the_tables_of_a_duckdb_database(rowan, tmp_path):
    with duckdb.connect(tmp_path / "shop.db") as database:
        database.execute("CREATE TABLE orders AS SELECT 9 - range AS n FROM range(3)")
        database.execute("""CREATE SCHEMA old; CREATE TABLE old."it's" AS SELECT 1.50 AS price""")
    before = (tmp_path / "shop.db").read_bytes()
    assert (
        rowan("-e", 'scan "shop.db", table: "orders"', "--format", "csv").stdout == "n\n9\n8\n7\n"
    )
    assert rowan("-e", 'scan "shop.db", table: "old.it\'s" | value').stdout == "1.50\n"
    assert '"orders"' in rowan("-e", 'scan "shop.db"', status=1).stderr
    assert "`scan` reads its tables" in load(rowan, "shop.db").messages
    assert (tmp_path / "shop.db").read_bytes() == before


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"$FL2@(#) IBM SPSS", "SPSS"),
        (b"<stata_dta><header>", "Stata"),
        (bytes([114, 2, 1, 0]), "Stata"),
        (bytes(12) + bytes.fromhex("c2ea8160b31411cf"), "SAS"),
        (b"HEADER RECORD*******LIBRARY", "SAS"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(rowan, tmp_path, start, name):
    (tmp_path / "a.csv").write_bytes(start + bytes(500))
    assert name in load(rowan, "a.csv").messages


def test_a_binary_workbook_is_named(rowan, tmp_path):
    relation = (
        '<Relationships><Relationship Id="a" Target="xl/workbook.bin" Type="http://schemas.'
        'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
    )
    path = write_zip(tmp_path / "a.xlsb", {"_rels/.rels": relation, "xl/workbook.bin": b"\x83\1\0"})
    assert "binary Excel workbook" in load(rowan, path).messages


@pytest.mark.parametrize("extension", ["xz", "bz2", "zst"])
def test_a_folders_scan_says_that_it_leaves_packed_files_out(rowan, tmp_path, extension):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a.csv").write_bytes(b"n\n1\n")
    (tmp_path / f"data/b.csv.{extension}").write_bytes(COMPRESSORS[extension](b"n\n2\n"))
    folder = rowan("-e", 'scan "data"', "--format", "csv")
    assert folder.stdout == "n\n1\n"
    assert f'"data/b.csv.{extension}" were left out' in folder.stderr
    assert rowan("-e", 'scan "data/*.csv*"', "--format", "csv").stdout == "n\n1\n2\n"
