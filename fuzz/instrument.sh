#!/bin/sh
# Cargo runs this in place of rustc for the project's own crates, so libFuzzer follows their branches
# alone. Build scripts and what they use are not optimised, and have no libFuzzer to link with.
case "$*" in
*opt-level=2*)
    exec "$@" -Cpasses=sancov-module \
        -Cllvm-args=-sanitizer-coverage-level=3 \
        -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
        -Cllvm-args=-sanitizer-coverage-pc-table \
        -Cllvm-args=-sanitizer-coverage-trace-compares
    ;;
*) exec "$@" ;;
esac
