#!/bin/sh
# Installs those of the named Debian packages that are missing.
set -eu

if ! command -v apt-get > /dev/null; then
  echo "This system has no apt-get. Make sure that it has the equivalents of: $*" >&2
  exit 0
fi

for package in "$@"; do
  shift
  if ! dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2> /dev/null |
    grep -qx installed; then
    set -- "$@" "$package"
  fi
done
[ $# -gt 0 ] || exit 0

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

echo "Installing $*"
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
