#!/usr/bin/env bash
# Runs every test, installing what the browser's tests need.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo test --locked --workspace
NGALAN=target/debug/ngalan scripts/test_pages.sh
