#!/usr/bin/env bash
# Builds the page with the library as WebAssembly, as static files for any folder of any host.
# Usage: release/site.sh FOLDER
set -euo pipefail

fail() {
  echo "error: $*" >&2
  exit 2
}

[ $# = 1 ] && [ -n "$1" ] || fail "name one folder: release/site.sh FOLDER"
if [ -e "$1" ] && [ -n "$(ls -A -- "$1")" ] && [ ! -f "$1/page/dooz.wasm" ]; then
  fail "$1 holds something other than a site: name a new or an empty folder"
fi
mkdir -p -- "$1"
site=$(cd -- "$1" && pwd)
cd "$(dirname "$0")/.."

target=wasm32-wasip1
build=${CARGO_TARGET_DIR:-target}
rustup target add $target

# The net needs the vector instructions, and the searches as much stack as a native program has.
RUSTFLAGS="-C target-feature=+simd128" cargo rustc --locked --release --lib --crate-type cdylib \
  --target $target --target-dir "$build" -- -C strip=symbols -C link-arg=-zstack-size=8388608

# The site's transport.js takes the place of the server's.
mkdir -p "$site/page"
cp src/web/page/* "$site/page"
cp src/web/site/* "$build/$target/release/dooz.wasm" LICENSE-* "$site/page"
files=$(for file in src/web/{page,site}/* dooz.wasm; do echo "page/${file##*/}"; done | sort -u)
cd "$site"
version=$(cat $files | cksum | cut -d ' ' -f 1)
files=$(grep -v -e index.html -e offline.js <<<"$files" | xargs)

# No header can be counted on, so the page states its own policy.
policy="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self';"
policy+=" connect-src 'self' blob:; base-uri 'none'; form-action 'none';"
policy+=" require-trusted-types-for 'script'"

sed "s|<title>|<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\" />&|" \
  page/index.html >index.html
sed -e "s|@VERSION@|$version|" -e "s|@FILES@|index.html $files|" page/offline.js >offline.js
rm page/index.html page/offline.js

echo "The site is in $site. To try it: python3 -m http.server --bind 127.0.0.1 -d '$site'"
