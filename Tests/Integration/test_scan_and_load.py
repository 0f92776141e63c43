"""`scan` gives `load`'s table. ROWAN_SEEDS=500 tries more generated files."""

import gzip
import json
import os
import random
import resource
from pathlib import Path

import pyarrow as pa
import pytest
from loading_support import limited
from support import ROOT

SEEDS = int(os.environ.get("ROWAN_SEEDS", "24"))
TEXT_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl"}
# With this, every file is a large one, and each 256 KB of it is a piece.
IN_PIECES = os.environ | {"ROWAN_SCAN_BYTES": "1"}


def awkward_files():
    folders = [Path(__file__).parent / "cases", ROOT / "notebooks", ROOT.parent / "shared/public"]
    found = [path for folder in folders for path in sorted(folder.rglob("*"))]
    return [
        path
        for path in found
        if path.suffix in TEXT_SUFFIXES
        and not path.name.endswith((".expected.json", ".layout.json"))
        and path.stat().st_size < 200_000
    ]


def saved(rowan, folder, source, env=None):
    """The columns, their types and the rows as bytes, with the notes. Nothing if it fails."""
    code = f't = {source} | collect | save "rows.json"; t | schema | save "schema.json";'
    result = rowan("-e", code, env=env, status=None)
    assert result.returncode in (0, 1), result.stderr
    if result.returncode:
        return None, result.stderr
    return [(folder / name).read_bytes() for name in ("schema.json", "rows.json")], result.stderr


def has_objects(path):
    """`scan` keeps JSON objects whole, where `load` gives each member a column."""
    return path.suffix.startswith(".json") and b":{" in b"".join(path.read_bytes().split())


def test_every_awkward_file(rowan, tmp_path):
    files = [path for path in awkward_files() if not has_objects(path)]
    assert len(files) > 20
    for path in files:
        loaded, load_notes = saved(rowan, tmp_path, f'load "{path}"')
        for size, env in {"small": None, "large": IN_PIECES}.items():
            scanned, scan_notes = saved(rowan, tmp_path, f'scan "{path}"', env)
            assert scanned == loaded, (path, size, scan_notes)
            assert loaded is None or scan_notes == load_notes, (path, size)


# How to write a column's usual value, and the odd ones that may turn up late.
COLUMNS = {
    "id": (
        lambda r: r.randrange(-999, 10**6),
        ["2.5", "NA", "007", "1e3", "9" * 19, '"12"', "\\N"],
    ),
    "price": (lambda r: f"{r.uniform(0, 99):.2f}", ["1.005", "NaN", "", '"1,234.50"', "(4.00)"]),
    "long": (lambda r: f"123456789012.{r.randrange(10**7):07}", ["-", "1"]),
    "ratio": (lambda r: repr(r.random()), ["inf", "1e-300", "3"]),
    "name": (
        lambda r: r.choice(["Ann", "'s-Hertogenbosch", "de'", "Łódź", '"Smith, Ann"']),
        ['"say ""hi"""', '"two\nlines"', "NA", '""', " padded ", '5" nail', "\\N", "", "a\\b"],
    ),
    "tel": (lambda r: f"+49151{r.randrange(10**8):08}", ["", "12"]),
    "day": (lambda r: f"2024-02-{r.randrange(1, 30):02}", ["2024-02-30", "2024-03-01 10:00", "-"]),
    "due": (lambda r: f"{r.randrange(1, 13):02}/03/2024", ["31/03/2024", "03/31/2024", "NULL"]),
    "at": (lambda r: f"2024-01-01T{r.randrange(24):02}:00:00+01:00", ["2024-01-01T00:00:00"]),
    "clock": (lambda r: f"{r.randrange(24):02}:15:00", ["9:05 PM", "n/a"]),
    "paid": (lambda r: r.choice(["true", "FALSE"]), ["yes", "None"]),
    "cost": (lambda r: f"${r.randrange(100)}.50", ["€3.00", "#DIV/0!"]),
    "blank": (lambda r: "", ["1", "x"]),
}
ODD_LINES = ["", "1", "1,2,3,4,5,6,7,8", "{header}", "Total,1"]


