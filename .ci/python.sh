#!/usr/bin/env bash
# Builds the wheel, and tests it in a fresh environment outside the checkout, with no Rust on the path.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/env"
cd "$scratch"

env/bin/pip wheel --quiet --no-deps "$root/python"
wheel=$(ls dooz-*-abi3-*.whl)
env/bin/pip install --quiet "$wheel[gymnasium]" pandas pytest

export PATH=$scratch/env/bin:/usr/bin:/bin
pytest --quiet -p no:cacheprovider "$root/python/tests"
python "$root/python/examples/learner.py" | tee /dev/stderr | grep 'proved unbeatable' >/dev/null
