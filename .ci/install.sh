#!/usr/bin/env bash
# Installs dooz from the committed tree in both ways, and uses it in an empty folder.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install_and_use() {
  local home=$scratch/$1
  shift
  cargo install --quiet --locked --root "$home" --target-dir "$root/target/install" "$@"

  mkdir "$home/empty"
  (
    cd "$home/empty"
    "$home/bin/dooz" train
    "$home/bin/dooz" verify --require sharp
    seq 9 | "$home/bin/dooz" play
    "$home/bin/dooz" plot dooz-out/3x3-k3.csv --out curve.svg
    test -s curve.svg
  )
}

install_and_use from-git --git "file://$root" dooz

cargo package --quiet --locked --no-verify --target-dir "$scratch"
tar -xzf "$scratch"/package/dooz-*.crate -C "$scratch"
install_and_use from-package --path "$scratch"/dooz-*/