def generate(path, seed, size=700_000):
    r = random.Random(seed)
    names = r.sample(sorted(COLUMNS), r.randrange(2, 6))
    rows = []
    while size > 0:
        rows.append([str(COLUMNS[name][0](r)) for name in names])
        size -= len(",".join(rows[-1]))
    for _ in range(r.randrange(4)):
        column = r.randrange(len(names))
        r.choice(rows[-99:] + rows[::500])[column] = r.choice(COLUMNS[names[column]][1])
    lines = [",".join(row) for row in [names, *rows]]
    if r.random() < 0.3:
        lines.insert(len(lines) - r.choice([0, 7]), r.choice(ODD_LINES).format(header=lines[0]))
    if r.random() < 0.2:
        lines.insert(0, "Exported for the tests")
    path.write_bytes((r.choice(["\n", "\r\n"]).join(lines) + "\n").encode())


@pytest.mark.parametrize("first", range(0, SEEDS, 12))
def test_generated_files_in_pieces(rowan, tmp_path, first):
    for seed in range(first, first + 12):
        generate(tmp_path / "a.csv", seed)
        scanned, said = saved(rowan, tmp_path, 'scan "a.csv"', IN_PIECES)
        assert scanned and scanned == saved(rowan, tmp_path, 'load "a.csv"')[0], (seed, said)


@pytest.mark.parametrize("env", [os.environ, IN_PIECES], ids=["whole", "in pieces"])
@pytest.mark.parametrize(("kind", "row"), [("csv", "N,x N\n"), ("json", '{"n": N, "t": "x N"}\n')])
def test_zstd_files_are_read_frame_after_frame(rowan, tmp_path, env, kind, row):
    write_rows(tmp_path / "plain", "n,t\n" if kind == "csv" else "", row, "")
    text = (tmp_path / "plain").read_bytes()
    frames = [pa.compress(part, "zstd", asbytes=True) for part in (text[:1001], text[1001:])]
    skipped = bytes.fromhex("502a4d18 00000000") if kind == "json" else b""
    (tmp_path / "a.zst").write_bytes(skipped + b"".join(frames))
    expected, _ = saved(rowan, tmp_path, 'load "plain"')
    for source in ['load "a.zst"', f'scan "a.zst", format: {kind}']:
        found, said = saved(rowan, tmp_path, source, env)
        assert found and found == expected, said

    for damaged, cause in [(frames[1][:-5], "is cut short"), (b"not a frame", "is damaged")]:
        (tmp_path / "a.zst").write_bytes(frames[0] + damaged)
        found, said = saved(rowan, tmp_path, f'scan "a.zst", format: {kind}', env)
        assert not found and cause in said


def write_rows(path, header, row, last, count=60_000):
    text = header + "".join(row.replace("N", str(n)) for n in range(count)) + last
    path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())


@pytest.mark.parametrize(
    ("name", "header", "row", "last", "is_in_place"),
    [
        ("a.csv", "n,t,d\n", "N,x,2024-01-31\n", '2.5,"Smith, Ann",NA\n', True),
        ("a.tsv.gz", "Title\n\nn\tt\n", "N\t'xxxxxxxx\n", "NA\tNA\n", True),
        ("a.csv", "n;cost\n", "N;1,5 €\n", "1;1.200,25 €\n", False),
        ("a.csv", "n,t,u\n", "N,xxxxx,y\n", "1,short\nn,t,u\n2,x,y\n", False),
        (
            "a.jsonl",
            "",
            '{"n": N, "code": "1e3"}\n',
            '{"n": 12345678901234567.89, "x": [1]}',
            False,
        ),
    ],
)
def test_late_values_count_and_plain_files_stay_in_place(
    rowan, tmp_path, name, header, row, last, is_in_place
):
    write_rows(tmp_path / name, header, row, last)
    scanned, said = saved(rowan, tmp_path, f'scan "{name}"', IN_PIECES)
    assert scanned and scanned == saved(rowan, tmp_path, f'load "{name}"')[0], said
    sql = rowan("-e", f'scan "{name}" | explain', env=IN_PIECES).stdout.split("\n\n")[1]
    assert (name in sql) == is_in_place


