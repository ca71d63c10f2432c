"""Memory while words that never repeat go through a pipe, which is the worst case for a cache."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, product
from typing import IO

from benchmarks import clock
from benchmarks.bench import Bench, Cases, Figures, require

SYLLABLES = ["".join(pair) for pair in product("bdfghjklmnprstvwyz", "aeiou")]
LINE_WORDS = 20
CAPITAL_EVERY = 7
# A prime, so stepping by it visits every word of five syllables once, in no evident order.
STRIDE = 2_654_435_761


def cases(bench: Bench) -> Cases:
    yield "stream", partial(_stream, bench)


def _stream(bench: Bench) -> Figures:
    size = bench.scaled(bench.stream_megabytes)
    options = ["--lang", "swa", "--from", "lines", "--threads", "2"]
    with (
        subprocess.Popen(
            [bench.command, "tag", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        assert process.stdin and process.stdout
        start = time.perf_counter()
        with process.stdin:
            answers = pool.submit(_count_answers, process.stdout)
            lines, memory = _feed(process.stdin, size * 1_000_000, process.pid)
            peak = clock.megabytes(process.pid, "VmHWM")
        answered, names = answers.result()
    require(process.returncode == 0, f"the status is {process.returncode}")
    require(answered == lines and names, f"{answered} answers to {lines} lines, with {names} names")
    return {
        "megabytes": size,
        "peak": peak,
        "growth": clock.growth(memory),
        "rate": lines * LINE_WORDS / (time.perf_counter() - start),
    }


def _feed(pipe: IO[bytes], size: int, pid: int) -> tuple[int, list[float]]:
    """Write `size` bytes. Return the number of lines, and the reader's memory along the way."""
    heads, tails = (["".join(s) for s in product(SYLLABLES, repeat=n)] for n in (2, 3))
    numbers = (divmod(n % (len(heads) * len(tails)), len(tails)) for n in count(0, STRIDE))
    words = (heads[head] + tails[tail] for head, tail in numbers)
    lines, memory = 0, []
    while size > 0:
        line = [next(words) for _ in range(LINE_WORDS)]
        line[::CAPITAL_EVERY] = map(str.title, line[::CAPITAL_EVERY])
        size -= pipe.write(f"{' '.join(line)}.\n".encode())
        lines += 1
        if lines % 1000 == 0:
            memory.append(clock.megabytes(pid))
    return lines, memory


def _count_answers(pipe: IO[bytes]) -> tuple[int, int]:
    lines = names = 0
    for line in pipe:
        lines += 1
        names += line.count(b'"label"')
    return lines, names
