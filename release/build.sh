#!/usr/bin/env bash
# Builds dooz and pbrain-dooz into an archive, and the Python wheel, for each target.
# Usage: release/build.sh FOLDER [TARGET...]
#
# The targets are Rust's, by default the three below. To build those on Debian or Ubuntu:
#   apt-get install gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-mingw-w64-x86-64 python3-venv
set -euo pipefail

mkdir -p "${1:?give the folder to write to}"
out=$(cd "$1" && pwd)
shift
if [ $# -eq 0 ]; then
  set -- x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
fi

cd "$(dirname "$0")/.."
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export CARGO_PROFILE_RELEASE_STRIP=symbols
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/tools"
"$scratch/tools/bin/pip" install --quiet "$(grep -o 'maturin>[^"]*' python/pyproject.toml)"

for target in "$@"; do
  rustup target add "$target"
  cargo build --locked --release --target "$target"

  name=dooz-$version-$target
  built=$CARGO_TARGET_DIR/$target/release
  mkdir "$scratch/$name"
  cp README.md LICENSE-* "$scratch/$name"

  if [[ $target == *windows* ]]; then
    cp "$built"/{dooz,pbrain-dooz}.exe "$scratch/$name"
    python3 -m zipfile --create "$out/$name.zip" "$scratch/$name"
  else
    cp "$built"/{dooz,pbrain-dooz} "$scratch/$name"
    tar -czf "$out/$name.tar.gz" -C "$scratch" "$name"
  fi

  "$scratch/tools/bin/maturin" build --locked --release --target "$target" \
    --manifest-path python/Cargo.toml --out "$out"
done