@pytest.mark.parametrize(
    ("first", "last"),
    [
        *[("", f"{label},120000\n") for label in ("Total", "", "Ogółem")],
        *[(f"{label},120000\n", "") for label in ("Total", "World")],
        ("", "\nregion,share,rank\nnorth,0.5,1\nsouth,0.5,2\n"),
    ],
)
def test_totals_of_a_whole_large_file_are_found(rowan, tmp_path, first, last):
    write_rows(tmp_path / "a.csv", "item,quantity\n" + first, "item N,2\n", last)
    scanned = saved(rowan, tmp_path, 'scan "a.csv"', IN_PIECES)
    assert scanned[0] and scanned[1] and scanned == saved(rowan, tmp_path, 'load "a.csv"')


@pytest.mark.parametrize(
    ("last", "refusal", "advice"),
    [
        ("x,many,y\n", "are not written as its first ones", "types: {quantity: text}"),
        ("Total,400000,\n", "totals or a second table", "footer: 0"),
    ],
)
def test_what_only_load_could_settle_is_refused_if_it_will_not_fit(
    rowan, tmp_path, last, refusal, advice
):
    row = f"itemN,1,{'x' * 1000}\n"
    write_rows(tmp_path / "a.csv", "item,quantity,padding\n", row, last, count=400_000)
    capped = {"env": os.environ | {"ROWAN_SCAN_BYTES": "4000000"}}
    capped |= limited(resource.RLIMIT_DATA, 400)
    said = rowan("-e", 'scan "a.csv"', status=1, **capped).stderr
    assert refusal in said and f"`{advice}`" in said
    printed = rowan("-e", f'scan "a.csv", {advice} | count', "--format", "csv", **capped).stdout
    assert printed.split() == ["count", "400001"]
    (tmp_path / "a.csv").unlink()


@pytest.mark.parametrize("env", [None, IN_PIECES], ids=["small", "large"])
def test_several_files_are_appended_alike(rowan, tmp_path, env):
    for number, text in enumerate(["a,b\n1,1.5\n", "b,c,a\n0.25,x,07\n", "a,b\n2,\n"]):
        (tmp_path / f"part{number}.csv").write_text(text)
    scanned = saved(rowan, tmp_path, 'scan "part*.csv"', env)
    assert scanned[0] and scanned == saved(rowan, tmp_path, 'load "part*.csv"')


@pytest.mark.parametrize("env", [None, IN_PIECES], ids=["small", "large"])
def test_objects_stay_whole_and_unnamed_columns_count_from_zero(rowan, tmp_path, env):
    (tmp_path / "a.jsonl").write_text('{"at": {"x": 1.50, "city": "Oslo"}}\n')
    printed = rowan("-e", 'scan "a.jsonl"', "--format", "jsonl", env=env).stdout
    assert printed == '{"at":{"x":1.50,"city":"Oslo"}}\n'
    for count, first in [(2, "column0"), (11, "column00")]:
        (tmp_path / "a.csv").write_text(",".join("7" * count))
        code = f'scan "a.csv", header: false | select {first}'
        assert json.loads(rowan("-e", code, "--format", "json", env=env).stdout) == [{first: 7}]


def test_points_that_group_thousands_do_so_in_floats_too(rowan, tmp_path):
    (tmp_path / "a.csv").write_text("k;x\na;1.234\nb;2.500\n")
    code = 'scan "a.csv", decimal: ",", types: {x: float} | select x'
    found = json.loads(rowan("-e", code, "--format", "json", env=IN_PIECES).stdout)
    assert found == [{"x": 1234.0}, {"x": 2500.0}]


@pytest.mark.parametrize("delimiter", ["||", "§", "~|~", "\\t"])
def test_a_delimiter_may_have_several_bytes(rowan, tmp_path, delimiter):
    mark = delimiter.replace("\\t", "\t")
    write_rows(tmp_path / "a.csv", f"n{mark}t\n", f'N{mark}"a ""{mark}"" b"\n', f"1{mark}x~y|z")
    for command in ("load", "scan"):
        code = f'{command} "a.csv", delimiter: r"{delimiter}" | count by t'
        found = json.loads(rowan("-e", code, "--format", "json", env=IN_PIECES).stdout)
        assert found == [{"t": f'a "{mark}" b', "count": 60_000}, {"t": "x~y|z", "count": 1}]
