#!/usr/bin/env bash
# Holds today's dooz to the first release: its examples and library tests are built against
# today's library and run, and the models, logs and recipes that it saved are opened.
# Usage: .ci/first_release.sh PATH_TO_DOOZ
set -euo pipefail

dooz=$(realpath "${1:?give the path of the dooz binary}")
cd "$(dirname "$0")/.."
root=$PWD
release=e66ff29

has_release() { git cat-file -e "$release^{commit}" 2>/dev/null; }

if ! has_release && ! { git fetch --quiet --unshallow && has_release; }; then
  echo "WARNING: this clone has no history, so today's copies of those files stand in." >&2
  release=HEAD
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/package" "$scratch/saved"

git archive "$release" examples tests/common tests/fixtures tests/library | tar -xm -C "$scratch/package"
git archive "$release" models training tests/fixtures | tar -x -C "$scratch/saved"

cd "$scratch/package"
ln -s "$root"/{Cargo.toml,Cargo.lock,README.md,benches,models,python,src,training} .
export CARGO_TARGET_DIR=$root/target

# New names keep these builds apart from those of today's tests and examples.
mv tests/library tests/first_release
examples=()
for example in examples/*.rs; do
  examples+=("first_release_$(basename "$example" .rs)")
  mv "$example" "examples/${examples[-1]}.rs"
done

cargo test --locked --test first_release
for example in "${examples[@]}"; do
  cargo run --locked --quiet --example "$example"
done

cd "$scratch/saved"
for model in models/*.dooz tests/fixtures/*.dooz; do
  "$dooz" inspect "$model" --json >/dev/null
done
for model in tests/fixtures/version-1-*.dooz; do
  games=$("$dooz" inspect "$model" --json | python3 -c 'import json; print(json.loads(input())["games"])')
  "$dooz" train --resume --out "$model" --games $((games + 10)) --no-plot >/dev/null
done
for log in training/*.csv; do
  "$dooz" plot "$log" --out curve.svg >/dev/null
done
for recipe in training/*.toml; do
  "$dooz" train --recipe "$recipe" --games 1 --out "$(basename "$recipe" .toml).dooz" --no-plot >/dev/null
done
