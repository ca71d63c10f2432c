#!/usr/bin/env bash
# Runs every test, installing what those of the pages and of Python need.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo test --locked --workspace
NGALAN=target/debug/ngalan scripts/test_pages.sh
scripts/test_python.sh
