"""What each fuzzer starts from: the project's own files, and the words in its parser's source."""

import ast
import gzip
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def files(*patterns: str) -> Iterator[bytes]:
    for pattern in patterns:
        for path in sorted(ROOT.glob(pattern)):
            yield path.read_bytes()


def literals(*patterns: str) -> Iterator[bytes]:
    """The string literals of Swift files, less those that interpolate."""
    for source in files(*patterns):
        for match in re.finditer(r'#"(.+?)"#|"((?:[^"\\\n]|\\[nrt0"\\])+)"', source.decode()):
            yield (match[1] or ast.literal_eval(f'"{match[2]}"')).encode()


def notebook_cells(kind: str) -> Iterator[bytes]:
    for notebook in files("notebooks/*.ipynb"):
        for cell in json.loads(notebook)["cells"]:
            if cell["cell_type"] == kind:
                yield "".join(cell["source"]).encode()


def language() -> Iterator[bytes]:
    for transcript in files("Tests/Transcripts/*.txt"):
        for cell in re.findall(rb"^> (.*(?:\n\. .*)*)", transcript, re.MULTILINE):
            yield cell.replace(b"\n. ", b"\n")
    for page in files("docs/*.md"):
        yield from re.findall(rb"```rowan\n(.*?)```", page, re.DOTALL)
    tests = literals("Tests/RowanInterpreterTests/**/*.swift")
    yield from (text for text in tests if b" | " in text)


def csv() -> Iterator[bytes]:
    yield from files("Tests/Integration/cases/*.csv")
    yield from (text for text in literals("Tests/TableFormatsTests/*.swift") if b"\n" in text)
    for data in files("notebooks/data/*.csv"):
        head = b"\n".join(data.splitlines()[:8])
        yield from (head, gzip.compress(head, mtime=0), head.decode().encode("utf-16"))


def json_documents() -> Iterator[bytes]:
    yield from files("Tests/Integration/cases/*.json*")
    yield from (text for text in literals("Tests/TableFormatsTests/*.swift") if text[0] in b"[{")


def notebooks() -> Iterator[bytes]:
    for notebook in map(json.loads, files("notebooks/*.ipynb")):
        for cell in notebook["cells"][:4]:
            yield json.dumps(notebook | {"cells": [cell | {"outputs": []}]}).encode()


def markdown() -> Iterator[bytes]:
    yield from notebook_cells("markdown")
    for page in files("README.md", "docs/reports.md"):
        yield from (paragraph[:400] for paragraph in page.split(b"\n\n"))


# For each target: its seeds beside those in Seeds/, and the sources that its dictionary comes from.
TARGETS: dict[str, tuple[Callable[[], Iterator[bytes]], list[str]]] = {
    "language": (
        language,
        ["RowanSyntax", "RowanInterpreter/Commands", "TableCore/Functions", "TableViews/Formats"],
    ),
    "csv": (csv, ["TableFormats/Delimited", "TableFormats/Rows", "TableFormats/Typing"]),
    "json": (json_documents, ["TableFormats/JSON", "TableFormats/Typing"]),
    "xlsx": (lambda: files("Tests/Integration/cases/*.xlsx"), ["TableFormats/Excel"]),
    "xls": (files, []),
    "ods": (files, ["TableFormats/OpenDocument"]),
    "copy": (files, []),
    "parquet": (lambda: files("Tests/Integration/cases/**/*.parquet"), []),
    "arrow": (files, []),
    "wire": (files, ["JupyterKernel"]),
    "comm": (files, ["rowan/Live", "RowanInterpreter/Live", "RowanInterpreter/Commands/View"]),
    "notebook": (notebooks, ["JupyterKernel/Notebook", "RowanReports/Writing"]),
    "markdown": (markdown, ["RowanReports/Markdown"]),
}

EDGES = (
    "0 -1 2147483648 9223372036854775807 -9223372036854775808 9223372036854775808 1e308 1e-320 "
    "1e999 99999999999999999999999999999999999999 0.00000000000000000000000000000000000001 "
    "9999-12-31T23:59:59.999999 0001-01-01 null true [] {} \\u0000 \\ud800 \u0301 \u0600 \u200d 价"
)


def seeds(target: str) -> set[bytes]:
    written = files(f"Tests/Fuzz/Seeds/{target}/*", f"Tests/Fuzz/Kept/{target}/*")
    return {*TARGETS[target][0](), *written}


def dictionary(target: str) -> str:
    """In libFuzzer's format."""
    found = literals(*(f"Sources/{folder}/**/*.swift" for folder in TARGETS[target][1]))
    words = {word for word in found if len(word) <= 20} | set(EDGES.encode().split())
    return "".join('"' + "".join(f"\\x{b:02x}" for b in word) + '"\n' for word in sorted(words))
