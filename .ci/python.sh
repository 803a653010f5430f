#!/usr/bin/env bash
# Builds the wheel, and tests it in fresh environments outside the checkout, with no Rust on the path:
# on this machine's Python, and on the oldest that the package names. If that one is not on the path,
# micromamba fetches it from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

oldest=$(sed -n 's/^requires-python = ">=\(.*\)"/\1/p' "$root/python/pyproject.toml")
if ! "python$oldest" -m venv oldest 2>/dev/null; then
  micromamba create --quiet --yes --prefix "$scratch/conda" --channel conda-forge "python=$oldest"
  conda/bin/python -m venv oldest
fi
python3 -m venv usual

usual/bin/pip wheel --quiet --no-deps "$root/python"
wheel=$(ls dooz-*-abi3-*.whl)

for environment in oldest usual; do
  export PATH=$scratch/$environment/bin:/usr/bin:/bin
  python --version
  pip install --quiet "$wheel[gymnasium]" pandas pytest

  pytest --quiet -p no:cacheprovider "$root/python/tests"
  python "$root/python/examples/learner.py" | tee -a /dev/stderr | grep 'proved unbeatable' >/dev/null
done
