"""Runs the fuzzers one after another, and fails if any of them finds a fault."""

import argparse
import hashlib
import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

from seeds import TARGETS, dictionary, seeds

# `Program.stackSize`, doubled for the sanitizer's larger frames.
STACK_BYTES = 256 << 20
OPTIONS = [
    # Each batch of inputs has its own process, so that one fault does not hide the next.
    *("-fork=1", "-ignore_crashes=1", "-ignore_timeouts=1", "-ignore_ooms=1"),
    *(
        "-max_len=4096",
        "-len_control=100",
        "-print_funcs=0",
        "-timeout=60",
        "-report_slow_units=60",
        "-rss_limit_mb=4096",
    ),
    # A result is refused by the memory that is free, which may be far more than is then touched.
    "-malloc_limit_mb=1000000",
]


def environment(target: str, sanitizer: str = "") -> dict[str, str]:
    # Foundation keeps caches that look like leaks, and Swift's backtracer would take the signals.
    defaults = {
        "ASAN_OPTIONS": f"detect_leaks=0 handle_sigill=1 {sanitizer}",
        "SWIFT_BACKTRACE": "enable=no",
    }
    return defaults | dict(os.environ) | {"ROWAN_FUZZ_TARGET": target}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(fuzzer: Path, target: str, seconds: int, folder: Path) -> bool:
    """Says whether code was covered and nothing was found. The corpus is kept for the next run."""
    corpus, findings, log = folder / "corpus", folder / "findings", folder / "log.txt"
    for made in (corpus, findings):
        made.mkdir(parents=True, exist_ok=True)
    for seed in seeds(target):
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    (folder / "words.dict").write_text(dictionary(target))
    started, cpu_before = time.monotonic(), cpu_seconds()
    with log.open("wb") as output:
        subprocess.run(
            [str(fuzzer), *OPTIONS, f"-max_total_time={seconds}", f"-dict={folder}/words.dict"]
            + [f"-artifact_prefix={findings}/", str(corpus)],
            # Noting where each block was allocated takes a quarter of the time. A replay does it.
            env=environment(target, "malloc_context_size=0"),
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    progress = re.findall(rb"^#(\d+): cov: (\d+)", log.read_bytes(), re.MULTILINE)
    runs, edges = map(int, progress[-1]) if progress else (0, 0)
    found = sorted(path for path in findings.iterdir() if not path.name.startswith("slow-unit"))
    print(
        f"{target}: {time.monotonic() - started:.0f} s, {cpu_seconds() - cpu_before:.0f} s of CPU, "
        f"{runs:,} inputs, {edges:,} edges, {len(found)} findings; see {log}",
        *(f"  {path}" for path in found[:10]),
        sep="\n",
        flush=True,
    )
    return edges > 0 and not found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fuzzer", type=Path, required=True)
    parser.add_argument("--folder", type=Path, required=True, help="for corpora and findings")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--replay", type=Path, help="run this one input, and show its fault")
    parser.add_argument("targets", nargs="*", help=f"any of {', '.join(TARGETS)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"no target named {min(unknown)}; they are {', '.join(TARGETS)}")
    if arguments.replay and len(arguments.targets) != 1:
        parser.error("a replay needs one target")

    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    stack = STACK_BYTES if most == resource.RLIM_INFINITY else min(most, STACK_BYTES)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, most))
    if arguments.replay:
        command = [arguments.fuzzer, "-timeout=60", arguments.replay]
        return subprocess.run(command, env=environment(arguments.targets[0])).returncode
    results = [
        fuzz(arguments.fuzzer, target, arguments.seconds, arguments.folder / target)
        for target in arguments.targets or TARGETS
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
