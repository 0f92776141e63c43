"""The wheel and a git URL, each installed in a fresh virtual environment outside the checkout."""

import os
import re
import shutil
import sys
import zipfile

import nbformat
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from environments import create_environment
from nbformat.v4 import new_code_cell
from support import ROOT, run, write_notebook


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("git") / "rowan"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "dist", "__pycache__"))
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in [["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Snapshot"]]:
        run(*git, *command)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def venv(request, rowan_path, tmp_path_factory):
    """CI compiles the git checkout, as a user's pip would. Elsewhere that takes too long."""
    folder = tmp_path_factory.mktemp("venv")
    source = request.getfixturevalue(request.param)
    shortcut = {} if os.environ.get("CI") else {"ROWAN_PREBUILT": str(rowan_path)}
    url = source if isinstance(source, str) else source.as_uri()
    create_environment(folder, url, "papermill", "nbconvert", env={**os.environ, **shortcut})
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def installed(venv, tmp_path):
    """Runs one of the environment's programs, with no Swift and not even itself on PATH."""

    def call(program, *arguments, cwd=tmp_path):
        return run(venv / "bin" / program, *arguments, cwd=cwd, env={"HOME": str(tmp_path)})

    return call


def test_auditwheel_agrees_with_the_wheels_tag(wheel, tmp_path):
    """It looks at the files as they lie once installed, where the program finds its libraries."""
    laid_out = tmp_path / wheel.name
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(laid_out, "w") as target:

        def place(name):
            return name.replace(".data/scripts/", ".data/data/bin/")

        for name in source.namelist():
            data = source.read(name)
            target.writestr(place(name), place(data.decode()) if name.endswith("RECORD") else data)
    verdict = " ".join(run(sys.executable, "-m", "auditwheel", "show", laid_out).stdout.split())
    needed = verdict.partition('following platform tag: "manylinux_2_')[2].partition("_")[0]
    assert needed, verdict
    assert int(needed) == int(wheel.name.partition("manylinux_2_")[2].partition("_")[0])


def test_the_program_uses_only_its_own_libraries_and_the_systems(venv):
    libraries = run("ldd", venv / "bin/rowan").stdout
    assert "swift" not in libraries.lower()
    for name in ["libzmq", "libsodium", "libsqlite3", "libxml2"]:
        assert all(str(venv) in line for line in libraries.splitlines() if name in line)
    assert "libzmq" in libraries


@pytest.mark.parametrize("codec", ["zstd", "snappy", "lz4", "brotli"])
def test_the_program_opens_its_own_codecs(venv, tmp_path, codec):
    pq.write_table(pa.table({"n": [7] * 99}), tmp_path / "a.parquet", compression=codec)
    code = 'load "a.parquet" | summarize sum(n) | value'
    result = run(venv / "bin/rowan", "-e", code, cwd=tmp_path, env={"LD_DEBUG": "libs"})
    assert result.stdout == "693\n"
    opened = re.findall(rf"calling init: (.*/lib{codec}.*)", result.stderr)
    assert opened and all(path.startswith(str(venv)) for path in opened)


def test_the_program_opens_its_own_libpq_and_leaves_curl_the_systems(venv, postgresql):
    code = f'connect "{postgresql.address()}", query: "SELECT 7" | value'
    result = run(venv / "bin/rowan", "-e", code, env={"LD_DEBUG": "libs"})
    assert result.stdout == "7\n"
    opened = re.findall(r"calling init: (.*/lib(?:pq|ssl|ldap).*)", result.stderr)
    assert len(opened) == 3 and all(path.startswith(str(venv)) for path in opened)
    assert not list(venv.glob("lib/rowan/libssl.so*"))


def test_the_swift_runtimes_notice_is_carried(venv):
    assert "Runtime Library Exception" in (venv / "lib/rowan/swift-runtime.copyright").read_text()


def test_the_python_module_finds_its_own_program(installed):
    code = "import pyarrow as pa, rowan_kernel as rowan; t = pa.table({'n': [3, 4]});"
    code += "print(rowan.run('t | summarize sum(n) | value', t=t))"
    assert installed("python", "-c", code).stdout == "7\n"


def test_nbconverts_markdown_has_tables_and_no_script(installed, notebooks):
    options = ["--execute", "--to", "markdown", "--stdout"]
    text = installed("jupyter-nbconvert", *options, "tour.ipynb", cwd=notebooks).stdout
    assert text.count("<table") > 5 and "<script" not in text


def test_the_environment_has_all_that_rowan_install_gives(venv, rowan, tmp_path):
    rowan("install", "--prefix", "expected")
    expected = tmp_path / "expected"
    files = [path.relative_to(expected) for path in expected.rglob("*")]
    assert files
    assert [path for path in files if not (venv / path).exists()] == []


def test_the_tour_runs_by_itself_and_through_jupyter(installed, notebooks):
    installed("rowan", "run", "tour.ipynb", "-o", "tour.html", cwd=notebooks)
    assert "<table" in (notebooks / "tour.html").read_text()
    installed("jupyter-execute", "--inplace", "tour.ipynb", cwd=notebooks)
    assert "<table" in (notebooks / "tour.ipynb").read_text()


def test_plain_papermill_passes_parameters(installed, tmp_path):
    defaults = new_code_cell('a = "#"  # text\nb = 0\nc = []', metadata={"tags": ["parameters"]})
    write_notebook(tmp_path / "in.ipynb", defaults, "print $a; print $b + 1; print $c[2]")
    text = '"; é😀 \\ {x}'
    options = ["-r", "a", text, "-p", "b", "41", "-y", "c: [true, 2024-01-31]"]
    result = installed("papermill", "in.ipynb", "out.ipynb", *options)
    assert "unknown parameter" not in result.stderr
    outputs = nbformat.read(tmp_path / "out.ipynb", 4).cells[-1].outputs
    assert "".join(output.text for output in outputs) == f"{text}\n42\n2024-01-31\n"
