#!/usr/bin/env bash
# Uses what build.sh made for a target, in an empty folder: the main job, two bots, a game by the
# Gomocup protocol, and the wheel.
# Usage: release/try.sh FOLDER TARGET
#
# Linux on x86-64 can try the other targets too. That needs the packages wine and qemu-user, and
# micromamba, which fetches a Python for the target from conda-forge.
set -euo pipefail

built=$(cd "${1:?give the folder that build.sh wrote to}" && pwd)
target=${2:?give a target, such as x86_64-pc-windows-gnu}
root=$(cd "$(dirname "$0")/.." && pwd)

scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
cd "$scratch"

step() { printf '\n=== %s\n' "$*"; }

# Runs a command, which must succeed and print the first argument. Python under Wine needs pipes.
expect() {
  true | "${@:2}" 2>&1 | tee answer.txt
  grep -qF -- "$1" answer.txt || { echo "expected: $1" >&2 && exit 1; }
}

fetch_python() {
  micromamba create --quiet --yes --prefix "$scratch/conda" --channel conda-forge --platform "$1" python=3.12
  pip_flags+=(--python-version 3.12 --platform "$2" --platform "$(basename "${wheel##*-}" .whl)")
}

# Rust takes its random numbers from a library of Windows 10, which Debian 12's Wine lacks.
complete_wine() {
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  wineboot
  [ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - <<'END'
#include <windows.h>
#include <ntsecapi.h>
BOOL ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
}

case $target in
  *windows*) suffix=.exe system='win*' ;;
  *darwin) suffix='' system='macosx*' ;;
  *) suffix='' system="*linux*_${target%%-*}" ;;
esac
wheel=$(compgen -G "$built/dooz-*-$system.whl")
pip_flags=(--quiet --only-binary :all: --target packages)

# `run` starts the target's programs from here. `inner` is what they need to start each other.
run='' inner='' python=python3
case $(uname -sm),$target in
  "Linux x86_64",*windows*)
    fetch_python win-64 win_amd64
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b
    export DOOZ_PYTHON=Z:$scratch/conda/python.exe
    run=wine python=$DOOZ_PYTHON
    trap 'cd / && wineserver --wait && rm -rf "$scratch"' EXIT
    complete_wine
    ;;
  "Linux x86_64",aarch64*linux*)
    fetch_python linux-aarch64 manylinux_2_28_aarch64
    export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    run=qemu-aarch64 inner=qemu-aarch64 python=conda/bin/python
    ;;
esac

if [ "$suffix" = .exe ]; then
  python3 -m zipfile --extract "$built"/dooz-*-"$target".zip .
else
  tar -xzf "$built"/dooz-*-"$target".tar.gz
fi
mv dooz-*-"$target"/* .
dooz() { $run "./dooz$suffix" "$@"; }

step "Train, prove, play and plot"
dooz train
dooz verify --require sharp
seq 9 | dooz play
dooz plot dooz-out/3x3-k3.csv --out curve.png
test -s curve.png

step "An exec: bot, and a py: bot"
expect '"unbeatable":true' dooz verify --json "exec:$inner ./dooz$suffix bot net"
echo 'def best_move(board): return board.index(" ")' >first_free.py
expect '"loss":0.0' dooz match --json net py:first_free.py

step "Renju by the Gomocup protocol"
expect '"forfeits":{"a":0,"b":0}' dooz match --json "brain:$inner ./pbrain-dooz$suffix" engine:300n \
  --size 15x15 --rule renju --games 2 --move-time 0.2 --grace 5

step "The wheel"
python3 -m pip install "${pip_flags[@]}" "$wheel"
cp "$root/python/examples/learner.py" .
export PYTHONPATH=packages
expect '"unbeatable":true' $run "$python" -m dooz verify --json
expect 'proved unbeatable' $run "$python" learner.py

step "$target works"
