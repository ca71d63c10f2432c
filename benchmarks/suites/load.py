"""Many connections to the service at once, each sending one sentence after another."""

import asyncio
import json
import re
import statistics
import time
from collections.abc import Iterator
from functools import partial
from http import HTTPStatus
from itertools import cycle

from benchmarks import clock, texts
from benchmarks.bench import Bench, Cases, Figures, require
from benchmarks.corpus import Span
from benchmarks.interfaces import command, http
from benchmarks.interfaces.job import Job, entities_of

CONNECTIONS = 200
SECONDS = 60
MEMORY_READINGS = 60

# A request, and the entities that its answer must have.
Exchange = tuple[bytes, list[Span]]


def cases(bench: Bench) -> Cases:
    yield "load/http", partial(_load, bench)


def _load(bench: Bench) -> Figures:
    job = Job(texts.sample(bench, texts.SPANISH, "tenfold"))
    exchanges = cycle(zip(map(_request, job.text.lines), command.entities(bench, job), strict=True))
    with http.serve(bench, job, threads=2) as server:
        return asyncio.run(_crowd(server, exchanges, bench.scaled(SECONDS)))


async def _crowd(server: http.Server, exchanges: Iterator[Exchange], seconds: int) -> Figures:
    waits: list[float] = []
    end = time.perf_counter() + seconds
    clients = asyncio.gather(*(_client(server, exchanges, end, waits) for _ in range(CONNECTIONS)))
    memory = []
    for _ in range(MEMORY_READINGS):
        await asyncio.sleep(seconds / MEMORY_READINGS)
        memory.append(clock.megabytes(server.pid))
    refusals = sum(await clients)
    percentiles = statistics.quantiles(waits, n=100)
    return {
        "seconds": seconds,
        "answers": len(waits),
        "refusals": refusals,
        "p50": percentiles[49],
        "p99": percentiles[98],
        "peak": clock.megabytes(server.pid, "VmHWM"),
        "growth": clock.growth(memory),
    }


async def _client(
    server: http.Server, exchanges: Iterator[Exchange], end: float, waits: list[float]
) -> int:
    """Add the wait for each answer to `waits`, and count the refusals. Anything else is a fault."""
    reader, writer = await asyncio.open_connection(http.HOST, server.port)
    refusals = 0
    while (start := time.perf_counter()) < end:
        request, expected = next(exchanges)
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        (length,) = re.findall(rb"(?i)content-length: (\d+)", head)
        status, body = int(head.split()[1]), json.loads(await reader.readexactly(int(length)))
        if status == HTTPStatus.OK:
            waits.append(time.perf_counter() - start)
            require(entities_of([body]) == [expected], "an answer differs from the command's")
        else:
            is_clean = status == HTTPStatus.SERVICE_UNAVAILABLE and body["error"]["message"]
            require(is_clean, f"the status is {status}")
            refusals += 1
    writer.close()
    return refusals


def _request(text: str) -> bytes:
    body = json.dumps({"text": text}).encode()
    head = f"POST /v1/tag HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body
