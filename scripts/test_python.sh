#!/usr/bin/env bash
# Builds the Python package into .venv with the dev profile, and tests it. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v java >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -qq --no-install-recommends default-jre-headless
fi
[ -d .venv ] || python3 -m venv .venv
export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PATH"
pip install --quiet --no-compile --requirement crates/ngalan-python/tests/requirements.txt
# With these flags the build of `cargo test` is reused.
cargo build --locked --workspace --examples
maturin develop --locked --features reuse-test-build
pytest "$@"
