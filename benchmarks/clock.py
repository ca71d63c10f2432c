"""CPU time, wall time and memory, of this process and of others."""

import contextlib
import ctypes
import gc
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

MOST_RUNS = 3
ENOUGH_SECONDS = 0.4


class Timed(NamedTuple, Generic[T]):
    cpu: float
    wall: float
    answer: T


def call(job: Callable[[], T]) -> Timed[T]:
    """Time a job in this process. The garbage collector runs, but only over the job's objects."""
    gc.freeze()
    try:
        cpu, wall = time.process_time(), time.perf_counter()
        answer = job()
        return Timed(time.process_time() - cpu, time.perf_counter() - wall, answer)
    finally:
        gc.unfreeze()


def run(*arguments: object) -> Timed[str]:
    """Time a whole process, and return its standard output."""
    with tempfile.TemporaryFile() as output:
        cpu, wall = _children_cpu(), time.perf_counter()
        process = subprocess.run(
            list(map(str, arguments)),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            check=False,
        )
        cpu, wall = _children_cpu() - cpu, time.perf_counter() - wall
        if process.returncode:
            raise ChildProcessError(f"status {process.returncode}: {process.stderr.decode()}")
        output.seek(0)
        return Timed(cpu, wall, output.read().decode())


def best(job: Callable[[], Timed[T]], seconds: float = ENOUGH_SECONDS) -> Timed[T]:
    """The quickest of a few runs. There are fewer once they have taken `seconds`."""
    runs = [job()]
    while len(runs) < MOST_RUNS and sum(timed.wall for timed in runs) < seconds:
        runs.append(job())
    return Timed(min(t.cpu for t in runs), min(t.wall for t in runs), runs[0].answer)


def process_cpu(pid: int) -> float:
    """The CPU time of a running process. /proc has it only in hundredths of a second."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise ProcessLookupError(pid)
    return time.clock_gettime(clock.value)


def family_cpu(pid: int) -> dict[int, float]:
    """The CPU time of a process and of each of its running descendants."""
    times = {}
    for member in _family(pid):
        with contextlib.suppress(OSError):
            times[member] = process_cpu(member)
    return times


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """The resident memory of a running process, or with `VmHWM` its peak so far."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def growth(memory: list[float]) -> float:
    """The peak of the second half of some readings, over that of the first: 1 is flat."""
    half = len(memory) // 2
    return max(memory[half:]) / max(memory[:half])


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _family(pid: int) -> Iterator[int]:
    yield pid
    with contextlib.suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            with contextlib.suppress(OSError):
                for child in children.read_text().split():
                    yield from _family(int(child))
