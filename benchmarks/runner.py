"""Chooses rows and runs them, so that one that fails, hangs or crashes loses no other."""

import contextlib
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection

from benchmarks.bench import Bench, Figures
from benchmarks.results import Results, Row
from benchmarks.suites import (
    learning,
    load,
    machine,
    rivals,
    scanning,
    shares,
    stream,
    tagging,
    tools,
)

Suite = dict[str, Callable[[], Figures]]

SUITES = (rivals, machine, shares, stream, load, tagging, learning, tools, scanning)
# Streaming a gigabyte is the one row that rightly takes long.
PATIENCE_SECONDS = {"stream": 3600}
USUAL_PATIENCE_SECONDS = 240


def select(bench: Bench, wanted: list[str] | None) -> list[Suite]:
    """The rows whose names hold all the parts of one wanted name: `tag/http` is many rows."""

    def is_wanted(name: str) -> bool:
        return not wanted or any(set(w.split("/")) <= set(name.split("/")) for w in wanted)

    return [
        {name: case for name, case in suite.cases(bench) if is_wanted(name)} for suite in SUITES
    ]


def run(suites: list[Suite], results: Results) -> None:
    results.describe_machine()
    for suite in suites:
        left = dict(suite)
        while left:
            _run_in_child(left, results)


def _run_in_child(left: Suite, results: Results) -> None:
    """Take rows out of `left` until none remains, or the child that runs them is lost.

    A process for each suite also keeps one suite's imports and garbage out of another's times.
    """
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_measure, args=(left, sender))
    child.start()
    sender.close()
    try:
        for name in list(left):
            del left[name]
            start = time.monotonic()
            patience = PATIENCE_SECONDS.get(name, USUAL_PATIENCE_SECONDS)
            try:
                if not receiver.poll(patience):
                    raise TimeoutError
                row: Row = receiver.recv()
            except (EOFError, TimeoutError):
                results.record(name, f"it crashed, or took over {patience} seconds")
                return
            results.record(name, row)
            print(f"{time.monotonic() - start:6.1f} s  {name}: {_summary(row)}", file=sys.stderr)
    finally:
        # The child's group holds any server or JVM that it started.
        assert child.pid
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.join()


def _measure(suite: Suite, sender: Connection) -> None:
    os.setsid()
    for case in suite.values():
        try:
            sender.send(case())
        except Exception as error:  # noqa: BLE001 - whatever it is, it is this row's result.
            sender.send(f"{type(error).__name__}: {error}".strip())


def _summary(row: Row) -> str:
    if isinstance(row, str):
        return f"FAILED: {row}"
    return ", ".join(f"{name} {round(value, 4):,}" for name, value in row.items())
