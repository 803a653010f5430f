#!/usr/bin/env bash
# Holds today's dooz to each release: its examples are built against today's library and run,
# and the models, logs and recipes that it saved are opened.
# Usage: .ci/releases.sh PATH_TO_DOOZ
set -euo pipefail

dooz=$(realpath "${1:?give the path of the dooz binary}")
cd "$(dirname "$0")/.."
root=$PWD
releases=(e66ff29 0dbeb93)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

has() { git cat-file -e "$1^{commit}" 2>/dev/null; }

if ! has "${releases[0]}" && ! { git fetch --quiet --unshallow && has "${releases[0]}"; }; then
  echo "WARNING: this clone has no history, so today's copies of those files stand in." >&2
  releases=(HEAD)
fi

mkdir -p "$scratch/package/examples"
ln -s "$root"/{Cargo.toml,Cargo.lock,README.md,benches,models,python,src,training} "$scratch/package"

for release in "${releases[@]}"; do
  mkdir "$scratch/$release"
  git -C "$root" archive "$release" examples models training tests/fixtures | tar -xm -C "$scratch/$release"
  cd "$scratch/$release"

  for model in models/*.dooz tests/fixtures/*.dooz; do
    "$dooz" inspect "$model" --json >/dev/null
  done
  for model in tests/fixtures/version-1-*.dooz; do
    games=$("$dooz" inspect "$model" --json | python3 -c 'import json; print(json.loads(input())["games"])')
    "$dooz" train --resume --out "$model" --games $((games + 10)) --no-plot >/dev/null
  done
  for log in training/*.csv; do
    "$dooz" plot "$log" --out curve.svg >/dev/null 2>&1
  done
  find training -name '*.toml' | while read -r recipe; do
    "$dooz" train --recipe "$recipe" --games 1 --out "${recipe%.toml}-again.dooz" --no-plot >/dev/null
  done

  # New names keep these builds apart from those of today's examples.
  for example in examples/*; do
    if grep -rq 'use dooz::' "$example"; then
      mv "$example" "$scratch/package/examples/release_${release}_$(basename "$example")"
    fi
  done
done

cd "$scratch/package"
export CARGO_TARGET_DIR=$root/target
cargo build --locked --examples

for example in examples/*; do
  cargo run --locked --quiet --example "$(basename "$example" .rs)"
done
