#!/usr/bin/env bash
# Trains the built-in models again from their recipes: all of them, or those that are named.
# Run `cargo build --release` before, and again after to build the new models in.
set -euo pipefail
cd "$(dirname "$0")/.."

names=("$@")
if [ ${#names[@]} -eq 0 ]; then
  for recipe in training/*.toml; do
    names+=("$(basename "$recipe" .toml)")
  done
fi

for name in "${names[@]}"; do
  target/release/dooz train --recipe "training/$name.toml" --compact --json \
    --out "models/$name.dooz" --log "training/$name.csv" --plot "training/$name.svg"
done
