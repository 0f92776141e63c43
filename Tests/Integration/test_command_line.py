"""`rowan -e`, piped scripts, wrong calls, and `rowan install`."""

import json
import os
import re
import signal
import subprocess

import pytest
from support import ENDLESS, ROOT, TIMEOUT

PEOPLE = 'table [{name: "Ada", score: 95}, {name: "=Bo, Jr", score: null}]'


def test_help_and_version(rowan):
    assert re.fullmatch(r"rowan \d+\.\d+\.\d+\n", rowan("--version").stdout)
    assert "rowan run FILE" in rowan("--help").stdout
    assert rowan("run", "-h").stdout == rowan("--help").stdout


def test_code_prints_what_a_cell_would_show(rowan):
    result = rowan("-e", f'print "first"; {PEOPLE}')
    assert re.match(r"first\n.*name.*Ada.*2 rows", result.stdout, re.DOTALL)
    assert (result.stderr, "\x1b" in result.stdout) == ("", False)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("csv", 'name,score\nAda,95\n"=Bo, Jr",\n'),
        ("tsv", "name\tscore\nAda\t95\n=Bo, Jr\t\n"),
        ("jsonl", '{"name":"Ada","score":95}\n{"name":"=Bo, Jr","score":null}\n'),
    ],
)
def test_a_format_prints_only_the_last_result_and_guards_nothing(rowan, format, expected):
    result = rowan("-e", f'range 1..2 | show; print "aside"; {PEOPLE}', f"--format={format}")
    assert (result.stdout, result.stderr) == (expected, "aside\n")


def test_a_format_says_what_it_leaves_out(rowan):
    result = rowan("-e", f"{PEOPLE} | total sum(score)", "--format", "csv")
    assert result.stderr.startswith("note: left out the totals")


def test_json_has_every_row(rowan):
    rows = json.loads(rowan("--format", "json", "-e", "range 1..500").stdout)
    assert rows == [{"n": n} for n in range(1, 501)]


@pytest.mark.parametrize(
    ("format", "mark"),
    [("text", "500"), ("markdown", "|"), ("latex", "\\begin{"), ("html", "<table")],
)
def test_presentation_formats_have_every_row(rowan, format, mark):
    output = rowan("-e", "range 1..500", "--format", format).stdout
    assert mark in output
    assert "499" in output


def test_failing_code_is_status_1_with_the_error_on_stderr(rowan):
    result = rowan("-e", "range 1..3 | sort m", "--format", "csv", status=1)
    assert result.stdout == ""
    assert result.stderr.startswith("error: no column named `m`")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["-e"], "`-e` needs"),
        (["-e", "1", "--format", "xml"], "unknown format `xml`"),
        (["-e", "range 1..2", "--format", "parquet"], 'save "out.parquet"'),
        (["-e", "range 1..2", "--format", "xlsx"], "can only be written to a file"),
        (["--fromat", "csv"], "did you mean `--format`?"),
        (["--version=2"], "takes no value"),
        (["a.csv", "b.csv"], "unexpected argument `b.csv`"),
        (["instal"], "did you mean `rowan install`?"),
        (["report.ipynb"], "rowan run report.ipynb"),
        (["kernel"], "-f CONNECTION_FILE"),
        (["run"], "needs a notebook or a script"),
        (["run", "a.ipynb", "-p", "x"], "`-p` needs"),
        (["run", "a.ipynb", "-o", "a.doc"], "a.doc"),
        (["run", "a.ipynb", "--timeout", "soon"], "seconds"),
        (["install", "--user", "--prefix", "x"], "only one"),
    ],
)
def test_a_wrong_call_is_status_2(rowan, arguments, complaint):
    result = rowan(*arguments, status=2)
    assert (result.stdout, complaint in result.stderr) == ("", True), result.stderr


def test_piped_input_is_a_script_with_data_on_stdout_and_notes_on_stderr(rowan):
    script = "range 1..3 | selected;\nrange 1..3\n# a comment\n| where n > 1\n"
    result = rowan("--format", "csv", input=script)
    assert result.stdout == "n\n2\n3\n"
    assert result.stderr.startswith("note: ")


def test_exit_ends_a_script(rowan):
    assert rowan(input="print 1\nexit\nprint 2\n").stdout == "1\n"


def test_a_file_is_loaded_first_whatever_its_name(rowan, tmp_path):
    name = 'it\'s "a" {file}\\.csv'
    (tmp_path / name).write_text("n\n1\n2\n")
    assert rowan(name, "-e", "where n > 1", "--format", "csv").stdout == "n\n2\n"
    assert rowan(name, "--format", "csv").stdout == "n\n1\n2\n"


def test_a_closed_pipe_ends_it_quietly(rowan_path):
    command = [rowan_path, "-e", "range 1..500000", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"n\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait(TIMEOUT)) == (b"", 0)


def test_a_full_disk_is_a_failure(rowan_path):
    with open("/dev/full", "w") as full:
        result = subprocess.run([rowan_path, "-e", "print 1"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, b"No space" in result.stderr) == (1, True)


def test_an_interrupt_ends_a_script_with_the_usual_status(rowan_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([rowan_path], **pipes) as process:
        process.stdin.write(f"print 1; {ENDLESS}".encode())
        process.stdin.close()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(TIMEOUT) == 130
        finally:
            process.kill()


def test_terminal_escapes_stay_text(rowan):
    code = r'print "\x1b[2J"; markdown "\x1b[2J"; table [{"\x1b[2J": "\x1b[2J"}] | show; sort `x`'
    result = rowan("-e", code, status=1)
    assert result.stdout.count("[2J") == 4
    assert "\x1b" not in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("option", "variable", "folder"),
    [
        ([], "HOME", ".local/share/jupyter"),
        (["--user"], "XDG_DATA_HOME", "jupyter"),
        (["--user"], "JUPYTER_DATA_DIR", "."),
        (["--sys-prefix"], "VIRTUAL_ENV", "share/jupyter"),
        (["--prefix", "here"], "HOME", "here/share/jupyter"),
    ],
)
def test_install_and_uninstall(rowan, rowan_path, tmp_path, option, variable, folder):
    environment = {"HOME": str(tmp_path), variable: str(tmp_path)}
    spec = tmp_path / folder / "kernels/rowan"
    other = spec.parent / "other"
    other.mkdir(parents=True)

    assert "Installed" in rowan("install", *option, env=environment).stdout
    assert sorted(os.listdir(spec)) == sorted(os.listdir(ROOT / "kernelspec"))
    assert (spec / "logo-64x64.png").read_bytes() == (
        ROOT / "kernelspec/logo-64x64.png"
    ).read_bytes()
    argv = json.loads((spec / "kernel.json").read_text())["argv"]
    assert argv == [str(rowan_path), "kernel", "-f", "{connection_file}"]

    rowan("uninstall", *option, env=environment)
    assert (spec.exists(), other.exists()) == (False, True)
    assert "not installed" in rowan("uninstall", *option, env=environment).stdout


def test_install_says_where_it_could_not_write(rowan, tmp_path):
    (tmp_path / "file").write_text("")
    assert "file/share/jupyter" in rowan("install", "--prefix", "file", status=1).stderr
