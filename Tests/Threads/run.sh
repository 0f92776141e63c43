#!/bin/bash
# Runs the threaded code under ThreadSanitizer, and fails on any report. See docs/testing.md.
set -euo pipefail
cd "$(dirname "$0")/../.."

build=.build/threads
reports=$PWD/$build/reports
rm -rf "$reports"
mkdir -p "$reports"
swift build --scratch-path $build --sanitize=thread --build-tests

# Reports go to files, because the tests kill most kernels and so never see an exit status.
export TSAN_OPTIONS="log_path='$reports/report' suppressions='$PWD/Tests/Threads/suppressions.txt'"
status=0
swift test --scratch-path $build --sanitize=thread --skip-build \
  --filter 'JupyterKernelTests|TableCoreTests|TableFormatsTests' || status=1
ROWAN=$PWD/$build/debug/rowan pytest Tests/Integration/test_threads.py \
  Tests/Integration/test_kernel_{lifetime,wire}.py || status=1

if [ -n "$(ls "$reports")" ]; then
  cat "$reports"/* | swift demangle --simplified
  echo "ThreadSanitizer's reports are in $reports" >&2
  status=1
fi
exit $status
