"""Puts the program, the libraries it needs and Jupyter's files into the wheel.

`auditwheel repair` would do much the same, but it moves the program behind a Python script, which
doubles its start-up time. So the libraries are brought along here, and auditwheel only says which
tag the result deserves.
"""

from __future__ import annotations

import ctypes
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What the manylinux standard promises that every system has.
SYSTEM_LIBRARIES = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|z))\.so")
LIBRARY_FOLDER = "lib/rowan"
# What the program opens only when it needs it (see SystemLibrary.swift), and Debian's packages.
OPENED_LATER = {
    "libzstd.so.1": "libzstd1",
    "libsnappy.so.1": "libsnappy1v5",
    "liblz4.so.1": "liblz4-1",
    "libbrotlidec.so.1": "libbrotli1",
    "liblzma.so.5": "liblzma5",
    "libbz2.so.1.0": "libbz2-1.0",
    "libpq.so.5": "libpq5",
}


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def build_program(root: Path) -> Path:
    """Builds as `make build` does, unless ROWAN_PREBUILT names the result of that."""
    if prebuilt := os.environ.get("ROWAN_PREBUILT"):
        return Path(prebuilt)
    if not shutil.which("swift"):
        raise RuntimeError(
            "building Rowan needs Swift 6.2 or later and libzmq3-dev; its wheels need neither"
        )
    command = ["swift", "build", "-c", "release", "--static-swift-stdlib", "--product", "rowan"]
    subprocess.run(command, cwd=root, check=True)
    return root / ".build/release/rowan"


def needed_libraries(program: Path) -> dict[str, Path]:
    found = re.findall(r"^\s*(\S+) => (.+) \(0x", output("ldd", program), re.MULTILINE)
    return {name: Path(path) for name, path in found if not SYSTEM_LIBRARIES.search(name)}


def libraries_opened_later() -> dict[str, Path]:
    """Each where the system's loader finds it, and what it needs in turn."""
    libraries: dict[str, Path] = {}
    for name, package in OPENED_LATER.items():
        try:
            ctypes.CDLL(name)
        except OSError:
            raise RuntimeError(f"the wheel carries {name}: `apt-get install {package}`") from None
        loaded = re.findall(rf"/.*/{re.escape(name)}.*", Path("/proc/self/maps").read_text())
        libraries |= {name: Path(loaded[0])} | needed_libraries(Path(loaded[0]))
    return libraries


def copy_licence(library: Path, folder: Path) -> None:
    """Copies the terms of the Debian package that `library` is from, if it is from one."""
    if not shutil.which("dpkg-query"):
        return
    search = ["dpkg-query", "--search", f"*/{library.resolve().name}"]
    package = subprocess.run(search, capture_output=True, text=True).stdout.split(":")[0]
    terms = Path("/usr/share/doc", package, "copyright")
    if terms.is_file():
        shutil.copyfile(terms, folder / f"{package}.copyright")


def copy_swift_licence(folder: Path) -> None:
    """Swift's runtime is linked into the program."""
    swift = shutil.which("swift")
    if not swift:
        raise RuntimeError("the wheel carries the licence of Swift's runtime, so it needs Swift")
    paths = json.loads(output(swift, "-print-target-info"))["paths"]
    terms = Path(paths["runtimeResourcePath"]).parents[1] / "share/swift/LICENSE.txt"
    shutil.copyfile(terms, folder / "swift-runtime.copyright")


def stage_program(built: Path, program: Path, prefix: Path) -> None:
    folder = prefix / LIBRARY_FOLDER
    folder.mkdir(parents=True)
    linked = needed_libraries(built)
    libraries = linked | libraries_opened_later()
    # The system's libcurl needs some of what libpq does, such as OpenSSL. Under their own names,
    # whichever copy was loaded first would serve both.
    private = {
        name: name.replace(".so", "-rowan.so", 1)
        for name in libraries
        if name not in linked and name not in OPENED_LATER
    }
    for name, source in libraries.items():
        copy = folder / private.get(name, name)
        shutil.copyfile(source, copy)
        renamings = [word for pair in private.items() for word in ("--replace-needed", *pair)]
        output("patchelf", "--set-soname", copy.name, *renamings, copy)
        output("patchelf", "--set-rpath", "$ORIGIN", copy)
        copy_licence(source, folder)
    copy_swift_licence(folder)
    output("strip", "-o", program, built)
    output("patchelf", "--set-rpath", f"$ORIGIN/../{LIBRARY_FOLDER}", program)


def oldest_platform(program: Path, prefix: Path) -> str:
    """Asks auditwheel about a wheel whose files lie as they will once installed."""
    files = {f"a/{LIBRARY_FOLDER}/{p.name}": p for p in (prefix / LIBRARY_FOLDER).iterdir()}
    files["a/bin/rowan"] = program
    trial = program.with_name(f"a-1-py3-none-linux_{platform.machine()}.whl")
    with zipfile.ZipFile(trial, "w") as wheel:
        for name, path in files.items():
            wheel.write(path, name)
        wheel.writestr("a-1.dist-info/RECORD", "".join(f"{name},,\n" for name in files))
    verdict = " ".join(output(sys.executable, "-m", "auditwheel", "show", trial).split())
    granted = re.search(r'following platform tag: "(\w+)"', verdict)
    if not granted:
        raise RuntimeError(f"auditwheel grants no tag: {verdict}")
    return granted[1]


def stage_jupyter_files(built: Path, prefix: Path) -> None:
    output(built, "install", "--prefix", prefix)
    # A wheel can't know where it will be installed, and its environment may not be on PATH.
    file = prefix / "share/jupyter/kernels/rowan/kernel.json"
    spec = json.loads(file.read_text())
    spec["argv"][0] = "{resource_dir}/../../../../bin/rowan"
    file.write_text(json.dumps(spec, indent=1) + "\n")


class RowanBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if platform.libc_ver()[0] != "glibc":
            raise RuntimeError("Rowan's wheel is for Linux with glibc; elsewhere, `make install`")
        self.stage = tempfile.TemporaryDirectory()
        program, prefix = Path(self.stage.name, "rowan"), Path(self.stage.name, "prefix")
        built = build_program(Path(self.root))
        stage_program(built, program, prefix)
        stage_jupyter_files(built, prefix)
        build_data["shared_scripts"] = {str(program): "rowan"}
        build_data["shared_data"] = {str(prefix / name): name for name in ("lib", "share")}
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{oldest_platform(program, prefix)}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.stage.cleanup()
