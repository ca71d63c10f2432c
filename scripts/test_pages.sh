#!/usr/bin/env bash
# Tests the pages of `scan`, `review` and `serve` in Chromium, installing it and Playwright if need be.
#
# Usage: scripts/test_pages.sh [PYTEST ARGUMENTS]
# NGALAN names the command to test; without it, one is built. SCREENSHOTS names a folder for pictures.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v chromium >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -qq --no-install-recommends chromium fonts-noto-core
fi
python=python3
if ! python3 -c 'import playwright, pytest' 2>/dev/null; then
    python3 -m venv target/pages-venv
    python=target/pages-venv/bin/python
    $python -m pip install --quiet playwright pytest
fi
if [ -z "${NGALAN:-}" ]; then
    cargo build --quiet -p ngalan-cli
    export NGALAN=target/debug/ngalan
fi
$python -m pytest --quiet -p no:cacheprovider crates/*/tests/browser "$@"
