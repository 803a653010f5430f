#!/bin/sh
# Checks the page: its layout, lints and types, then every view in Chromium and in Firefox, both
# under `dooz serve` and as the site.
# Usage: .ci/page.sh PATH_TO_DOOZ
set -eu

DOOZ=$(realpath "${1:?give the path of the dooz binary}")
cd "$(dirname "$0")/.."

install() {
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        "$@" fonts-dejavu-core fonts-liberation
}

missing=
[ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || missing="chromium"
[ -n "${FIREFOX:-}" ] || command -v firefox-esr >/dev/null || missing="$missing firefox-esr"
[ -z "$missing" ] || install $missing

CHROMIUM=${CHROMIUM:-$(command -v chromium)}
FIREFOX=${FIREFOX:-$(command -v firefox-esr)}
export DOOZ CHROMIUM FIREFOX

(cd .ci/page && npm ci --no-audit --no-fund --loglevel=error)
PATH="$PWD/.ci/page/node_modules/.bin:$PATH"

prettier --print-width 100 --check src/web/page/*.js src/web/page/*.css src/web/page/*.html \
    src/web/site/*.js .ci/page/*.js
eslint --config .ci/page/eslint.config.js src/web/page src/web/site .ci/page/*.js
tsc --project .ci/page
tsc --project .ci/page/tsconfig.workers.json

rm -rf target/site
release/site.sh target/site

for site in "" "$PWD/target/site"; do
    SITE=$site node --test --test-concurrency=1 --test-reporter=spec .ci/page/*.test.js
done
